/** The helpers that others test their own pages with. tests/package runs the docs' example from the tarball. */
import { expect } from '@playwright/test';
import { findFigure, findFigures, openFigure } from '../../lib/playwright.js';
import { cliJson } from '../helpers.js';
import { test } from './host.js';

const QUERY = 'preset=throttle&duration=20s&machine.dirtyable=1GiB';
const refusal = (work) => work.then(String, ({ name, message }) => `${name}: ${message}`);

test('figures are found wherever they stand, driven, and pictured alike each time', async ({
  page,
  host,
  baseURL,
}) => {
  const gap = '<div style="height: 9000px"></div>';
  await host(`<script src="${baseURL}embed.js" async></script>
    <writeback-lab link="${QUERY}" t="3" panels="chart" autoplay></writeback-lab>${gap}
    <section id="far"><iframe loading="lazy" sandbox="allow-scripts" width="900" height="600"
      src="${baseURL}embed.html#/lab?${QUERY}&autoplay=1"></iframe></section>${gap}
    <iframe loading="lazy" src="${baseURL}icon.svg"></iframe>`);
  const [near, far] = await findFigures(page);
  expect([await near.state(), await far.state()]).toMatchObject([
    { t: 3, playing: false },
    { t: 0, playing: false },
  ]);
  const { metrics } = cliJson('run', `#/lab?${QUERY}&dd.count=2&vm.dirty_ratio=5`, '--json');
  expect(await far.set({ 'dd.count': 2, 'vm.dirty_ratio': 5 })).toEqual(metrics);
  await far.seek('12s');
  const [picture, caption] = [await far.picture(), await far.caption()];
  await expect(far.locator.getByRole('status', { name: 'Caption' })).toHaveText(caption);
  await far.seek(0);
  expect(await far.caption()).not.toBe(caption);
  expect((await far.picture()).equals(picture)).toBe(false);
  await near.drawn();
  await (await findFigure(page, '#far')).seek(12);
  expect((await far.picture()).equals(picture)).toBe(true);

  const briefly = { timeout: 200 };
  expect(await refusal(far.set('dd.cuont', 2))).toMatch(/^FigureError: .*Did you mean dd.count\?/);
  expect(await refusal(near.set('vm.dirty_ratio', 500))).toMatch(/0 to 100/);
  expect(await refusal(near.seek('soon'))).toMatch(/t cannot be "soon"/);
  expect(await refusal(findFigure(page, 2, briefly))).toMatch(/no figure 2 .* It has 2/);
  expect(await refusal(findFigure(page, 'body'))).toMatch(/2 figures at locator\('body'\)/);
  await page.locator('#far').evaluate((section) => (section.hidden = true));
  expect(await refusal(far.picture())).toMatch(/is hidden/);

  await host(
    `<writeback-lab style="display: block"></writeback-lab><iframe src="${baseURL}embed.html#/lab" sandbox></iframe>`,
  );
  expect(await refusal(findFigure(page, 0, briefly))).toMatch(/embed.js has not loaded/);
  expect(await refusal(findFigure(page, 1, briefly))).toMatch(/allow-scripts/);
  expect(await refusal(findFigure(page, '#far', briefly))).toMatch(/no figure at locator\('#far'\)/);
});

test('a link opens with no server, and is drawn only when all of it has come', async ({ page }) => {
  const figure = await openFigure(page, '#/crash?example=rename&mode=defaults&cut=12');
  expect(await figure.locator.getByText('ext4’s kindness').count()).toBe(1);
  expect(await figure.caption()).toBe('After the reboot, config is BBB.');
  expect(await refusal(openFigure(page, 'throtle'))).toMatch(/Did you mean throttle/);
});
