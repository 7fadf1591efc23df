/** What a shell line does to a host's knobs, and what it can be expected to print. */
import { canonical, isKnob, isMisspelt, usualPath, withGlobExpanded } from './knobs';
import { commandsIn, type Command } from './shell-words';

export interface Effect {
  /** `fault` is why the shell would not deliver the value. */
  readonly writes: { name: string; value: string; fault?: string }[];
  /** Lines to be put in a sysctl file. */
  readonly saved: string[];
  /** The files whose contents follow as bare values, in order. */
  readonly reads: string[];
  /** Each fio or dd command. */
  readonly jobs: Pick<Command, 'words' | 'background'>[];
  /** The options of `free`, if its table follows. */
  free?: string[];
  /** Whether `name = value` lines that follow are the host's state, or writes. */
  prints?: 'state' | 'writes';
}

const WRAPPERS = 'sudo|doas|env|export|time|nohup|nice|ionice|timeout|exec|busybox';
const PROGRAM_NAMES = `${WRAPPERS}|su|(?:ba|da|z|k)?sh|sysctl|echo|printf|tee|cat|tail|head|more|e?grep|cd|nproc|getconf|sync|uname|free|exit|lscpu|ls|set|dd|fio`;
const PROGRAMS = new RegExp(`^(?:${PROGRAM_NAMES})$`);
const WRAPPER = new RegExp(`^(?:${WRAPPERS}|then|else|do|\\{)$`);
/** Where a command may start, within a line. */
export const PROGRAM_WITHIN = new RegExp(`(?<![\\w.-])(?:${PROGRAM_NAMES})(?= |$|[\`"'])`, 'g');
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/;
const SYSCTL_FILE = /sysctl|\.conf$/;
/** It tells a dd or fio command from a sentence that names one. */
const JOB_ARGUMENT = /^[io]f=|^--?(?!version|help)[a-z]{2}|\.(?:fio|ini|job)$/;
const MOST_PATHS = 32;
const MOST_BRACES = 4;
const MOST_NESTING = 3;

const programOf = (word: string): string => word.slice(word.lastIndexOf('/') + 1);

/** Whether a line without a prompt is a command. */
export function isCommand(text: string): boolean {
  const [first = ''] = text.split(' ', 1);
  // Puppet, Chef, Nix and Terraform have blocks that are named sysctl.
  if (/^sysctl (?:[={]|\S+ (?:do\b|\{))/.test(text)) return false;
  return PROGRAMS.test(programOf(first)) || ASSIGNMENT.test(first);
}

function withoutWrappers(words: readonly string[]): string[] {
  let at = 0;
  for (let wrapped = false; at < words.length; at++) {
    const word = words[at] ?? '';
    if (WRAPPER.test(programOf(word))) wrapped = true;
    else if (wrapped && /^-[uf]$/.test(word)) at++;
    else if (!ASSIGNMENT.test(word) && !(wrapped && /^[-\d]/.test(word))) return words.slice(at);
  }
  return words.filter((word) => ASSIGNMENT.test(word));
}

function withBracesExpanded(pattern: string): string[] {
  const pieces = pattern.split(/\{([^{}]*)\}/);
  if (pieces.length === 1 || pieces.length > 2 * MOST_BRACES + 1) return [pattern];
  let paths = [''];
  pieces.forEach((piece, index) => {
    const choices = index % 2 ? piece.split(',', MOST_PATHS) : [piece];
    paths = paths.flatMap((path) => choices.map((choice) => path + choice)).slice(0, MOST_PATHS);
  });
  return paths;
}

function printedBy(program: string, args: readonly string[]): string {
  if (program === 'echo')
    return args
      .filter((word) => !/^-[neE]+$/.test(word))
      .join(' ')
      .replaceAll('\\n', args.includes('-e') ? '\n' : '\\n');
  const [format = '', ...rest] = args;
  return format.replace(/%[sdiu]/g, () => rest.shift() ?? '').replaceAll('\\n', '\n');
}

/** Remembers variables and the working directory from line to line. */
export class Shell {
  private readonly variables = new Map<string, string>();
  private directory = '';

  run(text: string): Effect {
    const effect: Effect = { writes: [], saved: [], reads: [], jobs: [] };
    this.runInto(effect, text, 0);
    return effect;
  }

  /** The knob that a path names, from the working directory. */
  nameOf(path: string): string {
    if (path.startsWith('/')) return canonical(path);
    return canonical(this.directory ? `${this.directory}/${path}` : usualPath(path));
  }

  private namesOf(words: readonly string[]): string[] {
    return words
      .slice(0, MOST_PATHS)
      .flatMap(withBracesExpanded)
      .slice(0, MOST_PATHS)
      .map((path) => this.nameOf(path))
      .flatMap((name) => (/^vm\.\*?dirty/.test(name) ? withGlobExpanded(name) : name));
  }

  private runInto(effect: Effect, text: string, depth: number): void {
    let output: string | undefined;
    for (const command of commandsIn(text, this.variables)) {
      const input = command.input ?? (command.piped ? output : undefined);
      output = this.runOne(effect, command, input, depth);
      for (const { path, descriptor } of command.redirects) {
        if (descriptor === '' || (descriptor === '1' && output)) this.store(effect, [path], output);
        else if (output === '' && isKnob(this.nameOf(path))) {
          const fault = `the shell takes ${descriptor}> for a file descriptor, so nothing is written. Put a space before the >.`;
          effect.writes.push({ name: this.nameOf(path), value: descriptor, fault });
        }
      }
    }
  }

  private store(effect: Effect, paths: readonly string[], text: string | undefined): void {
    for (const name of this.namesOf(paths)) {
      const fault = text === undefined ? 'the value comes from a command that is not run here.' : undefined;
      if (isKnob(name) || isMisspelt(name)) effect.writes.push({ name, value: text?.trim() ?? '', fault });
      else if (SYSCTL_FILE.test(name)) {
        effect.saved.push(...(text?.split('\n') ?? []));
        effect.prints = 'writes';
      }
    }
  }

  /** Returns what the command prints, if that can be known. */
  private runOne(
    effect: Effect,
    command: Command,
    input: string | undefined,
    depth: number,
  ): string | undefined {
    const words = withoutWrappers(command.words);
    const [program, args] = [programOf(words[0] ?? ''), words.slice(1)];
    const operands = args.filter((word) => !word.startsWith('-'));
    if (ASSIGNMENT.test(words[0] ?? '')) {
      for (const [, name = '', value = ''] of words.map((word) => ASSIGNMENT.exec(word) ?? []))
        this.variables.set(name, value);
    } else if (program === 'echo' || program === 'printf') {
      return printedBy(program, args);
    } else if (program === 'tee') {
      this.store(effect, operands, input);
      return input;
    } else if (program === 'cd') {
      const [path = ''] = operands;
      this.directory = (path.startsWith('/') || !path ? path : `${this.directory}/${path}`).slice(0, 200);
    } else if (program === 'sysctl') {
      runSysctl(effect, args);
    } else if (program === 'dd' || program === 'fio') {
      if (args.some((word) => JOB_ARGUMENT.test(word)))
        effect.jobs.push({ words: [program, ...args], background: command.background });
    } else if (program === 'free') {
      if (operands.every((word) => /^[\d.]+$/.test(word))) effect.free = args;
    } else if (program === 'nproc' || (program === 'getconf' && operands[0]?.includes('NPROCESSORS'))) {
      effect.reads.push('CPU(s)');
    } else if (/^(?:cat|tail|head|more|e?grep)$/.test(program) && !command.piped) {
      const files = operands.slice(program.endsWith('grep') ? 1 : 0).filter((word) => !/^\+?\d+$/.test(word));
      if (files.some((file) => SYSCTL_FILE.test(file) && !/\.(?:txt|out|log)$/.test(file)))
        effect.prints = 'writes';
      else effect.reads.push(...this.namesOf(files).filter((name) => name !== '/proc/meminfo'));
    } else if (/^(?:su|(?:ba|da|z|k)?sh)$/.test(program) && depth < MOST_NESTING) {
      const flag = args.findIndex((word) => /^-[a-z]*c$/.test(word));
      if (flag >= 0) this.runInto(effect, args[flag + 1] ?? '', depth + 1);
    }
    return undefined;
  }
}

function runSysctl(effect: Effect, args: readonly string[]): void {
  const has = (flag: RegExp): boolean => args.some((word) => flag.test(word));
  if (has(/^(?:-[a-z]*[pf]|--load|--system)/) && !has(/^--pattern/)) {
    effect.prints = 'writes';
    return;
  }
  if (has(/^(?:-[a-z]*a|--all)/i)) effect.prints = 'state';
  args.forEach((word, index) => {
    const [typed = '', ...value] = word.split('=');
    const name = canonical(typed.trim());
    if (!/^(?:\w+\.|vm$|vfs$)/.test(name)) return;
    if (value.length > 0) effect.writes.push({ name, value: value.join('=').trim() });
    else if (args[index + 1]?.startsWith('=') || has(/^-w$/))
      effect.writes.push({ name, value: '', fault: 'the sysctl command takes name=value, with no spaces.' });
    else if (has(/^(?:-n|--values)$/)) effect.reads.push(name);
    else effect.prints = 'state';
  });
}
