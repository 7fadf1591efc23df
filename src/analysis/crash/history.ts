/** Runs a program once, and keeps every request that the drive completed, with what each block held. */
import { MEMBERS, type Row, type TraceKind, type TraceRecord } from '../../engine/abi';
import type { Engine } from '../../engine/engine';
import { compile } from '../../engine/orders';
import { NS_PER_S } from '../../engine/setting-codes';
import { formatCount, formatSeconds } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { hasNames } from '../../scenario/parts';
import type { Scenario } from '../../scenario/scenario';
import { readScript, type Script } from '../../scenario/script';
import { PAGE_BYTES } from '../../scenario/settings';
import { stoppedBecause } from '../metrics';
import { lettersOf, type Letters } from './program';
import type { Block, Request } from './types';

export type Fact = Row<'report_fact'>;
export type Layout = Row<'report_ext4'>;

export interface History {
  readonly script: Script;
  readonly layout: Layout;
  readonly facts: readonly Fact[];
  /** What is on the medium at the start, besides metadata of the first version. */
  readonly given: readonly Block[];
  /** `calls_returned` is as of just before each was done. */
  readonly requests: readonly (Request & { readonly calls_returned: number })[];
  readonly calls_s: readonly (readonly [number, number])[];
  readonly end_s: number;
}

const KEPT: readonly TraceKind[] = [
  'request_done',
  'fs_write',
  'fs_logged',
  'tracepoint_fields',
  'call_start',
  'step_done',
];

function programOf(scenario: Scenario): { script: Script; thread: number; device: number } {
  const scripts = scenario.tasks.filter(({ commands, count }) => commands !== undefined && count !== 0);
  const [task] = scripts;
  if (!task || scripts.length > 1 || task.count !== 1 || !hasNames(scenario, task))
    throw new InputError('To be crashed, a scenario needs just one script, with one copy, on fs.type=ext4.');
  const script = readScript(String(task.commands));
  const writes = script.steps.filter(({ call }) => call === 'write');
  const blocks = Math.max(
    writes.reduce((sum, { amount }) => sum + Math.ceil(amount / PAGE_BYTES), 0) +
      script.inodes.reduce((sum, { given = '' }) => sum + given.length, 0),
    ...script.steps
      .filter(({ call }) => call !== 'none')
      .map(({ offset, amount }) => Math.ceil((offset + amount) / PAGE_BYTES)),
  );
  if (blocks > LIMITS.crashBlocks)
    throw new InputError(
      `A program that is to be crashed may write ${formatCount(LIMITS.crashBlocks)} blocks of 4 KiB, and no further into a file. This one comes to ${formatCount(blocks)}.`,
    );
  const before = scenario.tasks.slice(0, scenario.tasks.indexOf(task));
  return {
    script,
    thread: before.reduce((sum, { count }) => sum + Number(count), 0),
    device: scenario.devices.findIndex(({ name }) => name === task.device),
  };
}

type Logged = Omit<Block, 'place' | 'log'> & { log: { -readonly [K in keyof LogPart]: LogPart[K] } };
type LogPart = NonNullable<Block['log']>;

/** Turns the engine's trace into requests. */
class Listener {
  readonly requests: (History['requests'][number] & { fua: boolean; blocks: Block[] })[] = [];
  readonly calls_s: [number, number][] = [];
  private readonly logged: Logged[] = [];
  private descriptor?: Logged;
  private opening?: TraceRecord;
  private request?: (typeof this.requests)[number];
  private beganNs?: number;

  constructor(
    private readonly program: ReturnType<typeof programOf>,
    private readonly letters: Letters,
    /** A drive that ignores flushes never promises anything. */
    private readonly honest: boolean,
  ) {}

  readonly hear = (record: TraceRecord): void => {
    const { kind, actor, at_ns } = record;
    if (kind === 'fs_write' || kind === 'fs_logged') this.opening = record;
    else if (kind === 'tracepoint_fields') this.continued(record);
    else if (kind === 'request_done') this.done(record);
    else if (actor === this.program.thread && kind === 'call_start') this.beganNs = at_ns;
    else if (actor === this.program.thread) {
      const sleptNs = this.program.script.steps[this.calls_s.length]?.amount ?? 0;
      this.calls_s.push([(this.beganNs ?? at_ns - sleptNs) / NS_PER_S, at_ns / NS_PER_S]);
      this.beganNs = undefined;
    }
  };

  private done({ actor, a, b, at_ns }: TraceRecord): void {
    if (actor !== this.program.device || MEMBERS.op[a] !== 'write') return;
    this.request = { done_s: at_ns / NS_PER_S, calls_returned: this.calls_s.length, fua: false, blocks: [] };
    if (b === 0 && this.honest) this.requests.push(this.request);
  }

  private continued(fields: TraceRecord): void {
    if (this.opening?.kind === 'fs_write') this.written(this.opening, fields);
    else if (this.opening) this.log(this.opening, fields);
    this.opening = undefined;
  }

  private data(inode: number, block: number, version: number): Block['data'] {
    return { inode, block, letter: this.letters(inode, block, version) };
  }

  private log({ actor: first, a, b: count, c: transaction }: TraceRecord, fields: TraceRecord): void {
    const { actor: home, a: version, b: inode, c: block } = fields;
    const role = MEMBERS.log_role[a] ?? 'copy';
    for (let at = 0; at < count; at++) {
      const isData = inode >= 0;
      const logged: Logged = {
        kind: MEMBERS.buffer_kind[-1 - inode] ?? 'data',
        version,
        data: isData ? this.data(inode, block + at, version) : undefined,
        log: { sequence: first + at, transaction, role, home: role === 'copy' ? home + at : -1, copies: 0 },
      };
      if (role === 'descriptor') this.descriptor = logged;
      if (role === 'copy' && this.descriptor) this.descriptor.log.copies++;
      this.logged[first + at] = logged;
    }
  }

  private written(
    { actor: place, a, b: count, c: version }: TraceRecord,
    { actor: inode, a: first }: TraceRecord,
  ): void {
    const { request } = this;
    if (!request) return;
    if (request.blocks.length === 0) this.requests.push(request);
    request.fua ||= this.honest && a % 2 === 1;
    const kind = MEMBERS.buffer_kind[a >> 1] ?? 'data';
    for (let at = 0; at < count; at++) {
      // Of the journal's blocks only its superblock has a version.
      const logged = kind === 'journal' && version === 0 ? this.logged[first + at] : undefined;
      const data = kind === 'data' ? this.data(inode, first + at, version) : undefined;
      request.blocks.push({ place: place + at, kind, version, data, log: undefined, ...logged });
    }
  }
}

/** The scenario's own power cut is passed over, since every one is wanted. */
export function historyOf(engine: Engine, scenario: Scenario): History {
  const program = programOf(scenario);
  const { script, device } = program;
  const letters = lettersOf(script);
  const { cache, cache_mode } = scenario.devices[device] ?? { cache: 0, cache_mode: '' };
  const listener = new Listener(program, letters, !cache || cache_mode !== 'ignores-flush');
  engine.load(compile({ ...scenario, events: scenario.events.filter(({ type }) => type !== 'power_cut') }));
  engine.advance(Number.MAX_SAFE_INTEGER, { keep: KEPT, onRecord: listener.hear });
  const {
    report_fact: facts,
    report_ext4: [layout],
  } = engine.facts(device);
  const { requests, calls_s } = listener;
  if (engine.status !== 'ended' || !layout)
    throw new InputError(
      stoppedBecause(scenario, engine.report()) ?? 'The program changes too much metadata to be crashed.',
    );
  if (calls_s.length < script.steps.length)
    throw new InputError(
      `The program is still at line ${script.steps[calls_s.length]?.line ?? 1} when the run ends, after ${formatSeconds(scenario.duration)}. Raise duration.`,
    );
  const given = facts
    .filter(({ kind, from }) => kind === 'extent' && from === layout.version)
    .flatMap(({ number: inode, first, blocks, place }) =>
      Array.from({ length: blocks }, (_, at): Block => {
        const data = { inode, block: first + at, letter: letters(inode, first + at, 1) };
        return { place: place + at, kind: 'data', version: 1, data };
      }),
    );
  if (layout.log_start >= 0)
    given.push({ place: layout.journal_superblock, kind: 'journal', version: layout.log_start + 1 });
  return { script, layout, facts, given, requests, calls_s, end_s: engine.nowNs / NS_PER_S };
}
