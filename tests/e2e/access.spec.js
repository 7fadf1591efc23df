import { expectNoFaults } from './faults.js';
import { expect, test } from './page.js';

const SMALL = 'preset=throttle&duration=20s&machine.dirtyable=1GiB';
const CHALLENGE = `${SMALL}&goal=oldest_at_risk_s<=5s&open=vm.dirty_ratio`;

test.use({ reducedMotion: 'reduce' });

test('axe finds nothing on the pages', async ({ lab: { page } }) => {
  for (const address of [
    '#/',
    '#/glossary',
    '#/policy?t=3',
    '#/teachers',
    '#/case/kraus-2012',
    '#/lesson/none',
    '#/lesson/dirty-pages?print=1',
    '#/lesson/dirty-pages?projector=1',
    `#/lab?${SMALL}&projector=1`,
    `#/lab?${CHALLENGE}`,
    'embed.html',
  ]) {
    await page.goto('about:blank');
    await page.goto(address);
    await expectNoFaults(page, address);
  }
});

test('axe finds nothing in the lab’s tools and dialogs', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=10`);
  await expectNoFaults(page, 'the lab');
  await page.getByRole('button', { name: /^Speed and step/ }).click();
  await expectNoFaults(page, 'the menu');
  await page.keyboard.press('Escape');
  await lab.button('Details').click();
  for (const names of [
    ['Compare', 'Pin this run as A'],
    ['Stop comparing', 'Settings'],
    ['Build'],
    ['JSON and files'],
    ['Import'],
    ['Export'],
    ['Sweep', 'Run the sweep'],
    ['Help'],
    ['Lanes'],
    ['Table'],
    ['Close', 'Share'],
    ['Embed'],
    ['Challenge'],
  ]) {
    for (const name of names) await lab.tab(name).or(lab.button(name)).click();
    await expectNoFaults(page, names.at(-1));
  }
});

test('axe finds nothing in a lesson, on a phone too', async ({ page }) => {
  await page.goto('#/lesson/dirty-pages');
  await expectNoFaults(page, 'a prediction');
  await page.goto('#/lesson/tune-a-server');
  await page.setViewportSize({ width: 320, height: 700 });
  await expectNoFaults(page, 'a lesson on a phone');
  for (const address of ['#/stall', '#/', '#/lesson/throttling', '#/teachers', `#/lab?${CHALLENGE}`]) {
    await page.goto(address);
    await expect(page.locator('h1').first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(320);
  }
});

test('the stage’s objects are reached and inspected by keyboard', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=10`);
  const objects = page.getByRole('application', { name: 'Objects on the stage' });
  const why = page.getByRole('region', { name: 'Why' });
  await objects.press('ArrowDown');
  await expect(objects).toContainText(/Flusher, 1 of \d+/);
  await objects.press('Shift+ArrowDown');
  await expect(objects).toContainText(/Page \d+ of dd’s file/);
  await objects.press('Enter');
  await expect(why).toContainText('The journey of page');
  await objects.press('Shift+ArrowDown');
  await expect(objects).toContainText('The next request to disk');
  await objects.press('Escape');
  await expect(why).not.toContainText('The journey of page');
});

test('the charts have their tables, playback is narrated, and it starts only when asked', async ({
  lab,
  page,
}) => {
  await lab.open(SMALL);
  await expect(lab.button('Play')).toBeVisible();
  await lab.button('Play').click();
  await expect(page.getByRole('log', { name: 'Narration' })).toContainText('dd');
  await page.keyboard.press('End');
  await expect(lab.caption).toContainText('The run is over');
  const [why, level] = [page.getByRole('region', { name: 'Why' }), /No: (.*?) is at risk/];
  await expect(why).toContainText(level);
  const [, unsaved] = level.exec(await why.textContent());
  await lab.details('Lanes');
  await lab.button('Table').click();
  await expect(
    page.getByRole('table', { name: 'The whole run', exact: true }).getByRole('row').last(),
  ).toContainText(unsaved);
  for (const name of ['The zoomed window', 'The lanes', 'The position ratio', 'Rate limits', 'Pause lengths'])
    await expect(page.getByRole('table', { name })).toBeAttached();
});

test('shortcuts of one letter can be turned off', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=10`);
  await lab.details('Help');
  await page.getByRole('checkbox', { name: /shortcuts of one letter/ }).uncheck();
  await page.keyboard.press(']');
  await page.keyboard.press('Home');
  await expect(page).toHaveURL(/&t=0&details=help$/);
});

test('axe finds nothing on the crash page', async ({ lab, page }) => {
  await page.goto('#/crash?example=write-ahead-log&mode=barrier%3D0&t=0.2');
  await expect(lab.caption).not.toBeEmpty();
  await expectNoFaults(page, 'the crash page');
  await lab.button('Show the worst cut').click();
  await expect(lab.caption).toContainText('After the reboot');
  await page.getByRole('textbox', { name: 'Your program' }).pressSequentially('no ');
  await expect(page.getByRole('status', { name: 'Faults' })).not.toBeEmpty();
  await expectNoFaults(page, 'a cut and a fault');
  await page.goBack();
  for (const name of ['Every mode, and why', 'Bring a real one', 'Share']) {
    await lab.button(name).click();
    await expectNoFaults(page, name);
    await page.keyboard.press('Escape');
  }
});
