/** Measures speed. Nothing here passes or fails. */
import { cpus } from 'node:os';
import { withSite } from '../../scripts/lib/site.js';
import { cli, cliJson } from '../helpers.js';

const ROUNDS = 5;

const rank = (values, share) => [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const row = (what, ms, note = '') =>
  console.log(`${what.padEnd(58)}${ms.toFixed(0).padStart(6)} ms  ${note}`);

async function median(measure) {
  const values = [];
  for (let round = 0; round < ROUNDS; round++) values.push(await measure(round));
  return rank(values, 0.5);
}

async function benchEngine(preset, ...sets) {
  const run = () => cliJson('run', preset, ...sets.flatMap((set) => ['--set', set]), '--json');
  row(
    [preset, ...sets].join(' '),
    await median(() => run().engine_ms),
    `${run().events.toLocaleString('en-US')} events`,
  );
}

/** Runs in the page: from a slider's move to the frame after the new run has arrived. */
async function timeSlider(position) {
  const main = document.querySelector('main');
  const slider = document.querySelector('.setting input[type=range]');
  const [before, began] = [main.dataset.traceHash, performance.now()];
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(slider, position);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  while (main.dataset.traceHash === before) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

/** Runs in the page. */
async function frameGaps() {
  const times = [];
  while (times.length < 300) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}; medians of ${ROUNDS}\n`);
row(
  'Command line: list',
  await median(() => {
    const began = performance.now();
    cli(['list']);
    return performance.now() - began;
  }),
);
await benchEngine('usb-stick');
await benchEngine('throttle');
await benchEngine('richards-2000');
await benchEngine('kraus-2012-flash');
await benchEngine('van-maren-2001');
await benchEngine('wu-2011-1000-dd');
await benchEngine('throttle', 'dd.count=1000');
await benchEngine('throttle', 'machine.dirtyable=1TiB', 'duration=1h');

await withSite(async (open) => {
  row(
    'Page: from opening usb-stick to its caption',
    await median(async () => {
      const page = await open('preset=usb-stick&t=40');
      const ms = await page.evaluate(() => performance.now());
      await page.close();
      return ms;
    }),
  );
  const paused = await open('preset=usb-stick&t=40');
  row('Page: from a slider to the new run', await median((round) => paused.evaluate(timeSlider, 18 + round)));
  await paused.close();
  for (const query of ['preset=usb-stick', 'preset=throttle&dd.count=1000']) {
    const page = await open(query);
    const gaps = await page.evaluate(frameGaps);
    row(`Page: between frames, ${query}`, rank(gaps, 0.5), `95% within ${rank(gaps, 0.95).toFixed(0)} ms`);
    await page.close();
  }
});
