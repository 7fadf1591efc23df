import AxeBuilder from '@axe-core/playwright';
import { cli, cliJson } from '../helpers.js';
import { ODD_MACHINES } from '../odd-machines.js';
import { expect, test } from './page.js';

test('left alone, the copy fills memory and gets throttled', async ({ lab, page }) => {
  await page.goto('#/lab');
  await expect(lab.caption).toContainText('races ahead');
  const early = await lab.pixels('stage', 'dirty');
  await expect(lab.caption).toContainText('paused', { timeout: 60_000 });
  await expect.poll(() => lab.pixels('stage', 'dirty')).toBeGreaterThan(early * 1.2);
  expect(await lab.traceHash()).toBe(cliJson('run', 'usb-stick', '--json').trace_hash);
});

test('the stage draws the level, the marks, the pause, the flusher and the queue', async ({ lab }) => {
  await lab.open('preset=usb-stick&t=41.02&speed=0.01');
  for (const words of [
    '722 MiB|unsaved',
    'Hard limit: 819 MiB',
    'Pauses begin: 614 MiB|the free-run mark',
    'cp is paused|4 ms to go',
    'Flusher|waits for a slot',
    'full: 64 requests',
  ]) {
    await expect.poll(() => lab.words('stage')).toContain(words);
  }

  await lab.pace(/^Auto/);
  await expect.poll(() => lab.words('stage')).toContain('cp keeps being paused');
  const [dirty, durable] = [await lab.pixels('stage', 'dirty'), await lab.pixels('stage', 'durable')];
  expect(await lab.pixels('stage', 'writing')).toBeGreaterThan(1500);

  await lab.open('preset=usb-stick&t=215');
  await expect.poll(() => lab.words('stage')).toContain('356 MiB|unsaved');
  expect((await lab.pixels('stage', 'dirty')) / dirty).toBeCloseTo(356 / 722, 0.8);
  expect(await lab.pixels('stage', 'durable')).toBeGreaterThan(durable + 1000);
});

test('the disk’s head seeks when the editor saves', async ({ lab }) => {
  await lab.open('preset=usb-stick&cp.start=10s&t=1.004&speed=0.002');
  await expect.poll(() => lab.words('stage')).toContain('disk|seeks');
  expect(await lab.words('stage')).toContain('editor waits in fsync()');
  await lab.open('preset=usb-stick&cp.start=10s&t=1.004&speed=1');
  await expect.poll(() => lab.words('stage')).toContain('disk|takes');
});

test('cutting the power turns unsaved data into losses, and can be undone', async ({ lab, page }) => {
  await lab.open('preset=usb-stick&t=41.02');
  await lab.shows(41.02);
  expect(await lab.pixels('stage', 'lost')).toBe(0);
  await lab.button('Cut power').click();
  await expect(lab.caption).toContainText(/everything that was only in memory is\s*lost/);
  await expect(page.getByRole('region', { name: 'Why' })).toContainText('722 MiB is gone');
  await expect.poll(() => lab.pixels('stage', 'lost')).toBeGreaterThan(20_000);
  await expect(page).toHaveURL(/power_cut=41.02s/);
  await lab.button('Undo cut').click();
  await expect(lab.caption).toContainText('paused');
});

test('a recording’s chart has the real kernel under the simulated one', async ({ lab, page }) => {
  await lab.open('preset=usb-stick&t=1');
  expect(await lab.words('overview')).not.toContain('real kernel');
  await page.getByLabel('Scenario').selectOption('one-writer');
  await expect.poll(() => lab.words('overview')).toContain('real kernel');
});

// The stage of every preset is checked without a browser, in tests/unit/layout.test.js.
test('each family of machines, and some odd ones, are drawn with chart and lanes all through their runs', async ({
  lab,
  page,
}) => {
  test.slow();
  const families = [
    'usb-stick',
    'journal-stall',
    'wu-2011-nfs',
    'textbook-ssd',
    'richards-2000',
    'kraus-2012-flash',
    'phillips-2001',
    'van-maren-2001&duration=4s',
  ];
  for (const query of [...families, ...ODD_MACHINES]) {
    await lab.open(`preset=${query}&t=0&details=lanes`);
    for (const key of ['Period', 'Shift+ArrowRight', 'KeyF', 'End']) {
      await page.keyboard.press(key);
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      await expect.poll(() => lab.words('stage'), query).toContain('safe on the device');
      const words = await page
        .locator('canvas')
        .evaluateAll((all) => all.flatMap(({ words }) => words).join('|'));
      expect(words, query).not.toMatch(/NaN|undefined|Infinity/);
    }
    await expect(page.locator('[role=alert]')).toHaveCount(0);
  }
});

test('a run that is cut short says so', async ({ lab, page }) => {
  await lab.open('preset=throttle&disk.capacity=1GiB&t=1');
  await expect(page.getByRole('alert')).toContainText('disk is full');
});

test('a title from a link stays text', async ({ lab, page, baseURL }) => {
  await lab.open(
    cli(['link', 'throttle', '--set', 'title=<img src=x> & co', '--base', baseURL]).stdout.trim(),
  );
  await expect(page.getByRole('heading', { level: 1 })).toContainText('<img src=x> & co');
});

for (const [width, colorScheme] of [
  [390, 'light'],
  [390, 'dark'],
  [900, 'light'],
  [1440, 'dark'],
  [2560, 'light'],
]) {
  test(`${width} px wide and ${colorScheme}: nothing overflows, and axe finds no fault`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height: width > 2000 ? 1400 : 844 });
    await page.emulateMedia({ colorScheme });
    await lab.open('preset=usb-stick&t=41.02');
    await expect.poll(() => lab.words('stage')).toContain('722 MiB|unsaved');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await expect(lab.setting('vm.dirty_bytes').getByRole('slider')).toBeVisible();
    await expect(lab.button('Cut power')).toBeInViewport({ ratio: 1 });
    const [brightness] = await page
      .locator('canvas.stage')
      .evaluate((canvas) => [...canvas.getContext('2d').getImageData(1, 1, 1, 1).data]);
    expect(brightness > 128).toBe(colorScheme === 'light');
    expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
  });
}

test('with reduced motion it starts paused', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.open('preset=throttle');
  await expect(lab.button('Play')).toBeVisible();
  expect(await lab.seconds()).toBe(0);
});
