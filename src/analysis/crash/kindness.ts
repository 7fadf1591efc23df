/** Finds where a program is safe only because ext4 does more than POSIX promises. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import { breaks } from '../../scenario/crash/expectations';
import type { Call, Expectation, Files, Program } from '../../scenario/crash/language';
import { scenarioFor } from '../../scenario/crash/scenario';
import { parentOf, Tree } from '../../scenario/crash/tree';
import { cutsOf } from './cuts';
import { BUSY, statesBreaking, withBusy, type Busy, type Verdict } from './verdict';

/** Something that the program gets from ext4, and that POSIX does not promise. */
export interface Kindness {
  readonly kind: 'auto_da_alloc' | 'fsync-saves-name' | 'names-in-order';
  /** The expectation that rests on it. */
  readonly expectation: Expectation;
  readonly text: string;
}

/** Runs the program again without auto_da_alloc, and looks for an expectation that then fails. */
function earlyData(
  engine: Engine,
  program: Program,
  changes: readonly Change[],
  verdict: Verdict,
): Kindness[] {
  if (!scenarioFor(program, changes).fs.auto_da_alloc) return [];
  const holds = (expectation: Expectation, busy: Busy): boolean =>
    statesBreaking(expectation, program, verdict.runs[busy]).length === 0;
  for (const busy of BUSY) {
    const kept = program.expectations.filter((expectation) => holds(expectation, busy));
    if (kept.length === 0) continue;
    const without = cutsOf(
      engine,
      program,
      withBusy([...changes, { name: 'fs.auto_da_alloc', value: '0' }], busy),
    );
    const expectation = kept.find((one) => statesBreaking(one, program, without).length > 0);
    if (!expectation) continue;
    const where = BUSY.every((other) => holds(expectation, other))
      ? ''
      : busy === 'off'
        ? ' on a quiet machine'
        : ' on a busy machine';
    const text = `“${expectation.text}” holds${where} only because ext4 starts writing a file that replaces another (auto_da_alloc). POSIX promises that only after an fsync.`;
    return [{ kind: 'auto_da_alloc', expectation, text }];
  }
  return [];
}

/** A call that changes names, which POSIX lets a cut undo until their directories have been synced. */
interface NameChange {
  readonly call: Call;
  /** What each of the names held before it. */
  readonly undone: readonly (readonly [name: string, text: string | undefined])[];
  /** It can be undone once so many calls have returned, and until so many have. */
  readonly from: number;
  readonly until: number;
}

function nameChanges({ givens, calls }: Program): NameChange[] {
  const tree = new Tree();
  for (const given of givens) tree.apply(given);
  return calls.flatMap((call, index) => {
    const names = 'to' in call ? [call.file, call.to] : 'file' in call ? [call.file] : [];
    const before = names.map((name) => tree.nodes.get(name));
    tree.apply(call);
    const changed = names.flatMap((name, at) =>
      tree.nodes.get(name) === before[at] ? [] : [[name, before[at]?.text] as const],
    );
    const directory = parentOf(changed.at(-1)?.[0] ?? '');
    if (changed.length === 0) return [];
    const synced = calls.findIndex(
      (later, at) =>
        at > index &&
        (later.verb === 'sync' ||
          (/^f(data)?sync$/.test(later.verb) && 'file' in later && later.file === directory)),
    );
    return [{ call, undone: changed, from: index + 1, until: synced < 0 ? Infinity : synced }];
  });
}

/** The files as they would be if the change had been lost. A directory takes what is in it along. */
function without({ undone }: NameChange, files: Files): Files {
  const kept = Object.entries(files).filter(
    ([file]) => !undone.some(([name]) => `${file}/`.startsWith(`${name}/`)),
  );
  return Object.fromEntries([
    ...kept,
    ...undone.flatMap(([name, text]) => (text === undefined ? [] : [[name, text] as const])),
  ]);
}

function describe(
  change: NameChange,
  expectation: Expectation,
  returned: number,
  { calls }: Program,
): Kindness {
  const name = change.undone.at(-1)?.[0] ?? '';
  const sync = calls
    .slice(change.from, returned + 1)
    .find(({ verb }) => verb === 'fsync' || verb === 'fdatasync');
  const promise = `POSIX promises that only after an fsync of its directory (fsync ${parentOf(name)}).`;
  const what = `what line ${change.call.line} does to the name ${name}`;
  return sync
    ? {
        kind: 'fsync-saves-name',
        expectation,
        text: `“${expectation.text}” holds only because on ext4 the ${sync.verb} of line ${sync.line} also saves ${what}. ${promise}`,
      }
    : {
        kind: 'names-in-order',
        expectation,
        text: `“${expectation.text}” holds only because ext4 saves ${what} by itself, and before later changes. ${promise}`,
      };
}

/** Undoes, in each state that a cut can leave, each change of name that no fsync of a directory has yet secured. */
function savedNames(program: Program, verdict: Verdict): Kindness[] {
  // To lose a name gives back an old file, which the default expectations allow.
  const held = program.expectations.filter(
    (one) => one.line !== undefined && !verdict.breaches.some((breach) => breach.expectation === one),
  );
  const changes = held.length > 0 ? nameChanges(program) : [];
  const states = BUSY.flatMap((busy) => verdict.runs[busy].states);
  return held.flatMap((expectation) => {
    const files = [...(expectation.given ?? []), ...expectation.condition]
      .flat()
      .map((claim) => `${claim.file}/`);
    for (const change of changes.filter(({ undone }) =>
      undone.some(([name]) => files.some((file) => file.startsWith(`${name}/`))),
    ))
      for (const { files: left, first, last } of states) {
        const returned = Math.max(first.calls_returned, change.from, expectation.afterCalls);
        const possible = returned <= Math.min(last.calls_returned, change.until);
        if (possible && breaks(expectation, without(change, left), program))
          return [describe(change, expectation, returned, program)];
      }
    return [];
  });
}

/** It costs up to another verdict, so a page asks once the verdict is on the screen. */
export function kindnessIn(
  engine: Engine,
  program: Program,
  changes: readonly Change[],
  verdict: Verdict,
): Kindness[] {
  return [...earlyData(engine, program, changes, verdict), ...savedNames(program, verdict)];
}
