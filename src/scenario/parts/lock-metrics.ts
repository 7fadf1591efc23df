/** The columns of a lock meter's table, as metrics. */
import { measures, onceStarted, type LockFigure, type Measures, type Outcome } from './measures';

const LOCK_FIGURES: readonly LockFigure[] = [
  'util_pct',
  'contention_pct',
  'hold_mean_us',
  'wait_mean_us',
  'spin_cpu_pct',
  'acquisitions',
];

/** A lock's line in the table, and those of its call sites. */
export const lockMetrics = (name: string): Measures[] =>
  [false, true].map((bySite) =>
    measures(
      (outcome) =>
        onceStarted(outcome)
          .flatMap(({ locks }) => locks)
          .filter(({ lock, site }) => lock === name && bySite === (site !== undefined))
          .map((line) => ({ ...line, FUNCTION: line.site })),
      Object.fromEntries(
        LOCK_FIGURES.map((figure) => [
          `${name}.${bySite ? 'FUNCTION.' : ''}${figure}`,
          (line: Outcome['locks'][number]) => line[figure] ?? 0,
        ]),
      ),
    ),
  );
