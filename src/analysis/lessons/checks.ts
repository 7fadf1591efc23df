/** Holds a playable lesson to the engine. The desk, `writeback-lab check` and the tests of our own lessons run this. */
import { attempt } from '../../scenario/edit';
import { formatSeconds } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import type { Scenario } from '../../scenario/scenario';
import { refusalAt, type Finding, type Path } from '../documents/finding';
import { checkText } from '../documents/text-checks';
import { evaluate, judge, type Results } from '../formula';
import { judgeGoal, progressOf } from '../goals';
import { requireKnownNames } from '../grading';
import { conditionsOf, figuresOf, isCrashing, momentsOf, textsOf } from './formulas';
import { runsFrom, scenariosOf, type Lesson, type Step } from './lesson';

type Run = Required<Results> & { readonly stopped?: string };
type Outcome = ReadonlyMap<string, Run>;

export type Measure = (scenario: Scenario, crashing: boolean) => Run;

const advice = (path: Path, problem: string): Finding => ({ path, problem, severity: 'warning' });
const findingIf = (wrong: boolean, path: Path, problem: string): Finding[] =>
  wrong ? [{ path, problem }] : [];

/** A name that none of the step's runs knows. */
function misspelt(path: Path, formula: string, outcome: Outcome): Finding[] {
  const refusals = [...outcome.values()].flatMap((run) =>
    refusalAt(path, () => requireKnownNames(formula, run, 'formula')),
  );
  return refusals.length === outcome.size ? refusals.slice(0, 1) : [];
}

function checkFigures(step: Step, outcome: Outcome): Finding[] {
  const code = textsOf(step).flatMap(([, text]) => text.match(/```[^]*?```|`[^`]*`/g) ?? []);
  return figuresOf(step).flatMap(([path, formula]) => {
    const quantity = attempt(() => evaluate(formula, runsFrom(outcome)));
    const figure = quote(`{${formula}}`);
    // Braces that hold no formula are shown as they stand, which is what a piece of C wants.
    if (quantity instanceof InputError)
      return findingIf(
        !code.some((piece) => piece.includes(`{${formula}}`)),
        path,
        `In ${figure}: ${quantity.message}`,
      );
    if (Number.isFinite(quantity.value)) return [];
    return misspelt(path, formula, outcome)[0] ?? { path, problem: `${figure} has no value in this run.` };
  });
}

const checkClaims = ({ claims }: Step, outcome: Outcome): Finding[] =>
  claims.flatMap((claim, index) => {
    const verdict = judge(claim, runsFrom(outcome));
    return findingIf(
      !verdict.met,
      ['claims', index],
      `The claim ${quote(claim)} is not true: ${progressOf(verdict)}.`,
    );
  });

function checkPrediction({ predict }: Step, outcome: Outcome): Finding[] {
  if (!predict) return [];
  const verdicts = predict.choices.map((choice) => judge(choice.if, runsFrom(outcome)));
  const unmeasured = verdicts.flatMap(({ left, right }, index) =>
    findingIf(
      Number.isNaN(left.value) || Number.isNaN(right.value),
      ['predict', 'choices', index, 'if'],
      'This run does not have that result, so the choice cannot be judged.',
    ),
  );
  const met = verdicts.flatMap((verdict, index) => (verdict.met ? [index + 1] : []));
  if (unmeasured.length > 0 || met.length === 1) return unmeasured;
  const how = verdicts.map((verdict, index) => `(${index + 1}) ${progressOf(verdict)}`).join(', ');
  const problem =
    met.length === 0
      ? `None of the choices comes about: ${how}.`
      : `Choices ${new Intl.ListFormat('en').format(met.map(String))} come about, and exactly one must.`;
  return [{ path: ['predict', 'choices'], problem }];
}

function checkWatch(step: Step, outcome: Outcome): Finding[] {
  if (!step.watch) return [];
  const [from = 0, to = 0] = momentsOf(step).map(([, moment]) => evaluate(moment, runsFrom(outcome)).value);
  const end = outcome.get('start')?.metrics.elapsed_s ?? 0;
  const missing = 'This run has no such moment.';
  if (!(from >= 0)) return [{ path: ['watch', 'from'], problem: missing }];
  if (!Number.isFinite(to)) return [{ path: ['watch', 'to'], problem: missing }];
  return [
    ...findingIf(
      to <= from,
      ['watch', 'to'],
      `The key moment must come after ${formatSeconds(from)}, where watching begins.`,
    ),
    ...findingIf(
      to > end + 1e-6,
      ['watch', 'to'],
      `The key moment, ${formatSeconds(to)}, comes after the run’s end at ${formatSeconds(end)}.`,
    ),
  ];
}

function checkTask({ task, controls, click_to_write }: Step, outcome: Outcome): Finding[] {
  if (!task) return [];
  const goalsIn = (run: string): ReturnType<typeof judgeGoal>[] =>
    task.goals.map((goal) => judgeGoal(goal, runsFrom(outcome, outcome.get(run))));
  const reachable = [...controls, ...(click_to_write ? [`${click_to_write}.commands`] : [])];
  return [
    ...findingIf(
      goalsIn('start').every(({ met }) => met),
      ['task', 'goals'],
      'The start meets every goal, so there is nothing to do.',
    ),
    ...goalsIn('solution').flatMap((goal, index) =>
      findingIf(
        !goal.met,
        ['task', 'goals', index],
        `The solution misses the goal ${quote(goal.label)}: ${progressOf(goal)}.`,
      ),
    ),
    ...Object.keys(task.solution).flatMap((name) =>
      findingIf(
        !reachable.includes(name),
        ['task', 'solution', name],
        `The solution changes ${name}, which is not among the step’s controls.`,
      ),
    ),
  ];
}

/** What the engine has to say against a step. The paths start at the step. */
export function checkStep(lesson: Lesson, step: Step, measure: Measure): Finding[] {
  const outcome = new Map(
    scenariosOf(lesson, step).map(([name, scenario]) => [name, measure(scenario, isCrashing(step))]),
  );
  const unsound = [
    // What stops the start stops the other runs too, as a rule.
    ...[...outcome]
      .filter(([, { stopped }]) => stopped !== undefined)
      .slice(0, 1)
      .flatMap(([name, { stopped }]) =>
        findingIf(
          stopped !== undefined,
          name === 'start' ? ['set'] : name === 'solution' ? ['task', name] : ['runs', name],
          stopped ?? '',
        ),
      ),
    ...[...conditionsOf(step), ...momentsOf(step)].flatMap(([path, formula]) =>
      misspelt(path, formula, outcome),
    ),
  ];
  if (unsound.length > 0) return unsound;
  return [checkFigures, checkPrediction, checkWatch, checkClaims, checkTask].flatMap((check) =>
    check(step, outcome),
  );
}

const CONTROL_WORDS =
  /\b(press(?! Ctrl-C)|click|buttons?|sliders?|controls?|chart|the table|Cut power\*|Show me|Start again\*)/i;

function checkWordsOf(step: Step): Finding[] {
  const texts = textsOf(step);
  return [
    ...texts.flatMap(([path, text]) => checkText(path, text)),
    ...texts.flatMap(([path, text]) => {
      const word = ['invite', 'hint'].includes(String(path.at(-1)))
        ? undefined
        : CONTROL_WORDS.exec(text)?.[0];
      return word
        ? [
            advice(
              path,
              `This says ${quote(word)}, but it is also shown on slides and paper, which have no controls. Such words go in invite or hint.`,
            ),
          ]
        : [];
    }),
    ...(step.invite && step.controls.length === 0 && !step.click_to_write
      ? [advice(['invite'], 'This invites the student to use a control, and the step has none.')]
      : []),
  ];
}

/** The checks that need no run. */
export function checkWords({ steps, picture }: Lesson): Finding[] {
  return [
    ...findingIf(
      picture !== undefined && !steps.some(({ id }) => id === picture.step),
      ['picture', 'step'],
      `No step has the id ${quote(picture?.step)}.`,
    ),
    ...(steps.some(({ predict }) => predict) ? [] : [advice(['steps'], 'No step asks for a prediction.')]),
    ...(steps.some(({ task }) => task) ? [] : [advice(['steps'], 'No step has a task.')]),
    ...steps.flatMap((step, index) =>
      checkWordsOf(step).map((finding) => ({ ...finding, path: ['steps', index, ...finding.path] })),
    ),
  ];
}
