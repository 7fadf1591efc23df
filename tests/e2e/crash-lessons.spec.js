import { expect, test } from './page.js';

test('a task about every power cut follows the program that the student types', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('#/lesson/empty-file?step=two-fsyncs');
  await expect(page.locator('[data-ready=true]')).toBeAttached();
  await page.getByRole('radio', { name: /^AAA/ }).check();
  await lab.button('Run it and see').click();
  await expect(page.getByText('Right.')).toBeVisible();

  const task = page.getByRole('region', { name: 'Task' });
  const missed = task.getByRole('listitem').filter({ has: page.getByRole('img', { name: 'Not met' }) });
  await expect(missed).toHaveText([/undoes the save/]);
  const box = lab.setting('program.commands').getByRole('textbox');
  const given = await box.inputValue();
  await box.fill(`${given}\nsleep 10s`);
  await lab.button('Apply').click();
  await expect(missed).toHaveText([/nothing but syncs/]);
  await box.fill(`${given}\nfsync .`);
  await lab.button('Apply').click();
  await expect(task).toContainText('Done.');
});

test('the challenge of the safe save is met with three fsyncs, and not with four', async ({ lab, page }) => {
  await page.goto('#/teachers');
  await page.getByRole('link', { name: 'Make it safe, with the least waiting' }).click();
  const panel = page.getByRole('complementary', { name: 'Challenge' });
  await expect(panel).toContainText('2 of 4 goals met.');
  const box = lab.setting('program.commands').getByRole('textbox');
  const synced = (await box.inputValue()).replace(/close (\S+)/g, 'fsync $1\n$&');
  await box.fill(synced.replace(/rename.*/g, '$&\nfsync .'));
  await lab.button('Apply').click();
  await expect(panel).toContainText('3 of 4 goals met.');
  await box.fill(`${synced}\nfsync .`);
  await lab.button('Apply').click();
  await expect(panel).toContainText('All goals are met.');
});
