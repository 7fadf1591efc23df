/** Turns the output of strace into a crash program. The folder strace/ has its steps. */
import { formatCount } from '../format';
import { InputError } from '../input-error';
import { CRASH_LIMITS, type Note } from './language';
import { follow } from './strace/follow';
import { looksLikeTrace, readSystemCalls } from './strace/lines';
import { writeProgram } from './strace/write-program';

/** The options that make the best trace. With `-s 0` it holds the names of files, but none of their data. */
const STRACE_OPTIONS = ['-f', '-y', '-s', '0', '-e', 'trace=%file,%desc,%process,sync,io_submit'] as const;

/** The command to show: it traces `program` into trace.txt. */
export const straceCommand = (program = 'YOUR-PROGRAM'): string =>
  `strace ${STRACE_OPTIONS.join(' ')} -o trace.txt ${program}`;

/** Whether a text is strace's output, and not a written program. */
export const isTrace = looksLikeTrace;

export interface Translation {
  /** A program that does to files what the traced one did. Each call's comment gives its line of the trace. */
  readonly text: string;
  /** For each line of the text, the line of the trace that it comes from. */
  readonly origins: readonly number[];
  readonly notes: readonly Note[];
}

/** readProgram() calls this by itself when it is given a trace. */
export function translateTrace(trace: string): Translation {
  if (trace.length > CRASH_LIMITS.traceLength)
    throw new InputError(
      `The trace is over the limit of ${formatCount(CRASH_LIMITS.traceLength)} characters.`,
    );
  return writeProgram(follow(readSystemCalls(trace)));
}
