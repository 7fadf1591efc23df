/** Names what a cut has left of a file, if that is neither all of the old nor all of the new. */
import { textIn, type Files, type Program } from '../../scenario/crash/language';

export type Hazard = 'empty' | 'garbage' | 'missing' | 'mixed' | 'zeros';

export function hazardIn(
  { before, after }: Pick<Program, 'before' | 'after'>,
  files: Files,
  file: string,
): Hazard | undefined {
  const [found, old, fresh] = [files, before, after].map((state) => textIn(state, file));
  if (found === old || found === fresh) return undefined;
  if (found === undefined) return 'missing';
  if (found === '') return 'empty';
  if (found.includes('?')) return 'garbage';
  // A hole that the program meant to leave is no hazard.
  return found.includes('.') &&
    Array.from(found).some((letter, block) => letter === '.' && fresh?.[block] !== '.')
    ? 'zeros'
    : 'mixed';
}

/** For each file that exists both before and after the program, the hazards of these states, sorted. */
export function hazardsOf(program: Program, states: readonly Files[]): Record<string, Hazard[]> {
  const lasting = Object.keys(program.before).filter((file) => Object.hasOwn(program.after, file));
  return Object.fromEntries(
    lasting.map((file) => [
      file,
      [...new Set(states.flatMap((files) => hazardIn(program, files, file) ?? []))].sort(),
    ]),
  );
}
