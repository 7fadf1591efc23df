/** Who paints the stage, and whether every way of painting it gives the same picture. */
import { readFileSync } from 'node:fs';
import { expect, test } from './page.js';

const LAB = '#/lab?v=1&preset=throttle&duration=20s&machine.dirtyable=1GiB&t=5';

/** Runs in each frame: counts what the main thread does to a canvas. */
function countBrushwork() {
  for (const [method, kind] of [
    ['drawImage', 'bitmaps'],
    ['fill', 'shapes'],
    ['fillText', 'shapes'],
  ]) {
    const real = CanvasRenderingContext2D.prototype[method];
    CanvasRenderingContext2D.prototype[method] = function (...args) {
      (this.canvas.brushwork ??= { bitmaps: 0, shapes: 0 })[kind]++;
      real.apply(this, args);
    };
  }
}

/** Plays until the picture has changed, and says what the main thread did for it. */
async function brushworkIn(scope) {
  const stage = scope.locator('canvas.stage');
  const picture = () => stage.evaluate((canvas) => canvas.toDataURL());
  await expect(stage).toHaveAttribute('data-ns', '5000000000');
  const still = await picture();
  await scope.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(scope.getByRole('timer')).not.toHaveText('5.000 s');
  await expect.poll(async () => (await picture()) === still).toBe(false);
  return stage.evaluate(({ brushwork }) => brushwork);
}

test.beforeEach(({ page }) => page.addInitScript(countBrushwork));

for (const [where, open] of Object.entries({
  'the site': (page) => page.goto(LAB).then(() => page),
  'the offline file': (page) =>
    page.goto(new URL(`../../dist/writeback-lab.html${LAB}`, import.meta.url).href).then(() => page),
  'a sandboxed frame': async (page, baseURL) => {
    const body = `<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" width="900" height="700" src="${baseURL}embed.html${LAB}"></iframe>`;
    await page.goto('#/glossary');
    await page.setContent(body);
    return page.frameLocator('iframe');
  },
})) {
  test(`in ${where} the stage is painted off the main thread`, async ({ lab, baseURL }) => {
    const { bitmaps, shapes } = await brushworkIn(await open(lab.page, baseURL));
    expect(bitmaps).toBeGreaterThan(1);
    expect(shapes).toBe(0);
  });
}

test('where a worker has no OffscreenCanvas, the page paints the stage', async ({ lab, page }) => {
  // Workers are made from blobs.
  await page.addInitScript(() => {
    globalThis.Blob = class extends Blob {
      constructor(parts, options) {
        super(/javascript/.test(options?.type) ? ['delete self.OffscreenCanvas;', ...parts] : parts, options);
      }
    };
  });
  await page.goto(LAB);
  const { bitmaps, shapes } = await brushworkIn(page);
  expect(bitmaps).toBe(0);
  expect(shapes).toBeGreaterThan(100);
  expect(await lab.pixels('stage', 'dirty')).toBeGreaterThan(2000);
});

/** Runs in the page: in how many patches of 4 by 4 pixels the stage differs from the middle of an exported picture. */
async function patchesThatDiffer(stage, base64) {
  const png = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
  const [width, height] = [stage.width >> 2, stage.height >> 2];
  const [ours, theirs] = [stage, png].map((source) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    const high = (stage.height * source.width) / stage.width;
    context.imageSmoothingQuality = 'high';
    context.drawImage(source, 0, (source.height - high) / 2, source.width, high, 0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  });
  return new Set([...ours.keys()].filter((at) => Math.abs(ours[at] - theirs[at]) > 64).map((at) => at >> 2))
    .size;
}

test('the exported picture is the stage’s, with its squares in mid-flight', async ({ lab, page }) => {
  const stage = page.locator('canvas.stage');
  const open = async (seconds) => {
    await lab.open(`preset=richards-2000&t=${seconds}&speed=0.005&details=export`);
    await lab.shows(seconds);
  };
  await open(0.082);
  const [download] = await Promise.all([page.waitForEvent('download'), lab.button('Stage (PNG)').click()]);
  const png = readFileSync(await download.path(), 'base64');
  await expect.poll(() => stage.evaluate(patchesThatDiffer, png)).toBe(0);
  // A tenth of a second of watching later, it is another picture.
  await open(0.0825);
  expect(await stage.evaluate(patchesThatDiffer, png)).toBeGreaterThan(20);
});
