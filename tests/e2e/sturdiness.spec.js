import { cliJson } from '../helpers.js';
import { expect, test } from './page.js';

const SMALL = 'preset=throttle&duration=20s&machine.dirtyable=1GiB';

test('a worker that crashes is replaced, and the scenario is kept', async ({ lab, page }) => {
  await page.addInitScript(() =>
    addEventListener('error', (event) => /planted/.test(event.message) && event.preventDefault()),
  );
  await lab.open(`${SMALL}&vm.dirty_ratio=10&t=8`);
  const [hash, caption] = [await lab.traceHash(), await lab.caption.textContent()];
  const crash = (worker) => worker.evaluate(() => void setTimeout(() => reportError(new Error('planted'))));
  await Promise.all([page.waitForEvent('worker'), crash(page.workers()[0])]);
  await lab.settled();
  expect(await lab.traceHash()).toBe(hash);
  await expect(lab.caption).toHaveText(caption);
  await lab.type('dd.count', '2');
  await expect
    .poll(lab.traceHash)
    .toBe(cliJson('run', `#/lab?${SMALL}&vm.dirty_ratio=10&dd.count=2`, '--json').trace_hash);

  for (let again = 0; again < 2; again++)
    await Promise.all([page.waitForEvent('worker'), crash(page.workers().at(-1))]);
  await crash(page.workers().at(-1));
  await expect(page.getByRole('alert')).toContainText('The engine has stopped');
  await expect(page).toHaveURL(/dd.count=2/);
});

test('without WebAssembly the page says so', async ({ lab, page }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  for (const address of ['', `#/lab?${SMALL}`]) {
    await lab.page.goto(address);
    await expect(page.getByRole('alert')).toContainText('needs WebAssembly');
  }
});

test('a long run shows its machine, and plays, before it is wholly computed', async ({ lab, page }) => {
  await page.goto('#/lab?v=1&preset=throttle&dd.count=1000&duration=24h&event_budget=2000000000');
  await expect(lab.caption).toContainText('dd');
  await expect.poll(() => lab.pixels('stage', 'dirty')).toBeGreaterThan(1000);
  const [seconds, picture] = [await lab.seconds(), await lab.picture('stage')];
  await expect.poll(lab.seconds).toBeGreaterThan(seconds);
  await expect.poll(async () => (await lab.picture('stage')) === picture).toBe(false);
  await lab.button('Pause').click();
  await expect.poll(() => lab.words('stage')).toMatch(/Page cache.*I\/O queue.*Flusher.*disk/);
  await expect(page.getByText(/Simulating… .* of 24 h/)).toBeVisible();
});

test('a long run is drawn as it goes, and can be stopped where it is', async ({ lab, page }) => {
  await page.goto('#/lab?v=1&preset=throttle&dd.count=1000&duration=24h&event_budget=2000000000&t=0');
  await expect(page.getByText(/Simulating… .* of 24 h/)).toBeVisible();
  await expect.poll(() => lab.pixels('overview', 'dirty')).toBeGreaterThan(20);
  await lab.button('Stop here').click();
  await expect(page.getByRole('alert')).toContainText('You stopped this run');
  await page.keyboard.press('End');
  await expect(lab.caption).toContainText('paused');
});
