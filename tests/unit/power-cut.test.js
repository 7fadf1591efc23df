import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../src/engine/orders';
import { writeSeconds } from '../../src/scenario/link';
import { PRESETS } from '../../src/scenario/presets';
import { rounds } from './arbitraries';
import { studio } from './film';
import { engine, scenario } from './lab';

/** Large presets are cut within their first events, and end where this budget stops them. */
const BUDGET = 'event_budget=30000';

function machineAt(whole, ns, watch) {
  engine.load(compile(whole));
  while (!engine.stride(ns, watch));
  return engine.view().machine;
}

function expectCutToLoseWhatIsShown(name, sets, ns) {
  const shown = machineAt(scenario(name, ...sets), ns);
  const whole = scenario(name, ...sets, `power_cut=${writeSeconds(shown.now_ns / 1e9)}s`);
  const { status, now_ns } = machineAt(whole, whole.duration * 1e9);
  expect({ status, now_ns, lost_bytes: engine.report().run.lost_bytes }).toEqual({
    status: 'power_cut',
    now_ns: shown.now_ns,
    lost_bytes: shown.lost_bytes,
  });
}

test.each(PRESETS.map(({ name }) => name))('a cut of %s loses what was shown to be at risk', (name) => {
  const whole = scenario(name, BUDGET);
  const busy = [0];
  const endNs = machineAt(whole, whole.duration * 1e9, {
    keep: ['call_end', 'request_done'],
    onRecord: ({ at_ns }) => busy.push(at_ns),
  }).now_ns;
  const moments = fc.oneof(
    fc.integer({ min: 0, max: endNs }),
    fc.nat(busy.length - 1).map((index) => busy[index]),
  );
  fc.assert(
    fc.property(moments, (ns) => expectCutToLoseWhatIsShown(name, [BUDGET], ns)),
    { ...rounds(5), examples: [[endNs], [busy.at(-1)]] },
  );
});

test.each([
  ['its last fsync()', 'usb-stick', []],
  ['its duration', 'throttle', ['duration=2s']],
  ['a time of lingering', 'usb-stick', ['cp.size=8MiB', 'cp.finish=exit', 'linger=1s']],
  ['a full device', 'throttle', ['disk.capacity=16MiB']],
])('a run that ends with %s can be cut in that instant', (_, name, sets) => {
  expectCutToLoseWhatIsShown(name, sets, 86_400e9);
});

test('a long run with a power cut is drawn while it is computed, but not beyond the cut, and can be stopped', async () => {
  async function stoppedEarly(at) {
    const cut = scenario('throttle', 'dd.count=100', 'duration=24h', `power_cut=${at}`);
    const making = studio.produce({ base: 'throttle', changes: [] }, cut);
    while (!studio.draft()) await new Promise(setImmediate);
    const draft = studio.produceDraft(false);
    studio.stopHere();
    const run = await making;
    return [draft?.scenario === cut, (await studio.shoot(run.id, { ns: run.endNs })).view.machine.status];
  }
  expect(await stoppedEarly('23h')).toEqual([true, 'running']);
  expect(await stoppedEarly('1us')).toEqual([false, 'power_cut']);
});

test('a pace that follows its run is the one that would have come with it, and a cut does not change it', async () => {
  const recipe = { base: 'richards-2000', changes: [] };
  const { clock, highlights } = await studio.produce(recipe, scenario(recipe.base));
  await studio.produceUnpaced(recipe, scenario(recipe.base, 'seeker.write_size=8191'));
  expect(studio.pacing().clock).not.toEqual(clock);
  await studio.produceUnpaced(recipe, scenario(recipe.base, 'power_cut=3s'));
  expect(studio.pacing()).toEqual({ clock, highlights });
});
