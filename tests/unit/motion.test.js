import { describe, expect, test } from 'vitest';
import { nsAt } from '../../src/analysis/clock';
import { Flow } from '../../src/engine/flow';
import { compile } from '../../src/engine/orders';
import { Survey } from '../../src/engine/survey';
import { timetableOf } from '../../src/picture/stage/timetable';
import { PRESETS } from '../../src/scenario/presets';
import { EXT4_MACHINES, SIZES, film, travellers } from './film';
import { engine, scenario } from './lab';

const FRAME_S = 0.016;

/** At 60 frames a second the eye can follow a square that moves up to a twentieth of the stage in each. */
const STEP_MOST = 0.06;

const MACHINES = [
  ['usb-stick'],
  ['usb-stick', ['vm.dirty_bytes=16MiB']],
  ['throttle', ['duration=20s', 'dd.count=4']],
  ['throttle', ['duration=5s', 'dd.o_direct=1']],
  ['throttle', ['duration=20s', 'kernel=linux-3.0']],
  ['container', ['duration=12s']],
  ['by-hand'],
  ['drive-cache'],
  ['camera'],
  ['wu-2011-nfs'],
  ['richards-2000', ['seeker.steps=400']],
  ['kraus-2012-flash'],
  ['kraus-2012-ramdisk'],
  ['van-maren-2001', ['duration=10s']],
  ['van-maren-2001', ['duration=1s', 'fix=resume-scan']],
  ['phillips-2001'],
  ['phillips-2001-compile'],
  ['textbook-ssd'],
  ['sd-card'],
  ['ext4-container-io-max', ['duration=8s']],
  ...EXT4_MACHINES.slice(0, 4).map((sets) => ['crash', sets]),
];

const near = ({ x, y }, box) =>
  box && x > box.x - 60 && x < box.x + box.w + 60 && y > box.y - 60 && y < box.y + box.h + 60;

/** What is wrong between two frames. A square may come and go only at a station, or by growing and shrinking. */
function faults(before, after) {
  const [from, to] = [travellers(before), travellers(after)];
  const found = [];
  const faint = ({ pose, look }) => pose.size < 8 || (look.alpha ?? 1) < 0.2;
  const targets = after.places;
  for (const [key, shape] of to) {
    const was = from.get(key)?.pose;
    const step = was && Math.hypot(shape.pose.x - was.x, shape.pose.y - was.y);
    if (step > STEP_MOST * Math.max(after.width, after.height))
      found.push(`${key} jumps ${Math.round(step)} px`);
    if (!was && !faint(shape) && !near(shape.pose, targets.program))
      found.push(`${key} appears at ${JSON.stringify(shape.pose)}`);
  }
  for (const [key, shape] of from) {
    const absorbed = shape.look.glyph === 'dirty' && near(shape.pose, targets.cache);
    const landed = shape.pose.y > targets.line.y + targets.line.h;
    if (!to.has(key) && !faint(shape) && !absorbed && !landed)
      found.push(`${key} vanishes at ${JSON.stringify(shape.pose)}`);
  }
  return found;
}

describe.each(MACHINES.map(([base, sets = []]) => [base, sets]))('%s %j', (base, sets) => {
  test('in frames 16 ms apart no square jumps, appears or vanishes away from a station', async () => {
    const { run, clock, at, later, watchedS } = await film(base, sets);
    const starts = [0, 0.4 * watchedS].map((seconds) => nsAt(clock, seconds));
    const looks = run.highlights.filter(({ fromNs, toNs }) => toNs > fromNs).slice(0, 2);
    let moves = 0;
    for (const [index, fromNs] of [
      ...starts,
      ...looks.map((look) => look.fromNs),
      later(run.endNs, -3),
    ].entries()) {
      const size = index % 2 === 0 ? SIZES.laptop : SIZES.phone;
      let before = await at(Math.max(Math.round(fromNs), 0), size);
      for (let frame = 1; frame < 100; frame++) {
        const ns = Math.max(later(fromNs, frame * FRAME_S), 0);
        const after = await at(ns, size);
        expect(faults(before, after), `at ${ns / 1e9} s, ${size.width} px wide`).toEqual([]);
        const earlier = travellers(before);
        moves += [...travellers(after)].filter(
          ([key, { pose }]) => earlier.get(key)?.pose.y !== pose.y,
        ).length;
        before = after;
      }
    }
    expect(moves).toBeGreaterThan(20);
  });
});

test('a square that is moved by a fault is found', async () => {
  const { at, later } = await film('usb-stick');
  const [before, after] = [await at(40e9), await at(later(40e9, FRAME_S))];
  const [key, shape] = [...travellers(after)].find(([, { look }]) => look.glyph === 'writing');
  const moved = after.shapes.with(after.shapes.indexOf(shape), {
    ...shape,
    pose: { ...shape.pose, x: shape.pose.x - 90 },
  });
  expect(faults(before, after)).toEqual([]);
  expect(faults(before, { ...after, shapes: moved })).toEqual([expect.stringContaining(`${key} jumps`)]);
});

/** On ext4, writeback begins before a square is submitted and ends after it has completed. */
const timeOf = (square, time) =>
  square[{ submittedNs: 'takenNs', completedNs: 'cleanedNs' }[time]] ?? square[time];

const LONG = /^(ext4-(commits|reader)|van-maren-2001-|wu-2011-(1000|fs-mark)|nvme|sata)/;

test.each(PRESETS.map(({ name }) => name).filter((name) => !LONG.test(name)))(
  'the squares of %s add up to the engine’s bytes',
  (name) => {
    const flow = new Flow();
    const program = compile(scenario(name));
    const survey = new Survey(engine, program, { onFlow: flow.add });
    while (!survey.stride());
    const { now_ns: endNs, peak_bytes } = engine.report().run;
    const { squares, streams } = timetableOf(flow.streams, peak_bytes / 100);
    const cached = squares.filter(({ into, stream }) => !into && !stream.direct);
    const sizes = new Map(squares.map(({ stream, bytes, exact }) => [stream, exact ? 0 : bytes]));
    // A page of ext4's metadata stays dirty while a transaction has its block, but has no square then.
    const journalled = engine.view().view_ext4.length * 8 * 4096;
    const slack = streams.reduce(
      (total, stream) => total + (sizes.get(stream) ?? stream.finestBytes),
      journalled,
    );
    engine.load(program);
    for (let part = 1; part <= 23; part++) {
      const ns = Math.floor((endNs * part) / 23);
      engine.advance(ns);
      const view = engine.view();
      const between = (from, to) =>
        cached.reduce(
          (total, square) =>
            total +
            (timeOf(square, from) <= ns && ns < Math.min(timeOf(square, to), square.goneNs)
              ? square.bytes
              : 0),
          0,
        );
      const unstable = view.view_commit.reduce((total, row) => total + row.unstable_bytes, 0);
      expect(Math.abs(between('writtenNs', 'submittedNs') - view.machine.dirty_bytes)).toBeLessThanOrEqual(
        slack,
      );
      expect(
        Math.abs(between('submittedNs', 'completedNs') + unstable - view.machine.writeback_bytes),
      ).toBeLessThanOrEqual(slack);
    }
  },
);

test('what is drawn as unsaved is what the engine holds, and what is about to be written', async () => {
  const { at, later } = await film('throttle', ['duration=30s']);
  for (const ns of [0.3e9, 2e9, 11e9, 29e9]) {
    const [now, soon] = [await at(ns), await at(later(ns, 1.7))];
    const label = now.shapes.find(({ words }) => /1 square = /.test(words)).words;
    const unit = Number(/1 square = (\d+) MiB/.exec(label)[1]) * 2 ** 20;
    const drawn = unit * [...travellers(now).values()].filter(({ look }) => look.glyph !== 'clean').length;
    const coming = soon.view.view_task[0].moved_bytes - now.view.view_task[0].moved_bytes;
    expect(drawn).toBeGreaterThanOrEqual(now.view.machine.at_risk_bytes - unit);
    expect(drawn).toBeLessThanOrEqual(now.view.machine.at_risk_bytes + coming + unit);
  }
});

test('a moment gives the same picture however it is come to', async () => {
  const first = await (await film('usb-stick')).at(60e9);
  const { at } = await film('usb-stick');
  await at(200e9);
  await at(3e9, SIZES.phone);
  expect((await at(60e9)).shapes).toEqual(first.shapes);
});

test('a power cut freezes every square where it is, and marks those that were promised as lost', async () => {
  const before = travellers(await (await film('usb-stick')).at(60e9));
  const after = travellers(await (await film('usb-stick', ['power_cut=60s'])).at(60e9));
  const poses = (squares) => [...squares].map(([key, { pose }]) => [key, pose]);
  expect(poses(after)).toEqual(poses(before));
  expect(new Set([...after.values()].map(({ look }) => look.glyph))).toEqual(new Set(['lost', 'clean']));
});

test.each([undefined, 32])('at the start nothing has left its writer yet, at the speed %s', async (speed) => {
  const { at, later } = await film('usb-stick', ['duration=60s'], speed);
  const past = (shot) =>
    [...travellers(shot).values()].filter(({ pose }) => pose.x > shot.places.cache.x + 20);
  expect(past(await at(0))).toEqual([]);
  expect(past(await at(later(0, 2.5))).length).toBeGreaterThan(5);
});

test.each([
  [
    'a writer whose data leaves at once',
    'throttle',
    ['dd.size=32KiB', 'dd.fsync_every=1', 'disk.rate=64KiB/s'],
  ],
  ['a small script on ext4', 'crash', ['program.start=0.5s']],
])('at a steady speed, nothing of %s is in the air at the start', async (_, base, sets) => {
  const { at, later } = await film(base, sets, 1);
  const unsaved = ({ shapes }) => shapes.filter(({ look }) => ['dirty', 'writing'].includes(look?.glyph));
  expect(unsaved(await at(0))).toEqual([]);
  expect(unsaved(await at(later(0, 1.9))).length).toBeGreaterThan(0);
});

test('as Richards’s run gathers speed, its large blocks give way to bands before they hide the file', async () => {
  const { at } = await film('richards-2000');
  const counts = [];
  for (let ns = 0.2e9; ns < 2e9; ns += 0.1e9) counts.push(travellers(await at(ns)).size);
  expect(counts[0]).toBeGreaterThan(5);
  expect(Math.max(...counts)).toBeLessThan(35);
});
