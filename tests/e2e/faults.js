import AxeBuilder from '@axe-core/playwright';
import { expect } from './page.js';

/** Every rule of axe, WCAG 2.2's among them, in both themes. */
export async function expectNoFaults(page, what) {
  await expect(page.locator('h1, writeback-lab canvas').first()).toBeAttached();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // A frame's heading is its host's.
    const rules = {
      'target-size': { enabled: true },
      'page-has-heading-one': { enabled: what !== 'embed.html' },
    };
    const { violations } = await (
      colorScheme === 'dark'
        ? axe.withRules(['color-contrast', 'link-in-text-block'])
        : axe.options({ rules })
    ).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 120)}`),
    );
    expect.soft(found, `${what}, ${colorScheme}`).toEqual([]);
  }
}
