/** A real investigation: its story, and its published figures with what is asked of each. */
import { csvParse } from 'd3-dsv';
import type { Metrics } from '../metrics';
import type { Change } from '../../scenario/changes';
import { formatCount } from '../../scenario/format';

/**
 * How a figure came about, under the names that `validate --json` prints. How close it came is its mark: see marks.ts.
 * `fitted`: a constant was set from this very figure. `predicted`: none was. `direction only`: its bounds ask only which
 * way it moves. `not reproduced`: it is known to lie outside its bounds.
 */
export type Standing = 'fitted' | 'predicted' | 'direction only' | 'not reproduced';

export interface Bounds {
  readonly least: number;
  readonly most: number;
  readonly allowed: string;
}

export interface Figure {
  readonly metric: string;
  /** Null if the post did not measure it. */
  readonly published: number | null;
  /** The post's range, if it gives one. Ours is then held against the nearest value in it. */
  readonly span?: readonly [least: number, most: number];
  /** What the post says in place of a number. Ours goes the right way if it is within the bounds. */
  readonly said?: string;
  readonly standing: Standing;
  /** What the tests require of it. */
  readonly bounds?: Bounds;
  readonly note?: string;
  /** The reason, shown only if it misses. Every miss has this or a note. */
  readonly ifMissed?: string;
}

export interface CaseRow {
  readonly label: string;
  readonly changes: readonly Change[];
  readonly figures: readonly Figure[];
}

export interface CaseTable {
  readonly title: string;
  readonly preset: string;
  /** What the rows' labels are. */
  readonly rowHeading: string;
  /** Headings by metric. The first few are also shown beside the stage. */
  readonly columns: Readonly<Record<string, string>>;
  readonly rows: readonly CaseRow[];
}

/** A figure of a table whose range is shown. */
export interface Headline {
  readonly label: string;
  readonly preset: string;
  readonly row: string;
  readonly metric: string;
  /** The settings that we assumed or fitted. One that cannot move by a small share has its own step. */
  readonly constants: readonly (string | readonly [name: string, step: number])[];
}

export interface Case {
  /** In the address: `#/case/NAME`. */
  readonly name: string;
  /** For menus. */
  readonly label: string;
  readonly title: string;
  readonly credit: string;
  readonly source: { readonly subject: string; readonly url?: string };
  /** The answer to the title, in a sentence or two. */
  readonly punchline: string;
  readonly story: readonly string[];
  /** How far agreement can be trusted here. */
  readonly caveat: string;
  readonly assumptions: readonly string[];
  readonly headlines: readonly Headline[];
  readonly tables: readonly CaseTable[];
  /** Published figures that nothing is simulated for. */
  readonly aside?: {
    readonly title: string;
    readonly text: readonly string[];
    readonly headings: readonly string[];
    readonly rows: readonly (readonly string[])[];
  };
}

const exactly = (value: number): string => (Number.isInteger(value) ? formatCount(value) : String(value));

export const within = (value: number, margin: number, unit = ''): Bounds => ({
  least: value - margin,
  most: value + margin,
  allowed: margin === 0 ? 'exact' : `±${margin}${unit}`,
});
export const percent = (value: number, share: number): Bounds => ({
  ...within(value, (value * share) / 100),
  allowed: `±${share}%`,
});
/** Around a figure that is not the post's, and so has to be named. */
export const near = (value: number, share: number): Bounds => ({
  ...percent(value, share),
  allowed: `${formatCount(value)} ±${share}%`,
});
export const between = (least: number, most: number): Bounds => ({
  least,
  most,
  allowed: least === 0 ? `at most ${exactly(most)}` : `${exactly(least)} to ${exactly(most)}`,
});

export const atLeast = (least: number): Bounds => ({
  least,
  most: Infinity,
  allowed: `at least ${exactly(least)}`,
});

const RATIO = '_ratio';
export const isRatio = (metric: string): boolean => metric.endsWith(RATIO);

/** A figure named `METRIC_ratio` is that metric over its value in the table's first row. */
export function withRatios({ figures }: CaseRow, own: Metrics, first: Metrics): Metrics {
  const ratios = figures.flatMap(({ metric }) => {
    const plain = metric.slice(0, -RATIO.length);
    const [value, base] = [own[plain], first[plain]];
    return isRatio(metric) && value !== undefined && base ? [[metric, value / base] as const] : [];
  });
  return { ...own, ...Object.fromEntries(ratios) };
}

export const changesOf = (values: Record<string, string | number>): Change[] =>
  Object.entries(values).map(([name, value]) => ({ name, value: String(value) }));

/** Each row of a published table, as a function from a column's name to its number. */
export function publishedRows(csv: string): ((column: string) => number)[] {
  return csvParse(csv).map((row) => (column) => Number(row[column]));
}

/** The one row that has these cells. */
export function publishedWhere(csv: string, cells: Record<string, string>): (column: string) => number {
  const row = csvParse(csv).find((other) =>
    Object.entries(cells).every(([name, text]) => other[name] === text),
  );
  if (!row) throw new Error(`No published row has ${JSON.stringify(cells)}.`);
  return (column) => Number(row[column]);
}

export function holds({ bounds }: Figure, simulated: number | undefined): boolean {
  return (
    bounds === undefined || (simulated !== undefined && simulated >= bounds.least && simulated <= bounds.most)
  );
}
