/** What the open lab knows. Whatever changes with every frame is kept apart, out of React's way. */
import type { StoreApi } from 'zustand/vanilla';
import type { RealTrace } from '../analysis/ftrace';
import type { Clock } from '../analysis/clock';
import type { PacedRun, Run } from '../analysis/computed-run';
import type { Pace } from '../analysis/pace';
import type { Member, Report, View } from '../engine/abi';
import type { Detail } from '../engine/detail';
import type { Firing } from '../engine/tracepoint-log';
import type { Challenge } from '../scenario/challenge';
import type { Change } from '../scenario/changes';
import type { Display } from '../scenario/display';
import type { Recipe } from '../scenario/link';
import type { Scenario } from '../scenario/scenario';
import type { Frame, Selection } from '../picture/frame';
import { sceneOf, type Scene } from '../picture/scene';
import type { Shot } from '../picture/studio';
import type { Outage } from '../picture/stage/solo';
import type { Spot } from '../picture/spots';
import { kernelOf } from '../scenario/parts';

export type StepBy =
  'event' | 'pause' | 'request' | 'job' | 'push' | 'scan' | 'erase' | 'walk' | 'poll' | 'call';

/** Reports from the two ends of a stretch. There is no `from` if it starts with the run. */
export interface Totals {
  readonly run: Run;
  readonly from?: Report;
  readonly to: Report;
}

/** What a panel needs from the worker: the window's lanes, the latest tracepoints, or totals of the window or so far. */
export type Need = 'lanes' | 'log' | 'totals' | 'totals-so-far';

/** A real kernel's trace, moved along our time axis by `shiftS`. */
export interface ShownTrace {
  readonly trace: RealTrace;
  readonly shiftS: number;
}

export interface LabState {
  /** What the controls say. The run follows a moment later. */
  readonly recipe: Recipe;
  readonly scenario: Scenario;
  /** Settings that a change of kernel or type took away. They return with one that has them. */
  readonly setAside: readonly Change[];
  readonly run?: Run;
  /** The run with its automatic pace. After an edit, that follows the run by a moment. */
  readonly paced?: PacedRun;
  /** The run before the last edit. */
  readonly previous?: Run;
  /** The run that is pinned as A, which makes this one B. */
  readonly reference?: Recipe;
  /** In a comparison, the other of the two runs. */
  readonly rival?: Run;
  readonly realTrace?: ShownTrace;
  /** The panel that the Details drawer is open at. */
  readonly details?: string;
  readonly display?: Display;
  readonly challenge?: Challenge;
  readonly computing: boolean;
  /** What there is so far of a run that is taking long. */
  readonly draft?: PacedRun;
  /** A slider is being held, so further changes belong to the same edit. */
  readonly editing: boolean;
  /** Counts edits. Each is one step of the browser's history. */
  readonly edits: number;
  /** Why the address could not be opened as it stands. */
  readonly linkProblem?: string;
  readonly failure?: string;
  /** Counts the times that a worker has loaded the fonts, after which its picture must be painted again. */
  readonly fonts?: number;

  readonly playing: boolean;
  readonly speed: number | 'auto';
  readonly stepBy: StepBy;
  /** What the panel that is shown needs. */
  readonly needed?: Need;
  readonly inspected?: Selection;
  /** The setting that has just been brought up, until its control has taken the focus. */
  readonly raised?: string;
  /** Settings that the user has brought up beside the stage, the latest first. */
  readonly pinned: readonly string[];
  /** The length of the timeline's window. If undefined, it follows the speed. */
  readonly zoomNs?: number;
  readonly changeNow: boolean;
  /** The task that the stage and the caption are about, if the user has picked one. */
  readonly following?: string;
  /** The copy of that task that the user has picked out, from 0. */
  readonly copy?: number;
  /** The tracepoints that the user has switched off. */
  readonly muted: readonly Member<'tracepoint'>[];
  /** The setting under the user's hand. */
  readonly touched?: string;
  /** What a word in a lesson lights up. */
  readonly spot?: Spot;
  /** The thresholds that a lesson has brought in so far. If undefined, all are shown. */
  readonly revealed?: readonly Member<'mark'>[];
  /** The charts hide what lies ahead of the playhead, because a lesson asks for a prediction. */
  readonly veiled?: boolean;
  /** It is a guest in a page that scrolls, so it leaves the wheel and the scroll position alone. */
  readonly guest?: boolean;
}

export interface LiveState {
  /** It may be beyond the end while a slider makes the run shorter, so that it can come back. */
  readonly playheadNs: number;
  readonly pace: Pace;
  readonly windowFromNs: number;
  readonly windowNs: number;
  /** What the stage's motions are timed by. If undefined, the run's automatic pace. */
  readonly clock?: Clock;
  /** A power cut that is pictured at the playhead, and how many steps of the recovery from any cut are shown. */
  readonly outage?: Outage;
  readonly recovery?: number;
  readonly frame?: Frame & Omit<Shot, 'picture'>;
  readonly totals?: Totals;
  /** `key` says what was asked for. */
  readonly log?: { readonly run: Run; readonly key: string; readonly firings: readonly Firing[] };
  readonly detail?: Detail & { readonly run: Run };
}

export type Store = StoreApi<LabState>;
export type LiveStore = StoreApi<LiveState>;

export function nowIn(run: Run | undefined, { playheadNs }: LiveState): number {
  return Math.min(playheadNs, run?.endNs ?? Infinity);
}

/** The playhead. In a comparison it goes on until both runs are over. */
export function clockIn({ run, rival }: LabState, { playheadNs }: LiveState): number {
  return Math.min(playheadNs, Math.max(run?.endNs ?? Infinity, rival?.endNs ?? 0));
}

/** Whether no data ever stays in the page cache. */
export const isUncached = ({ report, scenario }: Run): boolean =>
  !kernelOf(scenario).has('page-cache') || (report.run.peak_bytes === 0 && report.run.written_bytes > 0);

export const firstStepBy = ({ tasks }: Scenario): StepBy =>
  tasks.some(({ type }) => type === 'script') ? 'call' : 'event';

/** Outside the drawer only the lanes have a zoomed window, so a table is for the whole run. */
export const hasWindow = ({ needed, details }: LabState): boolean =>
  needed === 'lanes' || (needed === 'totals' && details !== undefined);

/** Whether a change applies at the playhead. The builder's forms always show the start of the run. */
export const changesNow = ({ changeNow, details }: LabState): boolean => changeNow && details !== 'build';

/** Several panels ask for it, and each of them far more often than a new View comes. */
const scenes = new WeakMap<View, Scene>();

export function currentScene({ frame }: LiveState, { following, revealed }: LabState): Scene | undefined {
  if (!frame) return undefined;
  const [known, chosen] = [scenes.get(frame.view), following !== undefined];
  if (known?.chosen === chosen && known.revealed === revealed) return known;
  const scene = { ...sceneOf(frame, frame.speed, chosen), revealed };
  scenes.set(frame.view, scene);
  return scene;
}

export const isCut = ({ frame }: LiveState): boolean => frame?.view.machine.status === 'power_cut';

export const playheadSeconds = (live: LiveState, state: LabState): number => clockIn(state, live) / 1e9;
