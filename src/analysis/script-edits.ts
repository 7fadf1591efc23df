/** How far a student's script has strayed from the one that was set. A program that does nothing is safe, and no answer. */
import type { Scenario } from '../scenario/scenario';
import { readScript, type Script } from '../scenario/script';

const SYNCS: readonly string[] = ['fsync', 'fdatasync', 'sync'];

/** Undefined unless the scenario runs just one. */
export function scriptIn({ tasks }: Scenario): Script | undefined {
  const [task, ...others] = tasks.filter(({ commands, count }) => commands !== undefined && count !== 0);
  return task && others.length === 0 ? readScript(String(task.commands)) : undefined;
}

/** What it is given and what it does, however that is spelt, and without its syncs. */
function deedsOf({ inodes, names, steps, files }: Script): string[] {
  const givens = inodes.flatMap(({ given, entry }) =>
    given === undefined ? [] : [[entry.directory, names[entry.name], given]],
  );
  const calls = steps
    .filter(({ call }) => !SYNCS.includes(call))
    .map(({ call, file, entry, to, offset, amount, letters }) => [
      [call, entry && files[file], offset, amount, letters],
      [to?.directory, to && names[to.name]],
    ]);
  return [...givens, ...calls].map((deed) => JSON.stringify(deed));
}

/** The calls from the first that differs to the last, in the longer of the two. Syncs do not count. */
export function editsBetween(start: Scenario, own: Scenario): number | undefined {
  const [a, b] = [scriptIn(start), scriptIn(own)].map((script) => script && deedsOf(script));
  if (!a || !b) return undefined;
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return Math.max(a.length, b.length) - head - tail;
}
