/** A teacher marks a class on the desk. tests/unit/marking.test.js has the forms of the files. */
import AxeBuilder from '@axe-core/playwright';
import { csvParse } from 'd3-dsv';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

import { cli } from '../helpers.js';
import { canvasLink, moodleText, moodleWorksheet, zipOf } from '../platforms.js';
import { expect, test } from './page.js';

const assignmentWith = (share) => `
name: small
title: Small writes
draw: { size: { from: 1MiB, to: 40MiB, step: 1MiB } }
machine: { kernel: write-through, until: done, devices: [{ name: disk }], tasks: [{ name: dd, size: $size }] }
parts:
  - { id: all, kind: number, title: All, text: How much?, answer: bytes_written, unit: MiB }
  - { id: half, kind: number, title: Half, points: 3, text: How much?, answer: ${share} * bytes_written, unit: MiB }
`;

function filesFor(testInfo) {
  mkdirSync(testInfo.outputPath('submissions'), { recursive: true });
  return (name, content) => {
    writeFileSync(testInfo.outputPath(name), content);
    return testInfo.outputPath(name);
  };
}

/** As from a file manager. */
async function drop(page, ...files) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

const rowOf = (page, name) => page.getByRole('row').filter({ has: page.getByRole('rowheader', { name }) });

test('Moodle’s zip is marked by the teacher’s own file, as the command marks it', async ({
  lab,
  page,
}, testInfo) => {
  const file = filesFor(testInfo);
  const [own, edited] = [0.5, 0.9].map((share) => file(`${share}.yaml`, assignmentWith(share)));
  const solution = (path, id) =>
    csvParse(cli(['assign', path, '-', '--key'], { input: `id\n${id}` }).stdout)[0].solution;
  // The second student has made their own copy of the assignment agree with a wrong answer.
  const links = [solution(own, 's1'), solution(edited, 's2')];
  const names = ['A', '=B<i>', 'C', 'D'];
  const zip = file(
    'class.zip',
    zipOf(Object.assign({}, ...[0, 1, 2].map((at) => moodleText(names[at], at + 1, links[at % 2])))),
  );
  const sheet = file(
    'Grades.csv',
    moodleWorksheet(names.map((name, at) => [at + 1, name, `s${at + 1}@example.org`])),
  );

  await page.goto('#/teachers/mark');
  await expect(lab.button('Choose files')).toBeVisible();
  await drop(page, zip);
  await expect(page.getByText('Give your copy of it')).toBeVisible();
  await drop(page, own);
  await expect(
    page.getByRole('heading', { name: '3 of 3 students marked. The mean is 3 of 4 points.' }),
  ).toBeVisible();
  await expect(rowOf(page, /^C/)).toContainText('Same exercise as A');
  await drop(page, sheet);
  await expect(rowOf(page, /^C/)).toContainText('Another student’s exercise');
  await expect(rowOf(page, /^D/)).toContainText('No hand-in');

  await drop(page, file('bomb.zip', zipOf({ 'a.txt': new Uint8Array(12e6) })));
  await expect(page.getByRole('alert')).toContainText('100 times its own size');
  const saving = page.waitForEvent('download');
  await lab.button('Save as CSV').click();
  const saved = readFileSync(await (await saving).path(), 'utf8');
  expect(saved).toBe(
    `\ufeff${cli(['grade', own, zip, '--roster', sheet, '--as', 'moodle-worksheet']).stdout}`,
  );
  expect(csvParse(saved).map((row) => `${row['Full name']} ${row.Grade}`)).toEqual([
    'A 100',
    "'=B<i> 25",
    'C 0',
    'D ',
  ]);

  await rowOf(page, /^C/).getByRole('button').press('Enter');
  await page.getByRole('checkbox', { name: /^Count it for C/ }).press('Space');
  await expect(rowOf(page, /^C/)).toContainText('Accepted with the id "s1"');
  expect(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(
    false,
  );
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.getByRole('button', { name: /Half 1 wrong/ }).click();
  await expect(page.getByRole('rowheader')).toHaveText(['=B<i> s2']);
  const opening = page.waitForEvent('popup');
  await page.getByRole('link', { name: /^Open the run/ }).click();
  await expect((await opening).getByText('Hand-in of s2')).toBeVisible();

  await page.getByRole('link', { name: 'Glossary' }).click();
  await page.goBack();
  await page.setViewportSize({ width: 320, height: 640 });
  await expect(page.getByRole('rowheader')).toHaveCount(4);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test('a folder from Canvas is recognised as a shipped challenge, and its twins are flagged', async ({
  lab,
  page,
}, testInfo) => {
  const file = filesFor(testInfo);
  await page.goto('#/teachers');
  const set = await page
    .getByRole('link', { name: 'Lose at most five seconds' })
    .evaluate(({ href }) => href);
  for (const [at, limit] of ['64MiB', '65536KiB', '3GiB'].entries())
    file(
      `submissions/s${at}_${at + 100}_link.html`,
      canvasLink(`S ${at}`, `${set}&my:vm.dirty_bytes=${limit}`),
    );
  await page.goto('#/teachers/mark');
  await expect(lab.button('Choose files')).toBeVisible();
  await drop(page, testInfo.outputPath('submissions'));
  await expect(
    page.getByRole('heading', { name: '3 of 3 students marked. 2 met every goal.' }),
  ).toBeVisible();
  await expect(rowOf(page, 'S 1')).toContainText('Same changes as S 0');
  await expect(page.getByRole('combobox', { name: 'Form' })).toHaveValue('canvas');
});
