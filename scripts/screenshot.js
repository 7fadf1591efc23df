/** Takes the docs' pictures: a still of the lab, and a short film of the home page as an animated PNG. */
import { writeFileSync } from 'node:fs';
import UPNG from 'upng-js';
import { ensureSite } from './lib/ensure.js';
import { inRoot } from './lib/project.js';
import { withSite } from './lib/site.js';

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

ensureSite();
await withSite(async (open) => {
  const lab = await open('preset=usb-stick&t=60');
  await lab.waitForSelector('[aria-busy=false]');
  await lab.waitForTimeout(1000);
  await lab.screenshot({ path: inRoot('docs/lab.png') });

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
  writeFileSync(inRoot('docs/hero.png'), Buffer.from(film));
});
