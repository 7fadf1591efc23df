/** A student's way through an assignment, from the id to the marks. */
import AxeBuilder from '@axe-core/playwright';
import { csvParse } from 'd3-dsv';
import { readFileSync } from 'node:fs';
import { cli } from '../helpers.js';
import { expect, retype, test } from './page.js';

const FILE = 'tests/fixtures/assignment.yaml';
const keyOf = (assignment, id) =>
  csvParse(cli(['assign', assignment, '-', '--key'], { input: `id\n${id}` }).stdout)[0];
const fragmentOf = (link) => link.slice(link.indexOf('#'));

async function expectSound(page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 100)}`)),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

test.use({ reducedMotion: 'reduce' });

test('on a phone, a teacher’s file is answered, survives a reload, and is handed in for full points', async ({
  lab,
}) => {
  const { page } = lab;
  const key = keyOf(FILE, 'ada');
  const next = () => page.getByRole('button', { name: /^(First|Next):/ }).click();
  const done = page.getByText('This meets every goal.');
  await page.setViewportSize({ width: 320, height: 640 });
  await page.route('**/week-1.yaml', (route) => route.fulfill({ body: readFileSync(FILE) }));
  await page.goto('#/assignment?v=1&src=week-1.yaml');
  await expect(page.getByText('This is no secure exam.')).toBeVisible();
  await lab.button('Start').click();
  await expect(page.getByText('The id is empty.')).toBeVisible();
  await page.getByLabel('Your student id').fill(' Ada ');
  await page.keyboard.press('Enter');

  await next();
  const number = page.getByLabel('Your answer, in s');
  await number.fill('soon');
  await number.blur();
  await expect(page.getByText('"soon" is not a number.')).toBeVisible();
  await number.fill(`${Math.round(parseFloat(key.answer_1) * 1000)} ms`);
  await expect(page.getByRole('button', { name: /the answer|my answer/ })).toHaveCount(0);
  await next();
  await page.getByRole('radio', { name: key.answer_2.replace(':', '') }).check();
  await next();
  await page.getByLabel('It is empty').check();
  await page.getByLabel('The letters in a').fill(key.answer_3.replaceAll('"', '').toLowerCase());
  await expectSound(page);
  await next();
  await expect(page.getByRole('img', { name: 'Not met' })).toHaveCount(1);
  await lab.type('disk.rate', '10MiB/s');
  await expect(done).toBeVisible();
  await page.reload();
  await expect(lab.setting('disk.rate').getByRole('textbox')).toHaveValue(/^10\sMiB\/s$/);
  await lab.button('Start again').click();
  await expect(done).toBeHidden();
  await lab.button('Bring my answer back').click();
  await expect(done).toBeVisible();
  await next();
  await expect(page.getByText(/power cut leaves a empty/)).toBeVisible();
  await lab.button('Worst cut').click();
  await expect(page.getByText('(nothing: 0 bytes)')).toBeVisible();
  await retype(page.getByRole('textbox', { name: 'Your program' }), key.answer_5);
  await expect(done).toBeVisible();
  await expectSound(page);
  await next();

  const link = await page.getByLabel('Your hand-in link', { exact: true }).inputValue();
  await expectSound(page);
  const marked = csvParse(cli(['grade', FILE, '-'], { input: `id,link\nada,${link}` }).stdout);
  expect(marked[0]).toMatchObject({ points: '10.5', max_points: '10.5' });

  // Somebody else at the same computer starts with nothing.
  await page.getByRole('link', { name: 'Not you?' }).click();
  await page.getByLabel('Your student id').fill('bo');
  await lab.button('Start').click();
  await expect(page.getByText('No answer')).toHaveCount(5);

  await page.goto(fragmentOf(link).slice(0, -5));
  await expect(page.getByRole('alert')).toContainText('cut short');
  await page.goto(fragmentOf(key.solution));
  await expect(page.getByText('This hand-in is whole')).toBeVisible();
  await lab.button('Carry on from these answers').click();
  await lab.button('Replace them').click();
  await expect(page.getByRole('link', { name: 'Not you?' })).toBeVisible();
  await expect(page.getByRole('list', { name: 'Answers' })).toContainText(key.answer_4);
});

test('practice explains an answer by its run, and leaves one’s own exercise alone', async ({ lab }) => {
  const { page } = lab;
  const program = page.getByRole('table');
  await page.goto(`${fragmentOf(keyOf('crash-homework', 'ada').link)}&part=truncate`);
  await page.getByLabel('It is empty').check();
  const own = await program.textContent();
  await lab.button('Practise').click();
  await page.getByLabel('There is no such file').check();
  const first = await program.textContent();
  await lab.button('Check my answer').click();
  await expect(page.getByText('Not this time.')).toBeVisible();
  const [, answer] = /The answer is "?(\w+)/.exec(await page.locator('.told').textContent());
  await expect(page.getByRole('group', { name: 'The files' })).toContainText(
    answer === 'empty' ? '0 bytes' : answer,
  );
  await lab.button('New variant').click();
  await expect(lab.button('Show the answer')).toBeVisible();
  expect(new Set([own, first, await program.textContent()]).size).toBe(3);
  await page.getByRole('link', { name: 'My own exercise' }).click();
  await expect(page.getByLabel('It is empty')).toBeChecked();
});

test('a frame opens an assignment, and one that cannot store work says so', async ({ page, baseURL }) => {
  const src = `${baseURL}embed.html#/assignment/ssd-homework?v=1&id=ada&part=stall`;
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('It is full.', 'QuotaExceededError');
    };
  });
  await page.route('**/notes', (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: `<iframe src="${src}" width="800" height="600"></iframe>`,
    }),
  );
  await page.goto('notes');
  const frame = page.frameLocator('iframe');
  await frame.getByLabel('Your answer, in ms').fill('3,5');
  await expect(frame.getByRole('alert')).toContainText('will not keep your work');
  await frame.getByRole('button', { name: 'Hand in' }).click();
  await expect(frame.getByRole('list', { name: 'Answers' })).toContainText('3.5 ms');
});
