/**
 * What a policy is compiled to, and the way to its compiler. Whatever reads scenarios loads this file, and the home
 * page does that too. So the compiler is not imported here: to import `./index` is what brings it in.
 */
import type { Member } from '../parts/declared';

export type Kind = 'size' | 'time' | 'speed' | 'number';

export interface Instruction {
  readonly opcode: Member<'opcode'>;
  /** An address, or the number of a variable, a timer or a rule; or else a gauge or a mark. */
  readonly place?: number | { readonly gauge: Member<'gauge'> } | { readonly mark: Member<'mark'> };
  readonly value?: number;
}

/** One action of a policy, with the conditions that lead to it. */
export interface Rule {
  readonly action: 'write' | 'pause' | 'set';
  readonly line: number;
  /** The lines whose conditions it stands under, and its own. */
  readonly lines: readonly number[];
  /** As it was typed: the innermost condition, with its first word, and the action. */
  readonly trigger?: string;
  readonly text: string;
  readonly pick: Member<'pick'>;
  /** The address of the routine that says when it is over, or -1. */
  readonly until: number;
  /** The first gauge in its conditions. Its causes carry what that read. */
  readonly gauge?: { readonly name: Member<'gauge'>; readonly kind: Kind };
}

export interface Bytecode {
  readonly code: readonly Instruction[];
  readonly rules: readonly Rule[];
  readonly variables: readonly { readonly name: string; readonly kind: Kind; readonly line: number }[];
}

/** Throws an InputError for the first fault. `name` is what the message calls the text. */
type Reader = (text: string, name: string) => Bytecode;

let reader: Reader | undefined;

export const providePolicyReader = (given: Reader): void => void (reader = given);

export function bytecodeOf(text: string, name = 'policy'): Bytecode {
  if (!reader) throw new Error('The compiler of policies has not been loaded.');
  return reader(text, name);
}
