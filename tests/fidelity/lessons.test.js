import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CASES } from '../../src/analysis/cases';
import { evaluate, judge } from '../../src/analysis/formula';
import { judgeGoal, progressOf } from '../../src/analysis/goals';
import { GLOSSARY, LESSONS, WALKS, findLesson } from '../../src/pages/lessons/catalogue';
import { PLACEHOLDER } from '../../src/analysis/documents/machine';
import {
  isCrashing,
  readLesson,
  recipeOf,
  runsFrom,
  scenariosOf,
  textsOf,
} from '../../src/analysis/lessons/lesson';
import { findSlot } from '../../src/scenario/names';
import { scenarioOf } from '../../src/scenario/link';
import { captionOf } from '../../src/picture/words/caption';
import { plain } from '../../src/picture/words/sentence';
import { resultsOf } from '../unit/lab';
import { open } from '../unit/watch';

test('every investigation has its walk', () => {
  expect(WALKS.map((walk) => walk.case).sort()).toEqual(CASES.map(({ name }) => name).sort());
});

const manual = readFileSync(new URL('../../docs/teaching.md', import.meta.url), 'utf8');
const EXAMPLE = readLesson('the example in the manual', parse(/```yaml\n([^`]*)```/.exec(manual)[1]));

describe.each([...LESSONS, ...WALKS, EXAMPLE])('$name', (lesson) => {
  test('has a prediction, a task, and steps that can be told apart', () => {
    expect(lesson.steps.some(({ predict }) => predict)).toBe(true);
    expect(lesson.steps.some(({ task }) => task)).toBe(true);
    expect(new Set(lesson.steps.map(({ id }) => id)).size).toBe(lesson.steps.length);
  });

  test('names a control only in the words that are shown beside it', () => {
    for (const step of lesson.steps) {
      const onSlides = textsOf({
        ...step,
        invite: undefined,
        task: step.task && { ...step.task, hint: undefined },
      });
      expect(onSlides.join('\n'), step.id).not.toMatch(
        /\b(press(?! Ctrl-C)|click|buttons?|sliders?|controls?|chart|the table|Cut power\*|Show me|Start again\*)/i,
      );
      if (step.invite) expect(step.controls.length > 0 || Boolean(step.click_to_write), step.id).toBe(true);
    }
  });

  test.each(lesson.steps)('$id says what the engine does', (step) => {
    const results = new Map(
      scenariosOf(lesson, step).map(([name, scenario]) => [name, resultsOf(scenario, isCrashing(step))]),
    );
    const runs = runsFrom(results);
    const start = results.get('start');
    for (const [name, { stopped }] of results) expect(stopped, name).toBeUndefined();

    for (const claim of step.claims)
      expect(judge(claim, runs).met, `${claim}: ${progressOf(judge(claim, runs))}`).toBe(true);
    for (const text of textsOf(step)) {
      for (const [, formula] of text.matchAll(PLACEHOLDER))
        expect(Number.isFinite(evaluate(formula, runs).value), formula).toBe(true);
      for (const [, term] of text.matchAll(/\]\(#([^/)]+)\)/g)) expect([...GLOSSARY.keys()]).toContain(term);
    }
    for (const name of step.controls.filter((control) => control !== 'power_cut'))
      expect(
        [...results.values()].some(({ scenario }) => findSlot(scenario, name)),
        name,
      ).toBe(true);

    if (step.predict) {
      const verdicts = step.predict.choices.map((choice) => judge(choice.if, runs));
      expect(
        verdicts.filter(({ met }) => met),
        verdicts.map(progressOf).join('\n'),
      ).toHaveLength(1);
      expect(verdicts.flatMap(({ left, right }) => [left.value, right.value])).not.toContain(NaN);
      expect(step.watch).toBeDefined();
    }
    if (step.watch) {
      const [from, to] = [step.watch.from, step.watch.to].map((moment) => evaluate(moment, runs).value);
      expect(from).toBeGreaterThanOrEqual(0);
      expect(to).toBeGreaterThan(from);
      expect(to).toBeLessThanOrEqual(start.metrics.elapsed_s + 1e-6);
    }
    if (step.task) {
      const goalsIn = (run) =>
        step.task.goals.map((goal) => judgeGoal(goal, runsFrom(results, results.get(run))));
      expect(
        goalsIn('start').every(({ met }) => met),
        'the start must fail',
      ).toBe(false);
      for (const goal of goalsIn('solution'))
        expect(goal.met, `${goal.label}: ${progressOf(goal)}`).toBe(true);
      const reachable = [...step.controls, `${step.click_to_write}.commands`];
      for (const name of Object.keys(step.task.solution)) expect(reachable).toContain(name);
    }
  });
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
