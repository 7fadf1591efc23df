/** The stage of each case at its punchline. `npm run renew-pictures` retakes them; look at what changed. */
import { expect, test } from './page.js';

/** In seconds, with a pace at which the motion can be seen. */
const MOMENTS = {
  'richards-2000': [0.082, 0.005],
  'phillips-2001': [0.45, 0.1],
  'van-maren-2001': [10.006, 0.002],
  'wu-2011': [20.01, 0.02],
  'kraus-2012-flash': [32.3195, 0.002],
};

/** A pixel differs if its colour is a fifth of the way to the opposite one. About 0.04% of them may. */
const TOLERANCE = { threshold: 0.2, maxDiffPixels: 200 };

test.use({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1 });

async function stageOf(lab, preset) {
  const [seconds, speed] = MOMENTS[preset];
  await lab.open(`preset=${preset}&t=${seconds}&speed=${speed}`);
  await lab.page.evaluate(() => document.fonts.ready);
  await lab.page.addStyleTag({ content: '.stage-frame { flex: 0 0 600px !important; width: 1100px }' });
  const stage = lab.page.locator('canvas.stage');
  await expect(stage).toHaveAttribute('height', '600');
  return stage;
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
  // The worker's brush is out of reach, but after printing the page paints the same shapes with its own.
  // The worker's next picture must not cover that up.
  await page.evaluate(() => void (CanvasRenderingContext2D.prototype.drawImage = () => {}));
  const repaint = () => page.evaluate(() => void dispatchEvent(new Event('afterprint')));
  await repaint();
  await expect(stage).toHaveScreenshot('wu-2011-light.png', TOLERANCE);
  await page.evaluate(() => {
    const { roundRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.roundRect = function (x, y, w, h, radius) {
      roundRect.call(this, x, y, w, x === 0 && h === 4 ? 2 : h, radius);
    };
  });
  await repaint();
  await expect(stage).not.toHaveScreenshot('wu-2011-light.png', TOLERANCE);
});
