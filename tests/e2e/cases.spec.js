import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './page.js';

const settled = (page) => expect(page.locator('article[aria-busy=false]')).toBeVisible({ timeout: 60_000 });

test('a seek pushes the open cluster, and block 0 forgets it', async ({ lab }) => {
  await lab.open('preset=richards-2000&t=0.0675&zoom=0.05');
  await lab.pace('cluster');
  await lab.button('Step forward').click();
  await expect(lab.caption).toContainText(/filled block 0, which makes the kernel forget the\s*cluster/);
  await expect.poll(() => lab.words('stage')).toContain('Forgotten|never pushed');
  await lab.open('preset=richards-2000&t=0.082&zoom=0.05&speed=0.005');
  await expect(lab.caption).toContainText(/far from the\s*cluster, so the kernel\s*pushes block 6 out/);
  await expect.poll(() => lab.words('stage')).toMatch(/Open cluster.*A seek: push block 6/);
});

test('one byte less stops the writes, and the second fix adds to them', async ({ lab, page }) => {
  await lab.open('preset=richards-2000&t=1&details=results');
  const writes = page.getByRole('row', { name: /Disk writes/ }).getByRole('cell');
  await expect(writes).toHaveText(['8,750', '8,750']);
  await lab.setting('seeker.write_size').getByRole('slider').press('ArrowLeft');
  await expect(writes).toHaveText(['0', '0']);
  await lab.details('Settings');
  await lab.button('Reset').click();
  await lab.setting('fix').getByRole('combobox').selectOption('push-at-block-0');
  await lab.details('Results');
  await expect(writes).toHaveText(['–', '9,999']);
});

test('bufdaemon’s cursor skips the buffers of the locked file', async ({ lab, page }) => {
  await lab.open('preset=kraus-2012-flash&t=32.3195&zoom=0.1&speed=0.002');
  await expect(lab.caption).toContainText(
    /scan must\s*skip every buffer of cp’s file, because cp holds the lock/,
  );
  await expect
    .poll(() => lab.words('stage'))
    .toMatch(/cp\| holds the file’s lock.*bufdaemon\|scan 243: 59 skipped, 0 taken.*File locked: skip/);
  const [unvisited, padlocks] = [await lab.pixels('stage', 'dirty'), await lab.pixels('stage', 'waiting')];
  await lab.open('preset=kraus-2012-flash&t=32.3225&zoom=0.1&speed=0.002');
  await expect.poll(() => lab.words('stage')).toContain('scan 243: 117 skipped, 0 taken');
  expect(await lab.pixels('stage', 'dirty')).toBeLessThan(unvisited);
  expect(await lab.pixels('stage', 'waiting')).toBeGreaterThan(padlocks * 1.25);
  await expect(page.getByRole('region', { name: 'Why' })).toContainText(
    'a block that it needs is being written',
  );
});

test('an erase wipes its sector while everything waits, and wear adds up', async ({ lab, page }) => {
  await lab.open('preset=kraus-2012-flash&t=34.55&zoom=5&speed=0.3');
  await expect(lab.caption).toContainText(/the flash must\s*erase/);
  await expect
    .poll(() => lab.words('stage'))
    .toMatch(/cp waits in read\(\).* superblock\|8 erases.*Sector 1\| +erasing\|7 erases/);
  const early = await lab.pixels('stage', 'erase');
  await lab.open('preset=kraus-2012-flash&t=35.04&zoom=5&speed=0.3');
  await expect.poll(() => lab.pixels('stage', 'erase')).toBeGreaterThan(early + 300);
  await page.keyboard.press('End');
  await expect
    .poll(() => lab.words('stage'))
    .toMatch(/ superblock\|17 erases\|Sector 1\| +bitmap\|17 erases/);
});

test('a low mark above the high mark is refused', async ({ lab, page }) => {
  await lab.open('preset=kraus-2012-flash&t=1');
  await lab.type('vfs.lodirtybuffers', '500');
  await expect(page.getByRole('alert')).toContainText('must be below vfs.hidirtybuffers (134)');
});

test('a case page computes its table, names its misses, and a click on a row loads that run', async ({
  lab,
  page,
}) => {
  await lab.open('preset=kraus-2012-flash&t=5&details=results');
  await expect(page.getByText(/defaults that were fitted to Kraus’s 486 board/)).toBeVisible();
  await page.getByRole('link', { name: 'Read the case' }).click();
  await settled(page);
  await expect(page).toHaveURL(/#\/case\/kraus-2012$/);
  await expect(page.getByRole('link', { name: /buf_daemon/ })).toHaveAttribute('href', /mail-archive/);
  const counts = page.getByRole('region', { name: 'How close we come' });
  await expect(counts).toBeInViewport();
  await expect(page.getByText(/^Because the buffer daemon/)).toBeInViewport();
  await expect(counts).toContainText(`${await page.locator('tbody [data-mark=miss]').count()} miss`);
  await expect(page.getByRole('row', { name: /^128 \/ 64 KiB/ })).toContainText(/5\s*33\s*miss/);
  const race = page
    .getByRole('listitem')
    .filter({ hasText: /^At 85/ })
    .first();
  await expect(race).toContainText('31.4, or from 21.8 to 66.3. It moves most with fs.data_start');
  await expect(race.getByRole('link', { name: '66.3' })).toHaveAttribute(
    'href',
    /dirtybufthresh=85.*data_start=576KiB/,
  );
  const row = page.getByRole('row', { name: /^40, preemptive/ });
  await expect(row).toContainText('21.7');
  await row.getByRole('cell').nth(3).click();
  await expect(page).toHaveURL(/preset=kraus-2012-flash&vfs\.dirtybufthresh=40&machine\.full_preemption=1/);
  // The figure of the run before stands first, if that run had ended.
  await expect(page.getByRole('complementary')).toContainText(/Copy: (74\.8 → )?21\.7 s/);
  await page.goBack();
  await settled(page);
  await page.goBack();
  await expect.poll(lab.seconds).toBe(5);
});

test('a case page opens by its address, fits a phone, and axe finds no fault', async ({ lab }) => {
  const { page } = lab;
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('#/case/richards-2000');
  await settled(page);
  await expect(page.getByText(/Paul Richards, explaining measurements by Richard Wendland/)).toBeVisible();
  await expect(page.getByRole('row', { name: /^16 positions/ })).toContainText(/9,375\s*9,375/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
});
