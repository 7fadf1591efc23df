/** The compiler of flush policies. To import this file also lets scenarios have one: see bytecode.ts. */
import { InputError } from '../input-error';
import { providePolicyReader, type Bytecode } from './bytecode';
import { compilePolicy } from './compile';

export { compilePolicy };

/** Captions ask for the same policy at every frame, and a race has a few. */
const KEPT_MAX = 32;
const kept = new Map<string, Bytecode>();

/** Throws an InputError for the first fault. `name` is what the message calls the text. */
export function readPolicy(text: string, name: string): Bytecode {
  const known = kept.get(text);
  if (known) return known;
  const { bytecode, faults } = compilePolicy(text);
  if (!bytecode) throw new InputError(`${name}, line ${faults[0]?.line ?? 1}: ${faults[0]?.problem ?? ''}`);
  if (kept.size === KEPT_MAX) kept.clear();
  kept.set(text, bytecode);
  return bytecode;
}

providePolicyReader(readPolicy);
