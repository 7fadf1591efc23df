/** The one typed door to the Wasm engine. wasm-core/api/engine.h is the other side. */
import { strToU8 } from 'fflate';
import {
  MEMBERS,
  REPORT,
  ROWS,
  VIEW,
  type Member,
  type Report,
  type TraceKind,
  type TraceRecord,
  type View,
} from './abi';
import { decoderFor, readTagged } from './decode';
import deflated from './engine.wasm?deflated';
import type { Program } from './orders';

interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  engine_begin(devices: number, tasks: number): number;
  engine_order(atNs: bigint, action: number, setting: number, index: number, value: bigint): number;
  engine_start(): number;
  engine_advance(untilNs: bigint, maxEvents: number): number;
  engine_survey(firstNs: bigint, stepNs: bigint, maxRows: number, maxEvents: number): number;
  engine_survey_rows(): number;
  engine_survey_length(): number;
  engine_watch_kind(kind: number, keep: boolean, stop: boolean): void;
  engine_now(): bigint;
  engine_events(): bigint;
  engine_status(): number;
  engine_hash(): bigint;
  engine_take_trace(): number;
  engine_trace_length(): number;
  engine_pick(thread: number): void;
  engine_watch_page(file: number, block: bigint): void;
  engine_watch_flow(): void;
  engine_watch_delays(): void;
  engine_output_length(): number;
  engine_view(focusTask: number): number;
  engine_sample(): number;
  engine_report(): number;
  engine_facts(device: number): number;
  engine_take_output(): number;
  engine_state_size(): number;
  engine_state(bytes: number): number;
  engine_has_key(): number;
  engine_patch(asKey: boolean): number;
  engine_patch_words(): number;
  engine_patch_room(words: number): number;
  engine_apply_patch(stateBytes: number): void;
}

export interface Watch {
  /** Kinds of record to hand to `onRecord`. */
  readonly keep?: readonly TraceKind[];
  readonly onRecord?: (record: TraceRecord) => void;
  /** Asked of each such record before it is decoded. Those that it refuses are dropped. */
  readonly admits?: (kind: TraceKind) => boolean;
  /** Gets the flow_step records of each stride, once `watchFlow()` has asked for them. */
  readonly onFlow?: (words: Float64Array) => void;
  /** Stop at the end of the first instant that has one of these. */
  readonly stop?: readonly TraceKind[];
}

const TRACE = decoderFor(ROWS.trace_record);
const KIND_OFFSET = Object.keys(ROWS.trace_record).indexOf('kind');
const EVENTS_PER_STRIDE = 7_000;

let compiled: Promise<WebAssembly.Module> | undefined;

async function compileEngine(): Promise<WebAssembly.Module> {
  const bytes = new Response(strToU8(atob(deflated), true)).body?.pipeThrough(
    new DecompressionStream('deflate-raw'),
  );
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export const engineModule = (): Promise<WebAssembly.Module> => (compiled ??= compileEngine());

export class Engine {
  private watched: Pick<Watch, 'keep' | 'stop'> = {};

  private constructor(private readonly wasm: Exports) {}

  static async create(module = engineModule()): Promise<Engine> {
    const instance = await WebAssembly.instantiate(await module, {});
    const wasm = instance.exports as unknown as Exports;
    wasm._initialize();
    return new Engine(wasm);
  }

  /** Starts afresh, with nothing fired yet. */
  load(program: Program): void {
    const accept = (code: number): void => {
      if (code !== 0)
        throw new Error(`The engine refused a checked scenario: ${MEMBERS.refusal[code] ?? ''}.`);
    };
    accept(this.wasm.engine_begin(program.devices, program.tasks));
    for (const [atNs, action, setting, index, value] of program.orders) {
      accept(this.wasm.engine_order(BigInt(atNs), action, setting, index, BigInt(value)));
    }
    accept(this.wasm.engine_start());
  }

  /** Does a few milliseconds' work toward a time. True once there is no more to do. */
  stride(untilNs: number, watch: Watch = {}): boolean {
    this.watchKinds(watch);
    const arrived = this.wasm.engine_advance(BigInt(Math.floor(untilNs)), EVENTS_PER_STRIDE);
    this.handOver(watch);
    return arrived !== 0;
  }

  /** The same toward evenly spaced times, with a row of a Series at each one reached. `place` says where those go. */
  survey(
    firstNs: number,
    stepNs: number,
    rowsMost: number,
    watch: Watch,
    place: (rows: number, width: number) => Float64Array,
  ): void {
    this.watchKinds(watch);
    const rows = this.wasm.engine_survey(BigInt(firstNs), BigInt(stepNs), rowsMost, EVENTS_PER_STRIDE);
    this.handOver(watch);
    if (rows === 0) return;
    const length = this.wasm.engine_survey_length();
    place(rows, length / rows).set(
      new Float64Array(this.wasm.memory.buffer, this.wasm.engine_survey_rows(), length),
    );
  }

  /** Fires everything up to and including this time, unless the run ends first. */
  advance(untilNs: number, watch: Watch = {}): void {
    while (!this.stride(untilNs, watch));
  }

  /** Fires one event. False if it was the run's last. */
  tick(): boolean {
    this.watchKinds({});
    return this.wasm.engine_advance(BigInt(Number.MAX_SAFE_INTEGER), 1) === 0;
  }

  get nowNs(): number {
    return Number(this.wasm.engine_now());
  }

  get events(): number {
    return Number(this.wasm.engine_events());
  }

  get status(): Member<'status'> {
    return MEMBERS.status[this.wasm.engine_status()] ?? 'ended';
  }

  /** Identifies everything that has happened so far. */
  get traceHash(): string {
    return BigInt.asUintN(64, this.wasm.engine_hash()).toString(16).padStart(16, '0');
  }

  /** Adds one thread to those that views and samples show one by one, after all the others. -1 for none. */
  pick(thread: number): void {
    this.wasm.engine_pick(thread);
  }

  /** Makes `page_step` records of this block, until the next load. A file of -1 ends that. */
  watchPage(file: number, block: number): void {
    this.wasm.engine_watch_page(file, BigInt(block));
  }

  /** Counts written data on its way, until the next load. */
  watchFlow(onFlow: NonNullable<Watch['onFlow']>): void {
    this.wasm.engine_watch_flow();
    onFlow(this.output(this.wasm.engine_output_length()));
  }

  /** From now until the next load, the report's `report_delay` says why calls take their time. A second call starts afresh. */
  watchDelays(): void {
    this.wasm.engine_watch_delays();
  }

  view(focusTask = 0): View {
    const lists = readTagged(this.output(this.wasm.engine_view(focusTask)), VIEW);
    return { ...lists, machine: lists.view_machine?.[0] } as View;
  }

  report(): Report {
    const lists = readTagged(this.output(this.wasm.engine_report()), REPORT);
    return { ...lists, run: lists.report_run?.[0] } as Report;
  }

  /** What the metadata on a device has said of a script's files, in every version so far. */
  facts(device: number): Pick<Report, 'report_ext4' | 'report_fact'> {
    return readTagged(this.output(this.wasm.engine_facts(device)), REPORT) as unknown as Report;
  }

  /** One row of a Series. */
  sample(): Float64Array {
    return this.output(this.wasm.engine_sample());
  }

  get stateBytes(): number {
    return this.wasm.engine_state_size();
  }

  /** The engine's own memory. A copy of it is a checkpoint. */
  get state(): Uint8Array {
    return this.resizeState(this.stateBytes);
  }

  /** Whether it still has the state that was last patched as a key. */
  get hasKey(): boolean {
    return this.wasm.engine_has_key() !== 0;
  }

  /** How the state differs from the key, which counts as zeros beyond its end. A new key differs from zeros. */
  patch(asKey: boolean): Uint8Array {
    const words = this.wasm.engine_patch(asKey);
    return new Uint8Array(this.wasm.memory.buffer, this.wasm.engine_patch_words(), 4 * words).slice();
  }

  /** Makes the changes of a patch, which was taken from a state of this size. */
  applyPatch(patch: Uint8Array, stateBytes: number): void {
    const address = this.wasm.engine_patch_room(patch.length / 4);
    new Uint8Array(this.wasm.memory.buffer).set(patch, address);
    this.wasm.engine_apply_patch(stateBytes);
  }

  /** The memory into which a checkpoint of this size is to be written. It may be another engine's. */
  resizeState(bytes: number): Uint8Array {
    const address = this.wasm.engine_state(bytes);
    if (address === 0) throw new Error('The checkpoint is not from the program that this engine has loaded.');
    return new Uint8Array(this.wasm.memory.buffer, address, bytes);
  }

  private handOver({ onRecord, admits, onFlow }: Watch): void {
    const length = this.wasm.engine_trace_length() * TRACE.width;
    if (onRecord && length > 0) {
      const words = this.words(length, this.wasm.engine_take_trace());
      for (let at = 0; at < words.length; at += TRACE.width) {
        const kind = MEMBERS.trace_kind[words[at + KIND_OFFSET] ?? 0];
        if (!admits || (kind && admits(kind))) onRecord(TRACE.read(words, at));
      }
    }
    if (onFlow && this.wasm.engine_output_length() > 0) onFlow(this.output(this.wasm.engine_output_length()));
  }

  /** A run asks for the same lists thousands of times, so the engine is told only of a change. */
  private watchKinds(watch: Watch): void {
    const { keep, stop } = watch;
    if (keep === this.watched.keep && stop === this.watched.stop) return;
    this.watched = { ...watch };
    MEMBERS.trace_kind.forEach((kind, code) => {
      this.wasm.engine_watch_kind(code, keep?.includes(kind) ?? false, stop?.includes(kind) ?? false);
    });
  }

  private output(length: number): Float64Array {
    return this.words(length, this.wasm.engine_take_output());
  }

  /** Exact up to 2^53, which covers every time and size that a scenario allows. */
  private words(length: number, address: number): Float64Array {
    return new Float64Array(this.wasm.memory.buffer, address, length).slice();
  }
}
