import { readFileSync } from 'node:fs';
import { expectNoFaults } from './faults.js';
import { expect, test } from './page.js';

const HOST = readFileSync(new URL('../fixtures/hosts/postgres-on-lvm.txt', import.meta.url), 'utf8');

const value = (page, name) => page.locator(`.value[data-name="${name}"]`);
const advised = (page) => expect(page.locator('.advice[aria-busy=false]')).toBeVisible({ timeout: 30_000 });

test('an administrator pastes a host, gets a cure, changes a value and goes back', async ({ lab, page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto('');
  await page.getByRole('link', { name: 'My writes stall' }).first().click();
  await page.getByLabel('What it prints').fill('vm.dirty_ratio = lots');
  await lab.button('Find the cause').click();
  await expect(page.getByRole('alert')).toContainText('Line 1: vm.dirty_ratio');
  for (const [name, text] of [
    ['empty.txt', ''],
    ['notes.txt', 'Buy milk'],
  ]) {
    await page
      .getByLabel('Open a file')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await expect(page.getByRole('alert')).toContainText(`"${name}" has no settings`);
    await expect(page.getByLabel('What it prints')).toHaveValue('vm.dirty_ratio = lots');
  }
  await page.getByLabel('What it prints').fill(HOST.replace('ext4 /dev/mapper', 'xfs /dev/mapper'));
  await page.getByText('The queue', { exact: false }).and(page.locator('summary')).click();
  await expect(value(page, 'disk.queue_slots')).toContainText('pasted');
  await expect(value(page, 'disk.rate')).toContainText('assumed');
  await page.locator('summary', { hasText: 'The bulk writer' }).click();
  await value(page, 'backup.size').getByRole('textbox').fill('500MiB');
  await expectNoFaults(page, 'the form');
  await lab.button('Find the cause').click();

  await advised(page);
  const symptom = page.getByRole('region', { name: 'The symptom' });
  await expect(symptom).toContainText(/db’s commits take up to \d+\sms while backup runs.*XFS.*We ran ext4/);
  await expect(page.getByRole('region', { name: 'The cause' })).toContainText(
    /\d\d% of a commit’s time is spent queueing behind backup’s writes/,
  );
  await expect(lab.caption).toContainText(/^db\s+waits/);
  await expect(page.locator('[data-cure=ionice]')).toBeVisible();
  const shorter = page.locator('[data-cure=short-queue]');
  await shorter.locator('summary').dispatchEvent('click');
  if (!(await shorter.isVisible())) await page.locator('.others > summary').click();
  await expect(shorter.getByRole('textbox').first()).toHaveValue(
    'echo 4 | sudo tee /sys/block/sda/queue/nr_requests',
  );
  await expect(shorter.getByRole('textbox').last()).toHaveValue(
    'echo 128 | sudo tee /sys/block/sda/queue/nr_requests',
  );
  await shorter.getByRole('button', { name: 'Watch it' }).click();
  await expect(page.getByRole('region', { name: /The machine, after: Shorten the queue/ })).toBeInViewport();
  await expect(page).toHaveURL(/watch=short-queue/);
  await expectNoFaults(page, 'the advice');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  const first = await symptom.textContent();
  await lab.button('Change the values').click();
  await value(page, 'disk.rate').getByRole('textbox').fill('75');
  await expect(symptom).toHaveCount(0);
  await expect(page).toHaveURL(/disk.rate=75/);
  await page.reload();
  await expect(value(page, 'disk.rate')).toContainText('yours');
  await expect(page.getByLabel('What it prints')).toHaveValue(/vg-pg/);
  await page.goBack();
  await expect(symptom).toHaveText(first, { timeout: 20_000 });
});

test('nothing covers the form’s fields, or the disk in a lesson with controls', async ({ lab, page }) => {
  const edge = (locator, side) =>
    locator.evaluate((element, key) => element.getBoundingClientRect()[key], side);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('#/stall');
  await expect(lab.button('Find the cause')).toBeInViewport({ ratio: 1 });
  expect(await edge(page.locator('.folds'), 'bottom')).toBeLessThanOrEqual(
    await edge(page.locator('.ask'), 'top'),
  );
  await page.goto('#/lesson/tune-a-server?step=everyone');
  await lab.button('Watch').click();
  await expect(page.getByRole('slider', { name: /slots in the I.O queue/ })).toBeVisible({ timeout: 20_000 });
  expect(await edge(page.locator('.stage-frame'), 'bottom')).toBeLessThanOrEqual(
    (await edge(page.locator('.over-story'), 'top')) + 1,
  );
});

test('a scenario goes from the lab to the advice, and comes back with its cure', async ({ lab, page }) => {
  await lab.open('preset=database-backup&duration=14s&t=12&details=diagnosis');
  await page.getByRole('link', { name: /try every cure/ }).click();
  await advised(page);
  await expect(page.getByRole('region', { name: 'The symptom' })).toContainText('db’s commits');
  await lab.button('With the change').click();
  await page.getByRole('link', { name: 'Open in the lab' }).click();
  await expect(lab.panel('Compare')).toContainText('db');
});
