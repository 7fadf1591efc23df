/** A lock table like SGI's lockmeter, and a CPU profile, for the time between two reports. */
import { MEMBERS, type Member, type Report, type Row } from '../engine/abi';
import { ALL_PARTS } from '../scenario/parts';
import { sum } from '../scenario/parts/measures';

export interface LockLine {
  readonly lock: Member<'lock_class'>;
  /** Left out for the lock's total. */
  readonly site?: Member<'function'>;
  /** The share of the time for which it was held. A class with many locks can pass 100. */
  readonly util_pct: number;
  readonly acquisitions: number;
  /** These three are undefined if there is nothing to average. The wait is over contended grants. */
  readonly contention_pct?: number;
  readonly hold_mean_us?: number;
  readonly wait_mean_us?: number;
  /** Only for a spinlock. */
  readonly spin_cpu_pct?: number;
  /** Only for a range that starts with the run, since a maximum cannot be had by subtraction. */
  readonly hold_max_us?: number;
  readonly wait_max_us?: number;
}

export interface ProfileLine {
  readonly name: Member<'function'>;
  readonly runningNs: number;
  readonly spinningNs: number;
}

const SPINLOCKS = ALL_PARTS.all('spinlocks').flat();

type Counter = Exclude<keyof Row<'report_lock'>, 'lock_class' | 'site'>;

export const spanOf = (to: Report, from?: Report): number => to.run.now_ns - (from?.run.now_ns ?? 0);

/** Each lock's total and then its call sites, the busiest first. Without `from`, since the start. */
export function lockTable(cpus: number, to: Report, from?: Report): LockLine[] {
  const spanNs = Math.max(spanOf(to, from), 1);
  const lineFor = (lock: Member<'lock_class'>, site?: Member<'function'>): LockLine[] => {
    const rows = (report?: Report): Row<'report_lock'>[] =>
      report?.report_lock.filter((row) => row.lock_class === lock && (site ?? row.site) === row.site) ?? [];
    const grown = (name: Counter): number =>
      sum(rows(to), (row) => row[name]) - sum(rows(from), (row) => row[name]);
    const mean = (total: number, count: number): number | undefined =>
      count > 0 ? total / count : undefined;
    const mostUs = (name: Counter): number | undefined =>
      from ? undefined : Math.max(...rows(to).map((row) => row[name])) / 1e3;
    const [heldNs, waitedNs] = [
      grown('hold_ns') + grown('holding_ns'),
      grown('wait_ns') + grown('waiting_ns'),
    ];
    if (grown('acquisitions') + heldNs + waitedNs === 0) return [];
    return [
      {
        lock,
        site,
        util_pct: (100 * heldNs) / spanNs,
        acquisitions: grown('acquisitions'),
        contention_pct: mean(100 * grown('contended'), grown('acquisitions')),
        hold_mean_us: mean(grown('hold_ns') / 1e3, grown('releases')),
        wait_mean_us: mean(grown('wait_ns') / 1e3, grown('contended')),
        spin_cpu_pct: SPINLOCKS.includes(lock) ? (100 * waitedNs) / spanNs / cpus : undefined,
        hold_max_us: mostUs('hold_max_ns'),
        wait_max_us: mostUs('wait_max_ns'),
      },
    ];
  };
  const busiestFirst = (lines: LockLine[]): LockLine[] =>
    lines.sort((a, b) => (b.spin_cpu_pct ?? 0) - (a.spin_cpu_pct ?? 0) || b.util_pct - a.util_pct);
  return busiestFirst(MEMBERS.lock_class.flatMap((lock) => lineFor(lock))).flatMap((total) => [
    total,
    ...busiestFirst(
      to.report_lock.flatMap(({ lock_class, site }) =>
        lock_class === total.lock ? lineFor(lock_class, site) : [],
      ),
    ),
  ]);
}

/** The functions that used CPU time, the costliest first. */
export function cpuProfile(to: Report, from?: Report): ProfileLine[] {
  return to.report_function
    .map(({ function: name, running_ns, spinning_ns }) => {
      const before = from?.report_function.find((row) => row.function === name);
      return {
        name,
        runningNs: running_ns - (before?.running_ns ?? 0),
        spinningNs: spinning_ns - (before?.spinning_ns ?? 0),
      };
    })
    .filter(({ runningNs, spinningNs }) => runningNs + spinningNs > 0)
    .sort((a, b) => b.runningNs + b.spinningNs - a.runningNs - a.spinningNs);
}
