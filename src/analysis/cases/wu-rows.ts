/** How the tables of Wu's case are written down. */
import table from '../../../data/published/wu-2011.csv?raw';
import { atLeast, between, changesOf, publishedWhere, type Bounds, type CaseRow, type Figure } from './case';

const KERNELS = {
  '3.0': 'linux-3.0',
  '3.1': 'linux-3.1',
  'as posted': 'linux-ioless-2011',
  '3.2': 'linux-3.2',
  '6.1': 'linux-6.1',
};

type Asked = Partial<Omit<Figure, 'metric'>>;

export function row(
  kernel: keyof typeof KERNELS,
  asked: Record<string, Asked>,
  variant?: readonly [label: string, changes: Record<string, string | number>],
): CaseRow {
  return {
    label: variant ? `${kernel}, ${variant[0]}` : kernel,
    changes: changesOf({ kernel: KERNELS[kernel], ...variant?.[1] }),
    figures: Object.entries(asked).map(([metric, rest]) => ({
      metric,
      published: null,
      standing: 'predicted',
      ...rest,
    })),
  };
}

export const SHOWN: Asked = {};
export const rule = (bounds: Bounds, published: number | null = null, note?: string): Asked => ({
  bounds,
  published,
  note,
});
export const direction = (way: 'up' | 'down', published: number | null = null, note?: string): Asked => ({
  standing: 'direction only',
  bounds: way === 'up' ? { ...atLeast(1.01), allowed: 'up' } : { ...between(0, 0.99), allowed: 'down' },
  published,
  note,
});
export const miss = (asked: Asked, note: string): Asked => ({ ...asked, standing: 'not reproduced', note });

export function post(claim: string, setup?: string): { before: number; after: number; ratio: number } {
  const cell = publishedWhere(table, setup ? { claim, setup } : { claim });
  return { before: cell('before'), after: cell('after'), ratio: cell('after') / cell('before') };
}
