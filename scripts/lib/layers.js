/**
 * The rules of wasm-core/. A folder may include only itself and those before it in this list, no
 * headers include each other in a circle, and only a registry names a part.
 */
import { readFileSync } from 'node:fs';
import { filesUnder, inRoot } from './project.js';

const LAYERS = [
  'abi',
  'sim',
  'machine',
  'devices',
  'block',
  'mm',
  'fs',
  'kernels',
  'workloads',
  'observe',
  'api',
];

/** The enumerations of abi/settings.h whose members are parts. */
const PART_CHOICES = ['kernel', 'device_type', 'scheduler', 'journal'];

const includesOf = (text) => [...text.matchAll(/^#include "([^"]*)"/gm)].map(([, header]) => header);

/** What is wrong with one file's includes. */
export function layerViolations(path, text) {
  const folder = path.split('/')[1];
  if (!LAYERS.includes(folder)) return [`${path}: ${folder}/ is not a known layer`];
  return includesOf(text)
    .filter((header) => {
      const isLater = LAYERS.indexOf(header.split('/')[0]) > LAYERS.indexOf(folder);
      const family = /^kernels\/(?!common\/)[^/]+\//.exec(header)?.[0];
      return isLater || (family && !path.startsWith(`wasm-core/${family}`));
    })
    .map((header) => `${path}: ${folder}/ may not include ${header}`);
}

/** `sources` has the text of each file, by its path. */
export function includeCircles(sources) {
  const circles = [];
  const finished = new Set();
  const visit = (path, way) => {
    if (way.includes(path)) circles.push(`A circle: ${[...way.slice(way.indexOf(path)), path].join(' → ')}`);
    else if (!finished.has(path)) {
      for (const header of includesOf(sources[path] ?? '')) visit(`wasm-core/${header}`, [...way, path]);
      finished.add(path);
    }
  };
  for (const path of Object.keys(sources)) visit(path, []);
  return circles;
}

/** Where code asks which part it has. In a registry the name stands as `[NAME] =`. */
export function partsNamed(sources) {
  const names = PART_CHOICES.flatMap((choice) => {
    const members = new RegExp(`\\{([^{}]*)\\} ${choice}_choice_t;`).exec(
      sources['wasm-core/abi/settings.h'],
    )[1];
    return members.match(/\w+(?=,)/g);
  });
  const named = new RegExp(`\\b(${names.join('|')})\\b(?!\\] =)`, 'g');
  return Object.entries(sources)
    .filter(([path]) => !path.startsWith('wasm-core/abi/'))
    .flatMap(([path, text]) =>
      (text.match(named) ?? []).map((name) => `${path}: only a registry may name ${name}`),
    );
}

export const engineTexts = () =>
  Object.fromEntries(filesUnder('wasm-core').map((path) => [path, readFileSync(inRoot(path), 'utf8')]));

export function allLayerViolations() {
  const sources = engineTexts();
  return [
    ...Object.entries(sources).flatMap(([path, text]) => layerViolations(path, text)),
    ...includeCircles(sources),
    ...partsNamed(sources),
  ];
}
