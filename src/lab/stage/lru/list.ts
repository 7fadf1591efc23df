/** The dirty list as one long chain of cells, and the cursor of the walk that is under way. */
import { drawSign } from '../../../picture/draw/glyphs';
import { around, bottom, centre, right, type Box, type Point, type Words } from '../../../picture/draw/pen';
import { stamp } from '../../../picture/draw/sprites';
import type { Row } from '../../../engine/abi';
import { deepWalkOf, markOfDevice, type LruScene, type Walk } from '../../../picture/words/lru-scene';
import { deviceNumbered } from '../../../picture/scene';
import { formatBytes, formatCount, formatNs, plural } from '../../../scenario/format';
import { callout, heading, pageTarget, type Sheet } from '../parts';
import type { LruLayout } from './layout';

type Cell = Row<'view_lru_cell'>;

/** One list winds back and forth. Separate lists get a row each. */
function placer({ layout }: Sheet, { rows, columns }: LruLayout, winding: boolean): (index: number) => Box {
  const { tank } = layout;
  const [w, h] = [tank.w / columns, tank.h / rows];
  return (index) => {
    const row = Math.floor(index / columns);
    const column = winding && row % 2 === 1 ? columns - 1 - (index % columns) : index % columns;
    return around(
      { x: tank.x + (column + 0.5) * w, y: tank.y + (row + 0.5) * h },
      Math.min(w - 4, h - 6, 20),
    );
  };
}

/** The chain through the cells from the head, with a bend at the end of each row. */
function chainTo(place: (index: number) => Box, columns: number, last: number): Point[] {
  const points = [centre(place(0))];
  for (let end = columns - 1; end < last; end += columns) {
    const [from, to] = [centre(place(end)), centre(place(end + 1))];
    const x = from.x + (Math.floor(end / columns) % 2 === 0 ? 20 : -20);
    points.push({ x, y: from.y }, { x, y: to.y });
  }
  return [...points, centre(place(last))];
}

function placed({ cells, row }: LruScene, { rows, columns }: LruLayout): { cell: Cell; index: number }[] {
  if (!row.separate_lists) return cells.slice(0, rows * columns).map((cell, index) => ({ cell, index }));
  return Array.from({ length: rows }, (_, device) =>
    cells
      .filter((cell) => cell.device === device)
      .slice(0, columns)
      .map((cell, column) => ({ cell, index: device * columns + column })),
  ).flat();
}

function drawCells(sheet: Sheet, shown: { cell: Cell; box: Box; passed: boolean }[], wanted: number): void {
  const { pen, scene } = sheet;
  const looks = new Map<string, typeof shown>();
  for (const item of shown) {
    pageTarget(sheet, item.box, item.cell);
    const strength = scene.cut
      ? 'lost'
      : item.cell.device === wanted || (wanted < 0 && !item.passed)
        ? 'own'
        : item.passed
          ? 'passed'
          : 'other';
    const look = `${strength} ${scene.devices.length > 1 ? markOfDevice(scene, item.cell.device) : ''}`;
    looks.set(look, [...(looks.get(look) ?? []), item]);
  }
  for (const [look, items] of looks) {
    const [strength, mark] = look.split(' ');
    stamp(
      pen,
      `lru ${look}`,
      items.map(({ box }) => box),
      (inner, box) => {
        const solid = strength === 'own' || strength === 'lost';
        inner.box(box, 3, { fill: 'page' });
        inner.box(box, 3, {
          fill: strength === 'lost' ? 'lost' : 'dirty',
          alpha: solid ? 1 : strength === 'other' ? 0.45 : 0.14,
        });
        if (!mark || strength === 'lost') drawSign(inner, strength === 'lost' ? 'lost' : 'dirty', box);
        else
          inner.text([[mark]], centre(box).x, centre(box).y, {
            size: 11,
            align: 'center',
            colour: solid ? 'panel' : strength === 'other' ? 'text' : 'muted',
          });
      },
    );
  }
}

function summaryOf({ scene, layout }: Sheet, { row }: LruScene, walk: Walk | undefined): Words {
  const { nowNs, marks, run } = scene;
  if (scene.cut || row.buffers === 0) return scene.cut ? '' : 'No buffer is dirty.';
  if (walk?.short)
    return [
      [`Step ${formatCount(walk.done)} of ${formatCount(walk.steps)}.`],
      ' It finds too few, and goes round the whole list twice.',
    ];
  if (walk) {
    const then =
      run.scenario.fix === 'resume-scan' ? 'and remembers the place' : 'then starts again at the head';
    const rest = layout.narrow ? '' : ` It takes ${formatCount(walk.taken)} from the ringed cell, ${then}.`;
    return [
      [
        walk.repeated
          ? `${formatCount(walk.steps - walk.taken)} stepped over in every pass.`
          : `${formatCount(Math.min(walk.done, walk.steps - walk.taken))} stepped over so far.`,
      ],
      rest,
    ];
  }
  const age = run.scenario.sysctls['vm.bdflush.age_buffer'];
  const due =
    run.scenario.sysctls['vm.bdflush.interval'] === 0 ? '' : ` (due at ${formatNs(Number(age) * 1e9)})`;
  const amount = formatBytes(row.buffers * row.buffer_bytes);
  return layout.narrow
    ? [[amount], `; the oldest is ${formatNs(nowNs - row.oldest_ns)}`]
    : [
        [`${amount} dirty`],
        `; the oldest is ${formatNs(nowNs - row.oldest_ns)} old${due}. Too much is ${formatBytes(marks.nfract ?? 0)} (nfract).`,
      ];
}

function drawCursor(sheet: Sheet, walk: Walk, at: Box | undefined, cell: Cell | undefined, goal: Box): void {
  const { pen, scene, layout } = sheet;
  const { tank } = layout;
  if (!at) {
    callout(pen, 'further down the list', { x: right(tank), y: bottom(tank) - 12 }, tank.x, right(tank));
    return;
  }
  pen.box(around(centre(at), at.w + 8), 6, { stroke: 'text', width: 2.5 });
  const name = deviceNumbered(scene, walk.device)?.name;
  const text =
    walk.short || !name
      ? 'not wanted: skip'
      : cell?.device === walk.device
        ? 'found its own'
        : `not for ${name}: skip`;
  const half = pen.measure([[text]]) / 2 + 26;
  const x = centre(at).x + (centre(at).x > centre(tank).x ? -half : half);
  const covering = goal.y === at.y && Math.abs(centre(goal).x - x) < half;
  callout(pen, text, { x, y: centre(at).y + (covering ? at.h + 8 : 0) }, tank.x - 10, right(tank) + 10);
}

/** Returns the head of the list. */
export function drawList(sheet: Sheet, lru: LruScene, grid: LruLayout): Point {
  const { pen, scene, layout } = sheet;
  const { tank, narrow } = layout;
  const { row } = lru;
  const { rows, columns } = grid;
  const place = placer(sheet, grid, !row.separate_lists);
  const items = placed(lru, grid);
  const walk = row.separate_lists || scene.cut ? undefined : deepWalkOf(scene, lru);
  const cursor = walk ? Math.floor(((walk.start + walk.done) % Math.max(walk.listed, 1)) / row.each) : -1;
  const hidden = row.buffers - items.reduce((total, { cell }) => total + cell.buffers, 0);
  const title = row.separate_lists
    ? 'A dirty list for each disk'
    : scene.devices.length > 1
      ? 'One dirty list for all disks'
      : 'The dirty list';
  const scale = `1 cell = ${plural(row.each, 'buffer')}`;
  const note = `${scale}${scene.devices.length > 1 ? ', marked by disk' : ''}${hidden > 0 ? `; ${formatCount(hidden)} more follow` : ''}`;
  heading(
    sheet,
    2,
    narrow ? 'Dirty list' : title,
    narrow ? scale : note,
    { x: tank.x - (narrow ? 8 : 16), y: narrow ? tank.y - 10 : 22 },
    tank.w + 40,
  );
  if (!narrow) pen.text(row.separate_lists ? 'heads' : 'head: the oldest', tank.x, tank.y - 7, { size: 12 });

  const chains = row.separate_lists
    ? Array.from({ length: Math.min(rows, scene.devices.length) }, (_, list) => [
        centre(place(list * columns)),
        centre(place((list + 1) * columns - 1)),
      ])
    : [chainTo(place, columns, rows * columns - 1)];
  for (const chain of chains) pen.line(chain, { stroke: 'outline', width: 1.3, alpha: 0.5 }, 11);
  if (walk && walk.start === 0)
    pen.line(chainTo(place, columns, Math.min(cursor, rows * columns - 1)), { stroke: 'text', width: 2 }, 11);
  const first = walk ? Math.floor(walk.start / row.each) : 0;
  drawCells(
    sheet,
    items.map(({ cell, index }) => ({ cell, box: place(index), passed: index >= first && index < cursor })),
    walk?.device ?? -1,
  );

  if (walk) {
    const end = Math.floor(((walk.start + walk.steps) % Math.max(walk.listed, 1)) / row.each);
    const goal =
      items.find(({ cell, index }) => index >= end && index <= end + 3 && cell.device === walk.device)
        ?.index ?? end;
    if (!walk.short && goal < items.length)
      pen.circle(centre(place(goal)), place(goal).w * 0.85, { stroke: 'text', width: 1.5 });
    if (!walk.repeated)
      drawCursor(
        sheet,
        walk,
        cursor < items.length ? place(cursor) : undefined,
        items[cursor]?.cell,
        place(goal),
      );
  }
  pen.text(summaryOf(sheet, lru, walk), tank.x, bottom(tank) + 11, {
    room: tank.w + 30,
    size: narrow ? 12 : 13,
  });
  return { x: place(0).x, y: centre(place(0)).y };
}
