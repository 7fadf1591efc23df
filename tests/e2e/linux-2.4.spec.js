import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './page.js';

test('the cursor steps over other disks’ buffers while three CPUs spin, and the lock then changes hands', async ({
  lab,
  page,
}) => {
  await lab.open('preset=van-maren-2001&t=10.006&zoom=0.03&speed=0.002');
  await expect(lab.caption).toContainText(
    /spin while mkfs#1 holds the one\s*lock and steps over other disks’ buffers/,
  );
  await expect
    .poll(() => lab.words('stage'))
    .toMatch(/mkfs#1 has the lock.*mkfs#4 spins.*plugged.*stepped over/);
  await expect(page.getByRole('region', { name: 'Why' })).toContainText(
    /holds lru_list_lock.*steps over 110,112 buffers\s*to find 32/,
  );
  const skipped = async () =>
    Number(/([\d,]+) stepped over/.exec(await lab.words('stage'))?.[1].replaceAll(',', ''));
  const early = await skipped();
  await lab.open('preset=van-maren-2001&t=10.009&zoom=0.03&speed=0.002');
  // The cursor makes up for the short turns before it, so it is a little faster than the walk.
  await expect.poll(async () => ((await skipped()) - early) / (3e6 / 68)).toBeGreaterThan(1);
  await lab.pace('long scan');
  await lab.button('Step forward').click();
  await expect.poll(() => lab.words('stage')).toContain('steps over 110,112 to take 32');
  await lab.open('preset=van-maren-2001&t=5.0149&speed=0.002');
  await expect.poll(() => lab.words('stage')).toMatch(/mkfs#2 has the lock.*takes 32 at once/);
});

test('a list for each disk sets the disks to work', async ({ lab, page }) => {
  await lab.open('preset=van-maren-2001&t=5&details=results');
  const busy = page
    .getByRole('row', { name: /Disks busy/ })
    .getByRole('cell')
    .last();
  await expect(busy).toHaveText(/^15\.\d$/);
  await lab.button('Give each disk its own list').click();
  await expect(busy).toHaveText(/^9\d\.\d$/);
  await lab.open('preset=van-maren-2001&fix=per-device-lists&t=4');
  await expect.poll(() => lab.words('stage')).toMatch(/A dirty list for each disk.*disk#4\| +takes/);
});

test('the lock table and the profile follow the window, under any kernel', async ({ lab, page }) => {
  await lab.open('preset=van-maren-2001&t=10.006&zoom=0.002');
  await lab.details('Locks');
  const locks = page.getByRole('region', { name: 'Locks' });
  await expect(locks.getByRole('row', { name: /^lru_list_lock/ })).toContainText(/100\.0%.*75\.0%/);
  await lab.button('Fit the whole run').click();
  await expect(locks.getByRole('row', { name: /^write_unlocked_buffers/ })).toContainText(
    /95\.2%\s*74\.6%\s*1\.9 ms/,
  );
  await expect(locks.getByRole('row', { name: /^getblk/ })).toContainText('3,447');
  expect((await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()).violations).toEqual([]);
  await lab.open('preset=kraus-2012-flash&t=40&zoom=20&details=locks');
  await expect(locks.getByRole('row', { name: /^vnode_lock/ })).toBeVisible();
  await lab.details('CPU profile');
  await expect(page.getByRole('region', { name: 'CPU profile' })).toContainText('flushbufqueues');
});

test('polls move the estimate, and a stale one holds a reader up', async ({ lab }) => {
  await lab.open('preset=phillips-2001&early_flush=as-intended&t=0.15');
  await expect.poll(() => lab.words('stage')).toMatch(/Estimate\|4\.88 MiB\/s.*sends 752 KiB/);
  await lab.pace('poll');
  await lab.button('Step forward').click();
  await expect(lab.caption).toContainText('what it guesses the disk can take');
  await expect.poll(() => lab.words('stage')).toContain('Estimate|5.5 MiB/s');
  await lab.open('preset=phillips-2001-reader&t=0.4');
  await expect(lab.caption).toContainText(
    /reader\s*waits in read\(\), because the queue for the disk is crowded with scatter’s/,
  );
});

test('both case pages compute their tables and their counts', async ({ lab }) => {
  const { page } = lab;
  for (const [name, row, text] of [
    ['van-maren-2001', /^Lock held/, /97\s*95\.3/],
    ['phillips-2001', /^User/, /637\.8\s*518\.2/],
  ]) {
    await page.goto(`#/case/${name}`);
    await expect(page.getByRole('row', { name: row })).toContainText(text, { timeout: 60_000 });
    await expect(page.locator('article[aria-busy=false]')).toBeVisible({ timeout: 60_000 });
    await expect(page.getByRole('region', { name: 'How close we come' })).toContainText(
      `${await page.locator('tbody [data-mark="within 10%"]').count()} within 10%`,
    );
  }
});
