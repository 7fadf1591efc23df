/** What the lab offers as it opens: three settings that all matter, and for an investigation its famous change. */
import { describe, expect, it } from 'vitest';
import { CASES, caseOfPreset } from '../../src/analysis/cases';
import { frontSlots, offeredNames } from '../../src/lab/controls/front';
import { nearestStop, stopsFor } from '../../src/lab/controls/stops';
import { attempt } from '../../src/scenario/edit';
import { valueIn } from '../../src/scenario/names';
import { PRESETS } from '../../src/scenario/presets';
import { isNumeric } from '../../src/scenario/settings';
import { writeValue } from '../../src/scenario/values';
import { run, scenario } from '../unit/lab.js';

/** A slider moved by a tenth of its track, either way, and any other choice of a menu or a switch. */
function moves(slot) {
  const { setting } = slot;
  const value = valueIn(slot);
  if (setting.unit === 'switch') return [!value];
  if (setting.unit === 'script') return [value.replace(/[,\n][^,\n]*$/, '')];
  if (!isNumeric(setting)) return setting.choices.filter((choice) => choice !== value);
  const stops = stopsFor(setting, []);
  const [at, by] = [nearestStop(stops, value), Math.ceil(stops.length / 10)];
  return [stops[at - by], stops[at + by]].filter((stop) => stop !== undefined);
}

describe.each(PRESETS)('$name', (preset) => {
  it('has three settings beside the stage, and moving any of them changes the run', () => {
    const front = frontSlots(preset.scenario, offeredNames(preset.name, preset.scenario));
    const original = run(preset.name).trace_hash;
    const dead = front.filter(
      (slot) =>
        !moves(slot).some((value) => {
          const change = `${slot.name}=${writeValue(slot.setting, value)}`;
          const accepted = !(attempt(() => scenario(preset.name, change)) instanceof Error);
          return accepted && run(preset.name, change).trace_hash !== original;
        }),
    );
    expect(dead.map(({ name }) => name)).toEqual([]);
    expect(front).toHaveLength(3);
  });
});

describe.each(PRESETS.filter(({ name }) => caseOfPreset(name)))('$name', ({ name, twist }) => {
  it('has a famous change, which moves the figure under its button by a tenth or more', () => {
    const [table] = CASES.flatMap(({ tables }) => tables).filter(({ preset }) => preset === name);
    const metric = twist.metric ?? Object.keys(table.columns)[0];
    const changes = Object.entries(twist.set).map((pair) => pair.join('='));
    const [before, after] = [[], changes].map((sets) => run(name, ...sets).metrics[metric]);
    expect(table.columns).toHaveProperty([metric]);
    expect(Math.abs(after - before), `${metric}: ${before}, then ${after}`).toBeGreaterThan(before / 10);
  });
});
