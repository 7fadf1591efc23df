/** Runs every row of a case, and hands over the results as they come. */
import { useEffect, useState } from 'react';
import { withRatios, type Case, type CaseRow } from '../../analysis/cases/case';
import type { Metrics } from '../../analysis/metrics';
import { measureAll } from '../../lab/pool';
import { scenarioOf } from '../../scenario/link';

export interface Results {
  readonly metrics: ReadonlyMap<CaseRow, Metrics>;
  readonly failed: boolean;
}

export function useResults({ tables }: Case): Results {
  const [results, setResults] = useState<Results>({ metrics: new Map(), failed: false });
  useEffect(() => {
    const runs = tables.flatMap(({ preset, rows }) =>
      rows.map((row) => ({ preset, row, first: rows[0] ?? row })),
    );
    const measured = new Map<CaseRow, Metrics>();
    return measureAll(
      runs.length,
      (index) => scenarioOf({ base: runs[index]?.preset ?? '', changes: runs[index]?.row.changes ?? [] }),
      (index, { metrics }) => {
        if (metrics && runs[index]) measured.set(runs[index].row, metrics);
        const ready = runs.flatMap(({ row, first }) => {
          const [own, base] = [measured.get(row), measured.get(first)];
          return own && base ? [[row, withRatios(row, own, base)] as const] : [];
        });
        setResults((before) => ({ metrics: new Map(ready), failed: before.failed || !metrics }));
      },
    );
  }, [tables]);
  return results;
}
