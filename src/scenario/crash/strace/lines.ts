/** Reads the lines of a trace, in any of strace's forms, into whole system calls. */
import { splitArguments } from './arguments';

export interface SystemCall {
  /** The line of the trace on which it starts. */
  readonly line: number;
  /** It is empty where strace leaves it out. */
  pid: string;
  /** `exited` stands for strace's line about the end of a process. */
  readonly name: string;
  readonly args: readonly string[];
  /** What it returned, which is negative if it failed and undefined if it never did. */
  readonly result?: number;
  /** The same as it is printed, with the path of a descriptor. */
  readonly returned: string;
  /** Such as ENOENT. */
  readonly error?: string;
  /** The time of day or since 1970, in seconds. */
  readonly time?: number;
}

export interface Trace {
  readonly calls: readonly SystemCall[];
  /** The calls that are cut off, by the end of the trace or by other output. */
  readonly broken: readonly Pick<SystemCall, 'line' | 'pid' | 'name' | 'args'>[];
  /** Whether it is the files of `strace -ff` one after another, with no times to put them in order. */
  readonly orderIsGuessed: boolean;
}

const PID = String.raw`(?:\[pid +(\d+)(?:<[^>]*>)?\] *|(\d{1,7})(?:<[^>]*>)?[ \t]+|[\w./-]{1,200}\.(\d+):)?`;
const TIME = String.raw`(?:(\d\d:\d\d:\d\d(?:\.\d+)?|\d{9,}(?:\.\d+)?)\s+|\d+\.\d+\s+)?(?:\(\+ *[\d.]+\) )?`;
/** The number of the call (-n) and the address that it was made from (-i). */
const PLACE = String.raw`(?:\[ *[\da-f?]+\] ){0,2}`;
const BODY = String.raw`(?:([a-z_]\w*)\(|<\.\.\. (\w+) resumed>|\+\+\+ (exited|killed))`;
const LINE = new RegExp(`^${PID} {0,16}${TIME}${PLACE}${BODY}`);
const RESULT = /^\s*= ((-?\d+|0x[\da-f]+|\?)\b(?:<.*?>(?:\(deleted\))?)?|\?)(?: (E[A-Z]+))?/;
const UNFINISHED = / ?<(?:unfinished|detached) \.\.\.>$/;
/** On a terminal, strace says this in the middle of a call's line. */
const ATTACHED = /(?:\/[\w/]{1,40}\/)?strace: Process \d+ (?:at|de)tached[\w ]{0,40}$/;
const HEADING = /^==> .*\.(\d+) <==$/;

const FORKS = ['clone', 'clone3', 'fork', 'vfork'];
/** Other threads see what these do before they return: a child runs, or a descriptor is used again. */
const ACT_AT_ONCE = [...FORKS, 'close'];

export function looksLikeTrace(text: string): boolean {
  const lines = text.slice(0, 200_000).split(/[\r\n]+/, 500);
  return lines.some((line) => LINE.test(line.trim()) && /\) +=\s|<unfinished|\+\+\+/.test(line));
}

function secondsOf(time: string | undefined): number | undefined {
  return time?.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

interface Begun {
  readonly line: number;
  readonly pid: string;
  readonly name: string;
  readonly time?: number;
  text: string;
  /** Its place among the calls, if it takes effect when it begins. */
  slot?: number;
}

class Joiner {
  readonly calls: (SystemCall | undefined)[] = [];
  readonly broken: Begun[] = [];
  /** The calls that another thread's line has cut in two. */
  readonly unfinished = new Map<string, Begun>();
  /** The call that the program's own output, or a message of strace's, has cut in two. */
  private interrupted: Begun | undefined;
  private heading = '';

  read(text: string, line: number): void {
    const match = LINE.exec(text);
    if (!match) {
      this.readOther(text);
      return;
    }
    this.abandon();
    const [start, bracketed, plain, inFileName, stamp, name, resumed] = match;
    const pid = bracketed ?? plain ?? inFileName ?? this.heading;
    const [rest, time] = [text.slice(start.length), secondsOf(stamp)];
    if (name !== undefined) this.continue({ line, pid, name, time, text: '' }, rest);
    else if (resumed !== undefined) this.resume(pid, resumed, rest);
    else this.calls.push({ line, pid, name: 'exited', args: [], returned: '', time });
  }

  abandon(): void {
    if (this.interrupted) this.broken.push(this.interrupted);
    this.interrupted = undefined;
  }

  private readOther(text: string): void {
    this.heading = HEADING.exec(text)?.[1] ?? this.heading;
    const call = this.interrupted;
    // The end of a call is its closing bracket and result, or the mark that it is unfinished.
    if (!call || !/\) +=\s|<unfinished/.test(text)) return;
    this.interrupted = undefined;
    this.continue(call, text);
    this.abandon();
  }

  private resume(pid: string, name: string, rest: string): void {
    // On a terminal, a process has a number only while there are others.
    const call =
      this.unfinished.get(pid) ??
      (pid ? this.unfinished.get('') : [...this.unfinished.values()].find((one) => one.name === name));
    if (call?.name !== name) return;
    this.unfinished.delete(call.pid);
    this.continue({ ...call, pid: call.pid || pid }, rest);
  }

  private continue(call: Begun, more: string): void {
    const [head, tail] = [more.slice(0, -120), more.slice(-120)];
    call.text += head + tail.replace(UNFINISHED, '').replace(ATTACHED, '');
    if (ACT_AT_ONCE.includes(call.name)) call.slot ??= this.calls.push(undefined) - 1;
    if (UNFINISHED.test(tail)) return void this.unfinished.set(call.pid, call);
    const { args, rest = '' } = splitArguments(call.text) ?? {};
    const [, returned, number, error] = RESULT.exec(rest) ?? [];
    if (!args || returned === undefined) return void (this.interrupted = call);
    const { line, pid, name, time, slot = this.calls.length } = call;
    const result = Number.isNaN(Number(number)) ? undefined : Number(number);
    this.calls[slot] = { line, pid, name, args, result, returned, error, time };
  }
}

export const childOf = ({ name, result = 0 }: SystemCall): string | undefined =>
  FORKS.includes(name) && result > 0 ? String(result) : undefined;

/** The lines of each process, if the trace is several files of `strace -ff` one after another. */
function separateFiles(calls: readonly SystemCall[]): SystemCall[][] | undefined {
  const files: SystemCall[][] = [];
  const seen = new Set<string>();
  for (const [index, call] of calls.entries()) {
    const last = calls[index - 1];
    const ended =
      last?.name === 'exited' || (/^exit(_group)?$/.test(last?.name ?? '') && call.name !== 'exited');
    if (last?.pid !== call.pid || (ended && call.pid === '')) {
      if (call.pid !== '' && seen.has(call.pid)) return undefined;
      seen.add(call.pid);
      files.push([]);
    }
    files.at(-1)?.push(call);
  }
  const unnumbered = files.filter(([first]) => first?.pid === '').length;
  return files.length > 1 && [0, files.length].includes(unnumbered) ? files : undefined;
}

/** The files hold no numbers of their own, but a shell lists them by number, and a fork gives its child's. */
function numberFiles(files: readonly SystemCall[][]): void {
  const children = files.flat().flatMap((call) => childOf(call) ?? []);
  const first =
    children.length > 0 ? String(children.reduce((a, b) => Math.min(a, Number(b)), Infinity) - 1) : '1';
  const pids = [first, ...children].sort();
  for (const [index, file] of files.entries())
    for (const call of file) call.pid = pids[index] ?? `file ${index}`;
}

/** Puts each child's calls where it was forked. */
function inOrderOfForks(files: readonly SystemCall[][]): SystemCall[] {
  const children = new Set(files.flat().map(childOf));
  const waiting = new Map(files.map((file) => [file[0]?.pid, file]));
  const ordered: SystemCall[] = [];
  const stack: SystemCall[] = [];
  const enter = (pid: string | undefined): void => {
    for (const call of waiting.get(pid)?.toReversed() ?? []) stack.push(call);
    waiting.delete(pid);
  };
  for (const pid of [...waiting.keys()].sort((a, b) => Number(children.has(a)) - Number(children.has(b)))) {
    enter(pid);
    for (let call = stack.pop(); call; call = stack.pop()) {
      ordered.push(call);
      enter(childOf(call));
    }
  }
  return ordered;
}

export function readSystemCalls(text: string): Trace {
  const joiner = new Joiner();
  for (const [index, line] of text.split(/\r\n|[\r\n]/).entries()) joiner.read(line.trim(), index + 1);
  joiner.abandon();
  const broken = [...joiner.broken, ...joiner.unfinished.values()].map(({ text: start, ...call }) => ({
    ...call,
    args: start.split(', ', 1),
  }));
  const calls = joiner.calls.filter((call) => call !== undefined);
  const files = separateFiles(calls);
  if (!files) return { calls, broken, orderIsGuessed: false };
  if (calls[0]?.pid === '') numberFiles(files);
  if (calls.some((call) => call.time === undefined))
    return { calls: inOrderOfForks(files), broken, orderIsGuessed: true };
  return {
    calls: inOrderOfForks(files).sort((a, b) => (a.time ?? 0) - (b.time ?? 0)),
    broken,
    orderIsGuessed: false,
  };
}
