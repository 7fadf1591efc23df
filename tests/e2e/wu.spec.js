import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './page.js';

test('one switch changes the kernel, and with it who writes', async ({ lab }) => {
  await lab.open('preset=wu-2011-seeks&t=60');
  await expect.poll(() => lab.words('stage')).toMatch(/\d+ of 100 submit pages/);
  await lab.setting('kernel').getByRole('combobox').selectOption('linux-ioless-2011');
  await expect(lab.caption).toContainText('paused');
  await expect.poll(() => lab.words('stage')).toMatch(/\d+ of 100 are paused/);
  expect(await lab.words('stage')).not.toContain('submit');
});

test('the controller shows a pause’s arithmetic, and steps to the next', async ({ lab, page }) => {
  await lab.open('preset=wu-2011&kernel=linux-6.1&t=60&details=controller');
  const sums = page.locator('.arithmetic');
  await expect(sums).toContainText(/Rate limit.*× ratio.*\d+ pages at that rate.*think time.*Pause/);
  const before = await sums.getByRole('heading').textContent();
  await lab.button('Its next pause').click();
  await expect(sums.getByRole('heading')).not.toHaveText(before);
  await expect(page.getByRole('img', { name: /position ratio|bandwidth|rate limit|histogram/ })).toHaveCount(
    4,
  );
  expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
});

test('one of 1,000 writers can be picked out, and the trace follows it and the playhead', async ({
  lab,
  page,
}) => {
  await lab.open('preset=wu-2011-1000-dd&t=60&details=lanes');
  await page.getByLabel('Pick out a copy').fill('777');
  await expect.poll(() => lab.words('stage')).toContain('dd#777');
  await expect.poll(() => lab.words('window')).toContain('dd#777');
  await lab.details('Trace');
  const last = page.getByRole('log').getByRole('listitem').last();
  await expect(last).toContainText(/dd-876 .* (59\.\d+|60\.0+): /);
  await page.locator('canvas.overview').press('End');
  await expect(last).toContainText(/dd-876 .* (79\.\d+|80\.0+): /);
});

test('Ctrl-C travels in the link, and only a later kernel obeys at once', async ({ lab, page }) => {
  await lab.open('preset=wu-2011-stick&t=60&details=lanes');
  await lab.button('Ctrl-C').click();
  await expect(page).toHaveURL(/cp\.signal@60=kill/);
  await lab.open('preset=wu-2011-ctrl-c&t=31&details=results');
  await expect(lab.caption).toContainText('Ctrl-C cannot stop dd');
  await lab.setting('kernel').getByRole('combobox').selectOption('linux-3.2');
  await expect(
    page
      .getByRole('row', { name: /Until the last dd/ })
      .getByRole('cell')
      .last(),
  ).toHaveText(/^0/);
});

test('a writer that waits for completions waits for the COMMIT', async ({ lab }) => {
  await lab.open('preset=wu-2011-nfs&wait_for_completions=1&t=60&speed=0.5');
  await expect(lab.caption).toContainText(/the server confirms data only in\s*large batches/);
  await expect.poll(() => lab.words('stage')).toMatch(/COMMIT of 64 MiB/);
});

test('the case page puts our size of effect beside the post’s', async ({ lab }) => {
  const { page } = lab;
  await page.goto('#/case/wu-2011');
  await expect(page.locator('article[aria-busy=false]')).toBeVisible({ timeout: 90_000 });
  await expect(page.getByRole('row', { name: /^3\.1 .*×0\.10/ })).toContainText(/×0\.19\s*right direction/);
  await expect(page.getByRole('row', { name: /150 to 300 s/ })).toContainText(/50 to 200\s*75\s*within 10%/);
});
