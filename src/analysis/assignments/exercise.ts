/** One variant of an assignment: its parts, with a student's own values in them. Making it runs nothing. */
import type { Path } from '../documents/finding';
import type { Assignment } from './assignment';
import { digestOf } from './digest';
import { drawFor, withValues, type Drawn } from './draws';
import { canonicalId } from './ids';
import { pose, type Forms, type KindName, type Part } from './kinds';
import type { Problem } from './kinds/kind';

/** Practice has seeds of its own, so that it never shows the answers for an id. */
export type Who = { readonly id: string } | { readonly practice: number };

export interface Posed extends Problem<Forms[KindName]> {
  readonly part: Part;
  readonly path: Path;
}

export interface Exercise {
  readonly drawn: Drawn;
  readonly text: string;
  readonly parts: readonly Posed[];
  /** It changes with whatever would change the meaning of an answer, and not with wording, points or tolerances. */
  readonly digest: string;
}

export function valuesFor({ name, draw }: Pick<Assignment, 'name' | 'draw'>, who: Who): Drawn {
  return drawFor(draw, JSON.stringify([name, 'id' in who ? canonicalId(who.id) : who.practice]));
}

export function posePart(
  { title, machine, set }: Assignment,
  drawn: Drawn,
  written: Part,
  index: number,
): Posed {
  const path = ['parts', index];
  const part = withValues(written, drawn, path);
  return {
    part,
    path,
    ...pose(part.kind, part, { ...withValues({ machine, set }, drawn, []), title, path }),
  };
}

/** Throws a `Fault` if what is drawn makes no machine or program. */
export function exerciseOf(assignment: Assignment, who: Who): Exercise {
  const drawn = valuesFor(assignment, who);
  const parts = assignment.parts.map((part, index) => posePart(assignment, drawn, part, index));
  return {
    drawn,
    text: withValues(assignment.text, drawn, ['text']),
    parts,
    digest: digestOf(
      Object.entries(drawn).sort(),
      parts.map(({ part, pinned }) => JSON.stringify([part.id, part.kind, pinned])).sort(),
    ),
  };
}
