/** What the two kinds with a crash program share. They run on the crash page's machine, and not on the assignment's. */
import * as z from 'zod';
import type { Change } from '../../../scenario/changes';
import { requireAtMost } from '../../../scenario/check';
import type { Program } from '../../../scenario/crash/language';
import { readProgram } from '../../../scenario/crash/program';
import { oneOf } from '../../../scenario/format';
import { InputError, quote } from '../../../scenario/input-error';
import { MODES } from '../../crash/modes';
import type { Path } from '../../documents/finding';
import { Fault, within } from '../fault';
import { ASSIGNMENT_LIMITS } from '../limits';
import { textShape } from './kind';

export const crashKeys = { program: textShape, mode: z.string().max(100).default('defaults') };

export interface Crashing {
  readonly program: Program;
  readonly mode: string;
  readonly changes: readonly Change[];
}

export function readCalls(text: string, most: number = ASSIGNMENT_LIMITS.calls): Program {
  const program = readProgram(text.trim());
  if (program.from === 'strace') throw new InputError('This is a trace. Write the program as calls.');
  requireAtMost('calls in this program', program.calls.length, most);
  return program;
}

export function crashingOf({ program, mode }: { program: string; mode: string }, path: Path): Crashing {
  const found = MODES.find(({ name }) => name === mode);
  if (!found)
    throw new Fault(
      [...path, 'mode'],
      `mode cannot be ${quote(mode)}. It takes ${oneOf(MODES.map(({ name }) => name))}.`,
    );
  return { program: within([...path, 'program'], () => readCalls(program)), mode, changes: found.changes };
}
