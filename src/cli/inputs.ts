/** Reads what the command line names: presets, files and links. */
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import { parseChange } from '../scenario/changes';
import { formatCount } from '../scenario/format';
import { InputError, quote } from '../scenario/input-error';
import { decodeText, parseJson } from '../scenario/json';
import { LIMITS } from '../scenario/limits';
import { parseLink, scenarioOf, type Link } from '../scenario/link';
import { findPreset, presetHint } from '../scenario/presets';
import { readScenario } from '../scenario/read';
import { parseQuantity } from '../scenario/units';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  EACCES: 'permission is denied',
};

/** Reads one byte past the limit at most, so that a huge file or an endless pipe is refused quickly. */
function readBounded(path: string): Uint8Array {
  const bytes = new Uint8Array(LIMITS.textBytes + 1);
  const file = openSync(path, 'r');
  try {
    let length = 0;
    for (let got = 1; got > 0 && length < bytes.length; length += got)
      got = readSync(file, bytes, length, bytes.length - length, null);
    return bytes.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

export function readJsonFile(path: string): unknown {
  let bytes: Uint8Array;
  try {
    bytes = readBounded(path);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${quote(path)}: ${REASONS[code] ?? code}.`);
  }
  if (bytes.length > LIMITS.textBytes)
    throw new InputError(`${quote(path)} is over the limit of ${formatCount(LIMITS.textBytes)} bytes.`);
  return parseJson(decodeText(bytes), quote(basename(path)));
}

function identify(argument: string): Link {
  if (findPreset(argument)) return { base: argument, changes: [] };
  if (existsSync(argument)) return { base: readScenario(readJsonFile(argument)), changes: [] };
  if (argument.includes('#')) return parseLink(argument);
  throw new InputError(`${quote(argument)} is not a preset, a file or a link.${presetHint(argument)}`);
}

/** The scenario that an argument names, with `--set` applied on top. */
export function readScenarioArgument(argument: string, sets: readonly string[] = []): Link {
  const link = identify(argument);
  const changes = sets.map(parseChange);
  // A new kernel takes away the settings that it lacks, even those that the link had changed.
  if (link.changes.length > 0 && changes.some((change) => change.name === 'kernel'))
    return { ...link, base: scenarioOf(link), changes };
  return { ...link, changes: [...link.changes, ...changes] };
}

export function readWindow(text: string): [number, number] {
  const [from, to, ...rest] = text.split(',').map((part) => parseQuantity('seconds', part));
  if (from === undefined || to === undefined || rest.length > 0) {
    throw new InputError(`--window cannot be ${quote(text)}. It takes FROM,TO in seconds, as in 20,60.`);
  }
  return [from, to];
}
