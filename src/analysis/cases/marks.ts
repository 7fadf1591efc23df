/** The one rule by which every figure of a post is marked. Whether it was fitted is said apart, and has no say here. */
import { holds, isRatio, type Figure } from './case';

export const MARKS = ['within 10%', 'within 25%', 'right direction', 'miss'] as const;
export type Mark = (typeof MARKS)[number];

export const MEANINGS: Record<Mark, string> = {
  'within 10%':
    'Ours is that close to the post’s number, or to its range. For a change (×), so is the gain or loss.',
  'within 25%': 'The same, less closely.',
  'right direction':
    'The post gives a change or only words, and ours goes the same way, though not within 25%.',
  miss: 'Anything else. A note gives the reason, or says that we do not know it.',
};

export const isInPost = ({ published, span, said }: Figure): boolean =>
  published !== null || span !== undefined || said !== undefined;

/** As a share of the post's. Nothing but 0 is near 0. */
const errorOf = (ours: number, theirs: number): number =>
  ours === theirs ? 0 : Math.abs((ours - theirs) / theirs) - 1e-9;

/** Undefined if the post has nothing to hold it against. A figure that our run does not have is a miss. */
export function markOf(figure: Figure, ours: number | undefined): Mark | undefined {
  const { metric, published, span, said } = figure;
  if (!isInPost(figure)) return undefined;
  if (ours === undefined) return 'miss';
  if (said !== undefined) return holds(figure, ours) ? 'right direction' : 'miss';
  const theirs = span ? Math.min(Math.max(ours, span[0]), span[1]) : Number(published);
  const error = Math.max(errorOf(ours, theirs), isRatio(metric) ? errorOf(ours - 1, theirs - 1) : 0);
  if (error <= 0.25) return error <= 0.1 ? 'within 10%' : 'within 25%';
  return isRatio(metric) && (ours - 1) * (theirs - 1) > 0 ? 'right direction' : 'miss';
}

export type Tally = Record<Mark | 'marked' | 'fitted', number>;

export function tallyOf(figures: readonly { readonly mark?: Mark; readonly fitted?: boolean }[]): Tally {
  const marked = figures.filter(({ mark }) => mark);
  const counts = MARKS.map((wanted) => [wanted, marked.filter(({ mark }) => mark === wanted).length]);
  return {
    ...(Object.fromEntries(counts) as Record<Mark, number>),
    marked: marked.length,
    fitted: marked.filter(({ fitted }) => fitted).length,
  };
}
