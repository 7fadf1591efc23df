/** Takes the lab through one step: predict, watch to the key moment, then explain and try. */
import { useCallback, useEffect, useState } from 'react';
import { asksAboutCuts, evaluate, judge } from '../../analysis/formula';
import { judgeGoal, type Goal } from '../../analysis/goals';
import { useLab, useLabState } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import type { LiveState } from '../../lab/state';
import { prefersStillness } from '../../lab/transport';
import { useJudged } from '../../lab/use-measured';
import { recipeOf, runsFrom, type Lesson, type Step } from '../../analysis/lessons/lesson';
import { note, progressIn, useProgress, type StepProgress } from './progress';
import type { StepRuns } from './use-lesson-runs';
import { useShowing } from './use-showing';

export interface Playing {
  readonly phase: 'before' | 'watching' | 'after';
  readonly ready: boolean;
  /** The prediction can still be made or changed, so nothing may show how the run goes on. */
  readonly asking: boolean;
  /** The machine will not move until there is a prediction. */
  readonly held: boolean;
  readonly answer?: number;
  /** The choice that the engine bears out. */
  readonly right?: number;
  readonly goals: readonly Goal[];
  /** The solution is being played, and has not reached its result. */
  readonly showing: boolean;
  /** The machine as it is now does what the task asks. */
  readonly met: boolean;
  /** It does now, or did at some time. */
  readonly solved: boolean;
  readonly choose: (answer: number) => void;
  readonly watch: () => void;
  readonly skip: () => void;
  readonly showMe: (atOnce?: boolean) => void;
  readonly reset: () => void;
}

/** In nanoseconds. A metric has nine digits, so a moment that uses them may lie just before the event that it names. */
const notBefore = (seconds: number): number =>
  Math.round(seconds * 1e9 * (Number(seconds.toPrecision(7)) === seconds ? 1 : 1 + 5e-9));

/** If a lesson names moments that its run does not have, the whole run is watched. */
export function stretchOf({ watch }: Step, results: StepRuns | undefined): [fromNs: number, toNs: number] {
  if (!watch || !results) return [0, 0];
  const moment = (formula: string): number => notBefore(evaluate(formula, runsFrom(results)).value);
  const [fromNs, toNs, endNs] = [moment(watch.from), moment(watch.to), moment('elapsed_s') || 1];
  return fromNs >= 0 && fromNs < Math.min(toNs, endNs)
    ? [fromNs, toNs > 2 * endNs ? endNs : toNs]
    : [0, endNs];
}

export const rightChoice = ({ predict }: Step, results: StepRuns | undefined): number | undefined =>
  results && predict?.choices.findIndex((choice) => judge(choice.if, runsFrom(results)).met);

function setScene({ store, editor }: Lab, lesson: Lesson, step: Step, atNs: number): void {
  editor.open({ ...recipeOf(lesson, step), t: atNs / 1e9, display: store.getState().display });
  store.setState({
    previous: undefined,
    inspected: undefined,
    revealed: step.marks,
    ...(step.follow && { following: step.follow }),
  });
}

function rein({ transport }: Lab, held: boolean, keyMomentNs: number): void {
  transport.held = held;
  transport.keyMomentNs = keyMomentNs;
}

/** An author's preview opens a step before its run, or after it. */
export type Preview = 'before' | 'after';

/** Only study reads and writes saved progress. In a lecture, the slides say when the machine may move. */
export function useStep(
  lesson: Lesson,
  step: Step,
  results: StepRuns | undefined,
  use: 'study' | 'lecture' | Preview = 'study',
): Playing {
  const lab = useLab();
  const stored = useProgress(lesson, (progress) => progressIn(progress, lesson, step));
  const saved: StepProgress = use === 'study' ? stored : {};
  const save = useCallback(
    (news: StepProgress) => {
      if (use === 'study') note(lesson, step, news);
    },
    [lesson, step, use],
  );
  // Saved progress may have a step watched and its question unanswered. The tick stays, and the question is asked.
  const [seen] = useState(
    !step.watch ||
      use === 'after' ||
      (saved.watched === true && (!step.predict || saved.answer !== undefined)),
  );
  const [phase, setPhase] = useState<Playing['phase']>(seen ? 'after' : 'before');
  const [answer, setAnswer] = useState(saved.answer);
  const [fromNs, toNs] = stretchOf(step, results);
  const speed = step.watch && (toNs - fromNs) / 1e9 / step.watch.seconds;
  const [opened, setOpened] = useState(false);
  const run = useLabState((state) => (state.run?.scenario === state.scenario ? state.run : undefined));
  const shown = useLabState((state) => state.run);
  const current = opened && run !== undefined;
  const ready = opened && results !== undefined && shown !== undefined;
  const asking = step.predict !== undefined && phase === 'before';
  const held = asking && use !== 'lecture' && (answer === undefined || !ready);
  const solution = useShowing();

  useEffect(() => {
    setScene(lab, lesson, step, seen ? toNs : fromNs);
    if (speed) lab.transport.setSpeed(speed);
    // eslint-disable-next-line react-hooks/set-state-in-effect -- until now the lab held another step's run
    setOpened(true);
  }, [lab, lesson, step, seen, fromNs, toNs, speed]);

  useEffect(() => {
    lab.store.setState({ veiled: phase !== 'after' });
    rein(lab, held, phase === 'after' ? 0 : toNs);
    if (phase === 'after') return;
    // Until its own run has come, the end is that of another step's run.
    if (toNs === 0 || !current) return;
    // However the playhead is moved, the prediction is then final.
    const follow = ({ playheadNs }: LiveState): void => {
      if (playheadNs >= Math.min(toNs, lab.transport.endNs)) setPhase('after');
      else if (playheadNs !== fromNs) setPhase('watching');
    };
    follow(lab.live.getState());
    return lab.live.subscribe(follow);
  }, [lab, phase, held, fromNs, toNs, current]);

  useEffect(() => {
    if (phase === 'after') save({ watched: true });
  }, [save, phase]);

  const own = useJudged(shown, asksAboutCuts(step.task?.goals ?? []));
  const goals =
    ready && own && step.task ? step.task.goals.map((goal) => judgeGoal(goal, runsFrom(results, own))) : [];
  const met =
    !solution.showing &&
    run !== undefined &&
    own?.scenario === run.scenario &&
    ['ended', 'power_cut'].includes(run.report.run.status) &&
    goals.length > 0 &&
    goals.every((goal) => goal.met);
  useEffect(() => {
    if (met) save({ solved: true });
  }, [save, met]);

  const reset = (): void => {
    solution.stop();
    lab.editor.replace(recipeOf(lesson, step));
    lab.transport.open(toNs, undefined);
    lab.transport.setSpeed(speed ?? 'auto');
  };
  return {
    phase,
    ready,
    asking,
    held,
    answer,
    right: rightChoice(step, results),
    goals,
    showing: solution.showing,
    met,
    solved: met || saved.solved === true,
    choose(choice) {
      setAnswer(choice);
      save({ answer: choice });
    },
    watch() {
      if (phase === 'before') setPhase('watching');
      lab.transport.open(prefersStillness() ? toNs : fromNs, undefined);
      if (speed) lab.transport.setSpeed(speed);
      if (!prefersStillness()) lab.transport.playOn(toNs);
    },
    skip: () => lab.transport.seek(toNs),
    showMe: (atOnce) => solution.show(recipeOf(lesson, step, step.task?.solution), atOnce),
    reset,
  };
}
