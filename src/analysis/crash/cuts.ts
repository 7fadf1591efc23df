/** Runs a crash program, and gives what every cut leaves under the program's own names for its files. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import type { Files, Program } from '../../scenario/crash/language';
import { scenarioFor, scriptOf, type CrashScript } from '../../scenario/crash/scenario';
import { crashesOf } from './states';
import type { Account, Crashes } from './types';

function renamed(crashes: Crashes, { nameOf }: CrashScript): Crashes {
  const known = new Map<Files, Files>();
  const files = (old: Files): Files => {
    const made =
      known.get(old) ?? Object.fromEntries(Object.entries(old).map(([path, text]) => [nameOf(path), text]));
    known.set(old, made);
    return made;
  };
  const withFiles = <T extends { files: Files }>(holder: T): T => ({ ...holder, files: files(holder.files) });
  const account = (old: Account): Account => ({
    ...withFiles(old),
    inMemory: files(old.inMemory),
    lost: old.lost.map((loss) => ({ ...loss, path: nameOf(loss.path) })),
    inodes: old.inodes.map((inode) => ({
      ...inode,
      paths: inode.paths.map(nameOf),
    })),
    repairs: old.repairs.map((repair) => ({
      ...repair,
      text: repair.text.replace(/(?<!\w)_\d+(?!\w)/g, nameOf),
    })),
  });
  return {
    ...crashes,
    timeline: crashes.timeline.map(withFiles),
    states: crashes.states.map(withFiles),
    also_when_reordered: crashes.also_when_reordered.map(files),
    also_when_torn: crashes.also_when_torn.map(files),
    cutAt: (seconds) => crashes.cutAt(seconds),
    account: (witness) => account(crashes.account(witness)),
  };
}

/** The cuts of one run: the preset `crash` with these changes, `fs.busy` among them. */
export function cutsOf(engine: Engine, program: Program, changes: readonly Change[] = []): Crashes {
  const crashes = crashesOf(engine, scenarioFor(program, changes));
  const script = scriptOf(program);
  return script.sameNames ? crashes : renamed(crashes, script);
}
