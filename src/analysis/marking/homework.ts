/** What was set, and the marking of one link to it. All that goes in and out is plain data, so a worker can do it. */
import type { Engine } from '../../engine/engine';
import { checkChallenge, type Challenge } from '../../scenario/challenge';
import { InputError } from '../../scenario/input-error';
import { parseLink, scenarioOf } from '../../scenario/link';
import { sumOfPoints, type Assignment } from '../assignments/assignment';
import { markHandIn } from '../assignments/marking';
import type { Cell } from '../csv';
import { progressOf, type Goal } from '../goals';
import { Grader } from '../grading';

export type Homework =
  | { readonly kind: 'assignment'; readonly title: string; readonly assignment: Assignment }
  | { readonly kind: 'challenge'; readonly title: string; readonly challenge: Challenge };

export const RESULTS = [
  'pass',
  'partial',
  'fail',
  'locked',
  'someone-elses',
  'unreadable',
  'missing',
] as const;
export type Result = (typeof RESULTS)[number];

/** An assignment's part, or a challenge's goal. */
export interface PartResult {
  readonly outcome: 'right' | 'wrong' | 'blank';
  readonly given: string;
  readonly expected?: string;
  readonly note?: string;
  /** The fragment that shows it, with its run. */
  readonly link?: string;
}

export interface Marked {
  readonly result: Result;
  readonly points: number;
  /** None if it was not run. */
  readonly parts: readonly PartResult[];
  /** Under the scheme's headings. */
  readonly cells: readonly Cell[];
  /** Whose exercise it is. */
  readonly id?: string;
  /** What a student changed in a challenge. */
  readonly changes?: string;
  readonly problem?: string;
}

export interface Scheme {
  readonly kind: Homework['kind'];
  readonly title: string;
  readonly max: number;
  readonly parts: readonly string[];
  readonly headings: readonly string[];
  readonly warning?: string;
}

export interface Marker {
  readonly scheme: Scheme;
  /** It never throws for what the link holds. */
  readonly mark: (link: string) => Marked;
}

export const ofAssignment = (assignment: Assignment): Homework => ({
  kind: 'assignment',
  title: assignment.title,
  assignment,
});

export function ofChallenge(challenge: Challenge | undefined): Homework {
  if (!challenge)
    throw new InputError('This link has no goals. Make one in the lab, under Share and then Challenge.');
  const start = scenarioOf(challenge.start);
  checkChallenge(challenge, start);
  return { kind: 'challenge', title: start.title || 'Challenge', challenge };
}

export const challengeInLink = (link: string): Homework => ofChallenge(parseLink(link).challenge);

function assignmentMarker(engine: Engine, assignment: Assignment): Marker {
  const { title, parts } = assignment;
  return {
    scheme: {
      ...{ kind: 'assignment', title, max: sumOfPoints(parts) },
      parts: parts.map((part) => part.title),
      headings: parts.flatMap((_, at) => [`points_${at + 1}`, `given_${at + 1}`]),
    },
    mark(link) {
      const { result, points, id, problem, parts: marks } = markHandIn(engine, assignment, link);
      return {
        ...{ result, points, id, problem },
        parts: marks.map((part) => {
          const missed = part.checks?.find(({ met }) => !met);
          return {
            outcome: part.right ? 'right' : part.given === '' ? 'blank' : 'wrong',
            given: part.given,
            expected: part.expected,
            note:
              part.problem ?? (missed ? `It misses “${missed.label}”. ${missed.detail ?? ''}` : part.note),
            link: `${link}&part=${part.id}`,
          };
        }),
        cells: marks.flatMap((part) => [part.points, part.given]),
      };
    },
  };
}

const UNITS = { bytes: 'bytes', rate: 'bytes/s', seconds: 's', percent: '%', plain: 'value' };

const goalCells = ({ met, left: { value } }: Goal): Cell[] => [
  met ? 'met' : 'missed',
  Number.isFinite(value) ? Number(value.toPrecision(12)) : undefined,
];

/** The start often meets some of the goals, so a challenge has one point, which takes all of them. */
function challengeMarker(engine: Engine, challenge: Challenge, title: string): Marker {
  const grader = new Grader(engine, challenge);
  return {
    scheme: {
      ...{ kind: 'challenge', title, max: 1 },
      parts: grader.goals.map(({ label }) => label),
      headings: [
        'goals_met',
        ...grader.goals.flatMap(({ label, left }) => [label, `${label} (${UNITS[left.unit]})`]),
      ],
      warning: grader.goals.every(({ met }) => met) ? 'the start meets every goal already.' : undefined,
    },
    mark(link) {
      const { result, goals, changes, problem } = grader.mark(link);
      return {
        ...{ result, problem },
        points: result === 'pass' ? 1 : 0,
        parts: (goals ?? []).map((goal) => ({
          outcome: goal.met ? 'right' : 'wrong',
          given: progressOf(goal),
        })),
        cells: goals ? [goals.filter(({ met }) => met).length, ...goals.flatMap(goalCells)] : [],
        changes: changes?.map(({ name, value }) => `${name}=${value}`).join(' '),
      };
    },
  };
}

/** Throws if a challenge's goal cannot be read. */
export const markerFor = (engine: Engine, homework: Homework): Marker =>
  homework.kind === 'assignment'
    ? assignmentMarker(engine, homework.assignment)
    : challengeMarker(engine, homework.challenge, homework.title);
