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
    const which = colorScheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : { rules };
    // Naming every element that has passed would take axe as long as the checks do.
    const { violations } = await axe.options({ ...which, resultTypes: ['violations'] }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 120)}`),
    );
    expect.soft(found, `${what}, ${colorScheme}`).toEqual([]);
  }
}
