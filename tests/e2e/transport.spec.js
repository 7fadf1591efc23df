import { expect, test } from './page.js';

test('scrubbing moves the stage and the address, and coming back gives the same picture', async ({
  lab,
  page,
}) => {
  await lab.open('preset=usb-stick&t=0');
  await page.evaluate(() => document.fonts.ready);
  await expect.poll(() => lab.words('stage')).toContain('|0 B|unsaved');
  // Reading the words has the page paint the stage for a moment, so both pictures are taken as it paints them.
  const repainted = () =>
    page.locator('canvas.stage').evaluate((stage) => {
      dispatchEvent(new Event('afterprint'));
      return stage.toDataURL();
    });
  const start = await repainted();
  await lab.press(page.locator('canvas.overview'), 0.2, 0.75);
  await page.mouse.up();
  await expect(lab.caption).toContainText('waits in fsync()');
  await expect(page).toHaveURL(new RegExp(`&t=${await lab.seconds()}$`));
  await expect.poll(() => lab.words('stage')).toContain('MiB|unsaved');
  await page.keyboard.press('Home');
  await lab.shows(0);
  expect(await lab.words('stage')).toContain('|0 B|unsaved');
  expect((await repainted()) === start).toBe(true);
});

test('the keyboard steps from pause to pause and back', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=60&zoom=0.1');
  await lab.pace('pause');
  await page.locator('canvas.overview').focus();
  await page.keyboard.press('Period');
  await expect.poll(lab.seconds).toBeGreaterThan(60);
  const first = await lab.seconds();
  await page.keyboard.press('Period');
  await expect.poll(async () => (await lab.seconds()) - first).toBeGreaterThan(0.004);
  await expect(lab.caption).toContainText(/dd is\s*paused/);
  await page.keyboard.press('Comma');
  await expect.poll(lab.seconds).toBe(first);
});

test('a step lands inside a pause, after a push and on a finished scan, at a pace that shows it', async ({
  lab,
}) => {
  const step = async (query, by) => {
    await lab.open(`${query}&speed=1`);
    await lab.pace(by);
    await lab.button('Step forward').click();
  };
  const stage = expect.poll(() => lab.words('stage'));
  await step('preset=throttle&t=60', 'pause');
  await stage.toMatch(/dd is paused\|[\d.]+ ms to go/);
  await expect(lab.caption).toContainText(/dd is\s*paused,/);

  await step('preset=richards-2000&t=0.08', 'cluster');
  await expect(lab.caption).toContainText(/the kernel\s*pushes block 6 out/);
  await stage.toContain('A seek: push block 6');

  // The pass is under way at this moment, with 59 buffers behind it.
  await step('preset=kraus-2012-flash&t=32.3195', 'scan');
  await stage.toContain('scan 243: 124 skipped, 1 taken');
  await lab.button('Step forward').click();
  await stage.toMatch(/scan 244: 1[2-9]\d skipped/);
  await lab.button('Step back').click();
  await stage.toContain('scan 243: 124 skipped, 1 taken');
});

test('the window zooms from the whole run to a microsecond, and pans', async ({ lab, page }) => {
  await lab.open('preset=usb-stick&t=41.02&details=lanes');
  await page.keyboard.press('KeyF');
  await expect.poll(() => lab.words('window')).toContain('zoomed to |259 s');
  for (const lane of ['cp', 'editor', 'flusher (stick)', 'stick', 'disk'])
    expect((await lab.words('window')).split('|')).toContain(lane);
  for (let press = 0; press < 12; press++) await page.keyboard.press('KeyW');
  await expect.poll(() => lab.words('window')).toMatch(/12 ms.*waits for a slot.*120 KiB/);
  for (let press = 0; press < 20; press++) await page.keyboard.press('KeyW');
  await expect.poll(() => lab.words('window')).toMatch(/41\.020 000 \d s.*zoomed to \|1 µs/);
  for (let press = 0; press < 10; press++) await page.keyboard.press('KeyD');
  await expect.poll(() => lab.words('window')).toMatch(/41\.020 002 \d s/);
  expect(await lab.seconds()).toBe(41.02);
});

test('the wheel zooms, a drag pans and a click seeks', async ({ lab, page }) => {
  await lab.open('preset=throttle&t=60&zoom=10&details=lanes');
  const canvas = page.locator('canvas.window');
  await canvas.hover();
  await page.mouse.wheel(0, -200);
  await expect.poll(() => lab.words('window')).toContain('zoomed to |5 s');
  await lab.press(canvas, 0.3, 0.85);
  await page.mouse.up();
  expect(await lab.seconds()).toBe(60);
  await canvas.click();
  await expect.poll(lab.seconds).toBeLessThan(55);
  expect(await lab.seconds()).toBeGreaterThan(52);
});

test('Space plays and pauses, and speed goes from microseconds to minutes a second', async ({
  lab,
  page,
}) => {
  await lab.open('preset=throttle&t=10&details=lanes');
  await page.keyboard.press('Space');
  await expect.poll(lab.seconds).toBeGreaterThan(10);
  await page.keyboard.press('Space');
  const speed = page.getByRole('slider', { name: 'Speed', exact: true });
  await speed.press('Home');
  await expect(speed).toHaveAttribute('aria-valuetext', '1 µs a second');
  await speed.press('End');
  await expect(speed).toHaveAttribute('aria-valuetext', '10 min a second');
  await lab.button('Play').click();
  await expect(lab.caption).toContainText('The run is over');
});
