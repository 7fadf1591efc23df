/** Runs a sample of an assignment's variants, and reports those that cannot be solved or are already solved. */
import type { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { formatCount } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import type { Finding } from '../documents/finding';
import type { Assignment } from './assignment';
import type { Drawn } from './draws';
import { posePart, valuesFor } from './exercise';
import { findingOf } from './fault';
import { KINDS } from './kinds';
import { explained, questionOf } from './paper';
import { Runner } from './runner';

export const SAMPLE_SIZE = 40;

/** Plain data, so that workers can share out a sample. */
export interface Trial {
  readonly id: string;
  readonly drawn: Drawn;
  /** For each part in order. One that cannot be solved has none. */
  readonly answers: readonly (string | undefined)[];
  readonly faults: readonly Finding[];
}

export interface Sample {
  readonly variants: number;
  /** How many have a fault, and how many different sets of answers the others have. */
  readonly faulty: number;
  readonly different: number;
  /** Each fault once, with how many variants have it and the first that does; then the warnings. */
  readonly findings: readonly Finding[];
}

/** Entered on the student's page, one of these ids opens that variant. */
export const sampleId = (number: number): string => `sample-${number}`;

export const sampleIds = (count = SAMPLE_SIZE): string[] =>
  Array.from({ length: count }, (_, index) => sampleId(index + 1));

export function tryVariant(engine: Engine, assignment: Assignment, id: string): Trial {
  const drawn = attempt(() => valuesFor(assignment, { id }));
  if (drawn instanceof InputError) return { id, drawn: {}, answers: [], faults: [findingOf(drawn)] };
  const runner = new Runner(engine);
  const tried = assignment.parts.map((part, index) => {
    const result = attempt(() => {
      const posed = posePart(assignment, drawn, part, index);
      questionOf(runner, posed);
      return { answer: explained(runner, posed).answer, faults: posed.flaws(runner) };
    });
    return result instanceof InputError ? { answer: undefined, faults: [findingOf(result)] } : result;
  });
  return {
    id,
    drawn,
    answers: tried.map(({ answer }) => answer),
    faults: tried.flatMap(({ faults }) => faults),
  };
}

const VALUES_NAMED = 8;

function exampleOf({ id, drawn }: Trial): string {
  const values = Object.entries(drawn).filter(([, value]) => value.length <= 20 && !value.includes('\n'));
  const listed = values.slice(0, VALUES_NAMED).map(([name, value]) => `${name} ${value}`);
  return listed.length === 0
    ? id
    : `${id} (${listed.join(', ')}${values.length > VALUES_NAMED ? ', …' : ''})`;
}

function faultsAmong(trials: readonly Trial[]): Finding[] {
  const groups = new Map<
    string,
    { readonly fault: Finding; readonly first: Trial; readonly ids: Set<string> }
  >();
  for (const trial of trials)
    for (const fault of trial.faults) {
      // The figures in a message differ from one variant to the next, and its first words do not.
      const key = JSON.stringify([fault.path, fault.problem.split(/[:."]/, 1)]);
      const group = groups.get(key) ?? { fault, first: trial, ids: new Set() };
      groups.set(key, group);
      group.ids.add(trial.id);
    }
  return Array.from(groups.values(), ({ fault, first, ids }) =>
    ids.size === trials.length
      ? fault
      : {
          ...fault,
          problem: `${fault.problem} This is so in ${formatCount(ids.size)} of ${formatCount(trials.length)} variants, such as ${exampleOf(first)}.`,
        },
  );
}

export function summarise({ parts, draw }: Assignment, trials: readonly Trial[]): Sample {
  const sound = trials.filter(({ faults }) => faults.length === 0);
  const warning = (path: Finding['path'], problem: string): Finding => ({
    path,
    problem,
    severity: 'warning',
  });
  const copyable = parts.flatMap(({ kind }, index) =>
    KINDS[kind].predicts &&
    sound.length >= 10 &&
    new Set(sound.map(({ answers }) => answers[index])).size === 1
      ? [
          warning(
            ['parts', index, 'title'],
            'Every variant that was tried has the same answer to this part. Draw a value that changes it.',
          ),
        ]
      : [],
  );
  return {
    variants: trials.length,
    faulty: trials.length - sound.length,
    different: new Set(sound.map(({ answers }) => JSON.stringify(answers))).size,
    findings: [
      ...faultsAmong(trials),
      ...(Object.keys(draw).length === 0
        ? [warning(['name'], 'Nothing is drawn, so every student has the same exercise.')]
        : copyable),
    ],
  };
}

export const sampleAssignment = (engine: Engine, assignment: Assignment, count = SAMPLE_SIZE): Sample =>
  summarise(
    assignment,
    sampleIds(count).map((id) => tryVariant(engine, assignment, id)),
  );
