/** The progress bar of every long command. It is drawn on standard error if that is a terminal, and leaves no trace. */
import { SingleBar } from 'cli-progress';

const LOOK: ConstructorParameters<typeof SingleBar>[0] = {
  barCompleteChar: '█',
  barIncompleteChar: '░',
  barsize: 24,
  clearOnComplete: true,
  // This changes no mode of the terminal, so Ctrl-C leaves none to restore.
  linewrap: true,
};

/** Says how much is done. With `total`, that replaces the one given so far. */
export type Advance = (done: number, total?: number) => void;

/** Shows "3 of 12 runs" while the work goes on, which must print nothing. `things` is a plural noun, or "%". */
export async function withProgress<T>(
  things: string,
  total: number,
  work: (advance: Advance) => T | Promise<T>,
): Promise<T> {
  const count = things === '%' ? '{percentage}%' : '{value} of {total} {things}';
  const format = `{bar} ${count}, {duration_formatted}`;
  const bar = new SingleBar({ ...LOOK, format, stream: process.stderr });
  bar.start(total, 0, { things });
  try {
    return await work((done, newTotal) => {
      if (newTotal !== undefined) bar.setTotal(newTotal);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}

/** `items.map(each)`, with the bar. */
export const mapWithProgress = <Item, T>(
  things: string,
  items: readonly Item[],
  each: (item: Item, index: number) => T,
): Promise<T[]> =>
  withProgress(things, items.length, (advance) =>
    items.map((item, index) => {
      advance(index);
      return each(item, index);
    }),
  );
