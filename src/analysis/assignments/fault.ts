/** A refusal that knows where in an assignment its cause lies. */
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { Finding, Path } from '../documents/finding';

/** "parts[2].answer" */
export const pathText = (path: Path): string =>
  path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);

export class Fault extends InputError implements Finding {
  constructor(
    readonly path: Path,
    readonly problem: string,
  ) {
    super(path.length > 0 ? `${pathText(path)}: ${problem}` : problem);
  }
}

export function findingOf(error: InputError): Finding {
  return error instanceof Fault
    ? { path: error.path, problem: error.problem }
    : { path: [], problem: error.message };
}

/** Gives a place to whatever the action refuses, unless that has one already. */
export function within<T>(path: Path, action: () => T): T {
  const result = attempt(action);
  if (!(result instanceof InputError)) return result;
  throw result instanceof Fault ? result : new Fault(path, result.message);
}
