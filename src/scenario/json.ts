/** Reads JSON that people have saved, and holds it to a schema. */
import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { InputError, quote } from './input-error';

// What the home page loads uses zod's small build, which has no messages of its own.
z.config(en());

export function parseJson(text: string, what: string): unknown {
  if (text.trim() === '') throw new InputError(`${what} is empty.`);
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, ' ').replace(/\p{Cc}/gu, '?');
    const position = /position (\d+)/.exec(reason)?.[1];
    const skipped = text.length - text.trimStart().length;
    const line = position ? ` on line ${text.slice(0, skipped + Number(position)).split('\n').length}` : '';
    throw new InputError(`${what} is not valid JSON${line}: ${reason}.`);
  }
}

/** What follows a value's name in a message, if it does not fit its schema. */
export function problemOf(issue?: z.core.$ZodIssue): string {
  const expectation = (issue?.message ?? '').replace(/^[^:]*: /, '').replace(/, received .*$/, '');
  return `${issue?.input === undefined ? 'is missing' : `cannot be ${quote(issue.input)}`}: ${expectation}.`;
}

/** The data, typed. If it does not fit, the error names the first place where it does not. */
export function conformingTo<T>(schema: z.core.$ZodType<T>, data: unknown, what: string): T {
  const result = z.safeParse(schema, data, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path =
    issue?.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('') ?? '';
  const place = path === '' ? what : path.replace(/^\./, '');
  if (issue?.code === 'unrecognized_keys')
    throw new InputError(`${place} has an unknown key, ${quote(issue.keys[0])}.`);
  throw new InputError(`${place} ${problemOf(issue)}`);
}
