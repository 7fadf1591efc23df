import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { cliJson } from '../helpers.js';
import { test } from './host.js';

const QUERY = 'preset=throttle&duration=20s&machine.dirtyable=1GiB';
const metricsWith = (query) => cliJson('run', `#/lab?${QUERY}${query}`, '--json').metrics;

const captionIn = (scope) => scope.getByRole('status', { name: 'Caption' });

test('both snippets of Share show in another page what the preview showed', async ({
  page,
  host,
  baseURL,
}) => {
  await page.goto(`#/lab?v=1&${QUERY}&t=3`);
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('this computer only');
  await page.getByRole('tab', { name: 'Embed' }).click();
  await page.getByRole('checkbox', { name: 'Chart' }).uncheck();
  await page.getByRole('checkbox', { name: 'disk.rate' }).check();
  await page.getByLabel('Start at').fill('12');
  await page.getByRole('combobox', { name: 'Theme' }).selectOption('dark');
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview.getByRole('timer')).toHaveText('12.000 s');
  await expect(preview.locator('.figure')).toHaveAttribute('aria-busy', 'false');
  await expect(captionIn(preview)).toContainText('paused again and again');
  const caption = await captionIn(preview).textContent();
  const snippet = () => page.getByLabel('Snippet', { exact: true }).inputValue();
  const iframe = await snippet();
  await page.getByLabel('Kind of snippet').selectOption('element');

  await host(`${iframe}${await snippet()}`);
  for (const figure of [page.frameLocator('iframe'), page.locator('writeback-lab')]) {
    await expect(captionIn(figure)).toHaveText(caption);
    await expect(figure.locator('[data-setting="disk.rate"]')).toBeVisible();
    await expect(figure.locator('canvas.overview')).toHaveCount(0);
    await expect(figure.locator('.embedded')).toHaveCSS('background-color', 'rgb(27, 33, 42)');
    await expect(figure.locator('.embedded')).toHaveCSS('font-family', /IBM Plex Sans/);
  }
  await page.getByLabel('disk.rate, typed').fill('7MiB/s');
  await page.keyboard.press('Enter');
  const [full] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Open full size' }).click(),
  ]);
  await full.getByRole('button', { name: 'Details' }).click();
  await full.getByRole('tab', { name: 'Settings' }).click();
  await expect(full.getByLabel('disk.rate, typed')).toHaveValue('7 MiB/s');
  await expect(full.getByRole('timer')).toHaveText('12.000 s');
  expect(full.url().startsWith(baseURL)).toBe(true);
});

test('a sandboxed iframe obeys good messages and refuses bad ones', async ({ page, host, baseURL }) => {
  await host(`<script>
    const frameAt = (index) => document.querySelectorAll('iframe')[index].contentWindow;
    const heard = [];
    addEventListener('message', ({ data }) => heard.push(data));
    const ask = (order, id = Math.random()) => new Promise((resolve) => {
      addEventListener('message', ({ data }) => data.id === id && resolve(data));
      frameAt(0).postMessage({ writebackLab: 1, id, ...order }, '*');
    });
    Object.assign(window, { ask, heard });
  </script>
  <iframe sandbox="allow-scripts" width="900" height="640" src="${baseURL}embed.html#/lab?${QUERY}"></iframe>
  <iframe sandbox="allow-scripts" srcdoc="<script>setInterval(() => parent.frames[0].postMessage({ writebackLab: 1, command: 'seek', t: 1 }, '*'), 20)</script>"></iframe>`);
  const figure = page.frameLocator('iframe').first();
  const ask = (order) => page.evaluate((message) => window.ask(message), order);
  await expect
    .poll(() => page.evaluate(() => window.heard.map(({ event }) => event)))
    .toEqual(['ready', 'run']);

  expect((await ask({ command: 'set', name: 'vm.dirty_ratio', value: 5 })).result).toEqual(
    metricsWith('&vm.dirty_ratio=5'),
  );
  await ask({ command: 'seek', t: '7.5s' });
  expect((await ask({ command: 'set', name: 'vm.dirty_ratio', value: 500 })).error).toContain('0 to 100');
  expect((await ask({ command: 'explode' })).error).toContain('expected set, seek');
  expect((await ask({ command: 'seek', t: {} })).error).toContain('t cannot be');
  expect((await ask({ writebackLab: 2, command: 'play' })).error).toContain('writebackLab');
  await expect(figure.getByRole('timer')).toHaveText('7.500 s');
  expect((await ask({ command: 'state' })).result).toMatchObject({ t: 7.5, playing: false, duration_s: 20 });

  expect((await ask({ command: 'step', by: 'leap' })).error).toContain('It takes event, ');

  await figure.getByRole('link', { name: 'Open full size' }).click();
  await expect(figure.getByLabel('Address', { exact: true })).toHaveValue(/vm.dirty_ratio=5&t=7.5$/);
  await ask({ command: 'play' });
  await expect.poll(async () => (await ask({ command: 'state' })).result.t).toBeGreaterThan(7.5);
});

test('a lesson works in a sandboxed iframe, where there is no storage', async ({ page, host, baseURL }) => {
  await host(
    `<iframe sandbox="allow-scripts" width="1300" height="800" src="${baseURL}#/lesson/dirty-pages"></iframe>`,
  );
  const lesson = page.frameLocator('iframe');
  await lesson.getByRole('radio').first().check();
  await lesson.getByRole('button', { name: 'Run it and see' }).click();
  await expect(captionIn(lesson)).not.toBeEmpty();
  await lesson.getByRole('link', { name: /^Next:/ }).click();
  await expect(lesson.getByText(/Step 2 of/)).toBeVisible();
});

test('the element keeps its styles to itself, and has its interface', async ({ page, host, baseURL }) => {
  await host(`<style>* { color: lime !important; font-size: 40px; letter-spacing: 9px } button, canvas { display: none }</style>
    <p class="caption">Of the host</p>
    <script src="${baseURL}embed.js"></script><script src="${baseURL}embed.js"></script>
    <writeback-lab preset="throttle" set="duration=20s machine.dirtyable=1 GiB" t="4" panels="caption chart" sliders="dd.count" theme="light"></writeback-lab>`);
  const element = page.locator('writeback-lab');
  await expect(captionIn(element)).toContainText('dd');
  await expect(captionIn(element)).toHaveCSS('color', 'rgb(26, 31, 38)');
  await expect(captionIn(element)).toHaveCSS('letter-spacing', 'normal');
  await expect(element.getByRole('button', { name: 'Play' })).toBeVisible();
  await expect(page.getByText('Of the host')).toHaveCSS('display', 'block');

  const seen = await element.evaluate(async (figure) => {
    const events = [];
    for (const type of ['run', 'play', 'pause']) figure.addEventListener(type, () => events.push(type));
    const metrics = await figure.set('dd.count', 3);
    await figure.play();
    await figure.pause();
    await figure.seek(9);
    return {
      events,
      metrics,
      state: await figure.state(),
      refusal: await figure.set('dd.cuont', 3).catch((error) => error.message),
    };
  });
  expect(seen).toMatchObject({
    events: ['run', 'play', 'pause'],
    metrics: metricsWith('&dd.count=3'),
    state: { t: 9 },
  });
  expect(seen.refusal).toContain('Did you mean dd.count?');

  await element.evaluate((figure) => figure.setAttribute('preset', 'thottle'));
  await expect(element.getByRole('alert')).toContainText('Did you mean throttle?');
  await element.evaluate((figure) => figure.setAttribute('preset', 'throttle'));
  await expect(element.getByRole('timer')).toHaveText('4.000 s');
  await element.evaluate((figure) => figure.remove());
  await expect.poll(() => page.workers().length).toBe(0);
});

test('a figure of a script steps by call, and needs no stage', async ({ page, host, baseURL }) => {
  await host(`<script src="${baseURL}embed.js"></script><writeback-lab preset="by-hand"></writeback-lab>`);
  const element = page.locator('writeback-lab');
  await element.getByRole('button', { name: 'Step forward' }).click();
  await expect(captionIn(element)).toContainText('write notes');
  await element.getByRole('button', { name: 'Step by: call' }).click();
  await element.getByRole('menuitemradio', { name: 'request' }).click();
  await expect(element.getByRole('button', { name: 'Step by: request' })).toBeVisible();
  await element.getByRole('button', { name: 'Table' }).click();
  await element.getByRole('button', { name: 'Close' }).click();
  await expect(element.getByRole('button', { name: 'Table' })).toBeFocused();

  await element.evaluate((figure) => figure.setAttribute('panels', 'caption step'));
  await expect(element.locator('canvas')).toHaveCount(0);
  const [first, second, back] = await element.evaluate(async (figure) =>
    [await figure.step('call'), await figure.step('call'), await figure.step('call', true)].map(({ t }) => t),
  );
  expect(second).toBeGreaterThan(first);
  expect(back).toBe(first);
  await expect(captionIn(element)).toContainText('write notes');
});

test('of ten figures only those in sight work, and none takes the wheel or the keys', async ({
  page,
  host,
  baseURL,
}) => {
  const figure = `<writeback-lab link="${QUERY}" panels="stage lanes" autoplay style="margin-bottom: 900px"></writeback-lab>`;
  await host(`<script src="${baseURL}embed.js"></script>${figure.repeat(10)}`);
  const figures = page.locator('writeback-lab');
  const clock = (index) => figures.nth(index).evaluate(async (element) => (await element.state()).t);
  const scrolled = () => page.evaluate(() => scrollY);
  await expect.poll(() => clock(0)).toBeGreaterThan(0);
  expect(page.workers()).toHaveLength(1);

  await figures.first().locator('canvas.window').hover();
  const before = await scrolled();
  await page.mouse.wheel(0, 100);
  await expect.poll(scrolled).toBe(before + 100);
  await page.keyboard.press('Space');
  await expect.poll(scrolled).toBeGreaterThan(before + 600);

  await figures.last().scrollIntoViewIfNeeded();
  await expect.poll(() => clock(9)).toBeGreaterThan(0);
  const [resting, running] = [await clock(0), await clock(9)];
  await expect.poll(() => clock(9)).toBeGreaterThan(running);
  expect(await clock(0)).toBe(resting);
  await figures.first().scrollIntoViewIfNeeded();
  await expect.poll(() => clock(0)).toBeGreaterThan(resting);
});

test('the single file works from disk, offline', async ({ page, context }) => {
  const file = new URL('../../dist/writeback-lab.html', import.meta.url).href;
  const fetched = [];
  page.on('request', (request) => !/^(blob|data):/.test(request.url()) && fetched.push(request.url()));
  await context.setOffline(true);
  await page.goto(file);
  await expect(captionIn(page)).not.toBeEmpty();
  await page.getByRole('link', { name: 'Start the first lesson' }).click();
  await expect(page.locator('[data-ready=true]')).toBeVisible();
  await page.goto(`${file}#/lab?${QUERY}&t=5`);
  await expect(page.locator('main')).toHaveAttribute(
    'data-trace-hash',
    cliJson('run', `#/lab?${QUERY}`, '--json').trace_hash,
  );
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('this computer only');
  expect(fetched).toEqual([file]);

  await page.getByRole('button', { name: 'Close' }).click();
  await page
    .locator('meta[name=writeback-lab-address]')
    .evaluate((meta) => (meta.content = 'https://example.org/lab'));
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('textbox', { name: 'Link', exact: true })).toHaveValue(
    /^https:\/\/example.org\/lab\/#\/lab\?v=1&preset=throttle/,
  );
  await expect(page.getByRole('dialog')).not.toContainText('this computer only');
});

test('the single file’s snippet needs no other file', async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const [file, notes] = ['my lab.html', 'notes.html'].map((name) => pathToFileURL(`${outputDir}/${name}`));
  copyFileSync(new URL('../../dist/writeback-lab.html', import.meta.url), file);
  await page.goto(`${file}#/lab?${QUERY}&t=12`);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('tab', { name: 'Embed' }).click();
  await page.getByRole('checkbox', { name: 'Chart' }).uncheck();
  await expect(page.getByLabel('Kind of snippet')).toHaveCount(0);
  writeFileSync(notes, await page.getByLabel('Snippet', { exact: true }).inputValue());

  await page.goto(notes.href);
  const figure = page.frameLocator('iframe');
  await expect(captionIn(figure)).toContainText('paused');
  await expect(figure.locator('canvas.overview')).toHaveCount(0);
  await expect(figure.locator('body')).toHaveCSS('margin', '0px');
  await expect(figure.getByRole('link', { name: 'Open full size' })).toHaveAttribute(
    'href',
    /my%20lab.html#\/lab/,
  );
});

test('a crash program embeds both ways, and only it fetches the editor', async ({ page, host, baseURL }) => {
  await page.goto('#/crash?example=rename&mode=noauto_da_alloc&cut=12');
  await expect(captionIn(page)).toContainText('empty');
  await page.getByRole('button', { name: 'Share' }).click();
  const snippet = (name) => page.getByRole('textbox', { name }).inputValue();
  const iframe = (await snippet('As an iframe')).replace('<iframe', '<iframe sandbox="allow-scripts"');
  await host(`${iframe}${await snippet('As an element')}`);
  await page.locator('writeback-lab').scrollIntoViewIfNeeded();
  for (const figure of [page.locator('writeback-lab'), page.frameLocator('iframe')]) {
    await figure.getByRole('button', { name: 'Mend it' }).scrollIntoViewIfNeeded();
    await expect(captionIn(figure)).toHaveText('After the reboot, config is empty.');
    await figure.getByRole('button', { name: 'Mend it' }).click();
    await expect(figure.getByRole('textbox', { name: 'Your program' })).toContainText('fsync tmp');
    await expect(captionIn(figure)).toHaveText('After the reboot, config is BBB.');
  }

  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await host(`<script src="${baseURL}embed.js"></script><writeback-lab link="${QUERY}"></writeback-lab>`);
  const figure = page.locator('writeback-lab');
  await expect(captionIn(figure)).not.toBeEmpty();
  expect(fetched.join()).not.toContain('embed-crash.js');
  const state = await figure.evaluate(async (element) => {
    element.setAttribute('program', '\n  write notes "AB"\n  fsync notes\n');
    await element.seek(1);
    return element.state();
  });
  expect(state).toMatchObject({ t: 1, link: expect.stringContaining('#/crash?v=1&program=write+notes') });
  await expect(figure.getByRole('region', { name: 'After the reboot' })).toContainText('$ cat notesAB');
  await figure.evaluate((element) => element.setAttribute('mode', 'xfs'));
  await expect(figure.getByRole('alert')).toContainText('mode cannot be');
});
