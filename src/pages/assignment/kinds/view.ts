/** What the page needs of each kind of part. */
import type { ComponentType, ReactNode } from 'react';

export interface Answering<Form> {
  readonly form: Form;
  /** Undefined while the part is as it was set. */
  readonly answer?: string;
  /** Undefined if the answer may not be changed. */
  readonly onAnswer?: (answer: string | undefined) => void;
}

export interface View<Form> {
  /** It stands under the part's words. The page adds the goals of a part that has them. */
  readonly Field: ComponentType<Answering<Form>>;
  /** It stands beside them, inside a `Beside`. */
  readonly Machine?: ComponentType<Answering<Form>>;
  /** It stands around both, if they have something in common. */
  readonly Around?: ComponentType<Answering<Form> & { readonly children: ReactNode }>;
  /** The answer in a line of Markdown, as marking will understand it. It throws an InputError for one that cannot be read. */
  readonly read: (answer: string, form: Form) => string;
  /** What is checked while the student has changed nothing, if that is not the empty answer. */
  readonly start?: (form: Form) => string;
}
