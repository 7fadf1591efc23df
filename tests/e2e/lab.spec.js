/** The lab's frame: how calm it opens, its drawer, an investigation's punchline, and a phone. */
import { cliJson } from '../helpers.js';
import { expect, test } from './page.js';

const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex]';
const why = (page) => page.getByRole('region', { name: 'Why' });

for (const query of [
  'usb-stick&t=60',
  'textbook-ssd&t=0.006',
  'richards-2000&t=0.5',
  'kraus-2012-flash&t=34.55',
  'van-maren-2001&t=10',
  'phillips-2001&t=0.5',
  'wu-2011&t=60',
]) {
  test(`${query} opens with a large stage, few controls and “why” in view`, async ({ lab, page }) => {
    await lab.open(`preset=${query}`);
    await expect(why(page).getByRole('listitem').first()).toBeVisible();
    const { width, height } = await page.locator('canvas.stage').boundingBox();
    expect((width * height) / (1440 * 900)).toBeGreaterThanOrEqual(0.55);
    expect(await page.locator(CONTROLS).filter({ visible: true }).count()).toBeLessThanOrEqual(20);
    await expect(page.locator('aside [data-setting]')).toHaveCount(3);

    await page.setViewportSize({ width: 1366, height: 650 });
    for (const part of [why(page).getByRole('heading'), why(page).getByRole('listitem').last(), lab.caption])
      await expect(part).toBeInViewport({ ratio: 0.9 });
    await expect(lab.button('Cut power')).toBeInViewport({ ratio: 1 });

    await lab.button('Details').click();
    for (const part of [page.locator('canvas.stage'), page.locator('aside [data-setting]').last()])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect((await page.locator('canvas.stage').boundingBox()).height).toBeGreaterThan(440);
  });
}

test('the drawer and the speed are in the link, and Back closes the drawer', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=30');
  await lab.pace('Disk');
  await expect(page).toHaveURL(/t=30&speed=0\.02$/);
  await lab.details('Locks');
  await expect(page).toHaveURL(/t=30&speed=0\.02&details=locks$/);
  await page.reload();
  await expect(lab.panel('Locks')).toBeVisible();
  await expect(lab.button('Speed and step: 50× slower')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('tab')).toHaveCount(0);
  await page.goForward();
  await lab.tab('Locks').press('ArrowRight');
  await expect(lab.panel('CPU profile')).toBeVisible();
  await expect.poll(lab.seconds).toBe(30);
  await page.keyboard.press('Escape');
  await expect(lab.button('Details')).toBeFocused();
  await lab.pace('Auto');
  await expect(page).toHaveURL(/t=30$/);
});

test('the end of a run and a power cut leave the drawer shut, and it then opens at the answer', async ({
  lab,
  page,
}) => {
  await lab.open('preset=throttle&duration=5s&t=4.9');
  await lab.button('Play').click();
  await expect.poll(lab.seconds).toBe(5);
  await lab.button('Cut power').click();
  await expect(lab.button('Undo cut')).toBeVisible();
  await expect(page.getByRole('tab')).toHaveCount(0);
  await lab.button('Details').click();
  await expect(lab.panel('What survived')).toBeVisible();
});

test('an investigation opens on its punchline, and its famous change can be undone', async ({
  lab,
  page,
}) => {
  await lab.open('preset=usb-stick&t=1');
  await page.getByLabel('Scenario').selectOption('wu-2011-ctrl-c');
  await expect.poll(lab.seconds, { timeout: 5000 }).toBeGreaterThan(20);
  await expect(lab.button('Pause')).toBeVisible();

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('#/case/richards-2000');
  await page.getByRole('link', { name: 'Watch it happen' }).click();
  await expect(page.getByRole('complementary')).toContainText('Disk writes: 8,750');
  await expect.poll(lab.seconds).toBeGreaterThan(0);
  await lab.button('Write 8,191 bytes instead').click();
  await expect(page.getByRole('complementary')).toContainText('Disk writes: 8,750 → 0');
  await expect(page.getByLabel('seeker.write_size, typed')).toHaveValue('8,191 B');
  await lab.button('Write 8,192 bytes again').click();
  await expect(page).toHaveURL(/preset=richards-2000&t=/);
});

test('Ctrl-C lets the cache drain, and an older link to one ends where it did', async ({ lab, page }) => {
  await lab.open('preset=usb-stick&t=20&details=lanes');
  await lab.button('Ctrl-C').click();
  await expect(page).toHaveURL(/cp\.signal@20=kill&until=durable/);
  await lab.settled();
  await page.getByRole('slider', { name: /^Playhead/ }).press('End');
  await expect(lab.panel('Lanes')).toContainText('At risk 0 B');
  expect(await lab.seconds()).toBeGreaterThan(100);
  expect(cliJson('run', 'usb-stick', '--set', 'cp.signal@20=kill', '--json').metrics.elapsed_s).toBeLessThan(
    21,
  );
});

test('playback moves the playhead without drawing the chart again', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=30');
  await expect.poll(() => lab.words('overview')).toContain('Unsaved data');
  await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
  const playhead = async () => (await page.locator('.playhead').boundingBox()).x;
  const before = await playhead();
  await page.locator('canvas.overview').evaluate((canvas) => (canvas.words = ['untouched']));
  await lab.button('Play').click();
  await expect.poll(playhead).toBeGreaterThan(before + 20);
  expect(await lab.words('overview')).toBe('untouched');
});

test.describe('on a phone of 320 px', () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  /** Runs in the page: the controls and words that stick out of the screen, overflow their box or lie under another. */
  function misfits(selector) {
    return [...document.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility() && !element.closest('.stage-keys, .why li, .panel'))
      .filter((element) => {
        element.scrollIntoView({ block: 'center' });
        const { x, y, width, height, right } = element.getBoundingClientRect();
        const above = document.elementFromPoint(x + width / 2, y + height / 2);
        const overflows =
          !element.matches('select, textarea') &&
          (element.scrollWidth > width + 2 || element.scrollHeight > height + 2);
        return x < 0 || right > 320.5 || overflows || !element.contains(above);
      })
      .map(({ outerHTML }) => outerHTML.slice(0, 80));
  }

  test('nothing is clipped or covered', async ({ lab, page }) => {
    for (const query of [
      'usb-stick&t=60',
      'kraus-2012-flash&t=34.55&details=settings',
      'wu-2011&t=60&details=lanes',
      'by-hand&t=6.2&details=export',
    ]) {
      await lab.open(`preset=${query}`);
      if (query.includes('details'))
        await expect(page.getByRole('tabpanel').getByRole('button').first()).toBeVisible();
      expect(await page.evaluate(misfits, `${CONTROLS}, h1, .caption, .setting label`), query).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), query).toBe(320);
    }
  });

  test('the charts’ tables fit, and what is picked is explained in sight', async ({ lab, page }) => {
    await lab.open('preset=usb-stick&t=60&details=lanes');
    await lab.button('Table').click();
    const tables = page.getByRole('dialog').getByRole('region');
    await expect(tables.first()).toContainText('The whole run (1 of');
    expect(
      await tables.evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length),
    ).toBe(0);
    await lab.button('Close').click();
    await page.locator('canvas.stage').tap({ position: { x: 36, y: 90 } });
    await expect(page.locator('.why[data-open] h2')).toBeInViewport();
  });

  test('a vertical swipe scrolls over a slider or the chart, and a sideways one moves it', async ({
    lab,
    page,
  }) => {
    await lab.open('preset=usb-stick&t=60');
    const session = await page.context().newCDPSession(page);
    async function swipe(control, share, dx, dy) {
      await control.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      const { x, y, width, height } = await control.boundingBox();
      for (let step = 0; step <= 10; step++)
        await session.send('Input.dispatchTouchEvent', {
          type: step === 0 ? 'touchStart' : 'touchMove',
          touchPoints: [{ x: x + share * width + (dx * step) / 10, y: y + height / 2 + (dy * step) / 10 }],
        });
      // A finger that rests before it lifts leaves no fling behind.
      await page.waitForTimeout(150);
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      return (await control.boundingBox()).y - y;
    }
    const slider = lab.setting('stick.rate').getByRole('slider');
    const chart = page.getByRole('slider', { name: /^Playhead/ });
    for (const [control, share] of [
      [slider, 0.9],
      [slider, 0.33],
      [chart, 0.8],
    ])
      expect(await swipe(control, share, 12, 120)).toBeGreaterThan(50);
    await expect(page.getByLabel('stick.rate, typed')).toHaveValue('8 MiB/s');
    expect(await lab.seconds()).toBe(60);

    await swipe(chart, 0.3, 100, 5);
    await expect.poll(lab.seconds).toBeGreaterThan(120);
    await swipe(slider, 0.33, 100, 5);
    await expect(page).toHaveURL(/stick\.rate=/);
    await slider.tap({ position: { x: 5, y: 12 } });
    await expect(slider).toHaveValue('0');
  });
});
