import { csvParseRows } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { metricsCsv, writeCsv } from '../../src/analysis/csv';
import { briefly, renamed, TEMPLATES, withoutPart, withPart } from '../../src/scenario/build';
import { compile } from '../../src/engine/orders';
import { attempt } from '../../src/scenario/edit';
import { writeSysctlConf } from '../../src/scenario/import';
import { InputError } from '../../src/scenario/input-error';
import { parseLink, recipeFor, scenarioOf, writeLink } from '../../src/scenario/link';
import { PRESETS } from '../../src/scenario/presets';
import { readScenario } from '../../src/scenario/read';
import { changesFor, NAMES, picks, rounds, scenarios, titles } from './arbitraries';

const changedPresets = fc
  .tuple(fc.constantFrom(...PRESETS), picks, titles)
  .map(([preset, picked, title]) => ({
    base: preset.name,
    changes: [...changesFor(preset.scenario, picked), { name: 'title', value: title }],
  }));
const recipes = fc.oneof(
  changedPresets,
  scenarios.map((base) => ({ base, changes: [] })),
);
const anyScenario = recipes.map(scenarioOf);

/** As a browser hands it back. */
const opened = (link) => parseLink(new URL(writeLink(link), 'https://example.org/lab/').href);

test('any scenario comes back from its link', () => {
  fc.assert(
    fc.property(anyScenario, (scenario) => {
      expect(scenarioOf(opened(recipeFor(scenario)))).toEqual(scenario);
    }),
    rounds(60),
  );
});

test('a comparison comes back from its link, each side to itself', () => {
  fc.assert(
    fc.property(recipes, recipes, fc.nat(1e9), (recipe, reference, us) => {
      const link = opened({ ...recipe, reference, t: us / 1e6 });
      expect([scenarioOf(link), scenarioOf(link.reference), link.t]).toEqual([
        scenarioOf(recipe),
        scenarioOf(reference),
        us / 1e6,
      ]);
    }),
    rounds(30),
  );
});

test('a scenario reads back the same, written whole or briefly', () => {
  fc.assert(
    fc.property(anyScenario, (scenario) => {
      for (const form of [scenario, briefly(scenario)])
        expect(JSON.stringify(readScenario(JSON.parse(JSON.stringify(form))))).toBe(JSON.stringify(scenario));
    }),
    rounds(100),
  );
});

test('a part that is added gets a name of its own, and removing it undoes that', () => {
  const templates = Object.entries(TEMPLATES).flatMap(([list, all]) =>
    Object.values(all).map((template) => [list, template]),
  );
  fc.assert(
    fc.property(scenarios, fc.constantFrom(...templates), (scenario, [list, template]) => {
      const larger = attempt(() => withPart(scenario, list, template));
      if (larger instanceof InputError)
        return void expect(larger.message).toMatch(list === 'groups' ? /limit is|kernel/ : /limit is/);
      expect(larger[list].slice(0, -1)).toEqual(scenario[list] ?? []);
      expect(withoutPart(larger, list, larger[list].at(-1).name)).toEqual(scenario);
    }),
    rounds(80),
  );
});

test('a part goes with its timed events and no others, unless it is needed', () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      for (const list of ['devices', 'tasks'])
        for (const { name } of scenario[list]) {
          const needed =
            scenario.tasks.some((task) => [task.device, task.source].includes(name)) ||
            (list === 'devices' && scenario.devices.length === 1);
          const remove = () => withoutPart(scenario, list, name);
          if (needed) expect(remove).toThrow(/uses|needs a device/);
          else
            expect(remove().events).toEqual(
              scenario.events.filter((event) => event.name?.split('.')[0] !== name),
            );
        }
    }),
    rounds(40),
  );
});

test('a new name changes nothing for the engine, and a taken one is refused', () => {
  fc.assert(
    fc.property(scenarios, fc.nat(), fc.constantFrom(...NAMES), (scenario, which, to) => {
      const names = [...scenario.devices, ...scenario.tasks].map(({ name }) => name);
      const from = names[which % names.length];
      if (to !== from && names.includes(to))
        return void expect(() => renamed(scenario, from, to)).toThrow(/its own name/);
      const after = renamed(scenario, from, to);
      expect([...after.devices, ...after.tasks].map(({ name }) => name)).toEqual(
        names.with(names.indexOf(from), to),
      );
      expect(compile(after)).toEqual(compile(scenario));
      expect(renamed(after, to, from)).toEqual(scenario);
    }),
    rounds(60),
  );
});

test('in CSV a title stays in its cell, whole, and is never a formula', () => {
  fc.assert(
    fc.property(titles, (title) => {
      const rows = csvParseRows(metricsCsv({ title, kernel: 'linux-6.1' }, { elapsed_s: 1 }));
      expect(rows.map((row) => row.length)).toEqual([2, 2, 2, 2]);
      expect([title, `'${title}`]).toContain(rows[1][1]);
      expect(rows[1][1]).not.toMatch(/^\s*[=+@-]|^[\t\r]/);
    }),
    rounds(300),
  );
  expect(writeCsv([['=1+1', -1, 'a-b', undefined]])).toBe("'=1+1,-1,a-b,\n");
});

test('in sysctl.conf a title stays in its comment', () => {
  fc.assert(
    fc.property(fc.constantFrom(...PRESETS), titles, ({ scenario }, title) => {
      const lines = (text) => writeSysctlConf({ ...scenario, title: text }).split(/[\p{Cc}\u2028\u2029]/u);
      const [first, ...rest] = lines(`${title}\nvm.dirty_ratio = 99`);
      expect(first).toMatch(/^# .*vm\.dirty_ratio = 99 \([\w.-]+\)$/);
      expect(rest).toEqual(lines('plain').slice(1));
    }),
    rounds(200),
  );
});
