import { readFileSync } from 'node:fs';
import { expect, test } from './page.js';

const TRACE = readFileSync(new URL('../fixtures/straces/python-open-w.txt', import.meta.url), 'utf8');

test.use({ reducedMotion: 'reduce' });

/** The page's parts, by their roles. */
async function open(page, query = '') {
  await page.goto(`#/crash${query}`);
  const parts = {
    editor: page.getByRole('textbox', { name: 'Your program' }),
    faults: page.getByRole('status', { name: 'Faults' }),
    verdict: page.getByRole('region', { name: 'Verdict' }),
    reboot: page.getByRole('region', { name: 'After the reboot' }),
    caption: page.getByRole('status', { name: 'Caption' }),
    bolt: page.getByRole('slider', { name: 'Moment of the power cut' }),
    axis: page.getByRole('slider', { name: 'Time, without a cut' }),
    mode: page.getByRole('combobox', { name: 'ext4 mode' }),
    examples: page.getByRole('combobox', { name: 'Examples' }),
  };
  await expect(parts.caption).not.toBeEmpty();
  return parts;
}

async function addLine(page, editor, text) {
  await editor.press('Control+End');
  await page.keyboard.press('Enter');
  await page.keyboard.type(text);
}

test('from home to the empty file, its worst cut and its mend', async ({ lab, page }) => {
  await page.goto('#/');
  await page.getByRole('link', { name: /^Crash your program/ }).click();
  const { verdict, reboot, caption, editor, mode } = await open(page);
  await expect(verdict).toContainText('Not safe: for 34 s a power cut leaves config empty.');
  await lab.button('Show the worst cut').click();
  await expect(caption).toHaveText('After the reboot, config is empty.');
  await expect(reboot).toContainText('BBB of config had not left memory');
  await expect(reboot).toContainText('$ cat config(nothing: 0 bytes)');
  await expect(reboot).toContainText('committed with a size of 0');
  expect(await lab.pixels('stage', 'lost')).toBeGreaterThan(3000);
  await reboot.getByRole('button', { name: 'ext4 reads the journal' }).click();
  await expect(caption).toContainText('1 whole transaction');
  await expect(reboot).not.toContainText('$ cat');
  await reboot.getByRole('button', { name: 'You look at the files' }).click();

  const cut = await reboot.getByText(/^The power was cut at/).textContent();
  await mode.selectOption('data=journal');
  await expect(reboot).toContainText('$ cat configBBB');
  await mode.selectOption('noauto_da_alloc');
  await lab.button('Mend it').click();
  await expect(editor).toContainText('fsync tmp');
  await expect(verdict).toContainText(/Safe:.* ms/);
  await expect(verdict).toBeFocused();
  await expect(reboot).toContainText('As you expect');
  await expect(reboot).toContainText(cut);

  // After an edit, what was said of the mend no longer holds.
  await addLine(page, editor, 'truncate config');
  await expect(verdict).toContainText('Not safe');
  await expect(lab.button('Undo the mend')).toHaveCount(0);
});

test('a bad line is marked, takes the verdict away, and loses nothing', async ({ lab, page }) => {
  const { verdict, editor, faults, reboot } = await open(page, '?example=rename-fsync-both');
  await expect(verdict).toContainText('Safe:');
  await addLine(page, editor, 'fsink config');
  await expect(faults).toContainText(/Line 9: .*fsink.* Did you mean fsync\?/);
  await expect(editor.locator('.cm-lintRange-error')).toHaveText('fsink');
  await expect(verdict).toContainText('No verdict');
  await expect(verdict).not.toContainText('Safe:');
  await expect(reboot).toContainText('as the program was before');
  await expect(page).toHaveURL(/fsink\+config/);
  await page.reload();
  await expect(editor).toContainText('fsink config');
  await lab.button('Line 9').click();
  await page.keyboard.type('fda');
  await page.getByRole('option', { name: /^fdatasync/ }).click();
  await expect(editor).toContainText('fdatasync config');
  await expect(faults).toBeEmpty();
  await expect(verdict).toContainText('Safe:');
});

test('the bolt cuts and the axis scrubs, by pointer and by key, to the end of the run', async ({
  lab,
  page,
}) => {
  const { bolt, axis, reboot, caption } = await open(page);
  await lab.press(bolt, 0.1, 0.55);
  await page.mouse.up();
  await expect(reboot).toContainText('The power was cut');
  await expect(bolt).toHaveAttribute('aria-valuetext', /not as expected: config: empty/);
  await lab.press(axis, 0.55, 0.05);
  await page.mouse.up();
  await expect(reboot).toContainText(/If the power failed now.*AAA/);
  await bolt.press('PageUp');
  await expect(caption).toHaveText('After the reboot, config is empty.');
  await bolt.press('End');
  await expect(caption).toHaveText('After the reboot, config is BBB.');
  await lab.button('Undo the cut').click();
  await expect(caption).toHaveText('Everything is durable, and at home.');
  await lab.button('Cut power').click();
  await lab.button('Play').click();
  await expect(caption).toContainText('write()');
  await expect(lab.button('Cut power')).toBeVisible();
});

test('the link holds the program, the mode and the cut, and Back undoes each edit', async ({ lab, page }) => {
  const { editor, mode, examples, verdict, reboot } = await open(
    page,
    '?example=rename&mode=defaults&cut=12',
  );
  await expect(verdict).toContainText('full of zeros');
  await mode.selectOption('noauto_da_alloc');
  await addLine(page, editor, `# ${'long '.repeat(3)}`);
  await page.keyboard.insertText('long '.repeat(150));
  await expect(page).toHaveURL(/z=.*mode=noauto_da_alloc.*cut=12/);
  await examples.selectOption('A marker file');
  await expect(editor).toContainText('fsync marker');
  await expect(lab.button('Cut power')).toBeVisible();
  await page.goBack();
  await expect(editor).toContainText('# long long');
  await expect(reboot).toContainText(/cut at 12.000 s.*0 bytes/);
  await page.goBack();
  await expect(editor).not.toContainText('# long');
  await page.goBack();
  await expect(mode).toHaveValue('defaults');
  await expect(reboot).toContainText('$ cat configBBB');
  await page.goForward();
  await expect(mode).toHaveValue('noauto_da_alloc');

  await page.goto('#/crash?program=write+mine+%22X%22&mode=xfs');
  await expect(page.getByRole('alert')).toContainText(/mode cannot be .xfs./);
  await expect(editor).toHaveText('write mine "X"');
  await expect(verdict).toContainText(/safe/i);
  expect(page.url()).toContain('mode=xfs');
});

test('a trace is pasted or opened, and a wrong file changes nothing', async ({ lab, page }) => {
  const { editor, verdict } = await open(page);
  const choose = (name, buffer) =>
    page.getByLabel('Open a file').setInputFiles({ name, buffer, mimeType: 'text/plain' });
  await lab.button('Bring a real one').click();
  await expect(page.getByRole('textbox', { name: 'The strace command' })).toHaveValue(
    /^strace .* -o trace.txt/,
  );
  await choose('letter.txt', Buffer.from('Dear all,\nthe meeting is at noon.\n'));
  await expect(page.getByRole('alert')).toContainText(
    /letter.txt. was not opened. Line 1: .* Your program is unchanged/,
  );
  await choose('huge.txt', Buffer.alloc(4_000_001, 'a'));
  await expect(page.getByRole('alert')).toContainText(/huge.txt.*over the limit/);
  await expect(page.locator('.cm-content')).toContainText('rename tmp config');
  await choose('trace.txt', Buffer.from(`\uFEFF${TRACE.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await expect(editor).toContainText('truncate');
  await expect(verdict).toContainText(/Not safe.*empty/);
  const opened = await editor.textContent();

  await editor.press('Control+z');
  await expect(editor).toContainText('rename tmp config');
  await editor.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, TRACE);
  await expect(editor).toHaveText(opened);
});

test('the table has every mode, and says what rests on kindness', async ({ lab, page }) => {
  const { mode, verdict } = await open(page, '?example=rename');
  await lab.button('Every mode, and why').click();
  const row = (name) => page.getByRole('row').filter({ has: lab.button(name) });
  await expect(row('defaults')).toContainText('config full of zeros');
  await expect(row('data=journal')).toContainText('Safe');
  await expect(row('no-journal')).toContainText('old data');
  await expect(page.getByRole('dialog')).toContainText(/kindness.*auto_da_alloc.*a model of ext4/);
  await lab.button('data=journal').click();
  await expect(mode).toHaveValue('data=journal');
  await expect(verdict).toContainText('Safe:');
});

test('a program that is too large for its own picture is still judged and cut', async ({ lab, page }) => {
  const program = Array.from({ length: 30 }, (_, index) => `write f${index} "ABC"`).join('\n');
  const { verdict, reboot } = await open(page, `?program=${encodeURIComponent(program)}`);
  await expect(verdict).toContainText('Not safe');
  await lab.button('Show the worst cut').click();
  await expect(reboot).toContainText(/and 22 more.*Not what you expect/);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true });

  test('nothing is clipped, and a tap on the strip cuts the power', async ({ lab, page }) => {
    const { bolt, caption } = await open(page);
    await bolt.tap();
    await expect(caption).toHaveText('After the reboot, config is empty.');
    await bolt.press('End');
    await expect(caption).toContainText('BBB');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await lab.button('Show the worst cut').tap();
    await expect(page.getByRole('img', { name: /^The file system/ })).toBeInViewport({ ratio: 0.5 });
  });
});
