/** What the pictures of a page cache share: its open vessel, its name and scale, and the amount that is unsaved. */
import { formatBytes } from '../../scenario/format';
import { bottom, clamp, right, type Box } from '../draw/pen';
import type { Inlet, Moment, Production } from '../stage/figure';
import { widthOf, type Sheet } from '../stage/sheet';

export const headingHeight = ({ type, narrow }: Production): number => type + (narrow ? 8 : 14);

/** On a narrow stage, squares fall this far from the left, through a gap of this width in the heading. */
export const CHUTE = { x: 112, w: 48 };

/** At the top of a box. `notes` are wordings, the longest first. Returns the middle of the gap, if it leaves one. */
export function drawCacheHeading(
  sheet: Sheet,
  { type, narrow }: Production,
  name: string,
  notes: readonly string[],
  box: Box,
): number | undefined {
  const y = box.y + type / 2 + 2;
  sheet.heading(name, narrow ? [] : notes, { x: box.x, y }, type, box.w);
  if (!narrow) return undefined;
  const x = box.x + CHUTE.x + CHUTE.w / 2;
  sheet.fitted([...notes, ''], { x, y: y + 1 }, { room: right(box) - x });
  return box.x + CHUTE.x;
}

/** The longest first. */
function scaleNotes({ unit, squares }: Production): string[] {
  const scale = `1 square = ${formatBytes(unit)}`;
  const small = [...new Set(squares.filter((square) => square.small).map(({ bytes }) => bytes))].sort(
    (a, b) => a - b,
  );
  const range = [small[0], small.slice(1).at(-1)]
    .flatMap((bytes) => (bytes ? [formatBytes(bytes)] : []))
    .join(' to ');
  return small.length === 0
    ? [`in memory; ${scale}`, scale]
    : [`${scale}; a small one = ${range}`, `${scale}; small: ${range}`, scale];
}

const notes = new WeakMap<Production, string[]>();

/** Its floor is a grate, through which squares leave. Returns where they come in. */
export function drawVessel({ sheet }: Moment, production: Production, vessel: Box, box: Box): Inlet {
  const { x, y, w } = vessel;
  const foot = bottom(vessel);
  const scale = notes.get(production) ?? scaleNotes(production);
  notes.set(production, scale);
  const gapX = drawCacheHeading(sheet, production, 'Page cache', scale, { ...box, x, w: right(box) - x });
  sheet.box(vessel, 12, { fill: 'panel' });
  sheet.path(`M${x} ${y}V${foot - 14}q0 14 14 14M${x + w} ${y}V${foot - 14}q0 14-14 14`, {
    stroke: 'outline',
    width: 2,
  });
  sheet.path(`M${x + 14} ${foot}h${w - 28}`, { stroke: 'outline', width: 2, dash: [2, 8] });
  sheet.place('cache', vessel);
  sheet.place('file', vessel);
  return { x, y: y + (production.narrow ? 0 : 22), gapX };
}

/** An amount other than the whole level. `where` follows its word, and it stands at the `top` of its box. */
interface Portion {
  readonly level?: number;
  readonly where?: string;
  readonly top?: boolean;
}

/** In the lower left of a box. Returns the room that it took. */
export function drawAmount(
  { sheet, scene }: Moment,
  { type, narrow }: Production,
  room: Box,
  { level = scene.level, where = '', top = false }: Portion = {},
): Box {
  const { lost_bytes } = scene.view.machine;
  const amount = formatBytes(scene.cut ? lost_bytes : level);
  const size = Math.floor(Math.min(clamp(room.h / 7, 20, 42), room.w / widthOf([['888 MiB']], 1)));
  const colour = scene.cut && lost_bytes > 0 ? 'lost' : 'text';
  const word = scene.cut ? 'lost' : `unsaved${where}`;
  if (room.h < 200 && !narrow) {
    const y = top ? room.y + size / 2 : bottom(room) - size / 2;
    const fitting = Math.floor(room.w / widthOf([['888 MiB'], ` unsaved${where}`], 1));
    sheet.text([[amount], ` ${word}`], { x: room.x, y }, { size: Math.min(size, fitting), colour });
    return { ...room, y: y - size / 2, h: size };
  }
  const foot = top ? room.y + size + type : bottom(room);
  const y = foot - type - size / 2;
  sheet.text([[amount]], { x: room.x, y }, { size, colour });
  sheet.text(word, { x: room.x, y: foot - type / 2 + 2 }, { size: type - 1 });
  return { ...room, y: y - size / 2, h: size + type };
}
