/** A teacher writes a lesson and an assignment, and gives each to students in every way that there is. */
import AxeBuilder from '@axe-core/playwright';
import { csvParse } from 'd3-dsv';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { expect, test as base } from '@playwright/test';
import { cli } from '../helpers.js';

/** The teacher's own site, on another origin. Only files under /open/ may be read from elsewhere. */
const test = base.extend({
  site: async ({ context }, use) => {
    const [files, problems] = [new Map(), []];
    const server = createServer(({ url }, response) => {
      if (url.startsWith('/open/')) response.setHeader('access-control-allow-origin', '*');
      response.writeHead(files.has(url) ? 200 : 404, {
        'content-type': url.endsWith('.html') ? 'text/html; charset=utf-8' : 'text/yaml',
      });
      response.end(files.get(url));
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    context.on('weberror', (error) => problems.push(error.error().message));
    await use((path, text) => {
      files.set(path, text);
      return `http://127.0.0.1:${server.address().port}${path}`;
    });
    server.closeAllConnections();
    server.close();
    expect(problems).toEqual([]);
  },
});
test.use({ reducedMotion: 'reduce' });

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const tab = (page, name) => page.getByRole('tab', { name }).click();
const section = (page, name) => page.locator('summary', { hasText: name }).click();
const checks = (page) => page.getByRole('status', { name: 'Checks' }).last();

async function saved(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** With the Share dialog open, gives it out in all four ways. `meet` gets what the student has before them. */
async function shareEveryWay(page, site, meet) {
  const dialog = page.getByRole('dialog');
  const student = await page.context().newPage();
  const visit = async (address, frame = student) => {
    await student.goto('about:blank');
    await student.goto(address);
    await meet(frame);
  };
  await visit(await dialog.getByRole('textbox', { name: 'Link' }).inputValue());

  await tab(dialog, 'Embed');
  await visit(
    site('/course.html', await field(dialog, 'Snippet').inputValue()),
    student.frameLocator('iframe'),
  );

  await tab(dialog, 'On your site');
  const text = readFileSync(await saved(page, button(dialog, 'Save file')), 'utf8');
  for (const [path, said] of [
    ['/closed/a.yaml', /Access-Control-Allow-Origin\.$/],
    ['/open/a.yaml', /the same as this draft/],
  ]) {
    await field(dialog, 'The file’s address').fill(site(path, text));
    await button(dialog, 'Test the address').click();
    await expect(dialog.locator('.errand p:visible')).toHaveText(said);
  }
  await visit(await field(dialog, 'Link to the file').inputValue());

  await tab(dialog, 'Offline file');
  const offline = await saved(page, button(dialog, 'Save the offline file'));
  await page.context().setOffline(true);
  await visit(pathToFileURL(offline).href);
  return student;
}

test('a lesson is written, checked, kept and shared', async ({ page, site }) => {
  const HOSTILE = '<img src=x onerror="document.title=1"></script> [me](javascript:alert(1)) wrote ';
  await page.goto('#/teachers');
  await page.getByRole('link', { name: 'New lesson' }).click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(checks(page)).toHaveText(
    'All checks pass. The engine bears out 1 claim, 1 prediction and 1 task.',
  );

  await field(page, 'Opening words').fill(HOSTILE);
  await field(page, 'Insert into: Opening words').selectOption({
    label: 'Data that programs wrote (40 KiB)',
  });
  await expect(preview).toContainText(`${HOSTILE}40 KiB`);

  await section(page, 'Explain');
  await button(page, 'Add a claim').click();
  await page
    .getByRole('combobox', { name: 'Claim 2', exact: true })
    .selectOption({ label: 'Most data unsaved (40 KiB)' });
  await field(page, 'Claim 2: amount').fill('2MiB');
  await expect(page.getByRole('group', { name: 'Claim 2' })).toContainText(
    'is not true: 40 KiB; needs more than 2 MiB',
  );
  await expectAccessible(page);

  await page.reload();
  await button(page, 'Share').click();
  await expect(button(page, 'Share it all the same')).toBeVisible();
  await button(page, 'Close').click();
  await tab(page, 'Code');
  await page.getByRole('button', { name: /is not true/ }).click();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('peak_dirty_bytes > 2MiB');
  await page.keyboard.type('device_by');
  await page.getByRole('option', { name: /Data that devices wrote/ }).click();
  await page.keyboard.type(' = dd.size');
  await expect(checks(page)).toContainText('All checks pass. The engine bears out 2 claims');

  await button(page, 'Share').click();
  const student = await shareEveryWay(page, site, async (view) => {
    await expect(view.locator('.opening .prose')).toHaveText(`${HOSTILE}40 KiB`);
    await expect(view.locator('.opening .prose :is(img, a)')).toHaveCount(0);
  });
  await student.getByRole('radio', { name: 'No' }).check();
  await student.getByRole('button', { name: 'Run it and see' }).click();
  await expect(student.locator('.outcome')).toContainText('Right.');
});

test('an assignment starts from the lab, and its variants are tried before it is shared', async ({
  page,
  site,
}) => {
  await page.goto('#/lab?v=1&preset=throttle&dd.size=8MiB&duration=2s&t=0');
  await page.getByRole('link', { name: 'Writeback Lab, home' }).click();
  await page.getByRole('link', { name: 'For teachers' }).first().click();
  await page.getByRole('link', { name: 'Start from the scenario in the lab' }).last().click();
  await expect(page.getByRole('list', { name: 'What the checks found' })).toContainText(
    'every student has the same exercise',
  );
  await button(page, 'The whole assignment').click();
  await field(page, 'Title').fill('Week 3');
  await button(page, 'Vary dd.size from student to student').click();
  await expect(checks(page)).toContainText('5 different sets of answers');

  await page.getByRole('button', { name: 'Add a part' }).click();
  await page.getByRole('menuitemradio', { name: 'A tuning goal' }).click();
  await field(page, 'Goal 1: result: amount').fill('5MiB');
  await expect(checks(page)).toContainText('1 problem.');
  await button(page, 'Share').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(/already solved.* of 40 variants, such as sample-\d+ \(dd_size 4MiB\)/);
  await section(dialog, 'The variants');
  await expectAccessible(page);
  await button(dialog, 'Close').click();
  await button(page, 'Undo').click();
  await expect(checks(page)).toContainText('All checks pass.');

  await button(page, 'Share').click();
  const link = await dialog.getByRole('textbox', { name: 'Link' }).inputValue();
  await tab(dialog, 'Class list');
  const roster = 'Name;Number\r\nMüller, Jö;007\r\n=B;8\r\nC;\r\n';
  await field(dialog, 'Open a class list…').setInputFiles({
    name: 'class.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(roster, 'latin1'),
  });
  await dialog.getByLabel('Ids are in').selectOption({ label: 'Number' });
  await expect(dialog).toContainText('No id, and so no link, in 1 row');
  const [links, key] = [
    await saved(page, button(dialog, 'Save the links')),
    await saved(page, button(dialog, 'Save the key')),
  ].map((path) => readFileSync(path, 'utf8'));
  expect(csvParse(links).columns.slice(1)).toEqual(['Number', 'link']);
  const assign = ['assign', link, '-', '--key', '--id', 'Number', '--base', link.split('#')[0]];
  expect(key).toBe(`\ufeff${cli(assign, { input: roster }).stdout}`);
  await tab(dialog, 'Link');

  const student = await shareEveryWay(page, site, (view) =>
    expect(view.getByRole('heading', { name: 'Week 3' }).first()).toBeVisible(),
  );

  // Under the same name, students would find last week's answers in it.
  await page.context().setOffline(false);
  await page.goto('#/teachers/write?new=assignment&view=code');
  await expect(field(page, 'The assignment in YAML')).toContainText(/^name: assignment-/);
  const [, name] = /^name: (\S+)/.exec(await field(page, 'The assignment in YAML').innerText());
  expect(link).not.toContain(`/${name}?`);

  // The offline file has the desk too, and no file beside it to make another from.
  await student.evaluate(() => (location.hash = '#/teachers/write?new=lesson&share=1'));
  await tab(student, 'Offline file');
  await student.goto(pathToFileURL(await saved(student, button(student, 'Save the offline file'))).href);
  await expect(student.getByRole('heading', { name: 'Wait for it' })).toBeVisible();
});

test('files open as drafts, a wrong one is refused, and a deleted draft comes back', async ({ page }) => {
  const open = (name, text) =>
    field(page, 'Open a file…').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto('#/teachers');
  await open('marks.csv', 'id,mark\n1,2\n');
  await expect(page.getByRole('alert')).toContainText('"marks.csv" is neither a lesson');
  await open('class.xlsx', 'PK\x03\x04');
  await expect(page.getByRole('alert')).toContainText('is a workbook or a zip file');
  await open('mine.yaml', '\ufefftitle: Mine\r\nquestion: Why: not?\r\nsteps:\r\n');
  await button(page, 'Mend line 2 in the code').click();
  await expect(field(page, 'The lesson in YAML')).toBeFocused();
  await page.keyboard.type('question: Why?');
  await expect(page.getByRole('list', { name: 'What the checks found' })).toContainText('machine is missing');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await page.goBack();
  await button(page, 'Delete Mine').click();
  await button(page, 'Bring back Mine').click();
  await page.reload();
  await page.getByRole('link', { name: 'Mine' }).click();
  await expect(page.getByRole('heading', { name: 'Mine' })).toBeVisible();
});
