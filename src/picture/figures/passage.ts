/** In place of a cache, where data stays in none: each square stops only until its write() has it submitted. */
import { formatBytes } from '../../scenario/format';
import { bottom, right } from '../draw/pen';
import type { CacheFigure } from '../stage/figure';
import { curveThrough } from '../stage/motion';
import { SMALL } from '../stage/squares';

const SQUARES_IN_RUN = 500;

export const PASSAGE: CacheFigure = {
  unit: ({ streams }) =>
    Math.max(
      streams.reduce((total, { totalBytes }) => total + totalBytes, 0) / SQUARES_IN_RUN,
      ...streams.map(({ peakBytes }) => peakBytes / 32),
    ),
  need: ({ narrow }) =>
    narrow ? { least: 40, weight: 0.1, most: 40 } : { least: 130, weight: 1, most: 190 },
  plan:
    ({ narrow, type, streams, unit, squares }) =>
    ({ sheet }, box) => {
      const size = narrow ? 22 : 30;
      const inlet = { x: box.x, y: box.y + (narrow ? 18 : type + 36) };
      const at = { x: box.x + (narrow ? 0 : 3 * size), y: narrow ? box.y + 8 : inlet.y - type / 2 };
      const scale = `1 square = ${formatBytes(squares[0]?.bytes ?? unit)}`;
      const title = streams.some(({ direct }) => direct) ? 'O_DIRECT goes past the cache' : 'No page cache';
      sheet.label(title, narrow ? scale : `each write() waits for the device; ${scale}`, at, {
        size: type,
        room: right(box) - at.x,
      });
      sheet.place('cache', { ...box, h: 3 * type + 30 });
      const x = narrow ? right(box) - 3 * size : box.x + 20;
      if (!narrow)
        sheet.route(
          curveThrough([
            { x: box.x - 70, y: inlet.y },
            ...[inlet.y, inlet.y, bottom(box) + 16].map((y) => ({ x: box.x + 20, y })),
          ]),
        );
      return {
        size,
        inlet,
        ownCopies: true,
        rest: ({ small }) => ({ x, y: inlet.y, size: size * (small ? SMALL : 1) }),
      };
    },
};
