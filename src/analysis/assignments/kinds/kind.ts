/** What every kind of part has, and must be able to do. An answer of any kind is a text. */
import * as z from 'zod';
import type { Link } from '../../../scenario/link';
import type { Busy } from '../../crash/verdict';
import type { Finding, Path } from '../../documents/finding';
import { ASSIGNMENT_LIMITS } from '../limits';
import type { Runner } from '../runner';
import type { MachineKeys } from './machine';

export const textShape = z.string().max(ASSIGNMENT_LIMITS.textLength);
export const formulaShape = z.union([textShape, z.number()]).transform(String);
export const nameShape = z
  .string()
  .regex(/^[a-z\d][a-z\d-]{0,39}$/, { error: 'expected up to 40 small letters, digits and hyphens' });

export const commonKeys = {
  id: nameShape,
  title: z.string().max(200),
  points: z.number().positive().max(ASSIGNMENT_LIMITS.points).default(1),
  text: textShape,
  /** Shown with the answer, in practice. */
  explain: textShape.optional(),
};

/** A run to look at: in the lab, or as the crash page has it. */
export type Showing =
  | { readonly on: 'lab'; readonly link: Link }
  | {
      readonly on: 'crash';
      readonly link: {
        readonly text: string;
        readonly mode: string;
        readonly busy?: Busy;
        readonly t?: number;
        readonly cut: boolean;
      };
    };

/** One of the things that an answer must do. */
export interface Check {
  readonly label: string;
  readonly met: boolean;
  readonly detail?: string;
}

export interface Ruling {
  readonly right: boolean;
  /** The answer, as it was understood. */
  readonly given: string;
  /** For a part with goals. A student may see these while working. */
  readonly checks?: readonly Check[];
  /** Why the answer could not be read, or what the teacher has to say to it. */
  readonly note?: string;
  readonly run?: Showing;
}

export interface Solution {
  /** It earns the points, as it stands. */
  readonly answer: string;
  /** The same for people, as in "B: It is lost". */
  readonly shown: string;
  readonly why?: string;
  readonly run: Showing;
}

/** A part with one student's values in it. Its methods throw a `Fault` if the part has no answer for them. */
export interface Problem<Form> {
  /** All that gives an answer its meaning. A hand-in is marked only while this is as it was. */
  readonly pinned: unknown;
  /** Puts in the figures for the `{formulas}` of one of its texts. */
  readonly fill: (runner: Runner, text: string) => string;
  /** What a page needs to ask for the answer. It is plain data, and gives nothing away. */
  readonly form: (runner: Runner) => Form;
  readonly solve: (runner: Runner) => Solution;
  /** What is wanted, in a few words. Where many answers are right, it does not search for one. */
  readonly expected: (runner: Runner) => string;
  /** It never throws for what the answer holds. */
  readonly mark: (runner: Runner, answer: string) => Ruling;
  /** What else is wrong with it, though it has a solution. */
  readonly flaws: (runner: Runner) => Finding[];
}

export interface Surroundings extends MachineKeys {
  /** The part's own place in the assignment. The other keys are the assignment's. */
  readonly path: Path;
  readonly title: string;
}

export interface Kind<Part, Form> {
  readonly label: string;
  /** Its answer is a fact about a run, so a page must not show that run. Otherwise the student works on the run. */
  readonly predicts: boolean;
  /** Runs nothing. */
  readonly pose: (part: Part, around: Surroundings) => Problem<Form>;
}
