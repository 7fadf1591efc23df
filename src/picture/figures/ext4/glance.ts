/** One moment of a chronicle. The picture and its caption are both made from it, so they cannot disagree. */
import type { Account, Witness } from '../../../analysis/crash/states';
import { clamp } from '../../draw/pen';
import type { Scene } from '../../scene';
import { RECOVERY_STEPS, type Emphasis } from '../../stage/solo';
import { isPage, type Call, type Chronicle } from './chronicle';
import { indexAt, type Still } from './stills';
import { nsOf, type Flush, type Traveller } from './travellers';

export interface Aftermath {
  readonly account: Account;
  readonly faulty: readonly string[];
  /** From 0 to 1 each: memory is wiped, the journal is replayed, and the files are read. */
  readonly wiped: number;
  readonly replayed: number;
  readonly read: number;
  readonly survives: (traveller: Traveller) => boolean;
}

export interface Glance {
  readonly chronicle: Chronicle;
  readonly ns: number;
  readonly still: Still;
  /** The latest that has begun. */
  readonly call?: Call;
  readonly flush?: Flush;
  /** Blocks of files that have yet to leave memory, and all blocks that have left it and not landed. */
  readonly dirty: readonly Traveller[];
  readonly flying: readonly Traveller[];
  readonly cut?: Aftermath;
}

/** The cut as the engine's own drive would be found: without what its cache still held. */
function witnessAt({ crashes, travellers }: Chronicle, ns: number): Witness {
  const cached = travellers.filter(({ doneNs, storedNs }) => doneNs <= ns && ns < storedNs);
  return {
    ...crashes.cutAt(ns / 1e9),
    missing: [...new Set(cached.flatMap(({ sent }) => sent?.request ?? []))],
  };
}

function aftermathOf(
  chronicle: Chronicle,
  ns: number,
  { outage, recovery = RECOVERY_STEPS }: Emphasis,
): Aftermath {
  const witness = outage?.witness ?? witnessAt(chronicle, ns);
  const account = chronicle.crashes.account(witness);
  const spoilt = Object.entries(account.files).filter(
    ([path, text]) => text !== account.inMemory[path] && /^$|[.?]/.test(text),
  );
  const { stored, missing, torn = Infinity } = witness;
  const share = (step: number): number => clamp(recovery - step, 0, 1);
  return {
    account,
    faulty: outage?.faulty ?? spoilt.map(([path]) => path),
    ...{ wiped: share(0), replayed: share(1), read: share(2) },
    survives: ({ sent }) =>
      sent !== undefined &&
      sent.request < stored &&
      !missing.includes(sent.request) &&
      (sent.request < stored - 1 || sent.nth < torn),
  };
}

export function glanceAt(chronicle: Chronicle, scene: Scene, emphasis: Emphasis): Glance {
  const { stills, calls, flushes, travellers } = chronicle;
  const ns = scene.nowNs;
  const still = stills[indexAt(stills, ns)];
  if (!still) throw new RangeError('A chronicle begins with a still.');
  return {
    ...{ chronicle, ns, still },
    call: calls.findLast(({ fromNs }) => fromNs <= ns),
    flush: flushes.find(({ fromNs, toNs }) => fromNs <= ns && ns < toNs),
    dirty: travellers.filter(
      (one) => isPage(one) && one.joinedNs <= ns && ns < Math.min(one.submittedNs, one.goneNs),
    ),
    flying: travellers.filter(({ submittedNs, landsNs }) => submittedNs <= ns && ns < landsNs),
    cut: scene.cut ? aftermathOf(chronicle, ns, emphasis) : undefined,
  };
}

/** What a file holds, in a few words that follow its name. */
export function contentsIn(text: string | undefined): string {
  if (text === undefined) return 'is gone';
  if (text === '') return 'is empty';
  if (/^\.+$/.test(text)) return 'is all zeros';
  if (text.includes('?')) return 'has garbage';
  return text.length > 10 ? `has ${text.length} blocks` : `is ${text}`;
}

/** What a transaction's commit changes in the files that a cut would leave, such as "config is empty". */
export function effectOf({ crashes, travellers }: Chronicle, transaction: number): string[] {
  const commit = travellers.find(({ log }) => log?.transaction === transaction && log.role === 'commit');
  const index = crashes.timeline.findIndex(({ from_s }) => nsOf(from_s) === commit?.doneNs);
  const [before, after] = [crashes.timeline[index - 1]?.files, crashes.timeline[index]?.files];
  if (!before || !after) return [];
  return Object.keys({ ...after, ...before })
    .filter((path) => before[path] !== after[path])
    .map((path) => `${path} ${contentsIn(after[path])}`);
}

/** The copy of a page that `data=journal` has put in a transaction by now. */
export function copyOf({ chronicle, ns }: Glance, { cell }: Traveller): Traveller | undefined {
  return chronicle.travellers.findLast((one) => one.log && one.joinedNs <= ns && cell && one.cell === cell);
}

/** Whether recovery gets this page back from the journal. */
export function isLogged(glance: Glance, page: Traveller): boolean {
  const transaction = copyOf(glance, page)?.log?.transaction;
  return (
    glance.cut?.account.transactions.some(
      (one) => one.transaction === transaction && one.fate === 'replayed',
    ) ?? false
  );
}
