/** All the checks of a lesson or an assignment, cut into jobs so that a page can show progress and keep what still holds. */
import type { Engine } from '../../engine/engine';
import { formatCount, plural } from '../../scenario/format';
import { checkAssignment, type Assignment } from '../assignments/format';
import { sampleIds, summarise, tryVariant, type Sample, type Trial } from '../assignments/sample';
import { resultsOf } from '../grading';
import { checkStep, checkWords, type Measure } from '../lessons/checks';
import type { Lesson, Step } from '../lessons/lesson';
import { playable } from '../lessons/playable';
import type { Finding } from './finding';
import { checkText } from './text-checks';

export type Work =
  | { readonly kind: 'lesson'; readonly lesson: Lesson }
  | { readonly kind: 'assignment'; readonly assignment: Assignment };

/** Plain data. Equal jobs have equal results. */
export type Job =
  { readonly lesson: Lesson; readonly step: Step } | { readonly assignment: Assignment; readonly id: string };
export type Result = Trial | Pick<Trial, 'faults'>;

export interface Report {
  readonly findings: readonly Finding[];
  readonly sample?: Sample;
}

/** There is a work only if there are no faults. */
export function readWork(data: unknown): { work?: Work; faults: readonly Finding[] } {
  if (typeof data === 'object' && data !== null && 'parts' in data) {
    const { assignment, faults } = checkAssignment(data);
    return { work: assignment && { kind: 'assignment', assignment }, faults };
  }
  const { lesson, faults } = playable('draft', data);
  return { work: lesson && { kind: 'lesson', lesson }, faults };
}

/** One for each step, or for each of so many variants. */
export function jobsOf(work: Work, variants?: number): Job[] {
  if (work.kind === 'assignment')
    return sampleIds(variants).map((id) => ({ assignment: work.assignment, id }));
  const lesson = { name: '', title: '', question: '', machine: work.lesson.machine, steps: [] };
  return work.lesson.steps.map((step) => ({ lesson, step }));
}

/** Enough for the steps of a lesson, so that a change of words runs nothing again. */
const RUNS_KEPT = 80;

export class Checker {
  private readonly runs = new Map<string, ReturnType<Measure>>();

  constructor(private readonly engine: Engine) {}

  run(job: Job): Result {
    return 'step' in job
      ? { faults: checkStep(job.lesson, job.step, this.measure) }
      : tryVariant(this.engine, job.assignment, job.id);
  }

  private readonly measure: Measure = (scenario, crashing) => {
    const key = JSON.stringify([scenario, crashing]);
    const run = this.runs.get(key) ?? resultsOf(this.engine, scenario, crashing);
    this.runs.set(key, run);
    for (const old of [...this.runs.keys()].slice(0, -RUNS_KEPT)) this.runs.delete(old);
    return run;
  };
}

const checkTextsOf = ({ text, parts }: Assignment): Finding[] => [
  ...checkText(['text'], text),
  ...parts.flatMap((part, index) =>
    (['text', 'explain'] as const).flatMap((key) => checkText(['parts', index, key], part[key] ?? '')),
  ),
];

/** `results` are in the order of the jobs. One that has not come yet is undefined. */
export function reportOn(work: Work, results: readonly (Result | undefined)[]): Report {
  if (work.kind === 'lesson') {
    const ofSteps = results.flatMap((result, index) =>
      (result?.faults ?? []).map((fault) => ({ ...fault, path: ['steps', index, ...fault.path] })),
    );
    return { findings: [...ofSteps, ...checkWords(work.lesson)] };
  }
  const sample = summarise(
    work.assignment,
    results.flatMap((result) => (result && 'id' in result ? [result] : [])),
  );
  return { findings: [...sample.findings, ...checkTextsOf(work.assignment)], sample };
}

/** Everything at once. */
export function examine(
  checker: Checker,
  data: unknown,
  variants?: number,
): Report & { readonly work?: Work } {
  const { work, faults } = readWork(data);
  if (!work) return { findings: faults };
  return {
    work,
    ...reportOn(
      work,
      jobsOf(work, variants).map((job) => checker.run(job)),
    ),
  };
}

export function describeSample({ variants, faulty, different }: Sample): string {
  const tried = `${plural(variants, 'variant')} tried.`;
  if (faulty > 0)
    return `${tried} ${formatCount(faulty)} cannot be set as ${faulty === 1 ? 'it is' : 'they are'}.`;
  return `${tried} Each can be solved, and none is solved already. They have ${plural(different, 'different set')} of answers.`;
}
