/** The main journeys in Firefox and WebKit. With PICTURES=FOLDER, each leaves a screenshot there. */
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { csvParse } from 'd3-dsv';
import { cli, cliJson } from '../helpers.js';
import { DRIVERS, visitorWith } from './drivers.js';
import { serveHost } from './host.js';

const CAPTION = '[role=status][aria-label=Caption]';
const VERDICT = '[aria-label=Verdict]';
const QUERY = 'v=1&preset=throttle&duration=20s';

const hashOf = (link) => cliJson('run', link, '--json').trace_hash;
const shownHash = (one) => one.dataset.traceHash;
const address = () => location.href;

function colours(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

const expectStage = (user) => user.expect('canvas.stage', colours).toBeGreaterThan(100);

const JOURNEYS = {
  async 'home: a save is lost to a power cut'(user, site) {
    await user.open(site);
    await user.expectText(CAPTION).toContain('only in memory');
    await user.click('button', 'Save');
    // The second save takes a moment to reach the cache, so a cut may come too soon.
    await expect(async () => {
      await user.click('button', 'Cut power');
      await user.expectText(CAPTION).toContain('pages are lost');
      const said = await user.read(CAPTION, (caption) => caption.textContent);
      await user.click('button', 'Power on');
      await user.expectText(CAPTION).toContain('only in memory');
      expect(said).toContain('6 pages');
    }).toPass({ intervals: [700], timeout: 20_000 });
    await expectStage(user);
  },

  async 'lab: a slider and a cut come back from the link'(user, site) {
    await user.open(`${site}#/lab?v=1&preset=usb-stick&t=20`);
    await user.expectText(CAPTION).toContain('cp');
    await user.drag('aside [data-setting] input[type=range]', 0.5, 0.2);
    await user.expect('body', address).toMatch(/usb-stick&[\w.]+\.\w+=/);
    await user.click('button', 'Cut power');
    await user.expect('body', address).toContain('power_cut=20');
    const link = await user.run(address);
    await user.open(link);
    await user.expect('main[aria-busy=false]', shownHash).toBe(hashOf(link));
    await user.expectText(CAPTION).toContain('lost');
    await expectStage(user);
  },

  async 'lesson: a prediction is answered, and remembered'(user, site) {
    await user.open(`${site}#/lesson/dirty-pages`);
    await user.click('[data-ready=true] label', 'All of them');
    await user.click('button', 'Run it and see');
    await user.click('button', 'Skip to the moment');
    await user.expectText('.verdict').toContain('Right.');
    await user.expectText(CAPTION).toContain('lost');
    await expectStage(user);
    expect(await user.run(() => localStorage.getItem('writeback-lab.progress'))).toContain('dirty-pages');
  },

  async 'crash: an unsafe program is cut and mended'(user, site) {
    await user.open(`${site}#/crash`);
    await user.expectText(VERDICT).toContain('a power cut leaves config empty');
    await user.click('button', 'Show the worst cut');
    await user.expectText(CAPTION).toBe('After the reboot, config is empty.');
    await user.click('button', 'Mend it');
    await user.expectText(VERDICT).toContain('Safe:');
    await user.expectText(CAPTION).toBe('After the reboot, config is BBB.');
    await expectStage(user);
  },

  async 'stall: a pasted setting leads to a cause and cures'(user, site) {
    await user.open(`${site}#/stall?v=1&backup.size=300MiB`);
    await user.click('textarea');
    await user.type('vm.swappiness=1');
    await user.click('button', 'Find the cause');
    await user.expectText('.advice[aria-busy=false] [aria-label="The cause"]').toMatch(/\d\d% of a commit/);
    await user.expectText('[data-cure]').toMatch(/\d/);
    await expectStage(user);
  },

  async 'policy: a typed line is raced'(user, site) {
    await user.open(`${site}#/policy?t=3`);
    await user.expectText(VERDICT).toMatch(/Best in \d+ of/);
    await user.drag('.cm-line:nth-child(2)', 0.98, 0.98);
    await user.type(' by place');
    await user.expectText(VERDICT).toMatch(/Best in \d+ of \d+, up/);
    await user.expect('body', address).toContain('everything+by+place');
    await expectStage(user);
  },

  async 'assignment: the hand-in earns its points on the command line'(user, site) {
    const file = 'tests/fixtures/assignment.yaml';
    const [key] = csvParse(cli(['assign', file, '-', '--key'], { input: 'id\nada' }).stdout);
    await user.open(site + key.link.slice(key.link.indexOf('#')));
    await user.click('button', 'First:');
    await user.click('.booklet input:not([type=range])');
    await user.type(String(parseFloat(key.answer_1)));
    await user.click('nav button', 'Hand in');
    await user.expect('textarea', (box) => box.value).toContain('#/hand-in/');
    const input = `id,link\nada,${await user.read('textarea', (box) => box.value)}`;
    expect(csvParse(cli(['grade', file, '-'], { input }).stdout)[0].points).toBe('1');
  },

  async 'embed: an element and a sandboxed iframe run in another site'(user, site) {
    const host = await serveHost(`<script src="${site}embed.js"></script>
      <script>onmessage = ({ data }) => (document.body.dataset.heard += ' ' + data.event)</script>
      <writeback-lab preset="kraus-2012-flash" t="20" style="width: 680px; float: left"></writeback-lab>
      <iframe sandbox="allow-scripts" width="680" height="640" src="${site}embed.html#/lab?${QUERY}&t=9"></iframe>`);
    try {
      await user.open(host.address);
      await user.expect('[data-trace-hash]', shownHash).toBe(hashOf('kraus-2012-flash'));
      await expectStage(user);
      await user.expect('body', (body) => body.dataset.heard ?? '').toContain('ready run');
    } finally {
      host.close();
    }
  },

  async 'offline: the single file runs from disk'(user) {
    const link = new URL('../../dist/writeback-lab.html#/lab?v=1&preset=phillips-2001&t=1', import.meta.url)
      .href;
    await user.open(link);
    await user.expect('main[aria-busy=false]', shownHash).toBe(hashOf(link));
    await expectStage(user);
  },
};

for (const { name, start, missing = false } of DRIVERS)
  test.describe(name, () => {
    test.skip(missing, `${name} is not installed.`);
    const problems = [];
    let driver;
    test.beforeAll(async () => {
      driver = await start((problem) => problems.push(problem));
    });
    test.afterAll(() => driver?.close());
    test.afterEach(async () => {
      if (process.env.PICTURES) {
        // Motion comes to rest first.
        await setTimeout(1000);
        const [journey] = test.info().title.split(':');
        writeFileSync(`${process.env.PICTURES}/${name}-${journey}.png`, await driver.picture());
      }
      expect(problems.splice(0)).toEqual([]);
    });
    for (const [title, journey] of Object.entries(JOURNEYS))
      test(title, ({ baseURL }) => journey(visitorWith(driver), baseURL));
  });
