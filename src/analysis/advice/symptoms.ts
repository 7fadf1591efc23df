/** What can be complained of, how each complaint is measured, and the workloads that are assumed for it. */
import type { Member } from '../../engine/abi';
import type { Part } from '../../scenario/scenario';

export interface Symptom {
  readonly complaint: string;
  /** What one of the victim's waits is called, and the calls that make it up. */
  readonly noun: string;
  readonly calls: readonly Member<'call'>[];
  /** The figures by which cures are ranked. The first is the one that is shown. */
  readonly measures: readonly [Measure, ...Measure[]];
  /** A wait shorter than this, in seconds, is nothing to complain of. */
  readonly noticeable: number;
  /** If there is none, the bulk writer is its own victim. */
  readonly victim?: { readonly name: string } & Record<string, string | number | boolean>;
  readonly bulk: { readonly name: string; readonly finish: string };
}

export type Measure = 'worst_s' | 'mean_s' | 'at_risk_bytes';

const BACKUP = { name: 'backup', finish: 'fsync' };
const COPY = { name: 'cp', finish: 'fsync' };

export const SYMPTOMS = {
  commits: {
    complaint: 'A database’s commits stall during a backup or another big write',
    noun: 'commit',
    calls: ['write', 'fsync', 'fdatasync'],
    measures: ['worst_s', 'mean_s'],
    noticeable: 0.01,
    victim: { name: 'db', block: '8KiB', fsync_every: 1, sync_call: 'fdatasync' },
    bulk: BACKUP,
  },
  reads: {
    complaint: 'A database’s reads stall during a big write',
    noun: 'read',
    calls: ['read'],
    measures: ['worst_s', 'mean_s'],
    noticeable: 0.01,
    victim: {
      name: 'db',
      type: 'read',
      block: '8KiB',
      pattern: 'random',
      file_size: '16GiB',
      o_direct: true,
    },
    bulk: BACKUP,
  },
  end: {
    complaint: 'A big copy seems to finish, and then hangs',
    noun: 'call',
    calls: ['write', 'fsync', 'fdatasync', 'sync', 'unmount', 'close'],
    measures: ['worst_s'],
    noticeable: 1,
    bulk: COPY,
  },
  crawl: {
    complaint: 'A burst of writes starts fast, and then crawls',
    noun: 'write',
    calls: ['write'],
    measures: ['mean_s'],
    noticeable: 0.005,
    bulk: { name: 'burst', finish: 'exit' },
  },
  risk: {
    complaint: 'A crash would lose too much',
    noun: 'write',
    calls: ['write'],
    measures: ['at_risk_bytes'],
    noticeable: 0,
    bulk: COPY,
  },
} as const satisfies Record<string, Symptom>;

export type SymptomName = keyof typeof SYMPTOMS;

/** What a task is likeliest to complain of. */
export function symptomOf(task: Part): SymptomName {
  if (task.type === 'read') return 'reads';
  if (task.fsync_every || task.o_sync) return 'commits';
  return task.finish === 'exit' && !task.fsync_on_close ? 'crawl' : 'end';
}
