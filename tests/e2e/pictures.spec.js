/** The stage of each case at a fixed moment. `npm run renew-pictures` retakes them; look at what changed. */
import { expect, test } from './page.js';

const MOMENTS = {
  'richards-2000': 1.0005,
  'phillips-2001': 1.05,
  'van-maren-2001': 2.001,
  'wu-2011': 20.01,
  'kraus-2012-flash': 20.5,
};

/** A pixel differs if its colour is a fifth of the way to the opposite one. About 0.04% of them may. */
const TOLERANCE = { threshold: 0.2, maxDiffPixels: 200 };

test.use({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1 });

async function stageOf(lab, preset) {
  await lab.open(`preset=${preset}&t=${MOMENTS[preset]}`);
  await lab.page.evaluate(() => document.fonts.ready);
  await lab.page.addStyleTag({ content: '.stage-frame { flex: 0 0 480px !important; width: 1100px }' });
  return lab.page.locator('canvas.stage');
}

for (const preset of Object.keys(MOMENTS)) {
  test(`the stage of ${preset} looks as it did, in both themes`, async ({ lab, page }) => {
    const stage = await stageOf(lab, preset);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      await expect(stage).toHaveScreenshot(`${preset}-${colorScheme}.png`, TOLERANCE);
    }
  });
}

test('a planted fault is noticed: the durability line drawn two pixels too thin', async ({ lab, page }) => {
  const stage = await stageOf(lab, 'wu-2011');
  await expect(stage).toHaveScreenshot('wu-2011-light.png', TOLERANCE);
  await page.evaluate(() => {
    const { stroke } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.stroke = function (...path) {
      if (this.lineWidth === 3.5) this.lineWidth = 1.5;
      stroke.apply(this, path);
    };
    dispatchEvent(new Event('beforeprint'));
  });
  await expect(stage).not.toHaveScreenshot('wu-2011-light.png', TOLERANCE);
});
