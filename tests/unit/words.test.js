/** Holds captions, chains and labels against the engine's own records, at random moments of every preset. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CAUSES } from '../../src/picture/parts';
import { sceneOf } from '../../src/picture/scene';
import { deviceLabel, threadLabel } from '../../src/picture/words/labels';
import { plain } from '../../src/picture/words/sentence';
import { storyOf, subjectOf } from '../../src/picture/words/story';
import { findSlot } from '../../src/scenario/names';
import { PRESETS } from '../../src/scenario/presets';
import { scenario } from './lab';
import { open } from './watch';

const SEED = 2001;
const MOMENTS = 12;
const SPEEDS = [0, 0.001, 0.05, 1, 20];

const VARIANTS = [
  ...['linux-6.1', 'linux-3.0', 'linux-2.4.8', 'freebsd-2012', 'freebsd-2000', 'policy'].flatMap((kernel) =>
    ['dd.o_sync=0', 'dd.o_sync=1'].map((flag) => ['throttle', `kernel=${kernel}`, flag, 'duration=8s']),
  ),
  ['throttle', 'dd.o_direct=1', 'duration=8s'],
  ['throttle', 'kernel=write-through', 'duration=8s'],
  ['throttle', 'dd.count=4', 'dd.shared_file=1', 'machine.cpus=1', 'duration=8s'],
  ['throttle', 'disk.strictlimit=1', 'disk.max_ratio=5', 'duration=8s'],
  ['usb-stick', 'vm.dirty_bytes@8=100MiB', 'power_cut=20s'],
  ['usb-stick', 'cp.count=0', 'duration=8s'],
  ['drive-cache', 'power_cut=1s'],
  ['crash', 'fs.busy=at-once', 'power_cut=2s'],
  ...['ordered', 'journal', 'no-journal'].map((data) => ['journal-stall', 'fs.type=ext4', `fs.data=${data}`]),
  ['textbook-ssd', 'ssd.mode=direct'],
  ['wu-2011-nfs', 'wait_for_completions=1', 'duration=8s'],
  ['van-maren-2001', 'fix=per-device-lists', 'duration=3s'],
  ...['sync', 'async', 'noclusterw'].map((mount) => ['richards-2000', `fs.mount=${mount}`]),
  ['kraus-2012-flash', 'fs.mount=sync', 'cp.size=512KiB'],
];

const HELD = ['runnable', 'spinning', 'paused', 'waiting_io', 'waiting_lock'];

/** The engine's records of a thread's waits in the scene's span: the present one, and those that are just over. */
const recordsOf = ({ view, nowNs, spanNs }, thread) => [
  ...view.view_wait.filter((wait) => wait.thread === thread),
  ...view.view_habit.filter((habit) => habit.thread === thread && nowNs - habit.ended_ns < spanNs),
];

/** Every rule that the engine has recorded for any wait or request. */
const rulesIn = ({ view }) =>
  [view.view_wait, view.view_habit, view.view_request, view.view_awaited, view.view_traffic]
    .flat()
    .flatMap(({ rule, work }) => [rule, work]);

const recorded = (rule) => (_, scene) => rulesIn(scene).includes(rule);

/** What words about one thread claim of its wait, written without the tables that they test. */
const OF_THE_WAIT = [
  [/is paused|being paused|pauses it/, ({ state }) => state === 'paused'],
  [/waits in (\w+)\(\)/, ({ state, call }, [, said]) => state.startsWith('waiting') && call === said],
  [/(waits for|needs) a CPU/, ({ state }) => state === 'runnable'],
  [/spins on a lock/, ({ state }) => state === 'spinning'],
  [
    /races ahead|not waiting|is running|is computing| runs\b/,
    ({ state, call }) => state === 'running' || call === 'read',
  ],
  [/is resting| rests|own pace|its pace|keeps up/, ({ state }) => state === 'sleeping'],
  [/has finished|was stopped/, ({ state }) => state === 'finished'],
  [/yet to start|not started/, ({ state }) => state === 'unborn'],
];

/** What any words claim of the machine. */
const OF_THE_MACHINE = [
  [/(?<!own )hard limit|will hold no more/, recorded('over_limit')],
  [/own hard limit/, recorded('over_group_limit')],
  [/cannot write as fast/, recorded('over_freerun')],
  [/queue[^/]* is full/, recorded('queue_full')],
  [/must first write \S+ new data/, recorded('ordered_data')],
  [/there is no cache/, recorded('write_through')],
  [/O_DIRECT/, (_, { run }) => run.scenario.tasks.some((task) => task.o_direct)],
  [/O_SYNC/, (_, { run }) => run.scenario.tasks.some((task) => task.o_sync)],
  [/sync mount/, (_, { run }) => run.scenario.fs.mount === 'sync'],
  [
    /races ahead/,
    (_, scene) => !subjectOf(scene).settings.o_sync && scene.run.scenario.kernel !== 'write-through',
  ],
  [
    /must then wait/,
    (
      _,
      {
        run: {
          scenario: { tasks, kernel, fs },
        },
      },
    ) =>
      kernel === 'write-through' || fs.mount === 'sync' || tasks.some((task) => task.o_sync || task.o_direct),
  ],
  [/all data is safe|Yes: nothing/, (_, { view }) => view.machine.at_risk_bytes === 0],
  [/nothing is lost|all is safe/, (_, { view }) => view.machine.lost_bytes === 0],
  [/cache is lost|memory is lost/, (_, { view }) => view.machine.lost_bytes > 0],
  [
    /erases sector (\d+)/,
    ([, sector], { view }) =>
      view.view_flash[0].phase === 'erasing' && view.view_flash[0].sector === Number(sector),
  ],
  [
    /erases block ([\d,]+)/,
    ([, block], { view }) =>
      view.view_ftl[0].phase === 'erasing' && view.view_ftl[0].block === Number(block.replace(',', '')),
  ],
];

function wordsOf(scene) {
  const { caption, why } = storyOf(scene);
  return {
    ...why,
    caption: plain(caption),
    links: why.reasons.map(({ text, note }) => plain(text) + (note ? ` (${note})` : '')),
  };
}

function faultsIn(scene) {
  const faults = [];
  const hold = (truth, fault) => truth || faults.push(fault);
  const { caption, question, reasons, links } = wordsOf(scene);
  const labels = [
    ...scene.actors.map((actor) => threadLabel(scene, actor)),
    ...scene.devices.map((device) => deviceLabel(scene, device)),
  ];
  const everything = [caption, question, ...links, ...labels.flatMap(Object.values)].join(' / ');

  hold(
    /^([^.;]|io\.max)+\.$/.test(caption) && caption.length <= 125,
    'the caption is not one short sentence',
  );
  hold(question.endsWith('?') && reasons.length > 0 && reasons.length <= 5, 'the chain is out of shape');
  hold(findSlot(scene.run.scenario, reasons.at(-1)?.setting ?? ''), 'the chain does not end at a setting');
  hold(!/NaN|undefined|Infinity|[\s(]-\d/.test(everything), 'a figure is broken');
  hold(
    labels.every(({ title, note }) => title.length <= 32 && note.length <= 32),
    'a label is too long',
  );
  for (const { rule } of reasons) hold(!rule || rulesIn(scene).includes(rule), `no record of ${rule}`);
  for (const [claim, isTrue] of OF_THE_MACHINE) {
    const said = claim.exec(everything);
    hold(!said || isTrue(said, scene), `untrue: ${said?.[0]}`);
  }

  const subject = subjectOf(scene);
  for (const actor of scene.view.machine.status === 'running' ? scene.actors : []) {
    const { thread, spell } = actor;
    const record = recordsOf(scene, thread.thread).find(
      (row) =>
        row.state === spell.state &&
        row.rule === spell.rule &&
        (row.rule === 'none' || row.call === spell.call),
    );
    hold(record, `no record of thread ${thread.thread} as ${spell.state}`);
    if (!record) continue;
    const { title } = threadLabel(scene, actor);
    const [name] = title.split(' ');
    const inChain = question.includes(` ${name} `);
    const own = [title, caption.startsWith(`${name} `) ? caption : '', inChain ? links[0] : ''].join(' / ');
    for (const [claim, isTrue] of OF_THE_WAIT) {
      const said = claim.exec(own);
      hold(!said || isTrue(record, said), `${name} is ${record.state}, but: ${said?.[0]}`);
    }
    if (question === `Why is ${name} waiting?`)
      hold(
        HELD.includes(record.state) &&
          reasons.some(({ rule }) => rule === record.rule || rule === record.work),
        `the chain leaves out ${record.rule}`,
      );
    if (thread === subject?.thread && HELD.includes(record.state) && !subject.streaming)
      hold(/^Why is \S+ waiting/.test(question), `nothing says why ${name} is ${record.state}`);
  }
  return faults.map(
    (fault) => `${scene.nowNs} ns, speed ${scene.speed}: ${fault} in “${everything.slice(0, 500)}”`,
  );
}

const atSpeed = ({ run, view }, speed) => sceneOf({ run, view, focus: 0 }, speed);

test.each(
  [...PRESETS.map(({ name }) => [name]), ...VARIANTS].map((recipe, index) => [
    recipe.join(' '),
    recipe,
    index,
  ]),
)('the words of %s agree with the engine', async (_, recipe, index) => {
  const { run, at } = await open(scenario(...recipe));
  const draws = fc.sample(fc.noBias(fc.integer({ min: 0, max: 1e6 })), {
    seed: SEED + index,
    numRuns: MOMENTS,
  });
  // Squared, because most of what happens for the first time happens early.
  const shares = [0, ...draws.map((draw) => (draw / 1e6) ** 2).sort((a, b) => a - b), 1];
  const faults = [];
  for (const share of shares) {
    const instant = await at((share * run.endNs) / 1e9);
    for (const speed of SPEEDS) faults.push(...faultsIn(atSpeed(instant, speed)));
  }
  expect(faults.slice(0, 3)).toEqual([]);
});

describe('that check finds', () => {
  test('a cause with another’s words', async () => {
    const scene = await (await open(scenario('usb-stick', 'duration=42s'))).at(41.02);
    const words = CAUSES.over_freerun;
    expect(faultsIn(scene)).toEqual([]);
    CAUSES.over_freerun = CAUSES.over_limit;
    const faults = faultsIn(scene);
    CAUSES.over_freerun = words;
    expect(faults.join()).toMatch(/untrue: will hold no more/);
  });

  test('a thread in a state that it was never in', async () => {
    const scene = await (await open(scenario('usb-stick', 'duration=42s'))).at(41.02);
    const freed = (actor) => ({ ...actor, state: 'running', spell: { ...actor.spell, state: 'running' } });
    expect(faultsIn({ ...scene, tasks: scene.tasks.map(freed) }).join()).toMatch(/cp is paused, but/);
  });
});

test.each(['usb-stick', 'richards-2000', 'kraus-2012-flash', 'van-maren-2001', 'journal-stall'])(
  'what the engine remembers of a wait in %s is what it recorded at the time',
  async (preset) => {
    const { run, at } = await open(scenario(preset));
    const habits = (await at(run.endNs / 4e9)).view.view_habit.slice(0, 6);
    expect(habits.length).toBeGreaterThan(1);
    for (const { thread, state, rule, cause_value, began_ns, ended_ns } of habits) {
      const { view } = await at(Math.floor((began_ns + ended_ns) / 2) / 1e9);
      expect(view.view_wait.find((wait) => wait.thread === thread)).toMatchObject({
        state,
        rule,
        cause_value,
        since_ns: began_ns,
      });
    }
  },
);

describe('when many events fall in a frame', () => {
  async function film(preset, from, speed) {
    const { at } = await open(scenario(preset));
    const scenes = [];
    for (let frame = 0; frame < 120; frame++) scenes.push(await at(from + (frame * speed) / 60, speed));
    return scenes;
  }
  const distinct = (scenes, of) => [...new Set(scenes.map(of))];

  test('a writer keeps being paused everywhere, even at an instant when it runs', async () => {
    const scenes = await film('usb-stick', 60, 1);
    expect(distinct(scenes, ({ tasks }) => tasks[0].thread.state).length).toBeGreaterThan(1);
    expect(
      distinct(scenes, (scene) => `${threadLabel(scene, scene.tasks[0]).title}: ${wordsOf(scene).caption}`),
    ).toEqual([
      'cp keeps being paused: cp is paused again and again, because the stick cannot write as fast as cp can.',
    ]);
    expect(
      distinct(scenes, (scene) =>
        wordsOf(scene)
          .reasons.map(({ rule }) => rule)
          .join(),
      ),
    ).toEqual([',over_freerun,queue_full,']);
  });

  test('raw flash erases and rewrites, and no sector is singled out', async () => {
    const scenes = await film('kraus-2012-flash', 20, 3);
    expect(distinct(scenes, ({ devices }) => devices[0].flash.phase)).toEqual(
      expect.arrayContaining(['erasing', 'programming']),
    );
    expect(distinct(scenes, (scene) => deviceLabel(scene, scene.devices[0]).note)).toEqual([
      'erases and rewrites sectors',
    ]);
    expect(distinct(scenes, (scene) => wordsOf(scene).links.join()).join()).not.toMatch(/sector \d/);
  });
});

describe('the cause that is named', () => {
  const told = async (recipe, seconds, speed = 0, more = {}) =>
    wordsOf({ ...(await (await open(scenario(...recipe))).at(seconds, speed)), ...more });

  test.each(['linux-6.1', 'freebsd-2012'])('for O_SYNC under %s is O_SYNC', async (kernel) => {
    const { caption, reasons } = await told(
      ['throttle', `kernel=${kernel}`, 'dd.o_sync=1', 'duration=6s'],
      5.0003,
    );
    expect(caption).toBe('dd waits in write(), because O_SYNC makes every write go all the way to the disk.');
    expect(reasons.map(({ setting }) => setting)).toContain('dd.o_sync');
  });

  test('for Richards is the price of a request, and not the rate', async () => {
    const { links, reasons } = await told(['richards-2000'], 0.5, 1);
    expect(links.at(-1)).toMatch(/^because each request costs the disk 4\.1 ms/);
    expect(reasons.at(-1).setting).toBe('disk.latency');
  });

  test('leads to whichever of two sysctls is in force', async () => {
    const limitIn = async (...sets) =>
      (await told(['throttle', 'duration=9s', ...sets], 8, 1)).reasons[1].setting;
    expect([await limitIn(), await limitIn('vm.dirty_bytes=64MiB')]).toEqual([
      'vm.dirty_ratio',
      'vm.dirty_bytes',
    ]);
  });

  test.each([2, 41])('at %s s is no threshold that a lesson has yet to reveal', async (seconds) => {
    const links = async (revealed) =>
      (await told(['usb-stick', 'duration=42s'], seconds, 1, { revealed })).links.join();
    expect(await links(['freerun'])).toMatch(/pauses begin at 614 MiB|less than 614 MiB is unsaved/);
    expect(await links([])).not.toMatch(/pauses begin|614 MiB/);
  });
});
