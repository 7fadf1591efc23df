import { cliJson } from '../helpers.js';
import { LabPage, expect, test } from './page.js';

test('dragging vm.dirty_bytes re-runs at once, and the link shows another browser the same moment', async ({
  lab,
  page,
  browser,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await lab.open('preset=usb-stick&t=41.02');
  await expect.poll(() => lab.words('stage')).toContain('722 MiB|unsaved');
  const full = await lab.pixels('stage', 'dirty');

  await lab.press(lab.setting('vm.dirty_bytes').getByRole('slider'), 0.73, 0.5);
  await expect.poll(() => lab.words('stage')).toContain('Hard limit: 128 MiB');
  await expect.poll(() => lab.pixels('stage', 'dirty')).toBeLessThan(full / 3);
  expect(await lab.words('overview')).toContain('before');
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await page.getByRole('heading', { level: 1 }).click();
  await expect(lab.setting('vm.dirty_bytes')).toContainText('128 MiB, or 16 s of stick’s work');

  await lab.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('Copied.');
  await lab.button('Close').click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#\/lab\?v=1&preset=usb-stick&vm\.dirty_bytes=128MiB&t=41\.02$/);
  await expect(page).toHaveURL(link);

  const elsewhere = await browser.newContext({ viewport: page.viewportSize() });
  const other = await LabPage.on(await elsewhere.newPage());
  await other.open(link);
  await expect(other.caption).toHaveText(await lab.caption.textContent());
  await expect.poll(async () => (await other.picture('stage')) === (await lab.picture('stage'))).toBe(true);
  expect(await other.traceHash()).toBe(cliJson('run', link, '--json').trace_hash);
  await elsewhere.close();
});

test('Back and Forward undo and redo, and a whole drag is one step', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=30');
  const original = await lab.traceHash();
  await lab.press(lab.setting('vm.dirty_ratio').getByRole('slider'), 0.2, 0.6);
  await page.mouse.up();
  await lab.type('dd.count', '4');
  await expect(page).toHaveURL(/vm\.dirty_ratio=6\d&dd\.count=4&t=30/);
  await page.goBack();
  await expect(lab.setting('dd.count').getByRole('textbox')).toHaveValue('1');
  await page.goBack();
  await expect.poll(lab.traceHash).toBe(original);
  await page.goForward();
  await expect(lab.setting('vm.dirty_ratio').getByRole('textbox')).toHaveValue(/6\d%/);
  expect(await lab.seconds()).toBe(30);
});

test('a refused value says why, stays in its box and changes nothing', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=30');
  await lab.details('Settings');
  await lab.type('vm.dirty_bytes', '4096');
  await expect(page.getByRole('alert')).toContainText(
    'vm.dirty_bytes cannot be "4096". It takes a size from 8 KiB',
  );
  await expect(lab.setting('vm.dirty_bytes').getByRole('textbox')).toHaveValue('4096');
  await expect(page).toHaveURL(/preset=throttle&t=30&details=settings$/);
  await lab.type('vm.dirty_bytes', '64 MiB');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await lab.type('vm.dirty_ratio', '10');
  await expect(lab.setting('vm.dirty_bytes').getByRole('textbox')).toHaveValue('293 MiB');
  await expect(lab.setting('vm.dirty_bytes')).toContainText('Now set by vm.dirty_ratio: 10%');
  await expect(lab.setting('vm.dirty_ratio')).toContainText('10% = 293 MiB');
});

test('"Change it now" takes effect at the playhead and leaves the past alone', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=30');
  await lab.details('Settings');
  await page.getByLabel('Change it now').check();
  await lab.type('vm.dirty_bytes', '64MiB');
  await expect(page).toHaveURL(/vm\.dirty_bytes@30=64MiB&t=30/);
  await expect.poll(() => lab.words('stage')).toMatch(/\|5\d\d MiB\| ?unsaved.*limit: 64 MiB/);
  await page.getByRole('heading', { level: 1 }).click();
  await page.keyboard.press('Shift+ArrowLeft');
  await expect.poll(() => lab.words('stage')).toContain('Hard limit: 586 MiB');
  await expect(lab.setting('vm.dirty_bytes').getByRole('textbox')).toHaveValue('586 MiB');
  await lab.button('Remove vm.dirty_bytes=64MiB').click();
  await expect(page).not.toHaveURL(/@/);
});

test('a slow run is dropped for a newer one', async ({ lab, page }) => {
  await lab.open('preset=throttle&event_budget=2e9&t=1&details=settings');
  await page.getByText('dd (task)').click();
  await lab.type('dd.block', '1');
  await expect(page.getByText(/Simulating…/)).toBeVisible();
  await lab.type('dd.block', '2MiB');
  await lab.settled();
  expect(await lab.traceHash()).toBe(
    cliJson('run', 'throttle', '--set', 'dd.block=2MiB', '--json').trace_hash,
  );
});

for (const [fragment, message] of [
  ['#/lab?v=1&preset=throttle&dd.count=4&vm.dirty_ratio=900', 'vm.dirty_ratio cannot be "900"'],
  ['#/lab?v=7&preset=throttle', 'made by a newer Writeback Lab'],
  ['#/lab?v=1&s=bm90IGEgc2Nlbm', 'damaged'],
]) {
  test(`${fragment} gets a message and a way on`, async ({ lab, page }) => {
    await page.goto(fragment);
    await lab.settled();
    await expect(page.getByRole('alert')).toContainText(message);
    expect(new URL(page.url()).hash).toBe(fragment);
    await lab.button('Carry on with this').click();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(page).toHaveURL(/v=1&preset=/);
    await expect.poll(lab.seconds).toBeGreaterThan(0);
  });
}
