/** What is wrong with a lesson or an assignment, and where. */
import type * as z from 'zod/mini';
import { attempt } from '../../scenario/edit';
import { InputError, quote } from '../../scenario/input-error';
import { problemOf } from '../../scenario/json';

/** The keys and indexes that lead to a value, as in `['steps', 0, 'claims', 2]`. */
export type Path = readonly (string | number)[];

export interface Finding {
  readonly path: Path;
  readonly problem: string;
  /** A warning is advice, and fails nothing. The default is an error. */
  readonly severity?: 'error' | 'warning';
}

export const isError = ({ severity }: Pick<Finding, 'severity'>): boolean => severity !== 'warning';

/** What `action` refuses, as a finding. */
export function refusalAt(path: Path, action: () => unknown): Finding[] {
  const result = attempt(action);
  return result instanceof InputError ? [{ path, problem: result.message }] : [];
}

/** Every place where data does not fit its schema. It must have been parsed with `reportInput`. */
export const misfitsOf = ({ issues }: z.core.$ZodError): Finding[] =>
  issues.flatMap((issue): Finding[] => {
    const path = issue.path.map((step) => (typeof step === 'number' ? step : String(step)));
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => ({
        path: [...path, key],
        problem: `There is no key ${quote(key)} here.`,
      }));
    if (issue.code === 'custom') return [{ path, problem: issue.message }];
    const key = path.findLast((step) => typeof step === 'string') ?? 'The file';
    const name = typeof path.at(-1) === 'number' ? `An item of ${key}` : key;
    // An unknown kind is reported with the whole part as its input.
    const isKind = issue.code === 'invalid_union' && issue.discriminator !== undefined;
    const own = isKind && {
      input: Reflect.get(Object(issue.input), key) as unknown,
      message: issue.message.replace(/^.*Expected/, 'expected'),
    };
    return [{ path, problem: `${name} ${problemOf({ ...issue, ...own } as typeof issue)}` }];
  });
