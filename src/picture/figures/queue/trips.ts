/** A commit's trips through the queue, side by side. Each fills with the time that it takes. */
import { formatNs } from '../../../scenario/format';
import { clamp, type Box } from '../../draw/pen';
import type { Moment } from '../../stage/figure';
import { TRIPS, type Call, type Commit, type Leg } from './sufferer';

export const CELL_HEIGHT = 38;
const TITLE_WIDTH = 150;
const GAP = 6;

/** From this width on, a trip's number has a square of its own. */
const SQUARE_FROM = 112;

const lengthOf = ({ fromNs, toNs }: Leg, nowNs: number): number =>
  Math.max(Math.min(toNs, nowNs) - fromNs, 0);

interface Cell {
  readonly name: string;
  readonly leg: Leg;
  /** The same trip of the commit before. */
  readonly before?: Leg;
  readonly longestNs: number;
}

function drawCell(
  { sheet, scene: { nowNs } }: Moment,
  { name, leg, before, longestNs }: Cell,
  box: Box,
): void {
  const { number, fromNs, toNs } = leg;
  const [begun, under] = [fromNs <= nowNs, fromNs <= nowNs && nowNs < toNs];
  const roomy = box.w >= SQUARE_FROM;
  const x = box.x + (roomy && number ? 37 : roomy ? 10 : 5);
  const room = box.x + box.w - x - 2;
  const write = (names: readonly string[], notes: readonly string[]): void => {
    const wordings = names.map((words) => (number && begun ? [[words] as const] : words));
    sheet.fitted(wordings, { x, y: box.y + 11 }, { size: roomy ? 14 : 13, room });
    sheet.fitted([...notes, ''], { x, y: box.y + 27 }, { size: 13, room });
  };
  const names = [name, name.replace(' block', '')];
  if (!number) {
    sheet.box(box, 7, { stroke: 'outline', width: 1, dash: [3, 4] });
    write(names, ['not needed', 'none']);
    return;
  }
  sheet.box(box, 7, { fill: 'panel' });
  sheet.box({ ...box, w: box.w * clamp(lengthOf(leg, nowNs) / longestNs, 0, 1) }, 7, {
    fill: 'waiting',
    alpha: 0.2,
  });
  sheet.box(box, 7, { stroke: under ? 'text' : 'outline', width: under ? 2.5 : 1 });
  if (roomy)
    sheet.square(
      { x: box.x + 19, y: box.y + box.h / 2, size: 24 },
      { glyph: begun ? 'writing' : 'clean', label: String(number) },
    );
  const last = before?.number && formatNs(lengthOf(before, nowNs));
  write(
    roomy ? names : [...names.map((words) => `${number} ${words}`), ...names],
    begun ? [formatNs(lengthOf(leg, nowNs))] : last ? [`last: ${last}`] : [],
  );
}

/** Commits that are over in a blink are not followed. The last one stands for them. */
function commitToShow({ present, last }: Call, { scene: { nowNs, spanNs } }: Moment): Commit | undefined {
  const quick = last && last.endedNs - last.beganNs < spanNs;
  return present && !(quick && nowNs - present.beganNs < spanNs) ? present : last;
}

const NOT_BEGUN: Commit = {
  beganNs: Infinity,
  endedNs: Infinity,
  legs: TRIPS.map((_, at) => ({ fromNs: Infinity, toNs: Infinity, number: at + 1 })),
};

/** If the box is higher than a cell, the title stands above them. */
export function drawTrips(moment: Moment, who: string, call: Call, box: Box): void {
  const { sheet, scene } = moment;
  const commit = commitToShow(call, moment) ?? NOT_BEGUN;
  const over = commit.endedNs <= scene.nowNs;
  const time = formatNs(lengthOf({ fromNs: commit.beganNs, toNs: commit.endedNs }, scene.nowNs));
  const unfinished = scene.cut ? 'never returns' : `${time} so far`;
  const note = commit === NOT_BEGUN ? 'none yet' : over ? `took ${time}` : unfinished;
  const stacked = box.h > CELL_HEIGHT;
  const titles = [`${who}’s commit`, 'A commit'];
  if (stacked) {
    const wordings = titles.map((title) => [[title] as const, `  ${note}`]);
    sheet.fitted(wordings, { x: box.x, y: box.y + 8 }, { size: 14, room: box.w });
  } else {
    const look = { align: 'right', room: TITLE_WIDTH - 12 } as const;
    const x = box.x + TITLE_WIDTH - 12;
    sheet.fitted(
      titles.map((title) => [[title] as const]),
      { x, y: box.y + 10 },
      { ...look, size: 15 },
    );
    sheet.text(note, { x, y: box.y + 28 }, { ...look, size: 14 });
  }
  const left = box.x + (stacked ? 0 : TITLE_WIDTH);
  const gap = stacked ? GAP / 2 : GAP;
  const w = (box.x + box.w - left - 3 * gap) / TRIPS.length;
  const legs = [...commit.legs, ...(call.last?.legs ?? [])];
  const longestNs = Math.max(1, ...legs.map((leg) => lengthOf(leg, scene.nowNs)));
  commit.legs.forEach((leg, at) =>
    drawCell(
      moment,
      { name: TRIPS[at] ?? '', leg, before: call.last?.legs[at], longestNs },
      { x: left + at * (w + gap), y: box.y + box.h - CELL_HEIGHT, w, h: CELL_HEIGHT },
    ),
  );
}
