import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './page.js';

const why = (page) => page.getByRole('region', { name: 'Why' });

test('cut the power, see each file’s fate, change something and cut again', async ({ lab, page }) => {
  await lab.open('preset=by-hand&t=6.2&details=lanes');
  await expect(page.locator('.at-risk')).toHaveText(/At risk 96 KiB up to 6\.2 s old/);
  await lab.button('Cut power').click();
  await lab.details('What survived');
  const fates = page.getByRole('region', { name: 'What survived' });
  await expect(fates.getByRole('row', { name: /^notes/ })).toContainText(/0 B\s*64 KiB/);
  await expect(fates.getByRole('row', { name: /^ledger/ })).toContainText(
    /64 KiB\s*32 KiB.*32 KiB has its older contents/,
  );
  expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
  await lab.setting('script.o_sync').getByRole('checkbox').check();
  await expect(fates).toContainText('0 B is lost');
  await page.getByRole('slider', { name: /^Playhead/ }).press('Home');
  await lab.button('Step forward').click();
  await expect(lab.caption).toContainText(/After write notes 64KiB, all is\s*safe/);
  await lab.button('Cut power').click();
  await expect(page).toHaveURL(/power_cut=1\.\d+s/);
  await expect(fates).toContainText('64 KiB survived');
});

test('a typed script is run, and a bad one is kept to be mended', async ({ lab, page }) => {
  await lab.open('preset=textbook-ssd&t=1&details=results');
  const box = lab.setting('script.commands').getByRole('textbox');
  await box.fill('w0:a,w0:b,x1');
  await lab.button('Apply').click();
  await expect(page.getByRole('alert')).toContainText('call 3, "x1"');
  await expect(box).toHaveValue('w0:a,w0:b,x1');
  await box.fill('w0:a,w0:b,r0');
  await lab.button('Apply').click();
  await expect(
    page
      .getByRole('row', { name: /^Pages programmed/ })
      .getByRole('cell')
      .last(),
  ).toHaveText('2');
  await expect.poll(() => lab.words('stage')).toMatch(/Block 0\|[^|]*\|0:a\|0:b\|/);
  await lab.setting('ssd.mode').getByRole('combobox').selectOption('direct');
  await expect(page.getByRole('row', { name: /^Erases/ }).getByRole('cell')).toHaveText(['1', '2']);
});

test('live pages move out, the block is erased, and it can be inspected', async ({ lab, page }) => {
  await lab.open('preset=textbook-ssd&t=0.00645');
  await expect(lab.caption).toContainText(/must move the\s*live pages out of block 0/);
  await lab.clickOn(/^Flash block 0$/);
  await expect(why(page)).toContainText(/Block 0 of ssd.*2 pages live, 2 pages stale.*Erased 1 time/);
  const moving = await lab.pixels('stage', 'erase');
  await lab.open('preset=textbook-ssd&t=0.0074');
  await expect(lab.caption).toContainText(/erases block 0 now that nothing in it is live/);
  await expect.poll(() => lab.pixels('stage', 'erase')).toBeGreaterThan(moving);
});

test('a click on a thread, a link of its chain, a page or a lane explains it', async ({ lab, page }) => {
  await lab.open('preset=database-backup&t=20');
  await lab.clickOn(/^db /);
  await expect(why(page)).toContainText(/Why is db waiting.*queues with backup’s writes/);
  await why(page).hover();
  await why(page)
    .getByRole('button', { name: /^Inspect the request: because it queues/ })
    .click();
  await expect(why(page)).toContainText(/A request: a write of 512 KiB.*sent by the flusher because/);
  // Pages that are on the disk come first, and those in memory last.
  await lab.clickOn(/^Page .* of backup’s file$/, 'ArrowUp');
  await expect(why(page)).toContainText(
    /journey of page .* of backup’s file.*In memory for.*In the queue for.*Being written for.*Safe/,
  );
  const safe = why(page).getByTitle('Go there').last();
  const safeS = parseFloat(await safe.textContent());
  expect(safeS).toBeGreaterThan(20.5);
  await safe.click();
  await expect.poll(lab.seconds).toBeCloseTo(safeS, 2);
  await lab.details('Lanes');
  const lanes = page.locator('canvas.window');
  await lanes.click({ position: { x: 400, y: 43 } });
  await expect(why(page)).toContainText('Why is the flusher waiting?');
  await lab.button('Stop inspecting').click();
  await expect(lab.button('Stop inspecting')).toHaveCount(0);
});

test('a chain of five links fits beside the stage of a laptop', async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await lab.open('preset=ext4-commits-beside-bulk&t=35.22');
  await expect(why(page).getByRole('listitem')).toHaveCount(5);
  await expect.poll(() => why(page).evaluate((panel) => panel.scrollHeight - panel.clientHeight)).toBe(0);
});

test('the chain ends at a setting, and a click brings up its slider', async ({ lab, page }) => {
  await lab.open('preset=richards-2000&t=0.5');
  const slider = page.getByRole('complementary').locator('[data-setting="disk.latency"]');
  await expect(slider).toHaveCount(0);
  await expect(why(page)).toContainText('each request costs the disk 4.1 ms');
  await lab.button('disk.latency').click();
  await expect(slider.getByRole('slider')).toBeFocused();
  await expect(page.getByRole('complementary').getByRole('slider')).toHaveCount(3);
});

test('a run’s diagnosis leads to the stall and to a slider', async ({ lab, page }) => {
  await lab.open('preset=journal-stall&t=44.9&details=diagnosis');
  const diagnosis = page.getByRole('region', { name: 'Diagnosis' });
  await expect(diagnosis.getByRole('row', { name: /^editor/ })).toContainText(/\d+% waiting for the journal/);
  await diagnosis.getByRole('button', { name: 'fs.commit_interval' }).first().click();
  await expect(page.getByRole('complementary').locator('[data-setting="fs.commit_interval"]')).toBeVisible();
  await diagnosis.getByRole('button', { name: /^Longest stall: editor/ }).click();
  await expect(why(page)).toContainText('must first write cp’s new data');
  await lab.open('preset=throttle&dd.pace=1MiB/s&t=3');
  await lab.details('Diagnosis');
  await expect(diagnosis).toContainText(/Nothing stalls.*not modelled/);
});
