/** Takes the lab through one step: predict, watch to the key moment, then explain and try. */
import { useEffect, useState } from 'react';
import { evaluate, judge } from '../../analysis/formula';
import { judgeGoal, type Goal } from '../../analysis/goals';
import { useLab, useLabState } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import { prefersStillness } from '../../lab/transport';
import { recipeOf, runsFrom, type Lesson, type Step } from './lesson';
import { note, progressIn, useProgress } from './progress';
import type { StepRuns } from './use-lesson-runs';

export interface Playing {
  readonly phase: 'before' | 'watching' | 'after';
  readonly ready: boolean;
  readonly answer?: number;
  /** The choice that the engine bears out. */
  readonly right?: number;
  readonly goals: readonly Goal[];
  readonly solved: boolean;
  readonly choose: (answer: number) => void;
  readonly watch: () => void;
  readonly skip: () => void;
  readonly showMe: () => void;
  readonly reset: () => void;
}

export function stretchOf({ watch }: Step, results: StepRuns | undefined): [fromNs: number, toNs: number] {
  const moment = (formula = '0'): number =>
    results ? Math.round(evaluate(formula, runsFrom(results)).value * 1e9) : 0;
  return [moment(watch?.from), moment(watch?.to)];
}

export const rightChoice = ({ predict }: Step, results: StepRuns | undefined): number | undefined =>
  results && predict?.choices.findIndex((choice) => judge(choice.if, runsFrom(results)).met);

function setScene({ store, editor, transport }: Lab, lesson: Lesson, step: Step, atNs: number): void {
  editor.open({ ...recipeOf(lesson, step), t: atNs / 1e9, display: store.getState().display });
  store.setState({
    previous: undefined,
    inspected: undefined,
    revealed: step.marks,
    onlyPanel: step.panel ?? 'diagnosis',
    ...(step.follow && { following: step.follow }),
  });
  transport.setSpeed('auto');
}

function aimAt({ transport }: Lab, ns: number): void {
  transport.keyMomentNs = ns;
}

/** `afresh` ignores what was saved, as a lecture does. */
export function useStep(lesson: Lesson, step: Step, results: StepRuns | undefined, afresh = false): Playing {
  const lab = useLab();
  const saved = useProgress((progress) => progressIn(progress, lesson, step));
  const [seen] = useState(!step.watch || (!afresh && saved.watched === true));
  const [phase, setPhase] = useState<Playing['phase']>(seen ? 'after' : 'before');
  const [answer, setAnswer] = useState(afresh ? undefined : saved.answer);
  const [fromNs, toNs] = stretchOf(step, results);
  const speed = step.watch && (toNs - fromNs) / 1e9 / step.watch.seconds;
  const [opened, setOpened] = useState(false);
  const run = useLabState((state) => (state.run?.scenario === state.scenario ? state.run : undefined));
  const shown = useLabState((state) => state.run);
  const current = opened && run !== undefined;
  const ready = opened && results !== undefined && shown !== undefined;

  useEffect(() => {
    setScene(lab, lesson, step, seen ? toNs : fromNs);
    if (speed) lab.transport.setSpeed(speed);
    // eslint-disable-next-line react-hooks/set-state-in-effect -- until now the lab held another step's run
    setOpened(true);
  }, [lab, lesson, step, seen, fromNs, toNs, speed]);

  useEffect(() => {
    lab.store.setState({ veiled: phase !== 'after' });
    aimAt(lab, phase === 'after' ? 0 : toNs);
    if (phase === 'after') {
      note(lesson, step, { watched: true });
      return;
    }
    // Until its own run has come, the end is that of another step's run.
    if (toNs === 0 || !current) return;
    return lab.live.subscribe(({ playheadNs }) => {
      if (playheadNs >= Math.min(toNs, lab.transport.endNs)) setPhase('after');
    });
  }, [lab, lesson, step, phase, toNs, current]);

  const goals =
    ready && step.task ? step.task.goals.map((goal) => judgeGoal(goal, runsFrom(results, shown))) : [];
  const met =
    run !== undefined &&
    ['ended', 'power_cut'].includes(run.report.run.status) &&
    goals.length > 0 &&
    goals.every((goal) => goal.met);
  useEffect(() => {
    if (met && !afresh) note(lesson, step, { solved: true });
  }, [lesson, step, met, afresh]);

  const skip = (): void => lab.transport.seek(toNs);
  const reset = (): void => lab.editor.replace(recipeOf(lesson, step));
  return {
    phase,
    ready,
    answer,
    right: rightChoice(step, results),
    goals,
    solved: met || (!afresh && saved.solved === true),
    choose(choice) {
      setAnswer(choice);
      if (!afresh) note(lesson, step, { answer: choice });
    },
    watch() {
      if (phase === 'before') setPhase('watching');
      lab.transport.seek(fromNs);
      if (speed) lab.transport.setSpeed(speed);
      if (prefersStillness()) skip();
      else lab.transport.play(toNs);
    },
    skip,
    showMe: () => lab.editor.replace(recipeOf(lesson, step, step.task?.solution)),
    reset,
  };
}
