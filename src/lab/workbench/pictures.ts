/** Charts as SVG and the stage as PNG, at a size for slides and with the scenario's title. */
import type { Painter } from '../controller/plot';
import { paletteOf } from '../../picture/draw/palette';
import { Pen } from '../../picture/draw/pen';
import { SvgPen } from './svg-pen';
import type { Size } from '../use-canvas';
import type { Lab } from '../lab';
import { plain } from '../../picture/words/sentence';
import { paintPicture } from '../../picture/easel';
import { formatMoment } from '../timeline/geometry';

const HEAD = 44;
const MARGIN = 12;

function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!context) throw new Error('This browser cannot draw a picture of that size.');
  return context;
}

export function chartSvg(
  lab: Lab,
  size: Size,
  draw: Painter,
  { title, kernel } = lab.store.getState().scenario,
): string {
  const whole = { x: -MARGIN, y: -HEAD, w: size.width + 2 * MARGIN, h: size.height + HEAD + MARGIN };
  const pen = new SvgPen(contextOf(1, 1), paletteOf(document.documentElement), whole, title);
  pen.text([[title], `  ${kernel}`], 0, -HEAD / 2, { size: 17, room: size.width });
  draw(pen, size, lab);
  return pen.toString();
}

const SLIDE_WIDTH = 2400;
const USUAL_SIZE = { width: 1130, height: 690 };

/** The stage as it is on the screen, between its title and its caption. */
export async function stagePng({ store, live, feed, simulator }: Lab): Promise<Blob | null> {
  const state = store.getState();
  const { run } = live.getState().frame ?? {};
  if (!run) return null;
  const size = feed.screen?.surface ?? USUAL_SIZE;
  const request = feed.requestFor(run);
  const staging = { ...request.staging, width: size.width, height: size.height };
  const shot = await simulator.shoot(run.id, { ...request, staging, surface: undefined });
  if (!shot?.picture) return null;
  const density = SLIDE_WIDTH / size.width;
  const band = size.width / 26;
  const pen = new Pen(
    contextOf(SLIDE_WIDTH, Math.round((size.height + 2 * band) * density)),
    paletteOf(document.documentElement),
  );
  pen.context.scale(density, density);
  pen.rects([{ x: 0, y: 0, w: size.width, h: size.height + 2 * band }], { fill: 'page' });
  const type = { size: band * 0.36, room: size.width - band };
  pen.text(
    [[state.scenario.title], `  ${state.scenario.kernel}, at ${formatMoment(request.ns, 1e6)}`],
    band / 2,
    band / 2,
    type,
  );
  const caption = plain(shot.caption);
  const fitted = Math.min(type.size, (type.size * type.room) / (pen.measure(caption, type.size) + 20));
  pen.text(caption, band / 2, size.height + 1.5 * band, { size: fitted, colour: 'text' });
  pen.context.translate(0, band);
  paintPicture(pen, shot.picture.shapes ?? [], shot.picture.zoom, {
    ...size,
    density: 1,
    palette: pen.palette,
  });
  return new Promise((resolve) => pen.context.canvas.toBlob(resolve));
}
