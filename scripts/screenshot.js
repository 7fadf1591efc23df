/** Takes the README's picture. */
import { ensureSite } from './lib/ensure.js';
import { inRoot } from './lib/project.js';
import { withSite } from './lib/site.js';

ensureSite();
await withSite(async (open) => {
  const page = await open('preset=usb-stick&t=41.045&zoom=0.15');
  await page.waitForTimeout(1000);
  await page.screenshot({ path: inRoot('docs/lab.png') });
});
