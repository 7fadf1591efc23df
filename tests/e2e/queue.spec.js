import { expect, test } from './page.js';

test('a commit is seen behind a backup’s writes, and io.max puts a gate before them', async ({
  lab,
  page,
}) => {
  await lab.open('preset=postgres&duration=6s&t=3.4');
  await expect(lab.caption).toContainText('crowded with backup’s writes');
  await expect.poll(() => lab.words('stage')).toMatch(/wal’s data is behind \d+ requests/);
  expect(await lab.words('stage')).not.toContain('io.max');

  await lab.details('Settings');
  await lab.type('jobs.io_max_write', '20MiB/s');
  await lab.button('Details').click();
  await expect.poll(() => lab.words('stage')).toMatch(/io\.max\| 20 MiB\/s, \d+ MiB waits/);

  await page.getByLabel('Scenario').selectOption('ext4-commits-alone');
  await expect.poll(() => lab.words('overview')).toContain('real kernel');
});
