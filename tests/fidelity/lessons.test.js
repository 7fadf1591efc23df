import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CASES } from '../../src/analysis/cases';
import { Checker, examine } from '../../src/analysis/documents/examine';
import { readSource } from '../../src/analysis/documents/source';
import { evaluate } from '../../src/analysis/formula';
import { recipeOf } from '../../src/analysis/lessons/lesson';
import { LESSONS, WALKS, findLesson } from '../../src/pages/lessons/catalogue';
import { scenarioOf } from '../../src/scenario/link';
import { captionOf } from '../../src/picture/words/caption';
import { plain } from '../../src/picture/words/sentence';
import { engine, resultsOf } from '../unit/lab';
import { open } from '../unit/watch';

test('every investigation has its walk', () => {
  expect(WALKS.map((walk) => walk.case).sort()).toEqual(CASES.map(({ name }) => name).sort());
});

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const FILES = [
  ...readdirSync(new URL('../../content/lessons', import.meta.url)).map((name) => [
    name,
    read(`content/lessons/${name}`),
  ]),
  ['the example in the manual', /```yaml\n([^`]*)```/.exec(read('docs/teaching.md'))[1]],
];

// These are the checks of the desk and of `check`. tests/unit/lesson-checks.test.js shows that each of them can fail.
test.each(FILES)('%s says what the engine does, and earns not even a warning', (_, text) => {
  const { data, faults, place } = readSource(text);
  expect(faults).toEqual([]);
  const { findings } = examine(new Checker(engine), data);
  expect(findings.map(place).map(({ line, problem }) => `Line ${line}: ${problem}`)).toEqual([]);
});

describe('at a step’s own moment, the machine shows what the words say', () => {
  async function sceneAt(name, id, moment) {
    const lesson = findLesson(name);
    const step = lesson.steps.find((other) => other.id === id);
    const scenario = scenarioOf(recipeOf(lesson, step));
    const results = resultsOf(scenario);
    const { at } = await open(scenario);
    return { ...results, scene: await at(evaluate(step.watch[moment], () => results).value) };
  }

  test.each(['erase', 'spare'])('flash, %s: the write amplification', async (id) => {
    const { scene, metrics } = await sceneAt('flash', id, 'to');
    const { programs, host_pages } = scene.devices[0].ftl;
    expect(programs / host_pages).toBeCloseTo(metrics.write_amplification, 3);
  });

  test('flash, erase: the drive is full', async () => {
    const { scene } = await sceneAt('flash', 'erase', 'from');
    expect(scene.view.view_flash_cell.map(({ live }) => Boolean(live))).toEqual(Array(24).fill(true));
    expect(scene.devices[0].ftl.blocks).toBe(3);
  });

  test('richards, quirk: block 5 is the open cluster', async () => {
    const { scene } = await sceneAt('richards', 'quirk', 'from');
    expect(plain(captionOf(scene))).toMatch(/^seeker has filled block 5, /);
    expect(scene.view.view_vnode[0]).toMatchObject({ cluster_first: 5, cluster_blocks: 1 });
  });
});

test.each([...LESSONS, ...WALKS].map((lesson) => [lesson.name, lesson]))(
  'the card of %s shows one of its steps',
  (_, lesson) => {
    expect(lesson.steps.map(({ id }) => id)).toContain(lesson.picture.step);
  },
);
