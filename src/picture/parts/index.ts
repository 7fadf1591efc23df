/** Every part that has something to say. Where two would answer the same question, the earlier is heard. */
import { MEMBERS, type Member } from '../../engine/abi';
import type { Cause } from '../actor';
import { blockQueue } from './block-queue';
import { caps } from './caps';
import { cgroups } from './cgroups';
import { disk } from './disk';
import { driveCache } from './drive-cache';
import { driver } from './driver';
import { ext3Like } from './ext3-like';
import { ext4 } from './ext4';
import { flash } from './flash';
import { freebsd } from './freebsd';
import { freebsd_2012 } from './freebsd-2012';
import { ioMax } from './io-max';
import { ioRequestLock } from './io-request-lock';
import { iozone } from './iozone';
import { linux } from './linux';
import { linux_2_4 } from './linux-2.4';
import { linux_2_4_5 } from './linux-2.4.5';
import { linux_3_0 } from './linux-3.0';
import { linux_6_12 } from './linux-6.12';
import { linux_ioless_2011 } from './linux-ioless-2011';
import { machine } from './machine';
import { nfs } from './nfs';
import { pageCache } from './page-cache';
import { policy } from './policy';
import { raid } from './raid';
import { ramdisk } from './ramdisk';
import { readAhead } from './read-ahead';
import { reclaim } from './reclaim';
import { ssd } from './ssd';
import { tasks } from './tasks';
import { wbt } from './wbt';
import { writeThrough } from './write-through';
import type { CauseWords, Part } from './part';

const REGISTRY = [
  machine,
  readAhead,
  blockQueue,
  caps,
  ioMax,
  wbt,
  linux_6_12,
  cgroups,
  reclaim,
  policy,
  linux_3_0,
  linux_ioless_2011,
  linux,
  linux_2_4_5,
  linux_2_4,
  ioRequestLock,
  freebsd_2012,
  freebsd,
  writeThrough,
  pageCache,
  ext3Like,
  ext4,
  raid,
  flash,
  ssd,
  driveCache,
  nfs,
  driver,
  ramdisk,
  disk,
  iozone,
  tasks,
] as const;

const PARTS: readonly Part[] = REGISTRY;

type Table = 'causes' | 'locks';
type KeysOf<P, T extends Table> = P extends Record<T, infer Entries> ? keyof Entries : never;
type Merged<T extends Table> = Record<
  KeysOf<(typeof REGISTRY)[number], T>,
  NonNullable<NonNullable<Part[T]>[keyof NonNullable<Part[T]>]>
>;

const merged = <T extends Table>(table: T): Merged<T> =>
  Object.assign({}, ...PARTS.map((part) => part[table])) as Merged<T>;

// If one of these two lines does not compile, the engine has a cause or a lock that no part has words for.
export const CAUSES: Record<Exclude<Member<'rule'>, 'lock_held'>, CauseWords> = merged('causes');
export const LOCKS: Record<Member<'lock_class'>, CauseWords & { readonly name: string }> = merged('locks');

export function lockOf({
  rule,
  cause_object,
}: Pick<Cause, 'rule' | 'cause_object'>): Member<'lock_class'> | undefined {
  return rule === 'lock_held' ? MEMBERS.lock_class[cause_object] : undefined;
}

export function wordsFor({ rule, cause_object }: Pick<Cause, 'rule' | 'cause_object'>): CauseWords {
  if (rule !== 'lock_held') return CAUSES[rule];
  const lock = MEMBERS.lock_class[cause_object];
  if (!lock) throw new RangeError(`The engine has no lock of class ${cause_object}.`);
  return LOCKS[lock];
}

/** A few words for a rule whose object is not known. */
export const briefOf = (rule: Member<'rule'>): string =>
  rule === 'lock_held' ? 'waits for a lock' : CAUSES[rule].brief;

export function firstAnswer<P, T>(parts: readonly P[], ask: (part: P) => T | undefined): T | undefined {
  for (const part of parts) {
    const answer = ask(part);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

export const askParts = <T>(ask: (part: Part) => T | undefined): T | undefined => firstAnswer(PARTS, ask);
