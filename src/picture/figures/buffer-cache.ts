/** FreeBSD's buffer cache is drawn as what the run is about: one small file, the dirty queue, or else a tank. */
import { headColumn, rowsOf } from '../../engine/series';
import type { Brief, CacheFigure } from '../stage/figure';
import { DIRTY_QUEUE } from './dirty-queue';
import { FILE_STRIP } from './file-strip';
import { TANK } from './tank';
import { WRITERS } from './writers';

const STRIP_BLOCKS_MOST = 64;

/** All data is of the blocks that the View shows, and is known block by block. */
function isOneSmallFile({ run: { opening }, streams }: Brief): boolean {
  const [[vnode], { length }] = [opening.view_vnode, opening.view_block];
  if (!vnode || length === 0 || length > STRIP_BLOCKS_MOST) return false;
  return streams.every((stream) => {
    for (let index = 0; index < stream.length && stream.task >= 0; index++) {
      const { file, first_block, blocks } = stream.step(index);
      if (file !== vnode.file || first_block + blocks > length) return false;
    }
    return stream.finestBytes === stream.blockBytes && !stream.direct;
  });
}

/** Enough is dirty to be compared with bufdaemon's marks. */
function hasQueue({ run: { opening, series } }: Brief): boolean {
  const low = opening.view_mark.find(({ mark }) => mark === 'low');
  const dirty = headColumn(series, 'most_bytes');
  return low !== undefined && rowsOf(series).some((row) => dirty(row) > low.bytes / 8);
}

/** Its level counts what is being written too, which the marks do not, so they are left out. */
const UNMARKED_TANK: CacheFigure = {
  ...TANK,
  unit: (brief) => TANK.unit({ ...brief, revealed: [] }),
  plan: (production, box) => TANK.plan({ ...production, revealed: [] }, box),
};

const chosen = new WeakMap<Brief['streams'], CacheFigure>();

function figureFor(brief: Brief): CacheFigure {
  const figure =
    chosen.get(brief.streams) ??
    (isOneSmallFile(brief) ? FILE_STRIP : hasQueue(brief) ? DIRTY_QUEUE : UNMARKED_TANK);
  chosen.set(brief.streams, figure);
  return figure;
}

export const BUFFER_CACHE: CacheFigure = {
  buffers: true,
  unit: (brief) => figureFor(brief).unit(brief),
  need: (production) => figureFor(production).need(production),
  busiest: (brief) => figureFor(brief).busiest?.(brief),
  plan: (production, box) => figureFor(production).plan(production, box),
  writers: {
    ...WRITERS,
    // Nobody is paused here, so there is no valve to make room for.
    room: (production, width) => Math.min(WRITERS.room(production, width), 250),
  },
};
