import { expect, test } from './page.js';

test('a cut at the very end spares what the last fsync() saved', async ({ lab, page }) => {
  await lab.open('preset=usb-stick&t=1&details=lanes');
  await page.locator('body').press('End');
  await expect(page.locator('.at-risk')).toHaveText(/At risk 0 B/);
  await lab.button('Cut power').click();
  await expect(page.locator('.at-risk')).toHaveText(/Lost 0 B/);
  await page.reload();
  await expect(page.locator('.at-risk')).toHaveText(/Lost 0 B/);
});
