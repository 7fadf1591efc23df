/**
 * Drives Firefox and WebKit as a distribution ships them, which Playwright cannot do. Each driver has the same few
 * calls, and gives every error that a page prints to `complain`.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { systemFirefox, webKitDriver } from '../../scripts/lib/browser.js';

const SIZE = { width: 1440, height: 900 };

async function firefox(complain) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: systemFirefox(),
    defaultViewport: SIZE,
  });
  const page = await browser.newPage();
  page.on('pageerror', (error) => complain(error.message));
  page.on('console', (message) => message.type() === 'error' && complain(message.text()));
  return {
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    type: (text) => page.keyboard.type(text),
    picture: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK speaks plain WebDriver, and needs a display. */
async function webKit(complain) {
  if (!webKitDriver())
    throw new Error('WebKitWebDriver is not installed. Debian has it in webkit2gtk-driver.');
  const port = await freePort();
  const driver = spawn('xvfb-run', ['-a', '-s', '-screen 0 1600x1200x24', webKitDriver(), `--port=${port}`], {
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  createInterface(driver.stdout).on('line', (line) => /CONSOLE.* ERROR/.test(line) && complain(line));
  let address = `http://127.0.0.1:${port}`;
  async function call(method, path, body) {
    const response = await fetch(address + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}. ${value.message}`);
    return value;
  }
  const act = (type, actions) => call('POST', '/actions', { actions: [{ type, id: type, actions }] });
  const stop = () => process.kill(-driver.pid);
  try {
    await expect(() => call('GET', '/status')).toPass({ timeout: 20_000 });
    const args = ['--automation', '--enable-write-console-messages-to-stdout=true'];
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { args } } };
    address += `/session/${(await call('POST', '/session', { capabilities })).sessionId}`;
    await call('POST', '/window/rect', SIZE);
  } catch (error) {
    stop();
    throw error;
  }
  return {
    goto: (url) => call('POST', '/url', { url }),
    evaluate: (expression) => call('POST', '/execute/sync', { script: `return ${expression}`, args: [] }),
    drag: (from, to) =>
      act('pointer', [
        { type: 'pointerMove', ...from },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerMove', ...to },
        { type: 'pointerUp', button: 0 },
      ]),
    type: (text) =>
      act(
        'key',
        [...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))),
      ),
    picture: async () => Buffer.from(await call('GET', '/screenshot'), 'base64'),
    close: () => call('DELETE', '').finally(stop),
  };
}

/** WebKit is slow, so it runs only when it is asked for. */
export const DRIVERS = [
  { name: 'Firefox', start: firefox, missing: !systemFirefox() && !process.env.CI },
  ...(process.env.WEBKIT ? [{ name: 'WebKit', start: webKit }] : []),
];

/** Runs in the page: the visible elements, also in shadow roots, that match and whose text or label begins so. */
function matching(selector, start = '') {
  const roots = [document, ...[...document.querySelectorAll('writeback-lab')].map((one) => one.shadowRoot)];
  return roots
    .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
    .filter((one) => one.getClientRects().length > 0)
    .filter((one) => (one.ariaLabel ?? one.textContent).trim().startsWith(start));
}

/** What a person does with a page, in terms of any driver's calls. */
export function visitorWith(driver) {
  const run = (work, ...args) => driver.evaluate(`(${work})(...${JSON.stringify(args)})`);
  const first = (target, work) =>
    driver.evaluate(`(${matching})(...${JSON.stringify(target)}).slice(0, 1).map(${work})[0] ?? null`);
  const poll = (read, message) => expect.poll(read, { message, intervals: [100] });
  async function press(target, from, to) {
    let box;
    const place = (one) => {
      one.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      return one.disabled ? null : one.getBoundingClientRect().toJSON();
    };
    await poll(async () => (box = await first(target, place)), target.join(' ')).not.toBeNull();
    const at = (share) => ({
      x: Math.round(box.x + box.width * share),
      y: Math.round(box.y + box.height / 2),
    });
    await driver.drag(at(from), at(to));
  }
  return {
    run,
    type: driver.type,
    /** Always loads the page anew, also if only the fragment differs. */
    async open(url) {
      await driver.goto('about:blank');
      await driver.goto(url);
    },
    click: (...target) => press(target, 0.5, 0.5),
    drag: (selector, from, to) => press([selector], from, to),
    read: (selector, work) => first([selector], work),
    /** These wait until the assertion that follows them holds. */
    expect: (selector, work) => poll(() => first([selector], work), selector),
    expectText: (selector) =>
      poll(async () => (await first([selector], (one) => one.textContent)) ?? '', selector),
  };
}
