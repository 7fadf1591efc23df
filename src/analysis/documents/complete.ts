/** What an editor may offer at the cursor. The keys come from the formats' own schemas, so they cannot disagree. */
import { isNode, isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import * as z from 'zod';
import { completionsAt } from '../../scenario/crash/complete';
import { LIMITS } from '../../scenario/limits';
import { PRESETS } from '../../scenario/presets';
import { settingsIn, type Scope, type Setting } from '../../scenario/settings';
import { assignmentShape } from '../assignments/assignment';
import type { Drawn } from '../assignments/draws';
import { MODES } from '../crash/modes';
import { lessonShape } from '../lessons/lesson';
import type { Path } from './finding';
import { helpOn } from './key-help';
import { kindOfText } from './kind';
import { glossaryTerms } from './text-checks';
import type { Named, Vocabulary } from './vocabulary';

interface Offer {
  readonly label: string;
  readonly detail?: string;
  readonly help?: string;
  readonly insert?: string;
}

type Schema = z.core.JSONSchema.JSONSchema;

const CURSOR = 'CURSOR_IS_HERE';
const SHAPES = { lesson: lessonShape, assignment: assignmentShape };

interface Place {
  /** For a key, that of its map. */
  readonly path: Path;
  readonly isKey: boolean;
  /** The value that the cursor is in. */
  readonly text: string;
  readonly keysAt: (path: Path) => string[];
  readonly valueAt: (path: Path) => unknown;
}

/** The parser makes what it can of an unfinished text, so a word is put at the cursor and looked for in the tree. */
function placeOf(marked: string): Place | undefined {
  const tree = parseDocument(marked, { uniqueKeys: false, prettyErrors: false, logLevel: 'silent' });
  let place: Place | undefined;
  visit(tree, {
    Scalar(role, node, ancestors) {
      const text = String(node.value);
      if (!text.includes(CURSOR)) return undefined;
      const line = [...ancestors, node];
      const path = line.flatMap((above, depth): Path => {
        const below = line[depth + 1];
        if (isPair(above)) return above.value === below ? [String(above.key)] : [];
        return isSeq(above) ? [above.items.indexOf(below)] : [];
      });
      const keysAt = (at: Path): string[] => {
        const map: unknown = tree.getIn(at, true);
        const items: unknown[] = isNode(map) && 'items' in map ? map.items : [];
        return items.flatMap((pair) => (isPair(pair) && isScalar(pair.key) ? [String(pair.key.value)] : []));
      };
      place = { path, isKey: role === 'key', text, keysAt, valueAt: (at) => tree.getIn(at) };
      return visit.BREAK;
    },
  });
  return place;
}

const schemasIn = (schema: unknown): Schema[] => {
  if (typeof schema !== 'object' || schema === null) return [];
  const { anyOf, oneOf } = schema as Schema;
  return (anyOf ?? oneOf)?.flatMap(schemasIn) ?? [schema as Schema];
};

/** Of the kinds of part, only the one that a part names. */
function schemasAt(root: Schema, { path, valueAt }: Place): Schema[] {
  return path.reduce<Schema[]>(
    (owners, step, depth) => {
      const all = owners.flatMap(({ items, properties, additionalProperties }) =>
        schemasIn(typeof step === 'number' ? items : (properties?.[step] ?? additionalProperties)),
      );
      const kind = valueAt([...path.slice(0, depth + 1), 'kind']);
      const named = all.filter(({ properties }) => schemasIn(properties?.kind)[0]?.const === kind);
      return kind !== undefined && named.length > 0 ? named : all;
    },
    [root],
  );
}

const asKey = (offer: Offer): Offer => ({ ...offer, insert: `${offer.label}: ` });
const plain = (labels: readonly unknown[]): Offer[] => labels.map((label) => ({ label: String(label) }));
const described = (names: readonly (Named & { readonly setting?: Setting })[]): Offer[] =>
  names.map(({ name, label, now, setting }) => ({
    label: name,
    detail: now && !now.includes('\n') ? `${label}: ${now}` : label,
    help: setting?.help,
  }));

const choicesOf = (setting: Setting | undefined): Offer[] =>
  plain(setting?.unit === 'choice' ? setting.choices : setting?.unit === 'switch' ? [true, false] : []);

const SCOPES: Readonly<Record<string, Scope>> = {
  '': 'run',
  machine: 'machine',
  sysctls: 'sysctl',
  fs: 'fs',
  devices: 'device',
  tasks: 'task',
  groups: 'group',
};

/** `keys` lead from a `machine` that is written out. */
function withinMachine(keys: readonly string[], isKey: boolean): Offer[] {
  const settingsOf = (group: readonly string[]): readonly Setting[] => {
    const scope = Object.entries(SCOPES).find(([key]) => key === group.join('.'))?.[1];
    return scope ? settingsIn(scope) : [];
  };
  const own = settingsOf(keys).map(({ key, label, help }) => ({ label: key, detail: label, help }));
  if (!isKey && own.length === 0)
    return choicesOf(settingsOf(keys.slice(0, -1)).find(({ key }) => key === keys.at(-1)));
  const more =
    keys.length === 0
      ? [...Object.keys(SCOPES).slice(1), 'events']
      : /^(devices|tasks|groups)$/.test(keys.join())
        ? ['name']
        : [];
  return [...plain(more), ...own].map(asKey);
}

const inFormulas = ({ results, sampled, settings }: Vocabulary): Offer[] => [
  ...described(results),
  ...sampled.map(({ name, label }) => ({ label: `${name}@`, detail: `${label}, at a moment` })),
  ...described(settings.filter(({ setting }) => setting)),
];

const SETTINGS = /(?:^|\.)(?:set|solution|runs\.[^.]+)$/;
const FORMULA = /\.(?:if|claims|goals|watch|watch\.from|watch\.to)$|^parts\.answer$/;

function offersAt(
  place: Place,
  schemas: readonly Schema[],
  vocabulary: Vocabulary,
  onOwnLine: boolean,
): Offer[] {
  const { path, isKey } = place;
  const keys = path.filter((step) => typeof step === 'string');
  const [trail, last = ''] = [keys.join('.'), keys.at(-1)];
  const wantsKey = isKey || onOwnLine;
  if (!isKey && place.text.includes('\n')) return [];
  if (last === 'machine' && keys.indexOf('machine') === keys.length - 1 && !wantsKey)
    return PRESETS.map(({ name, label }) => ({ label: name, detail: label }));
  if (keys.includes('machine')) return withinMachine(keys.slice(keys.indexOf('machine') + 1), isKey);
  if (SETTINGS.test(trail)) return wantsKey ? described(vocabulary.settings).map(asKey) : [];
  if (SETTINGS.test(keys.slice(0, -1).join('.')))
    return choicesOf(vocabulary.settings.find(({ name }) => name === last)?.setting);
  const known = [...new Set(schemas.flatMap(({ properties }) => Object.keys(properties ?? {})))];
  if (known.length > 0 || isKey)
    return known
      .filter((key) => wantsKey && !place.keysAt(path).includes(key))
      .map((key) => asKey({ label: key, help: helpOn(key, last) }));
  if (FORMULA.test(trail))
    return last === 'goals' && !/\|.*CURSOR/.test(place.text) ? [] : inFormulas(vocabulary);
  if (last === 'controls' || last === 'open') return described(vocabulary.settings);
  if (last === 'follow' || last === 'click_to_write') return plain(vocabulary.tasks);
  if (last === 'mode') return MODES.map(({ name, description }) => ({ label: name, detail: description }));
  return plain(
    schemas.flatMap(
      (schema) => schema.enum ?? schema.const ?? (schema.type === 'boolean' ? [true, false] : []),
    ),
  );
}

/** All that may stand at `offset`, and where a choice begins to replace what is typed. */
export function completionsIn(
  text: string,
  offset: number,
  vocabulary: Vocabulary,
  drawn: Drawn,
): { from: number; options: Offer[] } {
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset).slice(-1000);
  const word = /[\w.-]*$/.exec(line)?.[0] ?? '';
  const [from, before] = [offset - word.length, line.slice(0, line.length - word.length)];
  const place =
    text.length <= LIMITS.documentLength && placeOf(text.slice(0, from) + CURSOR + text.slice(offset));
  if (!place || word.startsWith('-')) return { from, options: [] };
  if (/\$\(?$/.test(before))
    return {
      from,
      options: Object.entries(drawn).map(([label, value]) => ({ label, detail: value.split('\n')[0] })),
    };
  if (before.endsWith('](#')) return { from, options: plain(glossaryTerms()) };
  if (/\{[^{}]*CURSOR/.test(place.text)) return { from, options: inFormulas(vocabulary) };
  const isProgram =
    /(?:^program|commands)$/.test(String(place.path.at(-1))) ||
    (place.path.at(-1) === 'solution' && place.valueAt([...place.path.slice(0, -1), 'kind']) === 'program');
  if (isProgram && !place.isKey) {
    const at = place.text.indexOf(CURSOR) + word.length;
    const inner = completionsAt(place.text.replace(CURSOR, word), at);
    return { from: offset - (at - inner.from), options: inner.options };
  }
  const root = z.toJSONSchema(SHAPES[kindOfText(text) ?? 'lesson'], { io: 'input', unrepresentable: 'any' });
  return { from, options: offersAt(place, schemasAt(root, place), vocabulary, /^[\s-]*$/.test(before)) };
}
