/**
 * `writeback-lab/playwright`: drives the figures of a page from a Playwright test. docs/testing-a-page.md describes it.
 * It takes only types from Playwright, and the published types are made from this file alone.
 */
import type { Frame, Locator, Page } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** A number is in the setting's base unit. Text may carry one: `16MiB`, `2MiB/s`, `30s`. */
export type Value = number | string | boolean;

/** Flat numbers, with their units in their names. */
export type Metrics = Record<string, number>;

export interface FigureState {
  /** The playhead, in seconds. */
  readonly t: number;
  readonly playing: boolean;
  readonly duration_s: number;
  /** The address that opens the same in the whole lab. */
  readonly link: string;
}

export interface FindOptions {
  /** Milliseconds for finding the figure, and for each thing that it is asked afterwards. The default is 15,000. */
  readonly timeout?: number;
}

/** The element's attributes, and a timeout. */
export interface OpenOptions extends FindOptions {
  readonly set?: Readonly<Record<string, Value>>;
  readonly t?: number | string;
  readonly speed?: number | 'auto';
  readonly panels?: readonly string[];
  readonly sliders?: readonly string[];
  readonly theme?: 'auto' | 'light' | 'dark';
  readonly program?: string;
  readonly mode?: string;
}

/** Whatever changes it returns once the change is drawn. */
export interface Figure {
  /** The `<writeback-lab>` element, inside its iframe if it has one. */
  readonly locator: Locator;
  /** Changes one setting, or several in order, and gives the metrics of the new run. */
  set(name: string, value: Value): Promise<Metrics>;
  set(settings: Readonly<Record<string, Value>>): Promise<Metrics>;
  /** Pauses at a moment: seconds, or a time with its unit. Past the end of the run it stops at the end. */
  seek(t: number | string): Promise<FigureState>;
  /** Goes to the next event of a kind, such as `call` or `pause`, or with `back` to the one before. */
  step(by?: string, back?: boolean): Promise<FigureState>;
  metrics(): Promise<Metrics>;
  /** The words for the present moment, even if the figure does not show them. */
  caption(): Promise<string>;
  state(): Promise<FigureState>;
  /** Scrolls to it, and waits until nothing in it will change any more. For use after clicks and keys. */
  drawn(): Promise<void>;
  /** Pauses it, and takes a PNG that is the same for the same state. The options are those of `screenshot()`. */
  picture(options?: Parameters<Locator['screenshot']>[0]): ReturnType<Locator['screenshot']>;
}

/** A figure is missing or has refused something. The message names the cause. */
export class FigureError extends Error {
  override name: string = 'FigureError';
}

const USUAL_TIMEOUT_MS = 15_000;
const RETRY_MS = 100;
const CANDIDATES = 'writeback-lab, iframe';
/** The two addresses that Share writes into an iframe. Some hosts leave out the `.html`. */
const FIGURE_ADDRESS = /^[^#]*(?:\bembed(?:\.html)?(?:\?[^#]*)?#|[?&]figure=1)/;
/** Where openFigure() serves the package's own files. The browser never looks this name up. */
const OWN_SITE = 'https://writeback-lab.invalid/';

/** `host` stands in the page that has the figure: it is the iframe, or else the element itself. */
interface Place {
  readonly host: Locator;
  readonly element: Locator;
}

type Method = 'set' | 'seek' | 'step' | 'pause' | 'metrics' | 'caption' | 'state' | 'drawn';
type Answer = { result: unknown } | { refusal: string };

/** Runs in the page. A refusal comes back as a value, since Playwright would wrap an error in words of its own. */
async function obey(element: Element, [method, args]: readonly [Method, unknown[]]): Promise<Answer> {
  await customElements.whenDefined('writeback-lab');
  const figure = element as unknown as Partial<Record<Method, (...args: unknown[]) => Promise<unknown>>>;
  if (!figure[method])
    return {
      refusal: 'The page has an embed.js from before writeback-lab/playwright. Publish the present one.',
    };
  return figure[method](...args).then(
    (result) => ({ result }),
    (error: unknown) => ({ refusal: (error as Error).message }),
  );
}

/** Runs in the page. The moment at which a figure opens, if it then plays by itself. */
function autoplaysFrom(element: Element): string | undefined {
  const query = new URLSearchParams(element.getAttribute('link')?.replace(/^[^?]*(?:\?[^#]*#[^?]*)?\?/, ''));
  const given = (name: string): string | null => element.getAttribute(name) ?? query.get(name);
  return ['0', 'false', null].includes(given('autoplay')) ? undefined : (given('t') ?? '0');
}

/** Runs in the page. Where a browser has painted over only a part, edges are a shade off, so it must paint all anew. */
async function repaint(element: Element): Promise<void> {
  const painted = async (): Promise<void> => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  };
  const { style } = element as HTMLElement;
  const { opacity } = style;
  style.opacity = '0';
  await painted();
  style.opacity = opacity;
  await painted();
}

/** Gives undefined if the work takes longer. */
async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([work, sleep(ms, undefined, timer)]);
  } finally {
    timer.abort();
  }
}

class DrivenFigure implements Figure {
  readonly locator: Locator;

  constructor(
    private readonly place: Place,
    private readonly timeout: number,
  ) {
    this.locator = place.element;
  }

  async set(what: string | Readonly<Record<string, Value>>, value?: Value): Promise<Metrics> {
    for (const change of typeof what === 'object' ? Object.entries(what) : [[what, value]])
      await this.ask('set', ...change);
    await this.drawn();
    return this.metrics();
  }

  async seek(t: number | string): Promise<FigureState> {
    await this.ask('seek', t);
    await this.drawn();
    return this.state();
  }

  async step(by?: string, back?: boolean): Promise<FigureState> {
    await this.ask('step', by, back);
    await this.drawn();
    return this.state();
  }

  metrics(): Promise<Metrics> {
    return this.ask('metrics');
  }

  async caption(): Promise<string> {
    await this.reveal();
    return this.ask('caption');
  }

  state(): Promise<FigureState> {
    return this.ask('state');
  }

  async drawn(): Promise<void> {
    await this.reveal();
    await this.ask('drawn');
  }

  async picture(options?: Parameters<Locator['screenshot']>[0]): ReturnType<Locator['screenshot']> {
    await this.ask('pause');
    await this.drawn();
    await this.locator.evaluate(repaint);
    return this.locator.screenshot({ animations: 'disabled', timeout: this.timeout, ...options });
  }

  /** One that has played by itself is taken back, so that a test does not depend on when it came. */
  async ready(): Promise<this> {
    await this.drawn();
    const from = await this.locator.evaluate(autoplaysFrom);
    const { playing, t, duration_s } = await this.state();
    if (from !== undefined && (playing || t >= duration_s)) await this.seek(from);
    return this;
  }

  /** A browser neither loads a lazy iframe nor paints one from another origin while it is out of sight. */
  private async reveal(): Promise<void> {
    const { host } = this.place;
    const shown = await host.evaluate(
      (element) => {
        element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
        return element.checkVisibility();
      },
      undefined,
      { timeout: this.timeout },
    );
    if (!shown)
      throw new FigureError('The figure is hidden, so it is not drawn. Open its slide or section first.');
  }

  private async ask<T>(method: Method, ...args: unknown[]): Promise<T> {
    const answer = await within(
      this.timeout,
      this.locator.evaluate(obey, [method, args] as const, { timeout: 0 }),
    );
    if (!answer) throw new FigureError(await this.whySilent(method));
    if ('refusal' in answer) throw new FigureError(answer.refusal);
    return answer.result as T;
  }

  private async whySilent(method: Method): Promise<string> {
    const { host, element } = this.place;
    const started = await within(
      10 * RETRY_MS,
      element.evaluateAll((found) => found.some(({ shadowRoot }) => shadowRoot)),
    );
    if (started)
      return `The figure did not finish ${method}() in ${this.timeout} ms. Give it a longer timeout.`;
    return host === element
      ? 'The page has a <writeback-lab> element, but embed.js has not loaded. Check the address of its <script>.'
      : `No figure has started in the iframe of ${await host.getAttribute('src')}. Check that address, and that a sandbox has allow-scripts.`;
  }
}

/** The figures that these elements are or hold, in the order of the page. Other iframes are looked into. */
async function placesAmong(candidates: Locator): Promise<Place[]> {
  const found = await candidates.evaluateAll((elements) =>
    elements.map((element) => ({ tag: element.localName, src: element.getAttribute('src') ?? '' })),
  );
  const places = found.map(async ({ tag, src }, index): Promise<Place[]> => {
    const host = candidates.nth(index);
    if (tag === 'writeback-lab') return [{ host, element: host }];
    if (tag !== 'iframe') return placesAmong(host.locator(CANDIDATES));
    if (FIGURE_ADDRESS.test(src)) return [{ host, element: host.contentFrame().locator('writeback-lab') }];
    // One that has not begun to load, as a lazy one has not, would never answer.
    const frame = await (await host.elementHandle()).contentFrame();
    return frame?.url() ? placesAmong(frame.locator(CANDIDATES)) : [];
  });
  return (await Promise.all(places)).flat();
}

/** Looks again and again, since a page may add its figures late. It gives what there is when the time is up. */
async function awaitPlaces(candidates: Locator, wanted: number, timeout: number): Promise<Place[]> {
  const deadline = Date.now() + timeout;
  for (;;) {
    const places = await placesAmong(candidates);
    if (places.length >= wanted || Date.now() >= deadline) return places;
    await sleep(RETRY_MS);
  }
}

const noneIn = (page: Page | Frame, where = ''): FigureError =>
  new FigureError(
    `There is no figure${where} in ${page.url()}. A figure is a <writeback-lab> element, or an iframe of embed.html or of writeback-lab.html?figure=1.`,
  );

/**
 * A figure of the page, once it is drawn. `which` is its number from 0, or a selector or locator of the figure, of its
 * iframe or of anything around it.
 */
export async function findFigure(
  page: Page | Frame,
  which: number | string | Locator = 0,
  { timeout = USUAL_TIMEOUT_MS }: FindOptions = {},
): Promise<Figure> {
  const index = typeof which === 'number' ? which : 0;
  if (!Number.isInteger(index) || index < 0)
    throw new FigureError(`A figure’s number cannot be ${index}. They count from 0.`);
  const candidates =
    typeof which === 'object' ? which : page.locator(typeof which === 'string' ? which : CANDIDATES);
  const places = await awaitPlaces(candidates, index + 1, timeout);
  const place = places[index];
  if (places.length === 0)
    throw noneIn(page, typeof which === 'number' ? '' : ` at ${candidates.toString()}`);
  if (!place)
    throw new FigureError(
      `There is no figure ${index} in ${page.url()}. It has ${places.length}, which count from 0.`,
    );
  if (typeof which !== 'number' && places.length > 1)
    throw new FigureError(
      `There are ${places.length} figures at ${candidates.toString()}. Name one of them.`,
    );
  return new DrivenFigure(place, timeout).ready();
}

/** Every figure of the page, once each has been drawn. A page with none is an error. */
export async function findFigures(
  page: Page | Frame,
  { timeout = USUAL_TIMEOUT_MS }: FindOptions = {},
): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const place of await awaitPlaces(page.locator(CANDIDATES), 1, timeout))
    try {
      figures.push(await new DrivenFigure(place, timeout).ready());
    } catch (error) {
      throw error instanceof FigureError
        ? new FigureError(`Figure ${figures.length}: ${error.message}`)
        : error;
    }
  if (figures.length === 0) throw noneIn(page);
  return figures;
}

/**
 * Shows a preset or a link as a figure by itself, from this package's own files and with no server. Any other address
 * is opened as a page, whose first figure is found.
 */
export async function openFigure(
  page: Page,
  source: string,
  { timeout, set, ...more }: OpenOptions = {},
): Promise<Figure> {
  const isLink = /#\/(?:lab|crash)?\/?(?:\?|$)/.test(source);
  if (!isLink && /\/|\.html?\b/.test(source)) {
    const [unused] = Object.keys({ ...more, ...(set && { set }) });
    if (unused)
      throw new FigureError(`${unused} is for a preset or a link. A page’s figure has its own attributes.`);
    await page.goto(source);
  } else {
    const dist = new URL(/* @vite-ignore */ '../dist/', import.meta.url);
    const body = `<!doctype html><meta charset="utf-8"><title>Writeback Lab</title><script src="embed.js"></script>`;
    await page.route(OWN_SITE, (route) => route.fulfill({ contentType: 'text/html', body }));
    for (const file of ['embed.js', 'embed-crash.js'])
      await page.route(OWN_SITE + file, (route) =>
        route.fulfill({ path: fileURLToPath(new URL(file, dist)) }),
      );
    await page.goto(OWN_SITE);
    const changes = set && Object.entries(set).map(([name, value]) => `${name}=${value}`);
    const attributes = Object.entries<Value | readonly string[] | undefined>({
      [isLink ? 'link' : 'preset']: source,
      ...more,
      set: changes,
    }).flatMap(([name, value]) => (value === undefined ? [] : [[name, [value].flat().join(' ')] as const]));
    await page.evaluate((pairs) => {
      const figure = document.createElement('writeback-lab');
      for (const [name, value] of pairs) figure.setAttribute(name, value);
      document.body.append(figure);
    }, attributes);
  }
  return findFigure(page, 0, { timeout });
}
