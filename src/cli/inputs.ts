/** Reads what the command line names: presets, files, links and pasted settings. */
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import { changesBetween, parseChange } from '../scenario/changes';
import { formatCount } from '../scenario/format';
import { plainMachine, readPasted, type Reading } from '../scenario/import';
import { InputError, quote } from '../scenario/input-error';
import { parseJson } from '../scenario/json';
import { LIMITS } from '../scenario/limits';
import { baseOf, parseLink, scenarioOf, type Link } from '../scenario/link';
import { findPreset, presetHint } from '../scenario/presets';
import { readScenario } from '../scenario/read';
import { withChanges } from '../scenario/request';
import type { Scenario } from '../scenario/scenario';
import { decodeText } from '../scenario/text';
import { parseQuantity } from '../scenario/units';
import { applyWithRemarks, requireAccepted } from './pasted';

const STANDARD_INPUT = 0;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  EACCES: 'permission is denied',
};

const PIPE_WAIT_MS = 5;

/** Node may have made standard input non-blocking, so a pipe whose writer is slow has to be waited for. */
function readSome(file: number, into: Uint8Array): number {
  for (;;)
    try {
      return readSync(file, into);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_WAIT_MS);
    }
}

/** Reads one byte past the limit at most, so that a huge file or an endless pipe is refused quickly. */
function readBounded(path: string, limit: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(limit + 1);
  const file = path === '-' ? STANDARD_INPUT : openSync(path, 'r');
  try {
    let length = 0;
    for (let got = 1; got > 0 && length < bytes.length; length += got)
      got = readSome(file, bytes.subarray(length));
    return bytes.subarray(0, length);
  } finally {
    if (file !== STANDARD_INPUT) closeSync(file);
  }
}

/** Puts the system's refusal of a path into words. */
export function atPath<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${quote(path)}: ${REASONS[code] ?? code}.`);
  }
}

export function readFile(path: string, limit: number = LIMITS.textBytes): Uint8Array<ArrayBuffer> {
  const bytes = atPath(path, () => readBounded(path, limit));
  if (bytes.length > limit)
    throw new InputError(`${quote(path)} is over the limit of ${formatCount(limit)} bytes.`);
  return bytes;
}

export const nameOfFile = (path: string): string => (path === '-' ? 'Standard input' : quote(basename(path)));

export function readTextFile(path: string, limit?: number): string {
  const bytes = readFile(path, limit);
  if (String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04')
    throw new InputError(`${nameOfFile(path)} is a workbook or a zip file. Save it as CSV, in UTF-8.`);
  return decodeText(bytes);
}

export function readJsonFile(path: string): unknown {
  return parseJson(decodeText(readFile(path)), quote(basename(path)));
}

/** Settings or fio jobs, of which no line is refused. */
export function readPastedFile(path: string): Reading {
  return requireAccepted(readPasted(decodeText(readFile(path), { keepMark: true })), path);
}

function readScenarioFile(path: string, remarks: string[]): Scenario {
  const text = decodeText(readFile(path), { keepMark: true });
  const reading = text.trimStart().startsWith('{') ? undefined : readPasted(text);
  if (reading && (reading.kind === 'fio' || reading.jobs.length > 0))
    return applyWithRemarks(plainMachine(), requireAccepted(reading, path), remarks);
  if (reading && Object.keys(reading.result).length > 0)
    throw new InputError(
      `${quote(path)} holds settings, not a scenario. Name a scenario, and give this with --settings.`,
    );
  return readScenario(parseJson(text, quote(basename(path))));
}

function identify(argument: string, remarks: string[]): Link {
  if (findPreset(argument)) return { base: argument, changes: [] };
  if (existsSync(argument)) return { base: readScenarioFile(argument, remarks), changes: [] };
  if (argument.includes('#')) return parseLink(argument);
  throw new InputError(`${quote(argument)} is not a preset, a file or a link.${presetHint(argument)}`);
}

function withSettings(link: Link, path: string, remarks: string[]): Link {
  const scenario = applyWithRemarks(scenarioOf(link), readPastedFile(path), remarks);
  // As changes to its preset, the link stays readable.
  const changes = typeof link.base === 'string' ? changesBetween(baseOf(link), scenario) : undefined;
  return changes ? { ...link, changes } : { ...link, base: scenario, changes: [] };
}

/** The scenario that an argument names, with `--settings` and then `--set` applied on top. */
export function readScenarioArgument(
  argument: string,
  { set = [], settings = [] }: { readonly set?: readonly string[]; readonly settings?: readonly string[] },
): { link: Link; remarks: string[] } {
  const remarks: string[] = [];
  const link = settings.reduce(
    (sofar, path) => withSettings(sofar, path, remarks),
    identify(argument, remarks),
  );
  return { link: withChanges(link, set.map(parseChange)), remarks };
}

export function readWindow(text: string): [number, number] {
  const [from, to, ...rest] = text.split(',').map((part) => parseQuantity('seconds', part));
  if (from === undefined || to === undefined || rest.length > 0) {
    throw new InputError(`--window cannot be ${quote(text)}. It takes FROM,TO in seconds, as in 20,60.`);
  }
  return [from, to];
}
