import { expect, test } from './page.js';

async function openHome(lab, page) {
  await page.goto('#/');
  await expect(lab.caption).not.toBeEmpty();
}

test('left alone, the editor saves, its pages wait, and then they cross the line', async ({ lab, page }) => {
  await openHome(lab, page);
  await expect(lab.caption).toContainText('only in memory');
  expect(await lab.pixels('stage', 'durable')).toBe(0);
  await expect(lab.caption).toContainText('one request', { timeout: 40_000 });
  await expect(lab.caption).toContainText('Only now is your data safe');
  expect(await lab.pixels('stage', 'durable')).toBeGreaterThan(5000);
});

test('Save adds a write to the run, and a cut loses exactly the pages saved', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openHome(lab, page);
  await expect.poll(() => lab.words('stage')).toContain('12 KiB');
  await lab.button('Save').click();
  await expect.poll(() => lab.words('stage')).toContain('24 KiB');
  await lab.button('Save').click();
  await expect.poll(() => lab.words('stage')).toContain('36 KiB');
  await lab.button('Cut power').click();
  await expect(lab.caption).toContainText('9 pages are lost');
  await expect.poll(() => lab.words('stage')).toContain('Your data: lost');
  await expect(lab.button('Save')).toBeDisabled();
  await lab.button('Power on').click();
  await expect(lab.caption).toContainText('only in memory');
});

test('more saves than the picture has room for begin the story again', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openHome(lab, page);
  for (const kib of [24, 36, 48, 60, 72, 12]) {
    await lab.button('Save').click();
    await expect.poll(async () => (await lab.words('stage')).split('|')).toContain(`${kib} KiB`);
  }
});

test('it can be paused, and on a phone Save and Cut power need no scrolling', async ({ lab, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await openHome(lab, page);
  for (const name of ['Save', 'Cut power']) await expect(lab.button(name)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await lab.button('Pause').click();
  await expect(page.locator('canvas.stage')).toHaveAttribute('data-ns', /\d/);
  await expect(lab.button('Play')).toBeVisible();
});

test('each card gets a picture of its own machine when it comes into sight', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openHome(lab, page);
  const thumbnails = page.locator('canvas.thumbnail');
  await page.setViewportSize({ width: 1440, height: 2600 });
  const blank = await page.evaluate(() => document.createElement('canvas').toDataURL());
  const pictures = () => thumbnails.evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  await expect
    .poll(async () => new Set((await pictures()).filter((picture) => picture !== blank)).size, {
      timeout: 60_000,
    })
    .toBe(await thumbnails.count());
});
