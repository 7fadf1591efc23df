/** The kinds of part. A new one needs its file, a line in each list here, and its field on the student's page. */
import * as z from 'zod';
import { choice, choiceShape } from './choice';
import { cut, cutShape } from './cut';
import { goal, goalShape } from './goal';
import type { Kind, Problem, Surroundings } from './kind';
import { number, numberShape } from './number';
import { policy, policyShape } from './policy';
import { program, programShape } from './program';

export const partShape = z.discriminatedUnion('kind', [
  choiceShape,
  numberShape,
  cutShape,
  goalShape,
  programShape,
  policyShape,
]);

const TABLE = { choice, number, cut, goal, program, policy };

export type Part = z.infer<typeof partShape>;
export type KindName = Part['kind'];
export type PartOf<Name extends KindName> = Extract<Part, { kind: Name }>;
export type Forms = {
  [Name in KindName]: (typeof TABLE)[Name] extends Kind<never, infer Form> ? Form : never;
};

export const KINDS: { readonly [Name in KindName]: Kind<PartOf<Name>, Forms[Name]> } = TABLE;

export const pose = <Name extends KindName>(
  kind: Name,
  part: PartOf<Name>,
  around: Surroundings,
): Problem<Forms[Name]> => KINDS[kind].pose(part, around);
