/**
 * Writes the changes of a trace as a crash program. A trace counts bytes and holds no data, while a program
 * has a letter for each block. So each write gets a letter, for all the blocks that it touches.
 */
import { writeAction } from '../calls';
import { CRASH_LIMITS, type Action, type Note } from '../language';
import { changedText, isWithin, parentOf } from '../tree';
import { BLOCK_BYTES, type Change, type Changes } from './changes';
import { NAMELESS } from './data-calls';
import { SOMEWHERE, type Inode } from './names';

/** A file of more blocks has each stretch that no call divides shortened to STRETCH_MAX, or if need be to one. */
const WHOLE_MAX = 16;
const STRETCH_MAX = 3;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

const firstBlock = (bytes: number): number => Math.floor(bytes / BLOCK_BYTES);
const blocksIn = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES);
const oldBlocks = ({ origin, oldSize, reach }: Inode): number =>
  origin === undefined ? 0 : blocksIn(oldSize ?? Math.max(reach, 1));

/** For each block at which something starts or ends, the block that stands for it in the program. */
function scaleOf(inode: Inode, own: readonly Change[]): Map<number, number> {
  const edges = new Set([
    0,
    oldBlocks(inode),
    ...own.flatMap(({ from, end }) => [firstBlock(from), blocksIn(end)]),
  ]);
  const sorted = [...edges].sort((a, b) => a - b);
  const shortened = sorted.length * STRETCH_MAX > CRASH_LIMITS.fileBlocks ? 1 : STRETCH_MAX;
  const most = (sorted.at(-1) ?? 0) > WHOLE_MAX ? shortened : Infinity;
  let at = 0;
  return new Map(
    sorted.map((edge, index) => [edge, (at += Math.min(edge - (sorted[index - 1] ?? 0), most))]),
  );
}

/** One file on its way into the program. */
interface Draft {
  readonly scale: Map<number, number>;
  text: string;
  /** The write that each block had last. */
  readonly writers: Change[];
}

function draftOf(inode: Inode, list: readonly Change[]): Draft {
  const own = list.filter((change) => change.inode === inode);
  const scale = scaleOf(inode, own);
  const writers: Change[] = [];
  for (const change of own) {
    const [from = 0, end = 0] = [scale.get(firstBlock(change.from)), scale.get(blocksIn(change.end))];
    if (change.verb === 'truncate') writers.length = end;
    if (change.verb === 'write') for (let block = from; block < end; block++) writers[block] = change;
  }
  return { scale, text: '', writers: inode.names.length > 0 ? writers : [] };
}

class Writer {
  private readonly drafts = new Map<Inode, Draft>();
  private givens = 0;
  private writes = 0;

  constructor(private readonly list: readonly Change[]) {}

  draft(inode: Inode): Draft {
    const draft = this.drafts.get(inode) ?? draftOf(inode, this.list);
    this.drafts.set(inode, draft);
    return draft;
  }

  /** Old contents and new ones never share a letter, so the old have the first half of the alphabet at most. */
  given(inode: Inode, file: string): Action {
    const draft = this.draft(inode);
    draft.text = LETTERS.charAt(this.givens++ % 13).repeat(draft.scale.get(oldBlocks(inode)) ?? 0);
    return { verb: 'given', file, text: draft.text };
  }

  action(change: Change): Action {
    const { verb, inode, file, to = '' } = change;
    if (verb === 'sync' || !inode) return { verb: 'sync' };
    if (verb === 'rename' || verb === 'link') return { verb, file, to };
    if (verb !== 'write' && verb !== 'truncate') return { verb, file };
    const draft = this.draft(inode);
    const [at = 0, end = 0] = [
      draft.scale.get(firstBlock(change.from)),
      draft.scale.get(blocksIn(change.end)),
    ];
    const action: Action =
      verb === 'truncate'
        ? { verb, file, blocks: end }
        : { verb, file, text: this.letters(change, draft, at, end), ...(at !== draft.text.length && { at }) };
    draft.text = changedText(draft.text, action);
    return action;
  }

  /** What does not last to the end is in lower case, so that it cannot be mistaken for what does. */
  private letters(change: Change, { writers }: Draft, from: number, end: number): string {
    const free = LETTERS.slice(Math.min(this.givens, 13));
    const letter = free.charAt(this.writes++ % free.length);
    const lasts = (block: number): boolean => writers[block] === change;
    return Array.from({ length: end - from }, (_, at) =>
      lasts(from + at) ? letter : letter.toLowerCase(),
    ).join('');
  }
}

function noteAssumptions(changes: Changes, writer: Writer, inode: Inode, name: string): void {
  const { line = 1 } = changes.list.find((change) => change.inode === inode || change.to === name) ?? {};
  if (inode.origin !== undefined && !inode.seen && inode.oldSize !== 0)
    changes.note(
      'assumed',
      `${name} is taken to have existed before. The trace does not show whether it did.`,
      line,
    );
  if ([...writer.draft(inode).scale].some(([real, scaled]) => real !== scaled))
    changes.note('assumed', `${name} is long, so some of its letters stand for many blocks.`, line);
}

/** A directory needs a line of its own if a call uses it, and nothing else that is given lies in it. */
function toDeclare(
  directories: readonly string[],
  files: readonly string[],
  list: readonly Change[],
): string[] {
  const named = new Set(list.flatMap(({ file, to = file }) => [file, to, parentOf(file), parentOf(to)]));
  const used = directories.filter((name) => named.has(name) && name !== '.' && name !== '/');
  const given = [...used, ...files];
  return used.filter((name) => !given.some((other) => isWithin(other, name)));
}

export function writeProgram(changes: Changes): { text: string; origins: number[]; notes: Note[] } {
  const isScratch = (inode: Inode | undefined): boolean =>
    inode?.names[0]?.name.startsWith(NAMELESS) === true;
  const list = changes.list.filter((change) => !isScratch(change.inode));
  const writer = new Writer(list);
  const inodes = [...changes.inodes].filter((inode) => !isScratch(inode));
  const originOf = (inode: Inode): string => changes.names.shown(inode.origin ?? '');
  const old = inodes.filter((inode) => inode.origin !== undefined);
  const files = old.filter((inode) => inode.kind !== 'directory');

  const directories = old.filter((inode) => inode.kind === 'directory').map(originOf);
  const givens = [
    ...toDeclare(directories, files.map(originOf), list).map((file): Action => ({
      verb: 'given',
      file,
      text: '',
      directory: true,
    })),
    ...files.map((inode) => writer.given(inode, originOf(inode))),
  ].map((action) => writeAction(action));
  const calls = list.map((change) => `${writeAction(writer.action(change))}  # line ${change.line}`);

  for (const inode of inodes.filter(({ kind }) => kind !== 'directory'))
    noteAssumptions(
      changes,
      writer,
      inode,
      inode.origin === undefined ? (changes.nameOf(inode) ?? 'A removed file') : originOf(inode),
    );
  const absolute = new Set(list.flatMap(({ file }) => (file ? [file.startsWith('/')] : [])));
  if (changes.names.start === SOMEWHERE && absolute.size > 1)
    changes.note(
      'assumed',
      'The trace does not name the working directory, so relative and absolute paths are taken to be different files. Give strace -y.',
      1,
    );
  if (list.length === 0) changes.note('assumed', 'No call in this trace changes a file.', 1);
  return {
    text: [...givens, ...calls, ''].join('\n'),
    origins: [...givens.map(() => list[0]?.line ?? 1), ...list.map((change) => change.line)],
    notes: changes.notes,
  };
}
