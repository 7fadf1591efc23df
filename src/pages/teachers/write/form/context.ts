/** What every field of the forms is given. A field is known by the path of its value in the file. */
import { createContext, useContext, type ReactNode } from 'react';
import type { Drawn } from '../../../../analysis/assignments/draws';
import { valueAt, type Edit } from '../../../../analysis/documents/edit';
import type { Path } from '../../../../analysis/documents/finding';
import type { Kind } from '../../../../analysis/documents/kind';
import type { Placed } from '../../../../analysis/documents/source';
import type { Vocabulary } from '../../../../analysis/documents/vocabulary';
import type { Preview } from '../../../lessons/use-step';

/** Long lists for menus, made once for all fields. */
export type Options = Readonly<Record<'results' | 'moments' | 'settings' | 'inserts', ReactNode>>;

export interface Form {
  readonly kind: Kind;
  /** It may hold anything. */
  readonly data: unknown;
  readonly findings: readonly Placed[];
  readonly vocabulary: Vocabulary;
  readonly drawn: Drawn;
  readonly options: Options;
  /** What is typed into one field is undone in one step. */
  readonly change: (edits: readonly Edit[], typing?: boolean) => void;
  readonly showCode: (path: Path) => void;
  readonly showMoment: (moment: Preview) => void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = useContext(FormContext);
  if (!form) throw new Error('This component must be inside a FormContext.');
  return form;
}

export const isPlain = (value: unknown): value is string | number | boolean =>
  ['string', 'number', 'boolean'].includes(typeof value);

export function textAt(data: unknown, path: Path): string {
  const value = valueAt(data, path);
  return isPlain(value) ? String(value) : '';
}

export function listAt(data: unknown, path: Path): readonly unknown[] {
  const value = valueAt(data, path);
  return Array.isArray(value) ? value : [];
}

export const startsWith = (path: Path, start: Path): boolean => start.every((step, at) => step === path[at]);

/** Goes to the field that is nearest to a value. False if the form has none. */
export function focusField(form: HTMLElement | null, path: Path): boolean {
  const fields = Array.from(form?.querySelectorAll<HTMLElement>('[data-path]') ?? []);
  const pathOf = ({ dataset }: HTMLElement): Path => JSON.parse(dataset.path ?? '[]') as Path;
  const field =
    fields.findLast((one) => startsWith(path, pathOf(one))) ??
    (path.length > 2 ? fields.find((one) => startsWith(pathOf(one), path)) : undefined);
  field?.closest('details')?.setAttribute('open', '');
  field?.querySelector<HTMLElement>('input, textarea, select, [contenteditable], button')?.focus();
  field?.scrollIntoView({ block: 'center' });
  return field !== undefined;
}
