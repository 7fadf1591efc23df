import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { systemFirefox } from '../../scripts/lib/browser.js';
import { cliJson } from '../helpers.js';

// Playwright cannot drive a distribution's own Firefox.
test('Firefox computes the same runs, and draws them', async ({ baseURL }) => {
  test.skip(!systemFirefox() && !process.env.CI, 'Firefox is not installed.');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: systemFirefox(),
    headless: true,
  });
  try {
    const page = await browser.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    // Puppeteer's own waiting does not see changes inside a shadow root.
    const find = async (selector) => {
      await expect.poll(async () => Boolean(await page.$(`>>> ${selector}`))).toBe(true);
      return page.$(`>>> ${selector}`);
    };
    for (const [file, preset] of [
      ['', 'usb-stick'],
      ['writeback-lab.html', 'kraus-2012-flash'],
      ['embed.html', 'phillips-2001'],
    ]) {
      await page.goto(`${baseURL}${file}#/lab?v=1&preset=${preset}&t=20`);
      const shown = await find('[data-trace-hash]');
      expect(await shown.evaluate(({ dataset }) => dataset.traceHash)).toBe(
        cliJson('run', preset, '--json').trace_hash,
      );
      const stage = await find('canvas.stage');
      const colours = (canvas) =>
        new Set(
          new Uint32Array(
            canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
          ),
        ).size;
      await expect.poll(() => stage.evaluate(colours)).toBeGreaterThan(100);
    }
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
});
