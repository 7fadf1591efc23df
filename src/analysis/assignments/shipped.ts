/** The assignments in content/assignments. Links name them and nothing more, so a released one must not change its draws. */
import { assignmentShape, type Assignment } from './assignment';

const files = import.meta.glob<unknown>('../../../content/assignments/*.yaml', {
  eager: true,
  import: 'default',
});

let all: readonly Assignment[] | undefined;

export const shippedAssignments = (): readonly Assignment[] =>
  (all ??= Object.values(files).map((data) => assignmentShape.parse(data)));

export const findAssignment = (name: string): Assignment | undefined =>
  shippedAssignments().find((assignment) => assignment.name === name);
