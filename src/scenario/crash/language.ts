/** What a crash program is made of, once it has been read. docs/crash.md describes the language. */
import { InputError } from '../input-error';

/** Past one of these comes a refusal that names it. */
export const CRASH_LIMITS = {
  /** Characters in a written program, and in strace's output. */
  programLength: 1_000_000,
  traceLength: 50_000_000,
  calls: 2500,
  expectations: 100,
  /** Different names of files and directories. */
  names: 200,
  nameLength: 1000,
  /** The length of one file. A letter fills a block. */
  fileBlocks: 2048,
  /** What all `given` and `write` lines hold together. */
  writtenBlocks: 10_000,
  /** All sleeps together. */
  sleepSeconds: 600,
} as const;

/** Each file's name with its text. In a text, `.` is a block of zeros and `?` is somebody else's old data. */
export type Files = Readonly<Record<string, string>>;

/** The text of a file, or undefined if it does not exist. */
export const textIn = (files: Files, name: string): string | undefined =>
  Object.hasOwn(files, name) ? files[name] : undefined;

/** What one line does. A `given` is done before the start; all others are calls. */
export type Action =
  | { readonly verb: 'given'; readonly file: string; readonly text: string; readonly directory?: true }
  /** Without `at`, which counts blocks from 0, it appends. */
  | { readonly verb: 'write'; readonly file: string; readonly text: string; readonly at?: number }
  | { readonly verb: 'truncate'; readonly file: string; readonly blocks: number }
  | {
      readonly verb: 'create' | 'fsync' | 'fdatasync' | 'close' | 'unlink' | 'mkdir' | 'rmdir';
      readonly file: string;
    }
  | { readonly verb: 'rename' | 'link'; readonly file: string; readonly to: string }
  | { readonly verb: 'sync' }
  | { readonly verb: 'sleep'; readonly seconds: number };

export type Verb = Action['verb'];

/** An action and its line of the program's text, counted from 1. */
export type Call = Action & { readonly line: number };

/** A text, or one of the words `missing`, `old` (as before the program) and `new` (as after it). */
export type Content = { readonly text: string } | 'missing' | 'old' | 'new';

/** The file holds one of the contents or, if the claim is denied, none of them. */
export interface Claim {
  readonly file: string;
  readonly contents: readonly Content[];
  /** Whether the file need only start with one of them. */
  readonly prefix: boolean;
  readonly denied: boolean;
}

/** It holds if all the claims of any one of its lists hold. */
export type Condition = readonly (readonly Claim[])[];

export interface Expectation {
  /** Its line, which the default expectations lack. */
  readonly line?: number;
  /** It as a person would write it, after the word `expect`. */
  readonly text: string;
  /** It binds only once so many calls have returned. With 0 it binds from the start. */
  readonly afterCalls: number;
  /** The N of "once line N has returned", and the column at which it is written. */
  readonly once?: { readonly line: number; readonly column: number };
  /** The part between `if` and `then`. */
  readonly given?: Condition;
  readonly condition: Condition;
}

/** Something that the reader of a trace could not follow, or had to assume. */
export interface Note {
  /** After a `not-followed`, the verdict leaves out something that the traced program did. */
  readonly kind: 'not-followed' | 'assumed';
  /** The first line of the trace that it applies to. */
  readonly line: number;
  /** Whole sentences. */
  readonly text: string;
}

export interface Program {
  /** The text that every `line` counts in. For a trace, it is the program that was made from it. */
  readonly text: string;
  readonly from: 'text' | 'strace';
  /** The `given` lines, in order. */
  readonly givens: readonly (Call & { readonly verb: 'given' })[];
  /** The calls, in order. "Calls returned" counts these. */
  readonly calls: readonly Call[];
  /** The `expect` lines or, with none, one for each file that is left at the end: it is old or new. */
  readonly expectations: readonly Expectation[];
  /** The files before the first call, and as programs see them after the last. */
  readonly before: Files;
  readonly after: Files;
  readonly notes: readonly Note[];
}

/** A fault at a place in a program. Lines and columns count from 1, and `endColumn` is past the fault. */
export class ProgramError extends InputError {
  constructor(
    readonly line: number,
    readonly column: number,
    readonly endColumn: number,
    /** The message without its place, for an editor that shows the place itself. */
    readonly problem: string,
  ) {
    super(`Line ${line}, column ${column}: ${problem}`);
  }
}
