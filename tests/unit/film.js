import { nsAt, secondsAt, steadyClock, withRunUp } from '../../src/analysis/clock';
import { CAST } from '../../src/picture/stage/cast';
import { widthOf } from '../../src/picture/stage/sheet';
import { Studio } from '../../src/picture/studio';
import { scenario } from './lab';

export const SIZES = {
  laptop: { width: 1130, height: 690 },
  phone: { width: 320, height: 420 },
  projector: { width: 1920, height: 860, large: true },
};

/** Panes with no height to spare, which give the least that a picture allows: from the lab's to half of it beside the drawer. */
export const TIGHT = [1056, 720, 640, 532, 360].map((width) => ({ width, height: 1, tight: true }));

const calls = (...lines) => `program.commands=${lines.join('\n')}`;

/** Changes to the preset `crash`, each of which gives its picture something else to show. */
export const EXT4_MACHINES = [
  ['fs.auto_da_alloc=0'],
  ['fs.data=journal', 'fs.busy=at-once'],
  ['fs.data=no-journal', calls('given a "AA"', 'truncate a', 'write a "BBB"', 'fsync a', 'write a "C" at 1')],
  [
    'fs.barrier=0',
    calls('mkdir logs', 'write logs/a-very-long-name.txt "AB"', 'link logs/a-very-long-name.txt b', 'sync'),
  ],
  [calls(...Array.from('abcd', (name) => `write ${name} "${name.toUpperCase().repeat(6)}"`), 'unlink c')],
  [calls('write notes 160KiB', 'fsync notes', 'sleep 2s')],
  [
    calls(
      'given a "ABCD"',
      'read a 8KiB',
      'truncate a to 2',
      'write a "E" at 5',
      'mkdir d',
      'rmdir d',
      'unmount',
    ),
  ],
  [calls('sleep 1s')],
  ['duration=0.15s', 'program.signal@0.05=kill'],
  ['disk.cache=0', 'disk.type=disk'],
  ['power_cut=3s'],
];

export const studio = new Studio(CAST);

/** Computes a run, and gives its pictures. A stage is as much higher as its picture asks for, as in the page. */
export async function film(base, sets = [], speed = undefined) {
  const run = await studio.produce({ base, changes: [] }, scenario(base, ...sets));
  const clock = speed ? withRunUp(steadyClock(speed), run.cues) : run.clock;
  const heights = new Map();
  async function at(ns, size = SIZES.laptop, more = {}) {
    const shoot = (height) => studio.shoot(run.id, { ns, clock, staging: { ...size, height }, ...more });
    if (!heights.has(size)) {
      const { leastHeight, barestHeight } = (await shoot(size.height)).picture;
      heights.set(size, Math.max(size.tight ? barestHeight : leastHeight, size.height));
    }
    const shot = await shoot(heights.get(size));
    return { ...shot, ...shot.picture, width: size.width, height: heights.get(size) };
  }
  /** The moment that is watched so many seconds after another. */
  const later = (ns, seconds) => Math.min(Math.round(nsAt(clock, secondsAt(clock, ns) + seconds)), run.endNs);
  return { run, clock, at, later, watchedS: secondsAt(clock, run.endNs) };
}

export const travellers = ({ shapes }) =>
  new Map(shapes.filter(({ key }) => key).map((shape) => [shape.key, shape]));

/** Where each label lies, in the page's pixels. Widths are the stage's own estimate, which errs on the wide side. */
export function labelsOf({ shapes, zoom }) {
  return shapes
    .filter(({ is, alpha }) => is === 'text' && alpha > 0.5)
    .map(({ words, at, type: { size, align = 'left', room = Infinity, mono } }) => {
      const whole = 0.93 * widthOf(words, size, mono);
      const w = Math.min(whole, room);
      const x = at.x - w * { left: 0, center: 0.5, right: 1 }[align];
      const box = { x: x * zoom, y: (at.y - 0.42 * size) * zoom, w: w * zoom, h: 0.84 * size * zoom };
      return { ...box, text: [words].flat(2).join(''), size: size * zoom, cut: whole > room };
    });
}
