/** In wasm-core/, a folder may include only itself and those before it in this list. */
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

/** What is wrong with one file's includes. */
export function layerViolations(path, text) {
  const folder = path.split('/')[1];
  if (!LAYERS.includes(folder)) return [`${path}: ${folder}/ is not a known layer`];
  return [...text.matchAll(/^#include "((\w+)\/[^"]*)"/gm)]
    .filter(([, header, layer]) => {
      const namesAKernel = /^kernels\/(?!common\/)[^/]+\//.test(header);
      return LAYERS.indexOf(layer) > LAYERS.indexOf(folder) || (namesAKernel && folder !== 'kernels');
    })
    .map(([, header]) => `${path}: ${folder}/ may not include ${header}`);
}

export function allLayerViolations() {
  return filesUnder('wasm-core').flatMap((path) => layerViolations(path, readFileSync(inRoot(path), 'utf8')));
}
