/**
 * Writeback Lab as a library. docs/library.md describes it. The published types are made from this
 * file alone, so what it exports may name no type from another.
 */
import { reportOn } from './analysis/crash/report';
import { seriesColumns } from './analysis/csv';
import { stoppedBecause } from './analysis/metrics';
import { runScenario } from './analysis/run';
import { Engine } from './engine/engine';
import { compile } from './engine/orders';
import { Survey } from './engine/survey';
import { parseChange, type Change } from './scenario/changes';
import { readProgram } from './scenario/crash/program';
import { straceCommand as commandFor } from './scenario/crash/strace';
import { InputError as Refusal, quote } from './scenario/input-error';
import { parseLink, scenarioOf, type Link } from './scenario/link';
import { PRESETS, requirePreset } from './scenario/presets';
import { readScenario } from './scenario/read';
import { addressOf, USUAL_SITE, withChanges } from './scenario/request';

/** A number is in the setting's base unit. Text may carry one: `16MiB`, `2MiB/s`, `30s`. */
export type Value = number | string | boolean;

export type Settings = Record<string, Value>;

/** A device or a task. */
export type Part = Settings & { name: string; type: string };

export type TimedEvent =
  { at: number; type: 'set'; name: string; value: Value } | { at: number; type: 'power_cut' };

/** A whole scenario, in base units. */
export interface Scenario {
  version: number;
  title: string;
  kernel: string;
  seed: number;
  duration: number;
  machine: Settings;
  sysctls: Settings;
  fs: Settings;
  devices: Part[];
  tasks: Part[];
  events: TimedEvent[];
}

/** As in a scenario file: values may carry units, and what is left out gets its default. */
export interface ScenarioFile {
  version: number;
  devices: readonly Readonly<Settings & { name: string }>[];
  tasks: readonly Readonly<Settings & { name: string }>[];
  [key: string]: unknown;
}

/** A preset's name, a link or a scenario. */
export type Source = string | Scenario | ScenarioFile;

export interface Options {
  /** Changes, in order: `{ 'vm.dirty_bytes': '16MiB' }` or `['vm.dirty_bytes=16MiB']`. */
  readonly set?: Readonly<Settings> | readonly string[];
}

/** What `writeback-lab run --json` prints. */
export interface Result {
  scenario: Scenario;
  /** One that is undefined for the run is left out. */
  metrics: Record<string, number>;
  trace_hash: string;
  events: number;
  engine_ms: number;
  /** Why the run was cut short, if it was. */
  stopped?: string;
}

export interface Series {
  /** Of equal length, under the headings of `writeback-lab export --as series`. */
  columns: { t_s: number[]; level_bytes: number[]; at_risk_bytes: number[]; [heading: string]: number[] };
  /** Why the run was cut short, if it was. */
  stopped?: string;
}

/** Each file's name and its text. A letter is a block, `.` is one of zeros, and `?` is somebody else's old data. */
export type Files = Readonly<Record<string, string>>;

export type Hazard = 'empty' | 'garbage' | 'missing' | 'mixed' | 'zeros';

export interface CrashOptions extends Options {
  /** Search for the fewest added fsyncs that make the program safe. */
  readonly mend?: boolean;
  /** Give the verdict for every way of mounting ext4. */
  readonly modes?: boolean;
}

/** What `writeback-lab crash --json` prints. docs/crash.md explains each key. */
export interface CrashResult {
  /** No power cut breaks an expectation, on a quiet or a busy machine, with reordering and tearing. */
  safe: boolean;
  timeline: { from_s: number; calls_returned: number; files: Files }[];
  also_when_reordered: readonly Files[];
  also_when_torn: readonly Files[];
  repair_in_order: boolean;
  repair_when_reordered: boolean;
  hazards: Readonly<Record<string, readonly Hazard[]>>;
  /** The worst cut for each expectation that can be broken. The worst of all comes first. */
  broken: {
    expect: string;
    line?: number;
    headline: string;
    reason: string;
    busy: 'off' | 'later' | 'at-once';
    drive: 'in-order' | 'reordered' | 'torn';
    at_s: number;
    calls_returned: number;
    files: Files;
  }[];
  /** What the program gets from ext4, and POSIX does not promise. */
  kindness: { kind: 'auto_da_alloc' | 'fsync-saves-name' | 'names-in-order'; text: string }[];
  /** False if only a sample of the orders of some writes was tried. */
  exhaustive: boolean;
  /** The program that was made from a trace, and what could not be followed or had to be assumed. */
  program?: string;
  notes: readonly { kind: 'not-followed' | 'assumed'; line: number; text: string }[];
  scope: string;
  modes?: { mode: string; safe: boolean; hazards: CrashResult['hazards']; worst?: string }[];
  mend?: {
    outcome: 'mended' | 'already-safe' | 'no-fsync-helps' | 'gave-up';
    summary: string;
    added?: { file: string; after_line: number }[];
    program?: string;
    fewest?: boolean;
    wait_before_s?: number;
    wait_after_s?: number;
  };
}

/** Thrown for bad input. The message names the cause, and what is allowed. */
export const InputError: new (message: string) => Error = Refusal;
export type InputError = Error;

const isPlain = (given: unknown): given is object =>
  Object.prototype.toString.call(given) === '[object Object]';

function textOf(given: unknown, what: string): string {
  if (['string', 'number', 'bigint', 'boolean'].includes(typeof given)) return String(given);
  throw new Refusal(`${what} cannot be ${quote(given)}. It takes text, a number or a boolean.`);
}

function changesIn(set: unknown): Change[] {
  if (Array.isArray(set)) return Array.from(set, (text) => parseChange(textOf(text, 'An item of set')));
  if (!isPlain(set))
    throw new Refusal(
      `set cannot be ${quote(set)}. It takes a plain object of values, or a list of NAME=VALUE.`,
    );
  return Object.entries(set).map(([name, value]) => ({ name, value: textOf(value, name) }));
}

function checkOptions(options: Options | null | undefined, known: readonly string[]): void {
  const example = 'Settings go under set, as in { set: { seed: 2 } }.';
  // The index that Array.map() passes is no attempt at an option.
  if (typeof options !== 'number' && !isPlain(options ?? {}))
    throw new Refusal(`The options cannot be ${quote(options)}. ${example}`);
  const unknown = Object.keys(options ?? {}).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Refusal(`There is no option ${quote(unknown)}. ${example}`);
}

function requested(source: Source, options?: Options | null, known: readonly string[] = ['set']): Link {
  checkOptions(options, known);
  const given =
    typeof source === 'string' && source.includes('#')
      ? parseLink(source)
      : { base: typeof source === 'string' ? requirePreset(source).name : readScenario(source), changes: [] };
  return withChanges(given, changesIn(options?.set ?? []));
}

export function presets(): { name: string; title: string; kernel: string }[] {
  return PRESETS.map(({ name, scenario: { title, kernel } }) => ({ name, title, kernel }));
}

/** Runs a scenario to its end, on the caller's thread. */
export async function simulate(source: Source, options?: Options | null): Promise<Result> {
  const scenario = scenarioOf(requested(source, options));
  const { stopped, ...result } = runScenario(await Engine.create(), scenario);
  return stopped === undefined ? result : { ...result, stopped };
}

/** Runs a scenario, and gives up to about 2,000 samples of it. */
export async function series(source: Source, options?: Options | null): Promise<Series> {
  const scenario = scenarioOf(requested(source, options));
  const engine = await Engine.create();
  const survey = new Survey(engine, compile(scenario));
  while (!survey.stride());
  const samples = survey.series;
  const columns = Object.fromEntries(
    seriesColumns(scenario, samples).map(([heading, column]) => [
      heading,
      Array.from({ length: samples.length }, (_, row) => column(row)),
    ]),
  ) as Series['columns'];
  const stopped = stoppedBecause(scenario, engine.report());
  return stopped === undefined ? { columns } : { columns, stopped };
}

/** The whole scenario, checked but not run. It is the caller's to change. */
export function show(source: Source, options?: Options | null): Scenario {
  return scenarioOf(requested(source, options));
}

/** The address that opens a scenario in the lab, which is served at `base`. */
export function link(source: Source, options?: (Options & { readonly base?: string }) | null): string {
  const base: unknown = options?.base ?? USUAL_SITE;
  return addressOf(
    requested(source, options, ['set', 'base']),
    base instanceof URL ? base.href : textOf(base, 'base'),
    'base',
  );
}

/** Says what a power cut at any moment leaves of a program's files. `program` is its text, or strace's output. */
export async function crash(program: string, options?: CrashOptions | null): Promise<CrashResult> {
  checkOptions(options, ['set', 'mend', 'modes']);
  if (typeof program !== 'string')
    throw new Refusal(`The program cannot be ${quote(program)}. It takes the text of calls or of a trace.`);
  const [read, changes] = [readProgram(program), changesIn(options?.set ?? [])];
  return reportOn(await Engine.create(), read, changes, { mend: options?.mend, modes: options?.modes });
}

/** The shell command that traces a program into trace.txt, in the form that `crash` reads best. */
export function straceCommand(program?: string): string {
  return commandFor(program);
}
