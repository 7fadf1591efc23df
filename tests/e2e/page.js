import { test as base, expect } from '@playwright/test';

/** Runs in the page: notes the words of each canvas's latest picture, which starts with a full fill. */
function recordCanvasText() {
  const { fillText, setTransform } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    setTransform(...args) {
      this.canvas.words = [];
      setTransform.apply(this, args);
    },
    fillText(text, ...args) {
      this.canvas.words?.push(text);
      fillText.call(this, text, ...args);
    },
  });
}

/** Replaces a code editor's text by keys. `fill()` selects behind the editor's back, which its next repaint may undo. */
export async function retype(editor, text) {
  await editor.press('ControlOrMeta+a');
  await editor.page().keyboard.insertText(text);
}

export class LabPage {
  constructor(page) {
    this.page = page;
    this.caption = page.locator('[role=status][aria-label=Caption]');
    this.clock = page.getByRole('timer');
  }

  static async on(page) {
    await page.addInitScript(recordCanvasText);
    return new LabPage(page);
  }

  async open(query) {
    await this.page.goto(query.startsWith('http') ? query : `#/lab?v=1&${query}`);
    await this.settled();
  }

  async settled() {
    await expect(this.page.locator('main[aria-busy=false][data-trace-hash]')).toBeAttached();
    await expect(this.caption).not.toBeEmpty();
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });
  tab = (name) => this.page.getByRole('tab', { name, exact: true });
  panel = (name) => this.page.getByRole('tabpanel', { name, exact: true });
  setting = (name) => this.page.locator(`[data-setting="${name}"]`);
  traceHash = () => this.page.locator('main').getAttribute('data-trace-hash');
  seconds = async () => Number((await this.clock.textContent()).replace(/[ s]/g, ''));
  /** The worker paints the stage, so a still of it is painted again in the page, as it is after printing. */
  words = (canvas) =>
    this.page.locator(`canvas.${canvas}`).evaluate((element) => {
      if (element.matches('.stage')) {
        element.words = [];
        dispatchEvent(new Event('afterprint'));
      }
      return (element.words ?? []).join('|');
    });
  picture = (canvas) => this.page.locator(`canvas.${canvas}`).evaluate((element) => element.toDataURL());

  /** Waits until the stage shows a still of this moment. */
  shows = (seconds) =>
    expect(this.page.locator('canvas.stage')).toHaveAttribute('data-ns', String(Math.round(seconds * 1e9)));

  /** Walks with the keyboard to the first object on the stage that has such a name, and clicks in its middle. */
  async clickOn(name, key = 'ArrowDown') {
    const keys = this.page.getByRole('application', { name: 'Objects on the stage' });
    const said = keys.locator('[aria-live]');
    await keys.blur();
    await expect(said).toBeEmpty();
    for (const seen = ['']; new Set(seen).size === seen.length;) {
      await keys.press(key);
      await expect(said).not.toHaveText(seen.at(-1));
      seen.push(await said.textContent());
      if (!name.test(seen.at(-1).replace(/, \d+ of \d+$/, ''))) continue;
      const { x, y, width, height } = await keys.locator('i').boundingBox();
      return this.page.mouse.click(x + width / 2, y + height / 2);
    }
    throw new Error(`Nothing on the stage is called ${name}.`);
  }

  /** Opens the drawer, if need be, at this tab. */
  async details(name) {
    if ((await this.button('Details').getAttribute('aria-expanded')) === 'false')
      await this.button('Details').click();
    await this.tab(name).click();
  }

  /** Chooses a speed or a kind of step. */
  async pace(name) {
    await this.page.getByRole('button', { name: /^Speed and step/ }).click();
    await this.page.getByRole('menuitemradio', { name }).click();
    await expect(this.page.getByRole('menu')).toHaveCount(0);
  }

  async type(name, text) {
    await this.setting(name).getByRole('textbox').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Presses at one share of an element's width and moves to another. The button stays down. */
  async press(locator, from, to) {
    const box = await locator.boundingBox();
    await this.page.mouse.move(box.x + box.width * from, box.y + box.height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + box.width * to, box.y + box.height / 2, { steps: 12 });
  }

  /** How many pixels of a canvas are near in hue to a state's colour. */
  pixels(canvas, state) {
    return this.page.locator(`canvas.${canvas}`).evaluate((element, wanted) => {
      const tests = {
        dirty: (r, g, b) => r > 180 && r - b > 110 && r - g > 50 && g > 80,
        writing: (r, g, b) => b > 200 && b - r > 120,
        durable: (r, g) => g - r > 70 && g < 170 && r < 50,
        erase: (r, g, b) => b - g > 70 && r < 110 && g < 80,
        waiting: (r, g, b) => Math.hypot(r - 156, g - 79, b - 139) < 30,
        lost: (r, g, b) => r > 140 && g < 70 && b < 70,
      };
      const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        const [r, g, b] = [data[at], data[at + 1], data[at + 2]];
        count += tests[wanted](r, g, b) && (wanted !== 'durable' || b < 150) ? 1 : 0;
      }
      return count;
    }, state);
  }
}

/** Every test also fails on an error in the page, or a request to another origin. */
export const test = base.extend({
  lab: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on(
      'request',
      (request) =>
        /^https?:/.test(request.url()) && !request.url().startsWith(baseURL) && problems.push(request.url()),
    );
    await use(await LabPage.on(page));
    expect(problems).toEqual([]);
  },
});

export { expect };
