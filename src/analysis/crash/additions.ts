/** The fsyncs that could be added to a program, and the program with some of them added. */
import { writeAction } from '../../scenario/crash/calls';
import type { Program } from '../../scenario/crash/language';
import { parentOf, Tree, type Node } from '../../scenario/crash/tree';
import { linesOf } from '../../scenario/crash/words';

export interface Addition {
  /** The file or the directory to sync. */
  readonly file: string;
  /** The line that it follows, in the program as it was. */
  readonly afterLine: number;
}

export interface Candidate extends Addition {
  /** How many of the program's calls come before it. */
  readonly afterCalls: number;
  /** Whether it syncs just what the call before it changed, which is where a person would put it. */
  readonly natural: boolean;
}

/** After each call that changes something, an fsync of each file and directory that has unsynced changes. */
export function candidatesIn({ givens, calls }: Program): Candidate[] {
  const tree = new Tree();
  for (const given of givens) tree.apply(given);
  const unsynced = new Set<Node | undefined>();
  return calls.flatMap((call, index) => {
    const before = 'file' in call ? tree.nodes.get(call.file) : undefined;
    tree.apply(call);
    if (call.verb === 'sync') unsynced.clear();
    if (call.verb === 'fsync' || call.verb === 'fdatasync') unsynced.delete(before);
    if (!('file' in call) || ['fsync', 'fdatasync', 'close'].includes(call.verb)) return [];
    const name = 'to' in call ? call.to : call.file;
    const onData = call.verb === 'write' || call.verb === 'truncate';
    const own = onData ? name : parentOf(name);
    unsynced.add(tree.nodes.get(own));
    if (!before) unsynced.add(tree.nodes.get(parentOf(name)));
    return [...tree.nodes]
      .filter(([, node]) => unsynced.has(node))
      .map(([file]) => ({ file, afterLine: call.line, afterCalls: index + 1, natural: file === own }));
  });
}

/**
 * The program's text with these added. A "once line N has returned" keeps to its call, and waits for the
 * fsyncs that are added right after that call too.
 */
export function textWith({ text, expectations }: Program, added: readonly Addition[]): string {
  const lines = linesOf(text);
  for (const { line = 0, once } of expectations) {
    if (!once) continue;
    const moved = once.line + added.filter(({ afterLine }) => afterLine <= once.line).length;
    const old = lines[line - 1] ?? '';
    lines[line - 1] =
      old.slice(0, once.column - 1) + old.slice(once.column - 1).replace(/^\d+/, String(moved));
  }
  return lines
    .flatMap((line, index) => [
      line,
      ...added
        .filter(({ afterLine }) => afterLine === index + 1)
        .map(({ file }) => writeAction({ verb: 'fsync', file })),
    ])
    .join('\n');
}
