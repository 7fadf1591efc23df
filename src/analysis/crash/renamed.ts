/** The cuts of a script, under other names for its files. */
import type { Account, Crashes, Files } from './types';

export function renamed(crashes: Crashes, nameOf: (path: string) => string): Crashes {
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
