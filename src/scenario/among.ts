import { oneOf } from './format';
import { InputError, quote } from './input-error';

/** The choice that a value of `key` names. Any other value is refused, with the list. */
export function among<T extends string>(key: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((other) => other === value.trim());
  if (choice === undefined)
    throw new InputError(`${key} cannot be ${quote(value)}. It takes ${oneOf(choices)}.`);
  return choice;
}
