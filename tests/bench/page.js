/** The page's speed, weight and memory, in headless Chromium without a GPU. Names on the command line pick parts. */
import { readFileSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { gzipSync } from 'node:zlib';
import { parse } from 'yaml';
import { wholeChromium } from '../../scripts/lib/browser.js';
import { withSite } from '../../scripts/lib/site.js';

const LEAK_MINUTES = Number(process.env.LEAK_MINUTES ?? 10);
const LESSONS = new URL('../../content/lessons/', import.meta.url);
const DIST = new URL('../../dist/', import.meta.url);

const rank = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

function report(what, value, unit, target, note = '') {
  const verdict = target === undefined ? '' : `${value < target ? 'holds' : 'MISSES'}: under ${target}`;
  console.log(what.padEnd(52), `${value.toFixed(1)} ${unit}`.padStart(11), verdict.padEnd(18), note);
}

const reportTimes = (what, times, target) =>
  report(what, rank(times, 0.95), 'ms', target, `median ${rank(times, 0.5).toFixed(1)}, of ${times.length}`);

/** Runs in the page: moves every control a few times, and times each until the frame that shows its run. */
async function timeControls() {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (const step of [1, -1, -1, 1, 2, -2]) {
    for (const control of document.querySelectorAll('.setting :is([type=range], select, [type=checkbox])')) {
      if (!control.isConnected) continue;
      const began = performance.now();
      if (control.type === 'checkbox') control.click();
      else {
        if (control.type === 'range') control.stepUp(step);
        else control.selectedIndex = (control.selectedIndex + 1) % control.length;
        for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
      }
      await Promise.resolve();
      if (!document.querySelector('[aria-busy=true]')) continue;
      while (document.querySelector('[aria-busy=true]')) await frame();
      // A task that is queued in a frame runs after that frame has been drawn.
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - began);
      await new Promise((resolve) => setTimeout(resolve, 60));
    }
  }
  return times;
}

async function sliders(open) {
  for (const file of readdirSync(LESSONS).sort((a, b) => parseInt(a) - parseInt(b))) {
    const lesson = parse(readFileSync(new URL(file, LESSONS), 'utf8'), { merge: true });
    const name = file.replace(/^\d+-|\.yaml$/g, '');
    const page = await open(`#/lesson/${name}`, { reducedMotion: 'reduce' });
    const times = [];
    await page.waitForFunction(() => !/\s…/.test(document.querySelector('.on-paper').textContent));
    for (const step of lesson.steps.filter(({ controls }) => controls?.length)) {
      await page.evaluate((hash) => (location.hash = hash), `#/lesson/${name}?step=${step.id}`);
      await page.getByRole('heading', { name: step.title, exact: true }).waitFor();
      await page.waitForSelector('[data-ready=true] [aria-busy=false]');
      if (step.predict) await page.getByRole('radio').first().check();
      if (step.watch) await page.getByRole('button', { name: /^(Run it and see|Watch)$/ }).click();
      times.push(...(await page.evaluate(timeControls)));
    }
    if (times.length > 0)
      reportTimes(`Slider to curve: ${name}${lesson.case ? ' (a case)' : ''}`, times, 100);
    await page.close();
  }
}

/** Runs in the page: the time from a press on the overview until the stage shows that moment. */
function watchJumps() {
  const stage = document.querySelector('canvas.stage');
  let [pressed, before] = [];
  window.jumps = [];
  addEventListener('pointerdown', () => ([pressed, before] = [performance.now(), stage.dataset.ns]), true);
  new MutationObserver(() => {
    if (pressed && stage.dataset.ns !== before) window.jumps.push(performance.now() - pressed);
    if (stage.dataset.ns !== before) pressed = undefined;
  }).observe(stage, { attributeFilter: ['data-ns'] });
}

async function jumps(open) {
  for (const preset of ['usb-stick', 'wu-2011-1000-dd', 'van-maren-2001', 'kraus-2012-flash', 'sata-ssd']) {
    const page = await open(`preset=${preset}&t=0`);
    // The stage is drawn while the run is still being computed, and a jump ahead would wait for that.
    await page.waitForSelector('main[aria-busy=false][data-trace-hash]');
    const box = await page.locator('canvas.overview').boundingBox();
    await page.evaluate(watchJumps);
    for (let jump = 1; jump <= 40; jump++) {
      await page.mouse.click(box.x + 10 + ((jump * 0.618) % 1) * (box.width - 130), box.y + 30);
      await page.waitForFunction((count) => window.jumps.length >= count, jump, { polling: 150 });
    }
    reportTimes(`Jump: ${preset}`, await page.evaluate(() => window.jumps), 50);
    await page.close();
  }
}

/** Runs in the page: the times between the pictures that reach the stage. One that misses a frame takes 33 ms. */
async function timePictures() {
  const context = document.querySelector('canvas.stage').getContext('2d');
  const { drawImage } = context;
  const times = [];
  context.drawImage = (...args) => (times.push(performance.now()), drawImage.apply(context, args));
  await new Promise((resolve) => setTimeout(resolve, 6000));
  return times.slice(1).map((time, index) => time - times[index]);
}

/** From opening a link until the stage has a picture, with a CPU that is four times slower. */
async function firstPictures(open) {
  for (const preset of ['usb-stick', 'wu-2011-1000-dd', 'van-maren-2001']) {
    const times = [];
    for (let round = 0; round < 7; round++) {
      const page = await open(`preset=${preset}`, {}, async (blank) => {
        await (
          await blank.context().newCDPSession(blank)
        ).send('Emulation.setCPUThrottlingRate', { rate: 4 });
        await blank.addInitScript(() => {
          const { drawImage } = CanvasRenderingContext2D.prototype;
          CanvasRenderingContext2D.prototype.drawImage = function (...args) {
            if (this.canvas.matches?.('.stage')) window.firstPicture ??= performance.now();
            drawImage.apply(this, args);
          };
        });
      });
      times.push(await (await page.waitForFunction(() => window.firstPicture)).jsonValue());
      await page.close();
    }
    reportTimes(`First picture, CPU four times slower: ${preset}`, times, 1500);
  }
}

/**
 * The main thread's CPU time between one frame and the next, from Chromium's own trace.
 * Without a GPU that thread also turns the canvases into pixels, in its step called Commit.
 */
async function frames(open) {
  for (const query of [
    '#/',
    'preset=usb-stick',
    'preset=wu-2011-1000-dd',
    'preset=van-maren-2001',
    'preset=sata-ssd',
  ]) {
    const page = await open(query);
    await page.waitForTimeout(2000);
    const browser = page.context().browser();
    await browser.startTracing(page, {
      categories: ['toplevel', 'devtools.timeline', 'disabled-by-default-devtools.timeline'],
    });
    await page.waitForTimeout(8000);
    const events = JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
    const { pid, tid } = events.find(({ name }) => name === 'FireAnimationFrame');
    const [work, pixels] = [[0], [0]];
    let framed = false;
    for (const { name, tdur } of events.filter((event) => event.pid === pid && event.tid === tid)) {
      if (name === 'FireAnimationFrame') framed = true;
      if (name === 'Commit') pixels[pixels.length - 1] += (tdur ?? 0) / 1000;
      if (name !== 'ThreadControllerImpl::RunTask') continue;
      if (framed) for (const list of [work, pixels]) list.push(0);
      framed = false;
      work[work.length - 1] += (tdur ?? 0) / 1000;
    }
    reportTimes(`Main thread, a frame: ${query === '#/' ? 'home' : query.slice(7)}`, work, 4);
    const gaps = await page.evaluate(timePictures);
    report(
      '  time between two pictures',
      rank(gaps, 0.95),
      'ms',
      25,
      `${((1000 * gaps.length) / gaps.reduce((a, b) => a + b)).toFixed(1)} a second`,
    );
    reportTimes(
      '  less making pixels',
      work.map((ms, frame) => ms - pixels[frame]),
    );
    await page.close();
  }
}

/** Runs in the page: the time from each key until the frame that shows the verdict on the new text. */
function watchVerdicts() {
  const verdict = document.querySelector('[aria-label=Verdict]');
  let pressed;
  window.verdicts = [];
  addEventListener('keydown', () => (pressed = performance.now()), true);
  new MutationObserver(() => {
    if (verdict.ariaBusy === 'false')
      requestAnimationFrame(() => window.verdicts.push(performance.now() - pressed));
  }).observe(verdict, { attributeFilter: ['aria-busy'] });
}

/** Five saves of four calls each. Every key changes what the last save writes. */
async function keystrokes(open) {
  const page = await open('#/crash');
  const save = (text) => `write tmp "${text}"\nfsync tmp\nclose tmp\nrename tmp config`;
  await page.getByRole('textbox', { name: 'Your program' }).press('Control+a');
  await page.keyboard.insertText(
    ['given config "AAA"', ...['BBB', 'CCC', 'DDD', 'EEE', 'FFF'].map(save)].join('\n'),
  );
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'End', 'ArrowLeft']) await page.keyboard.press(key);
  await page.waitForTimeout(1000);
  await page.evaluate(watchVerdicts);
  for (let key = 1; key <= 40; key++) {
    await page.keyboard.press(key % 2 ? 'G' : 'Backspace');
    await page.waitForFunction((count) => window.verdicts.length >= count, key, { polling: 250 });
  }
  reportTimes('Key to verdict: a program of 20 calls', await page.evaluate(() => window.verdicts), 100);
  await page.close();
}

async function memory(open) {
  if (!wholeChromium())
    return console.log('Memory: NOT MEASURED, it needs Chromium itself and not its headless shell');
  const page = await open('preset=usb-stick');
  const slider = await page.locator('[data-setting="vm.dirty_bytes"] [type=range]').boundingBox();
  const overview = await page.locator('canvas.overview').boundingBox();
  const dragAlong = async ({ x, y, width, height }, from, to) => {
    await page.mouse.move(x + width * from, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * to, y + height / 2, { steps: 15 });
    await page.mouse.up();
  };
  const readings = [];
  for (let minute = 0; minute <= LEAK_MINUTES; minute++) {
    for (const end = Date.now() + 60_000; Date.now() < end;) {
      await dragAlong(slider, 0.6, 0.2);
      await dragAlong(overview, 0.8, 0.2);
      await page.getByRole('button', { name: 'Play' }).click();
      await page.waitForTimeout(3000);
    }
    // Each reading is of the same picture, at rest.
    await page.keyboard.press('Home');
    await page.waitForTimeout(500);
    await page.requestGC();
    readings.push((await page.evaluate(() => performance.measureUserAgentSpecificMemory())).bytes / 2 ** 20);
  }
  report(
    `Memory gained in ${LEAK_MINUTES} minutes, after one to warm up`,
    readings.at(-1) - readings[0],
    'MiB',
    undefined,
    readings.map((mib) => mib.toFixed(1)).join(' '),
  );
  await page.close();
}

async function sizes(open) {
  const gzipped = (path) => gzipSync(readFileSync(new URL(path || 'index.html', DIST))).length / 1000;
  for (const [what, query, target] of [
    ['the first scene', '#/', 400],
    ['a link to the lab', 'preset=usb-stick'],
    ['a lesson', '#/lesson/dirty-pages'],
  ]) {
    const page = await open(query);
    await page.waitForLoadState('networkidle');
    const urls = await page.evaluate(() => [
      location.href,
      ...performance.getEntriesByType('resource').map(({ name }) => name),
    ]);
    const paths = urls.filter((url) => url.startsWith('http')).map((url) => new URL(url).pathname.slice(1));
    report(
      `Gzipped, with Wasm and fonts: ${what}`,
      paths.reduce((total, path) => total + gzipped(path), 0),
      'kB',
      target,
    );
    await page.close();
  }
  report('Gzipped, with Wasm and fonts: embed.js', gzipped('embed.js'), 'kB', 500);
}

/** It includes the pause of 300 ms for which the desk waits. */
async function checks(open) {
  const page = await open('#/teachers/write?new=lesson');
  const standing = page.getByRole('status', { name: 'Checks' });
  for (const start of [
    'lesson&from=journal',
    'assignment&from=writeback-homework',
    'assignment&from=crash-homework',
  ]) {
    await page.evaluate((query) => (location.hash = `#/teachers/write?new=${query}`), start);
    const times = [];
    for (let key = 0; key <= 5; key++) {
      const began = performance.now();
      await page.getByLabel('Title', { exact: true }).press('x');
      await standing.getByText('All checks pass.').waitFor({ timeout: 120_000 });
      times.push(performance.now() - began);
    }
    reportTimes(`Key to checks: ${start.split('=')[1]}`, times.slice(1));
  }
  await page.close();
}

/** From the button to the symptom, and to the ranked cures. Progress is shown in between. */
async function advice(open) {
  const page = await open('#/');
  for (const drive of ['hard-disk', 'nvme', 'cloud-volume']) {
    await page.evaluate((hash) => (location.hash = hash), `#/stall?drive=${drive}`);
    await page.getByRole('button', { name: 'Find the cause' }).click();
    const began = performance.now();
    await page.locator('.advice .symptom').waitFor();
    const symptomMs = performance.now() - began;
    await page.locator('.advice[aria-busy=false]').waitFor();
    report(
      `Advice for a ${drive}`,
      performance.now() - began,
      'ms',
      3000,
      `the symptom after ${symptomMs.toFixed()} ms`,
    );
  }
  await page.close();
}

const PARTS = { sizes, firstPictures, sliders, jumps, frames, keystrokes, checks, advice, memory };
const wanted = process.argv.slice(2).filter((name) => name in PARTS);

console.log(
  `The page, on ${cpus().length} × ${cpus()[0].model}, at 1440 × 900. Times are 95th percentiles.\n`,
);
await withSite(async (open) => {
  for (const name of wanted.length > 0 ? wanted : Object.keys(PARTS)) await PARTS[name](open);
});
