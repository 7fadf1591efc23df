/** Runs a scenario and its nudged copies, and measures what the victim and the bulk writer get. */
import { MEMBERS, type Report, type TraceKind, type TraceRecord } from '../../engine/abi';
import type { Engine } from '../../engine/engine';
import { compile } from '../../engine/orders';
import { applyChanges } from '../../scenario/changes';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { sum } from '../../scenario/parts/measures';
import type { Scenario } from '../../scenario/scenario';
import { stoppedBecause } from '../metrics';
import { causesOf, type Share } from './cause';
import type { Roles } from './patient';
import { SYMPTOMS, type Measure, type Symptom } from './symptoms';

export type Figures = Readonly<Record<Measure | 'bulk_bytes_s', number>>;

/** One wait of the victim's: when it began, and how long it took, in seconds. */
export type Wait = readonly [at: number, length: number];

export interface Trial {
  /** Of the scenario itself, and then of each nudged copy. */
  readonly copies: readonly Figures[];
  /** The rest is of the scenario itself. Where there are very many waits, the longest of each moment stands for them. */
  readonly waits: readonly Wait[];
  readonly count: number;
  readonly causes: readonly Share[];
  readonly bulk: readonly [from: number, to: number];
  readonly endS: number;
  readonly events: number;
  /** It used up its events, or stopped for a reason that is given. */
  readonly cutShort: boolean;
  readonly stopped?: string;
}

export interface Order {
  readonly scenario: Scenario;
  readonly roles: Roles;
  readonly events: number;
  /** How many of NUDGES are run besides. */
  readonly nudges: number;
}

/** Percentages by which the devices' speeds, the tasks' rests and the memory are moved. */
export const NUDGES = [
  [1, -1, 1],
  [-1, 1, 1],
  [0.5, 1, -1],
  [-0.5, -1, -1],
] as const;

const WAITS_KEPT = 600;
const CALL_ENDS: readonly TraceKind[] = ['call_end'];

function nudged(scenario: Scenario, copy: number): Scenario {
  const [speed, rest, memory] = NUDGES[copy] ?? NUDGES[0];
  const moved = (name: string, value: unknown, percent: number, grain: number) =>
    value ? [{ name, value: String(Math.round((Number(value) * (1 + percent / 100)) / grain) * grain) }] : [];
  const reseeded = { ...scenario, seed: (scenario.seed + copy + 1) % 2 ** 32 };
  const changes = [
    ...scenario.devices.flatMap((device) =>
      ['rate', 'rate_cap'].flatMap((key) => moved(`${device.name}.${key}`, device[key], speed, 1)),
    ),
    ...scenario.tasks.slice(0, 32).flatMap((task) => moved(`${task.name}.think`, task.think, rest, 1e-9)),
    ...moved('machine.dirtyable', scenario.machine.dirtyable, memory, 4096),
  ];
  // A value at the end of its range cannot move.
  const result = attempt(() => applyChanges(reseeded, changes));
  return result instanceof InputError ? reseeded : result;
}

/** Collects the victim's waits. A commit is a sync together with the write before it, which may block too. */
class Stopwatch {
  readonly waits: Wait[] = [];
  private readonly lastWrite = new Map<number, number>();

  constructor(
    private readonly symptom: Symptom,
    private readonly pairsCalls: boolean,
  ) {}

  note(thread: number, call: string, endNs: number, lengthNs: number, returned = true): void {
    if (!this.symptom.calls.some((wanted) => wanted === call)) return;
    if (this.pairsCalls && call === 'write' && returned) {
      this.lastWrite.set(thread, lengthNs);
      return;
    }
    const wholeNs = lengthNs + (this.lastWrite.get(thread) ?? 0);
    this.lastWrite.delete(thread);
    this.waits.push([(endNs - wholeNs) / 1e9, wholeNs / 1e9]);
  }
}

/** What it has moved in a second. If it has not finished, only what has been saved counts. */
function bulkSpeed({ report_thread, run }: Report, task: number): { speed: number; span: Trial['bulk'] } {
  const threads = report_thread.filter((row) => row.task === task && row.started_ns >= 0);
  if (threads.length === 0) return { speed: 0, span: [0, 0] };
  const finished = threads.every((row) => row.finished_ns >= 0);
  const from = Math.min(...threads.map((row) => row.started_ns)) / 1e9;
  const to = (finished ? Math.max(...threads.map((row) => row.finished_ns)) : run.now_ns) / 1e9;
  const bytes = sum(threads, (row) => row.moved_bytes) - (finished ? 0 : run.at_risk_bytes);
  return { speed: to > from ? Math.max(bytes, 0) / (to - from) : 0, span: [from, to] };
}

function thinned(waits: readonly Wait[], endS: number): readonly Wait[] {
  if (waits.length <= WAITS_KEPT) return waits;
  const longest = new Map<number, Wait>();
  for (const wait of waits) {
    const moment = Math.floor((wait[0] / endS) * WAITS_KEPT);
    if (wait[1] >= (longest.get(moment)?.[1] ?? 0)) longest.set(moment, wait);
  }
  return [...longest.values()];
}

function runOnce(engine: Engine, scenario: Scenario, { roles, events }: Order, explain: boolean): Trial {
  const { tasks } = scenario;
  const [victim, bulk] = [roles.victim, roles.bulk].map((role) =>
    tasks.findIndex(({ name }) => name === role),
  ) as [number, number];
  const first = sum(tasks.slice(0, victim), ({ count }) => Number(count));
  const isVictim = (thread: number): boolean =>
    thread >= first && thread < first + Number(tasks[victim]?.count);
  const symptom: Symptom = SYMPTOMS[roles.symptom];
  const watch = new Stopwatch(symptom, symptom.noun === 'commit' && !tasks[victim]?.o_sync);
  const onRecord = ({ actor, a, b, at_ns }: TraceRecord): void => {
    if (isVictim(actor)) watch.note(actor, MEMBERS.call[a] ?? '', at_ns, b);
  };
  const program = compile({ ...scenario, event_budget: Math.min(events, scenario.event_budget) });
  // The figures leave out the time before the bulk writer starts.
  const fromNs = victim === bulk || tasks[bulk]?.count === 0 ? 0 : Number(tasks[bulk]?.start) * 1e9;
  engine.load(program);
  if (fromNs > 0) engine.advance(Math.min(fromNs, program.durationNs), { keep: CALL_ENDS, onRecord });
  if (explain) engine.watchDelays();
  engine.advance(program.durationNs, { keep: CALL_ENDS, onRecord });
  const report = engine.report();
  const { now_ns, status } = report.run;
  // A call that the end of the run has cut off took at least this long.
  for (const { thread, call, call_since_ns } of report.report_thread)
    if (isVictim(thread)) watch.note(thread, call, now_ns, now_ns - call_since_ns, false);
  const lengths = watch.waits
    .filter(([at, length]) => at + length >= fromNs / 1e9)
    .map(([, length]) => length);
  const { speed, span } = bulkSpeed(report, bulk);
  return {
    copies: [
      {
        worst_s: lengths.reduce((a, b) => Math.max(a, b), 0),
        mean_s: sum(lengths, (length) => length) / Math.max(lengths.length, 1),
        at_risk_bytes: report.run.peak_bytes,
        bulk_bytes_s: speed,
      },
    ],
    waits: explain ? thinned(watch.waits, now_ns / 1e9) : [],
    count: lengths.length,
    causes:
      explain && symptom.measures[0] !== 'at_risk_bytes'
        ? causesOf(scenario, report, victim, victim === bulk, symptom)
        : [],
    bulk: span,
    endS: now_ns / 1e9,
    events: report.run.events,
    cutShort: status === 'event_budget',
    stopped: status === 'event_budget' ? undefined : stoppedBecause(scenario, report),
  };
}

export function runTrial(engine: Engine, order: Order): Trial {
  const own = runOnce(engine, order.scenario, order, true);
  const others = Array.from({ length: order.nudges }, (_, copy) =>
    runOnce(engine, nudged(order.scenario, copy), order, false),
  );
  return { ...own, copies: [own, ...others].flatMap(({ copies }) => copies) };
}
