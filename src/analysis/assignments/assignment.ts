/** What an assignment's file holds. docs/assignments.md describes it. It is plain data, so a worker can be sent it. */
import * as z from 'zod';
import { drawShape } from './draws';
import { partShape } from './kinds';
import { nameShape, textShape } from './kinds/kind';
import { machineKeys } from './kinds/machine';
import { ASSIGNMENT_LIMITS } from './limits';

export const ASSIGNMENT_VERSION = 1;

export const assignmentShape = z.strictObject({
  version: z.literal(ASSIGNMENT_VERSION).default(ASSIGNMENT_VERSION),
  /** Seeds the draws, with the student's id. */
  name: nameShape,
  title: z.string().min(1).max(200),
  text: textShape.default(''),
  /** Whether the student's page offers other variants, with their answers. */
  practice: z.boolean().default(true),
  draw: z.record(z.string(), drawShape).default({}),
  ...machineKeys,
  parts: z.array(partShape).min(1).max(ASSIGNMENT_LIMITS.parts),
});

export type Assignment = z.infer<typeof assignmentShape>;

/** Without the crumbs that adding tenths leaves. */
export const sumOfPoints = (parts: readonly { readonly points: number }[]): number =>
  Number(parts.reduce((sum, { points }) => sum + points, 0).toFixed(6));
