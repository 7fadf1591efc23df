/** Follows each process of a trace through its calls, and keeps what they do to files. */
import { tidyPath } from '../words';
import { AT_FDCWD, descriptorIn, flagsIn, numberIn, pathIn } from './arguments';
import { Changes } from './changes';
import { Context, each, type Handlers } from './context';
import { DATA_CALLS } from './data-calls';
import { childOf, type SystemCall, type Trace } from './lines';
import { learnFromFailure, NAME_CALLS } from './name-calls';
import { Names, SOMEWHERE } from './names';
import { Process, type OpenFile } from './processes';

/** A pipe, a socket or the like. */
const notAFile = (): OpenFile => ({ append: false, writable: false, descriptors: 0 });

function duplicate(context: Context, closeOnExec: boolean): void {
  const standard = descriptorIn(context.arg(0)).number < 3;
  context.process.set(context.result, context.file(0) ?? (standard ? notAFile() : undefined), closeOnExec);
}

function setCloseOnExec({ process }: Context, descriptor: number, on: boolean): void {
  process.set(descriptor, process.get(descriptor), on);
}

function control(context: Context): void {
  const [command, has] = [context.arg(1), flagsIn(context.arg(2))];
  const is = (name: string, number: number): boolean =>
    command.endsWith(name) || numberIn(command) === number;
  if (is('F_DUPFD', 0) || is('F_DUPFD_CLOEXEC', 1030)) duplicate(context, !is('F_DUPFD', 0));
  if (is('F_SETFD', 2)) setCloseOnExec(context, descriptorIn(context.arg(0)).number, has('FD_CLOEXEC'));
  const file = is('F_SETFL', 4) ? context.file(0) : undefined;
  if (file) file.append = has('O_APPEND');
}

function pair({ process }: Context, ends: string): void {
  for (const [, end] of ends.matchAll(/(?:^\[|, )(\d+)/g)) process.set(Number(end), notAFile());
}

const DESCRIPTOR_CALLS: Handlers = {
  close: (context) => context.process.set(descriptorIn(context.arg(0)).number, undefined),
  close_range: (context) => {
    for (const descriptor of context.process.descriptorsFrom(
      numberIn(context.arg(0)) ?? 0,
      numberIn(context.arg(1)),
    ))
      if (flagsIn(context.arg(2))('CLOSE_RANGE_CLOEXEC')) setCloseOnExec(context, descriptor, true);
      else context.process.set(descriptor, undefined);
  },
  ...each('dup dup2 dup3', (context) => duplicate(context, flagsIn(context.arg(2))('O_CLOEXEC'))),
  ...each('fcntl fcntl64', control),
  ioctl: (context) => {
    if (/^FION?CLEX$/.test(context.arg(1)))
      setCloseOnExec(context, descriptorIn(context.arg(0)).number, context.arg(1) === 'FIOCLEX');
  },
  ...each('pipe pipe2', (context) => pair(context, context.arg(0))),
  socketpair: (context) => pair(context, context.arg(3)),
  ...each('socket accept accept4 eventfd eventfd2 memfd_create', ({ process, result }) =>
    process.set(result, notAFile()),
  ),
  ...each('execve execveat', ({ process }) => process.exec()),
};

const TABLES = [DESCRIPTOR_CALLS, DATA_CALLS, NAME_CALLS].map((table) => new Map(Object.entries(table)));
const CHANGES_FILES = /^(p?write|f(data)?sync|rename|unlink|link|f?truncate|copy_file_range|sendfile)/;

/** The working directory, if this call shows it. */
function directoryIn({ name, args, returned }: SystemCall, next: SystemCall | undefined): string | undefined {
  if (name === 'getcwd') return pathIn(args[0]);
  const atCwd = descriptorIn(args[0]);
  if (atCwd.number === AT_FDCWD && atCwd.target !== undefined) return atCwd.target;
  const index = atCwd.number === AT_FDCWD ? 1 : 0;
  const path = pathIn(args[index])?.replace(/^\.\//, '');
  // A shell begins by checking that $PWD and "." are the same.
  if (name.includes('stat') && next?.args[index] === '"."' && next.args[index + 1] === args[index + 1])
    return path;
  const { target } = descriptorIn(returned);
  return path && target?.endsWith(`/${path}`) ? target.slice(0, -path.length - 1) || '/' : undefined;
}

/** The directory in which the program began, if a call shows it before any changes it. */
function startOf(calls: readonly SystemCall[]): string {
  for (const [index, call] of calls.entries()) {
    if (call.name.endsWith('chdir')) break;
    const path = directoryIn(call, calls[index + 1]);
    if (path?.startsWith('/')) return tidyPath(path);
  }
  return SOMEWHERE;
}

class Follower {
  readonly changes: Changes;
  private readonly processes = new Map<string, Process>();
  private readonly first: Process;
  private firstIsNumbered = false;
  /** The processes that run a program of their own at some time. */
  private readonly executing: Set<string>;

  constructor(calls: readonly SystemCall[]) {
    this.changes = new Changes(new Names(startOf(calls)));
    this.executing = new Set(calls.flatMap(({ name, pid }) => (name.startsWith('execve') ? [pid] : [])));
    this.first = new Process(({ inode, writable }) => {
      if (inode && writable) this.changes.close(inode);
    });
    this.first.directory.current = this.changes.names.at(this.changes.names.start);
  }

  follow(call: SystemCall): void {
    this.changes.line = call.line;
    if (call.name === 'exited') {
      this.exited(call.pid);
      return;
    }
    const process = this.processOf(call.pid);
    const context = new Context(call, process, this.changes);
    const child = childOf(call);
    if (child !== undefined) {
      const has = flagsIn(call.args.find((argument) => argument.includes('flags=')));
      this.processes.set(
        child,
        process.fork({ files: has('CLONE_FILES'), directory: has('CLONE_FS'), process: has('CLONE_THREAD') }),
      );
    } else if (call.name === 'exit_group') for (const thread of process.threads) thread.exit();
    else if (call.name === 'exit') process.exit();
    else if (call.error !== undefined) learnFromFailure(context);
    else if (call.result !== undefined && call.result >= 0)
      for (const table of TABLES) table.get(call.name)?.(context);
  }

  /** Whether a call that was cut off may have changed a file. */
  matters({ name, args, pid }: Trace['broken'][number]): boolean {
    if (!CHANGES_FILES.test(name)) return false;
    const { number, target = '/' } = descriptorIn(args[0]);
    const known = (this.processes.get(pid) ?? this.first).get(number);
    return (
      !name.includes('write') || (known ? known.inode !== undefined : number > 2 && target.startsWith('/'))
    );
  }

  private exited(pid: string): void {
    (this.processes.get(pid) ?? (pid === '' || !this.firstIsNumbered ? this.first : undefined))?.exit();
  }

  private processOf(pid: string): Process {
    // On a terminal, strace leaves out the number while only one process is alive.
    if (pid === '')
      return this.first.alive
        ? this.first
        : ([...this.processes.values()].find((one) => one.alive) ?? this.first);
    let process = this.processes.get(pid);
    if (!process) {
      // The trace has left out its fork, so it is a thread unless it runs a program.
      const thread = !this.executing.has(pid);
      process = this.firstIsNumbered
        ? this.first.fork({ files: thread, directory: thread, process: false })
        : this.first;
      this.firstIsNumbered = true;
      this.processes.set(pid, process);
    }
    return process;
  }
}

export function follow({ calls, broken, orderIsGuessed }: Trace): Changes {
  const follower = new Follower(calls);
  const { changes } = follower;
  const writers = new Set<string>();
  for (const call of calls) {
    const count = changes.list.length;
    follower.follow(call);
    if (changes.list.length > count) writers.add(call.pid);
  }
  for (const call of broken.filter((one) => follower.matters(one)))
    changes.note(
      'not-followed',
      `A call of ${call.name} is cut off before its result, and is left out.`,
      call.line,
    );
  const traced = new Set(calls.map((call) => call.pid));
  const lost = calls.find((call) => !traced.has(childOf(call) ?? call.pid));
  if (lost && traced.size === 1)
    changes.note(
      'not-followed',
      'The program starts processes or threads that the trace leaves out. Give strace -f.',
      lost.line,
    );
  if (orderIsGuessed && writers.size > 1)
    changes.note(
      'assumed',
      'The trace has no times, so each process is taken to have run as soon as it was forked. Give strace -f, or -ff with -ttt.',
      1,
    );
  return changes;
}
