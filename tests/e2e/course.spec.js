import { readFileSync, readdirSync } from 'node:fs';
import { parse } from 'yaml';
import { expect, test } from './page.js';

const FOLDER = new URL('../../content/lessons/', import.meta.url);
const COURSE = readdirSync(FOLDER).map((file) => ({
  name: file.replace(/^\d+-|\.yaml$/g, ''),
  ...parse(readFileSync(new URL(file, FOLDER), 'utf8'), { merge: true }),
}));
const lessonNamed = (name) => COURSE.find((lesson) => lesson.name === name);
const ready = (page) => expect(page.locator('[data-ready=true]')).toBeAttached();

const savedProgress = (page) => page.evaluate(() => localStorage.getItem('writeback-lab.progress'));

async function tabTo(page, locator) {
  await expect(locator).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${locator}`);
}

test('the home page opens on a machine that is running, and lists the course', async ({ lab, page }) => {
  await page.goto('');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(
    'write() has returned. Where is your data?',
  );
  await expect.poll(() => lab.pixels('stage', 'dirty')).toBeGreaterThan(2000);
  await expect(page.locator('a.card[href^="#/lesson/"]')).toHaveCount(COURSE.length);
  await lab.button('Cut power').click();
  await expect(lab.caption).toContainText('lost');
});

test('a lesson is finished by keyboard alone, and stays finished after a reload', async ({ lab, page }) => {
  const { steps } = lessonNamed('dirty-pages');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const press = async (locator, key = 'Enter') => {
    await tabTo(page, locator);
    await page.keyboard.press(key);
  };
  await page.goto('');
  await press(page.getByRole('link', { name: 'Start the first lesson' }));
  for (const step of steps) {
    await expect(page.getByRole('heading', { name: step.title, exact: true })).toBeFocused();
    await ready(page);
    if (step.predict) await press(page.getByRole('radio').first(), 'Space');
    if (step.watch) await press(page.getByRole('button', { name: /^(Run it and see|Watch)$/ }));
    await expect(page.locator('[data-phase=after]')).toBeAttached();
    if (step.task) {
      const task = page.getByRole('region', { name: 'Task' });
      await expect(task.getByRole('img', { name: 'Not met' }).first()).toBeVisible();
      await press(lab.button('Hint'));
      await expect(task).toContainText('Hint.');
      await press(lab.button('Show me'));
      await expect(task).toContainText('Done.');
    }
    if (step !== steps.at(-1)) await press(page.getByRole('link', { name: /^Next:/ }));
  }
  await expect(page.getByText('You have finished this lesson.')).toBeVisible();
  await page.goto('#/');
  await page.reload();
  await expect(page.getByRole('link', { name: /Dirty pages/ })).toContainText('done');
});

test('a prediction hides the future, pauses at the key moment, and each answer gets its own reply', async ({
  lab,
  page,
}) => {
  const { steps } = lessonNamed('dirty-pages');
  const step = steps.find(({ predict }) => predict);
  const replies = [];
  for (const choice of step.predict.choices.keys()) {
    await page.goto(`#/lesson/dirty-pages?step=${step.id}`);
    await ready(page);
    await expect(lab.button('Run it and see')).toBeDisabled();
    await expect(page.getByRole('slider', { name: /^Playhead/ })).toBeHidden();
    await page.getByRole('radio').nth(choice).check();
    await lab.button('Run it and see').click();
    if (choice > 0) await lab.button('Skip to the moment').click();
    replies.push({
      text: await page.locator('.verdict').first().textContent(),
      seconds: await expect(lab.button('Play')).toBeVisible().then(lab.seconds),
    });
    await expect(page.getByRole('slider', { name: /^Playhead/ })).toBeVisible();
    await page.evaluate(() => localStorage.clear());
    await page.goto('about:blank');
  }
  expect(new Set(replies.map(({ text }) => text)).size).toBe(replies.length);
  expect(replies.filter(({ text }) => text.startsWith('Right.'))).toHaveLength(1);
  expect(new Set(replies.map(({ seconds }) => seconds)).size).toBe(1);
});

test('nothing moves the machine before a prediction, and any move makes the prediction final', async ({
  lab,
  page,
}) => {
  await page.goto('#/lesson/van-maren?step=hunt');
  await ready(page);
  await expect.poll(lab.seconds).toBe(5);
  for (const key of ['End', 'Space', 'Shift+ArrowRight', 'Period', 'Home']) await page.keyboard.press(key);
  await lab.button('Play').click({ force: true });
  await expect(lab.button('Play')).toBeDisabled();
  await expect(lab.caption).toBeHidden();
  await expect(page.getByRole('img', { name: /^The machine/ })).toBeHidden();
  await expect(page.getByRole('link', { name: 'Open this machine in the lab' })).toHaveCount(0);
  await expect.poll(lab.seconds).toBe(5);
  expect(await savedProgress(page)).toBeNull();

  await page.getByRole('radio').first().check();
  await lab.button('Play').click();
  await expect(page.getByRole('radio').last()).toBeDisabled();
  await expect(lab.caption).toContainText('spin');
});

test('a step that was saved as watched but not answered keeps its tick, and asks its question', async ({
  lab: { page },
}) => {
  await page.addInitScript(() =>
    localStorage.setItem(
      'writeback-lab.progress',
      '{"version":1,"steps":{"dirty-pages/cut":{"watched":true}},"places":{}}',
    ),
  );
  await page.goto('#/lesson/dirty-pages');
  await ready(page);
  await expect(page.getByRole('link', { name: /^Step 1: .*, done$/ })).toBeVisible();
  await expect(page.getByRole('radio').first()).toBeEnabled();
});

test('Show me plays to the result, and only then ticks the task', async ({ lab, page }) => {
  await page.goto('#/lesson/dirty-pages?step=half');
  await ready(page);
  await lab.button('Watch').click();
  await lab.button('Skip to the moment').click();
  await lab.button('Show me').click();
  await lab.button('Pause').click();
  const task = page.getByRole('region', { name: 'Task' });
  await expect(task.getByRole('img', { name: 'Not yet known' })).toHaveCount(2);
  expect(await savedProgress(page)).not.toContain('solved');
  await lab.button('Play').click();
  await expect(task).toContainText('Done.');
  expect(await lab.seconds()).toBe(35.3);
  await expect(lab.caption).toContainText('The power is cut');
});

for (const width of [320, 390])
  test(`on a phone ${width} px wide, the key moment and the next step's words are in sight`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height: 600 });
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto('#/lesson/dirty-pages');
    await ready(page);
    await page.getByRole('radio').last().check();
    await lab.button('Run it and see').click();
    await expect(lab.button('Watch again')).toBeAttached();
    await expect(page.getByRole('img', { name: /^The machine/ })).toBeInViewport({ ratio: 0.99 });
    await page.getByRole('link', { name: /^Next:/ }).click();
    await expect(page.getByRole('heading', { name: 'But I can read it back' })).toBeInViewport();
  });

test('a term lights up its object and says what it means', async ({ lab, page }) => {
  await page.goto('#/lesson/dirty-pages');
  await ready(page);
  await expect(lab.caption).not.toBeEmpty();
  const plain = await page.locator('canvas.stage').screenshot();
  await page
    .getByRole('button', { name: /^pages?$/ })
    .first()
    .click();
  await expect(page.getByRole('note')).toContainText('4,096 bytes');
  await expect.poll(async () => plain.equals(await page.locator('canvas.stage').screenshot())).toBe(false);
});

test('saved progress of the first release opens, and damaged progress does no harm', async ({
  page,
  lab,
}) => {
  const open = async (saved) => {
    await page.goto('#/glossary');
    await page.evaluate((text) => localStorage.setItem('writeback-lab.progress', text), saved);
    await page.goto('#/');
    await page.reload();
  };
  await open(readFileSync(new URL('../fixtures/released-progress.json', import.meta.url), 'utf8'));
  // Of the 13 that were done, "Tune a server" has new questions. It opens at the step that replaces its last.
  await expect(page.locator('.card', { hasText: '✓ done' })).toHaveCount(12);
  await page.goto('#/lesson/tune-a-server');
  await expect(page.getByRole('heading', { name: 'Please everyone' }).first()).toBeVisible();
  await open('{"version": 1, "steps": [');
  await expect(lab.caption).not.toBeEmpty();
  await expect(page.locator('.card em')).toHaveCount(0);
});

test('a click on a block writes it next', async ({ lab, page }) => {
  const step = lessonNamed('clusters').steps.find((other) => other.click_to_write);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`#/lesson/clusters?step=${step.id}`);
  await ready(page);
  if (step.predict) await page.getByRole('radio').first().check();
  if (step.watch) await page.getByRole('button', { name: /^(Run it and see|Watch)$/ }).click();
  await expect(lab.button('Write block 5')).toBeVisible();
  const objects = page.getByRole('application');
  await objects.press('Shift+ArrowDown');
  await objects.press('Shift+ArrowDown');
  for (let block = 0; block < 5; block++) await objects.press('ArrowDown');
  await expect(objects).toContainText('Page 5 ');
  const box = await objects.locator('i').boundingBox();
  const before = await lab.pixels('stage', 'dirty');
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect.poll(() => lab.pixels('stage', 'dirty')).not.toBe(before);
  await page.getByRole('link', { name: 'Open this machine in the lab' }).click();
  await expect(page).toHaveURL(/at%2040KiB/);
});

test.describe('in a lecture hall', () => {
  test.use({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });

  /** Runs in the page. */
  const misfits = () =>
    [document.documentElement, ...document.querySelectorAll('.projector, .slide, .figure-bar, .caption')]
      .filter(
        (part) =>
          part.scrollHeight > part.clientHeight + 1 ||
          part.scrollWidth > part.clientWidth + 1 ||
          (part.matches('.slide') && parseInt(part.style.fontSize) < 22),
      )
      .map((part) => part.className || part.tagName);

  test('a clicker takes every lesson from start to end, and all of it fits', async ({ lab: { page } }) => {
    test.setTimeout(240_000);
    for (const { name, steps } of COURSE) {
      await page.goto(`#/lesson/${name}?projector=1`);
      for (const step of steps) {
        await expect(page.getByRole('heading', { level: 1 })).toContainText(step.title);
        await ready(page);
        const beats = [
          'read',
          step.watch && 'watch',
          (step.explain ?? step.predict) && 'explain',
          ...(step.task ? ['task', 'try', 'solution', 'after'] : [step.invite && 'try']),
        ];
        for (const beat of beats.filter(Boolean)) {
          await expect(page.locator(`[data-beat=${beat}] [aria-busy=false]`)).toBeAttached();
          expect.soft(await page.evaluate(misfits), `${name}, ${step.id}, ${beat}`).toEqual([]);
          if (beat === 'after')
            await expect(page.getByRole('img', { name: 'Not met' }), `${name}, ${step.id}`).toHaveCount(0);
          await page.keyboard.press('PageDown');
        }
      }
      await expect(page.getByRole('heading', { name: /^End of the lesson/ })).toBeVisible();
    }
    expect(await savedProgress(page)).toBeNull();
  });

  test('Page Up undoes Page Down, slide by slide', async ({ lab: { page } }) => {
    const slide = async () => {
      await ready(page);
      return [
        await page.getByRole('heading', { level: 1 }).textContent(),
        await page.getByRole('main').getAttribute('data-beat'),
      ].join();
    };
    await page.goto('#/lesson/dirty-pages?projector=1');
    const seen = [await slide()];
    while (!seen.at(-1).endsWith(',end')) {
      await page.keyboard.press('PageDown');
      await expect.poll(slide).not.toBe(seen.at(-1));
      seen.push(await slide());
    }
    await expect(page.getByRole('button', { name: 'Forward' })).toBeDisabled();
    for (const before of seen.reverse().slice(1)) {
      await page.keyboard.press('PageUp');
      await expect.poll(slide).toBe(before);
    }
  });

  test('a link opens the lab large, and a clicker goes from one key moment to the next', async ({
    lab,
    page,
  }) => {
    await page.goto('#/lab?v=1&preset=usb-stick&projector=1');
    await expect(page.locator('[data-trace-hash]')).toBeAttached();
    await expect(lab.caption).not.toBeEmpty();
    await page.keyboard.press('PageDown');
    await expect.poll(lab.seconds).toBeGreaterThan(0);
    const first = await lab.seconds();
    await page.keyboard.press('PageDown');
    await expect(lab.caption).toContainText('pause');
    await page.keyboard.press('PageUp');
    await expect.poll(lab.seconds).toBe(first);
    expect(await page.evaluate(misfits)).toEqual([]);
    await expect(page).toHaveURL(/projector=1/);
  });

  test('a clicker goes to a key moment of a run that is still being computed, and not to its end', async ({
    lab,
    page,
  }) => {
    await page.goto(
      '#/lab?v=1&preset=throttle&dd.count=1000&duration=24h&event_budget=2000000000&projector=1',
    );
    await expect(lab.caption).not.toBeEmpty();
    await expect(async () => {
      await page.keyboard.press('PageDown');
      expect(await lab.seconds()).toBeGreaterThan(0);
    }).toPass();
    expect(await lab.seconds()).toBeLessThan(5);
    await expect(page.locator('[data-trace-hash]')).toHaveCount(0);
  });
});

test('a lesson prints in full, dark on light, with its numbers', async ({ lab: { page } }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('#/lesson/why-cache');
  await ready(page);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('region', { name: 'Questions' }).getByRole('heading', { level: 3 })).toHaveText(
    lessonNamed('why-cache').steps.map(({ title }, index) => `${index + 1}. ${title}`),
  );
  await expect(page.locator('.on-paper')).not.toContainText('…');
  await expect(page.locator('body')).toHaveCSS('color', 'rgb(26, 31, 38)');
  await expect(page.getByRole('button', { name: 'Play' })).toBeHidden();
});

test('a handout is not printed until it is whole, and has its answers on a last page', async ({
  lab,
  page,
}) => {
  // Workers are kept from starting, as on a slow computer, until the test lets them.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const waiting = [];
    Worker.prototype.postMessage = function (...message) {
      waiting.push(() => postMessage.apply(this, message));
    };
    window.startWorkers = () => {
      Worker.prototype.postMessage = postMessage;
      waiting.forEach((send) => send());
    };
  });
  await page.goto('#/lesson/fsync?print=1');
  await expect(lab.button('Print')).toBeDisabled();
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByText('print it again')).toBeVisible();
  await expect(page.getByRole('region')).toHaveCount(0);

  await page.emulateMedia({ media: 'screen' });
  await page.evaluate(() => window.startWorkers());
  await expect(lab.button('Print')).toBeEnabled();
  await page.emulateMedia({ media: 'print' });
  await expect(lab.caption).toHaveText([/is lost/, /waits in fsync/, /is lost/, /is lost/]);
  const [questions, answers] = [page.getByRole('region').first(), page.getByRole('region').last()];
  await expect(answers).toContainText('(b) The notes. fsync() saved the file');
  await expect(answers).toHaveCSS('break-before', 'page');
  await expect(questions).toContainText('What is lost?');
  await expect(questions).not.toContainText('fsync() saved the file');
  await expect(questions.getByRole('img', { name: /^The machine/ })).toHaveCount(0);
});

test('a teacher sets a challenge, and a student meets it and hands in a link', async ({ lab, page }) => {
  await lab.open('preset=throttle&duration=30s&t=0');
  await lab.button('Share').click();
  await lab.tab('Challenge').click();
  await page.getByLabel('What to tell them').fill('<b>Keep it safe</b>');
  await page.getByLabel('Goal 1: amount').fill('5');
  await expect(page.getByRole('alert')).toContainText('Give numbers their units');
  await page.getByLabel('Goal 1: amount').fill('5 s');
  await page.getByLabel('Goal 2: amount').fill('50%');
  await page.getByRole('checkbox', { name: 'vm.dirty_ratio' }).check();
  const link = await page.getByLabel('Link to the challenge', { exact: true }).inputValue();

  await page.goto('about:blank');
  await page.goto(link);
  const panel = page.getByRole('complementary', { name: 'Challenge' });
  await expect(panel).toContainText('<b>Keep it safe</b>');
  await expect(panel).toContainText('1 of 2 goals met');
  await expect(lab.setting('disk.rate')).toHaveCount(0);
  await lab.type('vm.dirty_ratio', '2');
  await expect(panel).toContainText('All goals are met');
  const handIn = await page.getByLabel('Link to hand in', { exact: true }).inputValue();
  await page.goto(`${handIn}&my:disk.rate=1GiB/s`);
  await expect(panel).toContainText('disk.rate may not be changed');
  await page.goto(`${handIn}&duration=2s`);
  await expect(panel).toContainText('duration may not be changed');
});

test('every link of the teacher’s page leads somewhere', async ({ lab: { page } }) => {
  await page.goto('#/teachers');
  const hrefsOf = async (selector) => {
    await expect(page.locator(selector).first()).toBeVisible();
    return page.locator(selector).evaluateAll((links) => links.map(({ hash }) => hash));
  };
  const challenges = await hrefsOf('li a[href^="#/lab"]');
  await page.getByRole('link', { name: 'Lecture', exact: true }).click();
  for (const href of [...challenges, ...(await hrefsOf('.prose a[href^="#/"]:not([href^="#/teachers"])'))]) {
    const [, name, id] = /^#\/lesson\/([\w-]+)\?step=([\w-]+)/.exec(href) ?? [];
    await page.goto(href);
    if (id)
      await expect(
        page
          .getByRole('heading', { name: lessonNamed(name).steps.find((step) => step.id === id).title })
          .first(),
      ).toBeVisible();
    else if (href.startsWith('#/assignment/')) await expect(page.getByRole('textbox')).toBeVisible();
    else await expect(page.locator('canvas.stage, .glossary, .stall').first()).toBeAttached();
    await expect(page.getByRole('alert'), href).toHaveCount(0);
  }
});
