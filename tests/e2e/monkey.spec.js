/** Random clicks, drags and keys. MONKEY_SEED and MONKEY_ACTIONS ask for other and longer runs. */
import fc from 'fast-check';
import { expect, test } from './page.js';

const SEED = Number(process.env.MONKEY_SEED ?? 1);
const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 560);
const ROUND = 40;

const STARTS = [
  '',
  '#/lesson/dirty-pages',
  '#/lesson/clusters?projector=1',
  '#/stall',
  '#/crash',
  '#/policy',
  '#/assignment/crash-homework?v=1&id=1',
  ...[
    'throttle&duration=20s',
    'by-hand',
    'postgres&duration=5s',
    'textbook-ssd',
    'richards-2000',
    'phillips-2001',
    'kraus-2012-flash',
  ].map((preset) => `#/lab?v=1&preset=${preset}`),
];
const KEYS =
  'Tab Shift+Tab Enter Space Escape ArrowDown ArrowUp ArrowLeft ArrowRight Home End PageDown PageUp Backspace , . [ ] w s a d f 0 9 - e'.split(
    ' ',
  );

const share = fc.noBias(fc.nat(999)).map((thousandths) => thousandths / 1000);
const action = fc.record({
  kind: fc.noBias(fc.constantFrom('control', 'control', 'click', 'drag', 'wheel', 'key', 'key', 'key')),
  key: fc.noBias(fc.constantFrom(...KEYS)),
  x: share,
  y: share,
  by: share,
});

/** Runs in the page: the middle of one of the controls in sight. */
function controlAt(share) {
  const boxes = [
    ...(document.querySelector('[role=dialog]') ?? document).querySelectorAll(
      'button, a, input, summary, textarea',
    ),
  ]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width, top, bottom }) => width > 0 && top >= 0 && bottom < innerHeight);
  const { x = 0, y = 0, width = 0, height = 0 } = boxes[Math.floor(share * boxes.length)] ?? {};
  return [x + width / 2, y + height / 2];
}

/** Runs in the page: it must not leave for another site, print, or open the system's own menus. */
function fenceIn() {
  window.print = () => {};
  const stop = (event) =>
    event.target.closest?.('a[href^=http], select, [type=file]') && event.preventDefault();
  for (const type of ['click', 'mousedown']) addEventListener(type, stop, true);
}

test('random actions cause no error and no blank page', async ({ lab: { page } }) => {
  test.setTimeout(ACTIONS * 250);
  const [width, height] = [1120, 640];
  await page.setViewportSize({ width, height });
  await page.addInitScript(fenceIn);
  for (let round = 0; round * ROUND < ACTIONS; round++) {
    // Most rounds start paused, since drawing without a GPU would take most of the time.
    await page.emulateMedia({ reducedMotion: round % 3 === 0 ? 'no-preference' : 'reduce' });
    await page.goto('about:blank');
    await page.goto(STARTS[round % STARTS.length]);
    await expect(page.locator('h1').first()).toBeAttached();
    for (const { kind, key, x, y, by } of fc.sample(action, {
      seed: SEED * 10_000 + round,
      numRuns: ROUND,
    })) {
      if (kind === 'key') await page.keyboard.press(key);
      else if (kind === 'click') await page.mouse.click(x * width, y * height);
      else if (kind === 'wheel') await page.mouse.wheel(0, (by - 0.5) * 800);
      else {
        await page.mouse.move(...(await page.evaluate(controlAt, x).catch(() => [0, 0])));
        await page.mouse.down();
        if (kind === 'drag') await page.mouse.move(by * width, y * height);
        await page.mouse.up();
      }
    }
    const where = `round ${round}, at ${page.url().slice(0, 300)}`;
    await expect(page.locator('h1').first(), where).toBeAttached();
    await expect(page.getByText(/fault of its own|engine has stopped/), where).toHaveCount(0);
  }
});
