/**
 * Takes the docs' pictures: stills of some pages, and a short film of the home page as an animated PNG.
 * `npm run screenshot -- lab hero` takes only those that are named.
 */
import { writeFileSync } from 'node:fs';
import UPNG from 'upng-js';
import { ensureSite } from './lib/ensure.js';
import { fail, inRoot } from './lib/project.js';
import { withSite } from './lib/site.js';

/** Each still's address, and its window if that is not the usual one. */
const STILLS = {
  lab: ['preset=usb-stick&t=60', { width: 1440, height: 900 }],
  assignment: ['#/assignment/writeback-homework?v=1&id=s101&part=tune'],
  crash: ['#/crash?v=1&example=rename&worst=1'],
  desk: ['#/teachers/write?new=lesson', { width: 1440, height: 800 }],
  policy: ['#/policy?v=1&from=high-and-low-marks&workload=stick&t=6', { width: 1440, height: 900 }],
  queue: ['preset=ext4-commits-beside-bulk&t=30'],
  stall: ['#/stall?v=1&advise=1', { width: 1280, height: 960 }],
};
const STILL = { viewport: { width: 1280, height: 760 }, settleMs: 3000, colours: 256 };
const FILM = { width: 1000, height: 640, seconds: 11.5, frameMs: 64, colours: 96 };

/** Runs in the page: its animation frames come only when the film asks for one. */
function holdFrames() {
  let [now, count] = [0, 0];
  const waiting = new Map();
  window.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.nextFrame = (ms) => {
    const due = [...waiting.values()];
    waiting.clear();
    now += ms;
    for (const callback of due) callback(now);
  };
}

const pathOf = (name) => inRoot(`docs/${name}.png`);

async function takeStill(open, name) {
  const [address, viewport = STILL.viewport] = STILLS[name];
  const page = await open(address, { viewport });
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached', timeout: 120_000 });
  await page.waitForTimeout(STILL.settleMs);
  const image = UPNG.decode(await page.screenshot());
  await page.close();
  const small = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, STILL.colours);
  writeFileSync(pathOf(name), Buffer.from(small));
}

async function takeFilm(open) {
  const { width, height, seconds, frameMs, colours } = FILM;
  const home = await open('#/', { viewport: { width, height } }, (page) => page.addInitScript(holdFrames));
  await home.waitForTimeout(1000);
  const clip = await home.locator('.hero').boundingBox();
  const frames = [];
  while (frames.length * frameMs < seconds * 1000) {
    await home.evaluate((ms) => window.nextFrame(ms), frameMs);
    await home.waitForTimeout(60);
    frames.push(UPNG.decode(await home.screenshot({ clip })));
  }
  const pixels = frames.map((frame) => UPNG.toRGBA8(frame)[0]);
  const film = UPNG.encode(
    pixels,
    frames[0].width,
    frames[0].height,
    colours,
    frames.map(() => frameMs),
  );
  writeFileSync(pathOf('hero'), Buffer.from(film));
}

const all = [...Object.keys(STILLS), 'hero'];
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) fail(`There is no picture "${unknown}". The pictures are ${all.join(', ')}.`);

ensureSite();
await withSite(async (open) => {
  for (const name of names) await (name === 'hero' ? takeFilm(open) : takeStill(open, name));
});
