/** The followed task as an editor with a Save button, and a tag on the data of its latest save. */
import { formatNs } from '../../scenario/format';
import { bottom, centre, clamp, right, type Box } from '../draw/pen';
import type { Moment, Production, WritersFigure } from '../stage/figure';
import { arrive, curveThrough, type Pose } from '../stage/motion';
import type { Square } from '../stage/timetable';

const DRAFT = ['Chapter 5', 'After four years of work,', 'I can finally show that', 'the answer is'];

/** Writes that are nearer to each other than this belong to one save. */
const ONE_SAVE_NS = 2e8;

/** The tag stays for this long on data that has landed. */
const LINGER_S = 3;

function drawWindow({ sheet }: Moment, { narrow, type }: Production, window: Box, saved: boolean): void {
  const size = narrow ? 14 : clamp(window.w / 15, 15, 21);
  const bar = window.y + 2 * size;
  sheet.box(window, 14, { fill: 'panel', stroke: 'outline', width: 2 });
  sheet.line(
    [
      { x: window.x + 1, y: bar },
      { x: right(window) - 1, y: bar },
    ],
    { stroke: 'rule', width: 1.5 },
  );
  sheet.text('thesis.txt', { x: window.x + size, y: window.y + size }, { size: type - 1 });
  sheet.text(
    [[saved ? 'Saved' : 'Edited']],
    { x: right(window) - size, y: window.y + size },
    { size: type, align: 'right' },
  );
  const lines = narrow
    ? ['Chapter 5', 'The answer is']
    : DRAFT.slice(0, (window.h - 2 * size - 70) / (1.6 * size));
  lines.forEach((line, index) =>
    sheet.text(
      index === 0 ? [[line]] : line,
      { x: window.x + size, y: bar + size * (1.2 + 1.6 * index) },
      { size, colour: 'text' },
    ),
  );
}

function statusOf({ writtenNs, submittedNs, storedNs }: Square, { scene }: Moment): string {
  if (storedNs <= scene.nowNs) return `safe after ${Math.round((storedNs - writtenNs) / 1e9)} s`;
  if (scene.cut) return 'lost';
  if (submittedNs <= scene.nowNs) return 'on its way';
  return `unsaved for ${formatNs(Math.floor(Math.max(scene.nowNs - writtenNs, 0) / 1e9) * 1e9)}`;
}

export const EDITOR: WritersFigure = {
  room: ({ narrow }, width) => (narrow ? 104 : clamp(width * 0.3, 250, 420)),
  plan(production) {
    const { narrow, squares, type } = production;
    const saves = squares.filter(
      ({ writtenNs }, at) => writtenNs - (squares[at - 1]?.writtenNs ?? -Infinity) > ONE_SAVE_NS,
    );
    return (moment, box, cache) => {
      const { sheet, scene, now, secondsAt } = moment;
      const window = narrow
        ? { ...box, y: box.y + 2, w: box.w - 108, h: 90 }
        : { x: box.x, y: box.y + type + 14, w: box.w * 0.76, h: box.h - type - 14 };
      const [w, h, edge] = narrow
        ? [76, 44, 8]
        : [clamp(window.w * 0.42, 96, 144), clamp(window.h * 0.19, 44, 56), 18];
      const save = { x: right(window) - w - edge, y: bottom(window) - h - edge, w, h };
      const from = { ...centre(save), size: 0 };
      const latest = saves.findLast(({ writtenNs }) => secondsAt(writtenNs) - 0.7 <= now);
      if (!narrow) {
        sheet.text([['Your editor']], { x: box.x, y: box.y + type / 2 + 2 }, { size: type });
        const to = { x: cache.inlet.x + 1.5 * cache.size, y: cache.inlet.y + cache.size };
        sheet.route(
          curveThrough([
            from,
            { x: cache.inlet.x, y: cache.inlet.y - cache.size },
            { x: to.x, y: cache.inlet.y },
            to,
          ]),
        );
      }
      drawWindow(moment, production, window, latest !== undefined && latest.writtenNs <= scene.nowNs);
      sheet.place('program', window);
      sheet.place('save', save);
      sheet.place(
        'cut',
        narrow
          ? { ...window, x: right(window) + 8, w: 100 }
          : { ...window, y: sheet.height - 70, w: 168, h: 54 },
      );
      return {
        outlet: () => from,
        waiting: () => undefined,
        over(poseOf) {
          const pose: Pose | undefined = latest && poseOf(latest);
          if (!latest || !pose) return;
          const lost = scene.cut && latest.storedNs > scene.nowNs;
          const shown =
            arrive(now, secondsAt(latest.writtenNs) - 0.1, 0.3) -
            arrive(now, secondsAt(latest.storedNs) + LINGER_S, 0.5);
          sheet.faded(shown, () =>
            sheet.tag(
              `Your data: ${statusOf(latest, moment)}`,
              { x: pose.x, y: pose.y - pose.size / 2 - 2 },
              narrow ? 14 : type + 1,
              lost ? 'lost' : 'text',
              narrow ? 4 : cache.inlet.x + 4,
            ),
          );
        },
      };
    };
  },
};
