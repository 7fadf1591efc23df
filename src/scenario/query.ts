/** What the links of the crash page and the policy page have in common. */
import { among } from './among';
import { attempt } from './edit';
import { InputError } from './input-error';
import { checkVersion } from './link';
import { packText } from './pack';

/** A longer text is compressed. */
const READABLE_LETTERS = 600;

/** A text stands under `key` as it is, or packed under `z`. */
export const pairOfText = (key: string, text: string): [string, string] =>
  text.length <= READABLE_LETTERS ? [key, text] : ['z', packOnce(text)];

let packed = { text: '', word: '' };

/** The address is written again as the playhead moves. */
function packOnce(text: string): string {
  if (packed.text !== text) packed = { text, word: packText(text) };
  return packed.word;
}

/** Keeps whatever can be read of a link. A key that is missing or refused is undefined. */
export class LenientQuery {
  /** Why the first of the refused keys was refused. */
  problem?: string;

  constructor(private readonly query: URLSearchParams) {
    this.read('v', checkVersion);
  }

  read<T>(key: string, reader: (value: string) => T): T | undefined {
    const given = this.query.get(key);
    const value = given === null ? undefined : attempt(() => reader(given));
    if (!(value instanceof InputError)) return value;
    this.problem ??= value.message;
    return undefined;
  }

  named<T extends { readonly name: string }>(key: string, list: readonly T[]): T | undefined {
    const names = list.map(({ name }) => name);
    return this.read(key, (given) => list[names.indexOf(among(key, given, names))]);
  }
}
