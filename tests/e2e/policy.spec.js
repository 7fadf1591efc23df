import { cliJson } from '../helpers.js';
import { expect, retype, test } from './page.js';

test.use({ reducedMotion: 'reduce' });

const settled = async (page) => {
  await expect(page.locator('.cm-content')).toBeVisible();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
};

test('a policy is typed, mended, watched and raced, and nothing of it is lost', async ({ lab, page }) => {
  const editor = page.getByRole('textbox', { name: 'Your policy' });
  const verdict = page.getByRole('status', { name: 'Verdict' });
  const hash = () => page.getByRole('region', { name: 'The machine' }).getAttribute('data-trace-hash');
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.goto('#/policy?t=3');
  await settled(page);
  await expect(page.getByRole('row').last()).toBeInViewport({ ratio: 1 });
  await expect(page.locator('.cm-running[data-tone=writing]')).toHaveText(/write everything/);
  await expect(page.locator('.cm-running[data-tone=waiting]')).toHaveCount(2);
  await expect(lab.caption).toContainText('because line 6 says');
  await expect(verdict).toContainText('Best in 6 of 20');

  // Spaces and digits are typed, and do not reach the player.
  await page.locator('.cm-line').nth(1).click();
  await page.keyboard.press('End');
  await page.keyboard.type(' by pl');
  await expect(page.locator('.cm-line').nth(1)).toHaveAttribute('data-took', /The orders are/);
  await expect(verdict).toContainText('your last policy without a fault');
  await page.getByRole('option', { name: 'place' }).click();
  await expect(verdict).toContainText('Best in 7 of 20, up 1');
  await settled(page);
  await expect(page).toHaveURL(/everything\+by\+place/);
  const [own] = cliJson('race', page.url(), '--json');
  expect(await hash()).toBe(own.results.scatter.trace_hash);
  await expect(page.locator('[data-staged] [data-own] .wear')).toHaveText(String(own.results.scatter.wear));

  await page.getByRole('table', { name: 'A slow stick' }).getByRole('row').last().click();
  await expect(editor).toContainText('Many short pauses');
  await retype(editor, 'while unsaved > 10%: pause');
  await expect(verdict).toContainText('has held cp for 35 s');
  await expect(page.getByRole('cell', { name: 'did not finish' })).toHaveCount(5);

  await page.goBack();
  await expect(editor).toContainText('Many short pauses');
  await page.goBack();
  await expect(editor).toContainText('everything by place');
  await expect.poll(hash).toBe(own.results.scatter.trace_hash);

  await page.goto('about:blank');
  await page.goto('#/policy');
  await expect(editor).toHaveText('while unsaved > 10%: pause');
  await page
    .getByRole('combobox', { name: 'Policy' })
    .selectOption('when dirty > 25%: write everything by place');
  await expect(editor).toContainText('When should the kernel write?');

  await page.setViewportSize({ width: 320, height: 640 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test('in the lesson the learner edits the policy, and takes it to the race', async ({ lab, page }) => {
  await page.goto('#/lesson/policy');
  const editor = page.getByRole('textbox', { name: 'The policy' });
  await expect(editor).toHaveAttribute('aria-readonly', 'true');
  await page.getByRole('radio').first().check();
  await expect(page.locator('[data-ready=true]')).toBeAttached();
  await lab.button('Run it and see').click();
  await expect(editor).not.toHaveAttribute('aria-readonly');
  await retype(editor, 'every 5s: write');
  await expect(page.getByRole('region', { name: 'Task' })).toContainText('Done.');
  await lab.button('Start again').click();
  await expect(editor).toHaveText('while dirty > 0: write');
  await page.getByRole('link', { name: 'Race this policy' }).click();
  await expect(page.getByRole('textbox', { name: 'Your policy' })).toHaveText('while dirty > 0: write');
});
