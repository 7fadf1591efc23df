/** The scenario in which a crash program runs: the preset `crash`, with the program as its script. */
import type { Change, Wording } from '../changes';
import { InputError } from '../input-error';
import { scenarioOf } from '../link';
import type { Scenario } from '../scenario';
import { unaliased } from './aliases';
import { writeAction } from './calls';
import type { Call, Program } from './language';
import { isRoot } from './tree';

export const CRASH_PRESET = 'crash';
const COMMANDS = 'program.commands';
const NOT_SETTINGS_HERE = new Map([
  [COMMANDS, 'The program is the one that is given.'],
  ['power_cut', 'The power is cut at every moment.'],
]);

/** A script takes fewer names than a real program uses. Any other part of a path goes by `_1`, `_2` and so on. */
const PLAIN_PART = /^(?!\.?\d|\.\.$)[\p{L}.][\p{L}\p{N}_.~+@=-]{0,31}$/u;
const PLAIN_PATH_MAX = 80;

export interface CrashScript {
  /** One line for each thing that is given, and then one for each of the program's calls. */
  readonly commands: string;
  /** Whether every file has the same name in the script as in the program. */
  readonly sameNames: boolean;
  /** The program's name for a path of the script. */
  readonly nameOf: (path: string) => string;
  readonly wording: Wording;
}

const namesIn = (call: Call): string[] =>
  'to' in call ? [call.file, call.to] : 'file' in call ? [call.file] : [];
const partsOf = (name: string): string[] => (name === '/' ? [''] : name.split('/'));

export function scriptOf({ givens, calls }: Program): CrashScript {
  const names = [...new Set([...givens, ...calls].flatMap(namesIn))];
  const aliases = new Map<string, string>();
  for (const name of names.filter((one) => one !== '.'))
    for (const part of partsOf(name))
      if (!aliases.has(part) && (!PLAIN_PART.test(part) || name.length > PLAIN_PATH_MAX))
        aliases.set(part, `_${aliases.size + 1}`);
  const parts = Object.fromEntries([...aliases].map(([part, alias]) => [alias, part]));
  const pathOf = (name: string): string =>
    partsOf(name)
      .map((part) => aliases.get(part) ?? part)
      .join('/');

  const roots = names.flatMap((name) => /^\/|^\.\.(?:\/\.\.)*(?=\/|$)/.exec(name) ?? []).filter(isRoot);
  const directories = new Set([
    ...roots,
    ...givens.flatMap((given) => (given.directory ? [given.file] : [])),
  ]);
  const lines = [
    ...[...directories].map((directory) => `given ${pathOf(directory)}/`),
    ...givens.filter((given) => !given.directory).map((given) => writeAction(given, pathOf)),
    ...calls.map((call) =>
      call.verb === 'create' ? `truncate ${pathOf(call.file)}` : writeAction(call, pathOf),
    ),
  ];
  return {
    commands: lines.join('\n'),
    sameNames: aliases.size === 0,
    nameOf: (path) => unaliased(path, parts),
    wording: { aliases: parts, calls: calls.map((call) => writeAction(call)) },
  };
}

/** The changes to the preset `crash` that run this program, for a lab or a link. */
export function changesFor(program: Program, changes: readonly Change[] = []): Change[] {
  for (const { name } of changes) {
    const reason = NOT_SETTINGS_HERE.get(name);
    if (reason) throw new InputError(`${name} cannot be set for a crash program. ${reason}`);
  }
  // A script needs a call, and a trace may have none that changes a file.
  const commands = scriptOf(program).commands + (program.calls.length === 0 ? '\nsleep 1' : '');
  return [...changes, { name: COMMANDS, value: commands }];
}

export const scenarioFor = (program: Program, changes: readonly Change[] = []): Scenario =>
  scenarioOf({ base: CRASH_PRESET, changes: changesFor(program, changes) });
