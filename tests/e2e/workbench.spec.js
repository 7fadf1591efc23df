import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { csvParse } from 'd3-dsv';
import { show } from '../../lib/index.js';
import { cli, cliJson } from '../helpers.js';
import { expect, test } from './page.js';

const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
const SMALL = 'preset=throttle&duration=20s&machine.dirtyable=1GiB';

async function saved(lab, button) {
  const [download] = await Promise.all([lab.page.waitForEvent('download'), lab.button(button).click()]);
  return readFileSync(await download.path());
}

const hashOfAddress = (page) => cliJson('run', page.url(), '--json').trace_hash;

test('a pinned run stands beside another kernel on one clock, and the link carries both', async ({
  lab,
  page,
}) => {
  await lab.open(`${SMALL}&t=10`);
  await lab.details('Compare');
  await lab.button('Pin this run as A').click();
  await lab.setting('kernel').getByRole('combobox').selectOption('freebsd-2012');
  const [a, b] = ['Run A', 'Run B'].map((name) => page.getByRole('region', { name }).getByRole('status'));
  const table = lab.panel('Compare');
  await expect(table).toContainText(/kernel\s*linux-6.1\s*freebsd-2012/);
  await expect(table.getByRole('row', { name: /Most at risk/ })).toContainText(/−\d+%|× less/);
  await expect(page.getByRole('main').getByRole('heading')).toHaveText(['A Linux 6.1', 'B FreeBSD 2012']);
  await expect(a).toContainText('paused');
  await expect(b).not.toContainText('paused');
  await page.getByRole('slider', { name: /^Playhead/ }).press('End');
  for (const side of [a, b]) await expect(side).toContainText('The run is over');

  await expect(page).toHaveURL(/kernel=freebsd-2012.*A:preset=throttle.*t=20/);
  const before = await table.textContent();
  await page.reload();
  await expect(table).toHaveText(before);
});

test('a sweep of two settings agrees with the command line, and a point opens its run', async ({
  lab,
  page,
}) => {
  await lab.open(`${SMALL}&t=5`);
  await lab.details('Sweep');
  await page.getByRole('combobox', { name: 'First setting' }).selectOption('vm.dirty_ratio');
  await page.getByLabel('Values of the first setting').fill('5, 10, lots');
  await lab.button('Run the sweep').click();
  await expect(page.getByRole('alert')).toContainText('lots');
  await page.getByLabel('Values of the first setting').fill('5, 10, 40');
  await page.getByRole('combobox', { name: 'Second setting' }).selectOption('disk.rate');
  await page.getByLabel('Values of the second setting').fill('10MiB/s, 40MiB/s');
  await lab.button('Run the sweep').click();
  await expect(page.getByText('6 of 6 runs')).toBeVisible();
  await expect(lab.tab('Heat map')).toHaveAttribute('aria-selected', 'true');
  const vary = ['--vary', 'vm.dirty_ratio=5,10,40', '--vary', 'disk.rate=10MiB/s,40MiB/s'];
  expect(String(await saved(lab, 'Save CSV'))).toBe(cli(['sweep', `#/lab?${SMALL}`, ...vary]).stdout);

  await lab.tab('Trade-off').click();
  await page.getByRole('combobox', { name: 'Show' }).selectOption('peak_at_risk_bytes');
  await expect(page.getByRole('row', { name: /nothing beats it/ }).first()).toBeVisible();
  await expect(page.getByRole('row').filter({ hasNotText: 'nothing beats it' }).nth(1)).toBeVisible();
  await lab.tab('Heat map').click();
  const box = await page.locator('canvas.sweep').boundingBox();
  await page.mouse.click(box.x + box.width * 0.5, box.y + box.height * 0.3);
  await expect(page).toHaveURL(/vm.dirty_ratio=10&disk.rate=[14]0MiB/);
  await expect(page.locator('canvas.stage')).toBeVisible();
});

test('a long sweep can be cancelled', async ({ lab, page }) => {
  await lab.open('preset=throttle&duration=1h&t=0&dd.count=0');
  await lab.details('Sweep');
  await page.getByRole('combobox', { name: 'First setting' }).selectOption('dd.count');
  await page.getByLabel('Values of the first setting').fill('100..900:500');
  await lab.button('Run the sweep').click();
  await lab.button('Cancel').click();
  await expect(page.getByText(/runs, cancelled/)).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
});

test('a machine built in forms is animated and shared, and bad JSON loses nothing', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=1`);
  await lab.details('Build');
  await lab.button('Start empty').click();
  await page.getByLabel('Kind of device to add').selectOption('USB stick');
  await lab.button('Add device').click();
  await lab.button('Remove disk').click();
  await lab.button('Add task').click();
  await lab.button('Remove stick').click();
  await expect(page.getByRole('alert')).toContainText('dd uses stick');
  await lab.button('Add event').click();
  await expect(page.getByRole('list', { name: 'Timed events' })).toContainText('power cut');
  await expect.poll(() => lab.words('stage')).toMatch(/dd.*stick|stick.*dd/);
  await lab.settled();
  const hash = await lab.traceHash();
  await expect.poll(() => hashOfAddress(page)).toBe(hash);

  await lab.tab('JSON and files').click();
  const editor = page.getByLabel('The scenario as JSON');
  const good = await editor.inputValue();
  const bad = good.replace('"6MiB/s"', '"brisk"');
  await editor.fill(bad);
  await expect(page.getByRole('alert')).toContainText(
    `Line ${bad.split('\n').findIndex((line) => line.includes('brisk')) + 1}`,
  );
  await lab.button('Details').click();
  await lab.details('Build');
  await expect(editor).toHaveValue(bad);
  expect(await lab.traceHash()).toBe(hash);

  const buffer = Buffer.from(
    `\ufeff${good.replace('"6MiB/s"', '"9MiB/s"').replaceAll('\n', '\r\n')}`,
    'utf16le',
  );
  await page
    .getByLabel('Open a file')
    .setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
  await expect.poll(() => lab.words('stage')).toContain('9 MiB/s');
  expect(JSON.parse(await saved(lab, 'Save')).devices[0].rate).toBe('9MiB/s');
});

test('a group is added, filled, limited, renamed and removed in Build', async ({ lab, page }) => {
  await lab.open('preset=throttle&duration=2s&t=1&details=build');
  await lab.button('Start empty').click();
  await expect(page.getByRole('banner').getByLabel('Kernel')).toHaveValue('linux-6.12');
  await lab.button('Add task').click();
  await lab.button('Add group').click();
  const groups = page.getByRole('region', { name: 'The groups' });
  await groups.getByText('box (no task is in it yet)').click();
  await groups.getByLabel('dd is in it').check();
  await groups.getByLabel('Name').fill('pod');
  await groups.getByLabel('Name').press('Enter');
  await expect(page.getByRole('region', { name: 'The tasks' })).toContainText('dd (write, in pod)');
  await lab.settled();
  const limited = await lab.traceHash();
  await expect.poll(() => hashOfAddress(page)).toBe(limited);

  await lab.button('Remove pod').click();
  await expect(page.getByRole('region', { name: 'The tasks' })).toContainText('dd (write)');
  await expect.poll(() => lab.traceHash()).not.toBe(limited);
  await page.goBack();
  await expect(groups).toContainText('pod (dd)');
});

const openFile = (page, name, text) =>
  page.getByLabel('Open a file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const MINE = JSON.stringify({
  version: 1,
  title: 'Mine',
  duration: 5,
  devices: [{ name: 'disk' }],
  tasks: [],
});

test('forms, JSON, files and Back all edit one scenario', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=1`);
  await lab.details('Build');
  await lab.tab('JSON and files').click();
  await openFile(page, 'mine.json', MINE);
  await expect(page.locator('h1')).toContainText('Mine');
  await lab.tab('Forms').click();
  await lab.type('duration', '7s');
  await lab.tab('JSON and files').click();
  expect(JSON.parse(await saved(lab, 'Save'))).toMatchObject({ title: 'Mine', duration: '7s' });

  const editor = page.getByLabel('The scenario as JSON');
  const unfinished = (await editor.inputValue()).replace('"Mine"', '"Half');
  await editor.fill(unfinished);
  await openFile(page, 'notes.txt', 'Buy milk');
  await expect(page.getByRole('alert')).toContainText('"notes.txt" is not a scenario');
  await expect(editor).toHaveValue(unfinished);
  await lab.tab('Forms').click();
  await lab.type('duration', '9s');
  await lab.tab('JSON and files').click();
  await editor.fill((await editor.inputValue()).replace('Mine', 'Ours'));
  await editor.fill((await editor.inputValue()).replace('Ours', 'Yours'));
  expect(JSON.parse(await saved(lab, 'Save'))).toMatchObject({ title: 'Yours', duration: '9s' });
  await page.goBack();
  await expect(editor).toHaveValue(/"Mine"[^]*"9s"/);
  await lab.button('Bring it back').click();
  await expect(editor).toHaveValue(unfinished);
});

test('a wrong file costs nothing in Import, and a scenario file loads', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=1`);
  await lab.details('Import');
  const [box, tool] = [page.getByLabel('Pasted settings'), lab.panel('Import')];
  const pasted = 'vm.dirty_ratio = 7\nvm.dirty_background_ratio = 900';
  await box.fill(pasted);
  await lab.button('Apply to this machine').click();
  await expect(tool).toContainText('The machine lacks 1 refused line.');
  for (const [name, text] of Object.entries({
    'empty.conf': '',
    'notes.txt': 'Buy milk',
    'picture.png': readFileSync(fixture('stages/wu-2011-dark.png')),
    'broken.json': MINE.slice(0, -1),
  })) {
    await openFile(page, name, text);
    await expect(page.getByRole('alert')).toContainText(name);
    await expect(box).toHaveValue(pasted);
  }
  await openFile(page, 'mine.json', MINE);
  await expect(page.locator('h1')).toContainText('Mine');
  await openFile(page, 'other.conf', 'vm.dirty_ratio = 20');
  await expect(tool).toContainText('The machine has all this.');
  await lab.button('Bring back the earlier text').click();
  await expect(box).toHaveValue(pasted);
  await box.fill('Buy milk');
  await expect(tool).toContainText('There is nothing here to apply.');
});

test('edits return with their kernel, and a sweep with its scenario', async ({ lab, page }) => {
  await lab.open(`${SMALL}&vm.dirty_ratio=7&t=1`);
  await lab.details('Sweep');
  await page.getByRole('combobox', { name: 'First setting' }).selectOption('seed');
  await page.getByLabel('Values of the first setting').fill('1, 2');
  await lab.button('Run the sweep').click();
  await expect(page.getByText('2 of 2 runs')).toBeVisible();
  await lab.details('Build');
  const kernel = page.getByRole('banner').getByLabel('Kernel');
  await kernel.selectOption('freebsd-2012');
  await expect(page.getByRole('complementary')).toContainText(
    'Set aside until you change back: vm.dirty_ratio=7.',
  );
  await lab.details('Sweep');
  const results = page.getByRole('region', { name: 'Results of the sweep' });
  await expect(results).toContainText('before you changed kernel');
  await expect(results.getByRole('table')).toHaveCount(0);
  await lab.details('Build');
  await kernel.selectOption('linux-6.1');
  await expect(page).toHaveURL(/vm.dirty_ratio=7/);
  await lab.details('Sweep');
  await expect(results.getByRole('table')).toBeVisible();
});

test('every sample comes out of the page as it does out of the command line', async ({ lab, page }) => {
  const samples = Object.entries(JSON.parse(readFileSync(fixture('inputs/expected.json'), 'utf8')));
  await lab.open(`${SMALL}&t=0`);
  await lab.details('Import');
  for (const [name, want] of samples) {
    const kernel = name.startsWith('freebsd')
      ? 'freebsd-2012'
      : name.startsWith('bdflush')
        ? 'linux-2.4.8'
        : 'linux-6.1';
    const start = `#/lab?v=1&preset=throttle&kernel=${kernel}&duration=2s&t=0&details=import`;
    await page.goto(start);
    await page.getByLabel('Pasted settings').fill('');
    const read = page.getByRole('region', { name: 'What was read' });
    // The reading follows the text a moment later, so the last sample's may still be there.
    await expect(read, name).toBeHidden();
    await page.getByLabel('Open a file').setInputFiles(fixture(`inputs/${name}`));
    await expect(read, name).toBeVisible();
    if (want.error) {
      await expect(read, name).toContainText(/Refused line \d/);
      continue;
    }
    for (const option of want.ignored_options ?? []) await expect(read, name).toContainText(option);
    if (await lab.button('Apply to this machine').isEnabled())
      await lab.button('Apply to this machine').click();
    const shown = show(page.url());
    expect(shown, name).toEqual(cliJson('show', start, '--settings', fixture(`inputs/${name}`)));
    if (kernel === 'linux-6.1')
      for (const key of Object.keys(want).filter((other) => other.startsWith('vm.')))
        expect(shown.sysctls[key], name).toBe(want[key]);
  }
});

test('a gzipped trace is drawn over the simulation, and another file is refused', async ({ lab, page }) => {
  await lab.open(`${SMALL}&t=20`);
  await lab.details('Import');
  const open = (name, buffer) =>
    page.getByLabel('Open a trace').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  await open('notes.txt', Buffer.from('nothing to see\n'));
  await expect(page.getByRole('alert')).toContainText('notes.txt');
  await open('trace.txt.gz', gzipSync(readFileSync(fixture('trace-excerpt.txt'))));
  await expect(page.getByRole('region', { name: 'A real trace' })).toContainText(
    /trace.txt.gz: .* [1-9]\d* pauses/,
  );
  await expect.poll(() => lab.words('overview')).toContain('real kernel');
  await lab.details('Lanes');
  await expect.poll(() => lab.words('window')).toContain('rate limit');
  await lab.details('Import');

  const shift = page.getByLabel('Move it later by');
  await shift.fill('');
  await shift.pressSequentially('-1.05');
  await lab.button('Details').click();
  await lab.details('Import');
  await expect(shift).toHaveValue('-1.05');
  await open('again.txt', readFileSync(fixture('trace-excerpt.txt')));
  await expect(shift).toHaveValue('0');
});

test('everything can be taken away, and a hostile title stays text', async ({ lab, page }) => {
  const title = '=1+1 <img src=x onerror=alert(1)> & "so"\nvm.dirty_ratio = 99';
  await lab.open(`${SMALL}&vm.dirty_bytes=64MiB&title=${encodeURIComponent(title)}&t=10`);
  await expect(page.locator('h1')).toContainText('<img src=x');
  await lab.details('Export');

  const conf = String(await saved(lab, 'Save as sysctl.conf'));
  expect(conf).toMatch(/^vm.dirty_bytes = 67108864$/m);
  expect(conf).not.toMatch(/^vm.dirty_ratio/m);
  const metrics = csvParse(String(await saved(lab, 'Metrics')));
  expect(metrics.find(({ name }) => name === 'title').value).toBe(`'${title}`);
  expect(String(await saved(lab, 'Series'))).toBe(cli(['export', page.url(), '--as', 'series']).stdout);

  for (const chart of [
    'Whole run',
    'Lanes and charts',
    'Position ratio',
    'Bandwidth',
    'Rate limits',
    'Pause lengths',
  ]) {
    const svg = await page.evaluate(
      (text) => {
        const parsed = new DOMParser().parseFromString(text, 'image/svg+xml');
        const count = (selector) => parsed.querySelectorAll(selector).length;
        return {
          faults: count('parsererror, img, script'),
          shapes: count('path, rect'),
          title: parsed.querySelector('title').textContent,
        };
      },
      String(await saved(lab, `${chart} (SVG)`)),
    );
    expect(svg, chart).toMatchObject({ faults: 0, title: title.replace('\n', ' ') });
    expect(svg.shapes, chart).toBeGreaterThan(2);
  }
  const png = await saved(lab, 'Stage (PNG)');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2400]);
  const { traceEvents } = JSON.parse(await saved(lab, 'Trace of the run'));
  expect(traceEvents.some(({ ph, name }) => ph === 'X' && name.startsWith('paused'))).toBe(true);
});
