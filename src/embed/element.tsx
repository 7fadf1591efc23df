/** The <writeback-lab> element. docs/embedding.md describes its attributes, methods and events. */
import { createRoot, type Root } from 'react-dom/client';
import type { Run } from '../analysis/computed-run';
import type { Metrics } from '../analysis/metrics';
import { Fallback, NoWasm } from '../pages/Fallback';
import { restOffScreen } from '../lab/figure/rest';
import { LabContext } from '../lab/hooks';
import { createLab, type Lab } from '../lab/lab';
import type { StepBy } from '../lab/state';
import { STEP_KINDS } from '../lab/transport';
import EngineWorker from '../picture/worker?worker&inline';
import { plain } from '../picture/words/sentence';
import { oneOf } from '../scenario/format';
import { attempt } from '../scenario/edit';
import { InputError, quote } from '../scenario/input-error';
import { urlOf } from '../scenario/url';
import { readMoment } from '../scenario/values';
import { ATTRIBUTES, hasProgram, linkIn } from './attributes';
import type * as Crash from './crash';
import { untilDrawn } from './drawn';
import { Embedded, fullSizeUrl } from '../lab/figure/Embedded';
import css from './embed.css?inline';

export interface FigureState {
  readonly t: number;
  readonly playing: boolean;
  readonly duration_s: number;
  readonly link: string;
}

export const EVENTS = ['run', 'play', 'pause', 'problem'] as const;

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

export class WritebackLab extends HTMLElement {
  static observedAttributes = ATTRIBUTES;
  /** Where the whole lab is: beside this script, unless the `base` attribute says otherwise. */
  static home = '';
  /** Fetches what only a crash program needs. */
  static loadCrash: () => Promise<typeof Crash>;

  readonly #shadow = this.attachShadow({ mode: 'open' });
  #root?: Root;
  #lab?: Lab;
  /** A crash program draws itself, and has the lab. */
  #guest?: Crash.CrashGuest;
  #arriving?: Promise<void>;
  #problem?: InputError;
  #stale = true;
  #stopResting?: () => void;
  /** A figure gets its worker only when it first comes near the screen, or is asked for something. */
  readonly #approach = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#show(),
    { rootMargin: '200px' },
  );

  connectedCallback(): void {
    this.#shadow.adoptedStyleSheets = [sheet];
    if (!this.#root && !this.#guest)
      this.#shadow.replaceChildren(
        Object.assign(document.createElement('div'), { className: 'placeholder' }),
      );
    this.#approach.observe(this);
  }

  disconnectedCallback(): void {
    // One that is only being moved keeps its state.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#approach.disconnect();
      this.#release();
      this.#arriving = undefined;
      this.#stale = true;
    });
  }

  attributeChangedCallback(): void {
    this.#stale = true;
    if (this.#root || this.#arriving) queueMicrotask(() => this.#show());
  }

  async set(name: string, value: string | number | boolean): Promise<Metrics> {
    if (typeof name !== 'string') throw new InputError(`${quote(name)} is not the name of a setting.`);
    if (hasProgram(this))
      throw new InputError('A crash program has no settings. Change its program or mode attribute.');
    this.#open().editor.set(name, String(value));
    return this.metrics();
  }

  async play(): Promise<void> {
    (await this.#computed()).transport.play();
  }

  async pause(): Promise<void> {
    (await this.#computed()).transport.pause();
  }

  async seek(seconds: number | string): Promise<void> {
    const ns = readMoment('t', seconds) * 1e9;
    const { transport } = await this.#computed();
    this.#guest?.bench.breaker.restore();
    transport.seek(ns);
  }

  /** To the next event of a kind, or the one before. Without a kind it does what the step buttons do. */
  async step(by?: string, back = false): Promise<FigureState> {
    const kinds = Object.keys(STEP_KINDS) as StepBy[];
    const kind = kinds.find((other) => other === by);
    if (by !== undefined && !kind)
      throw new InputError(`A step cannot be by ${quote(by)}. It takes ${oneOf(kinds)}.`);
    const { transport } = await this.#computed();
    this.#guest?.bench.breaker.restore();
    await transport.step(!back, undefined, kind);
    return this.state();
  }

  async metrics(): Promise<Metrics> {
    return { ...(await this.#computed()).store.getState().run?.metrics };
  }

  async state(): Promise<FigureState> {
    return this.#stateOf(await this.#computed());
  }

  async drawn(): Promise<void> {
    await this.#drawn();
  }

  async caption(): Promise<string> {
    return plain((await this.#drawn()).live.getState().frame?.caption ?? []).replace(/\s/g, ' ');
  }

  #drawn(): Promise<Lab> {
    return untilDrawn(
      this.#shadow,
      () => this.#computed(),
      () => this.#guest?.isPending ?? false,
    );
  }

  get #base(): string {
    const base = urlOf(this.getAttribute('base') ?? WritebackLab.home, document.baseURI);
    return base && /^(https?|file):$/.test(base.protocol)
      ? base.href.replace(/#.*$/s, '')
      : WritebackLab.home;
  }

  #stateOf(lab: Lab): FigureState {
    const { playing, run } = lab.store.getState();
    return {
      t: lab.transport.nowNs / 1e9,
      playing,
      duration_s: (run?.endNs ?? 0) / 1e9,
      link: this.#guest ? this.#base + this.#guest.fragment : fullSizeUrl(lab, this.#base),
    };
  }

  #open(): Lab {
    this.#show();
    if (this.#problem || !this.#lab)
      throw this.#problem ?? new InputError('The figure is not in a page that can run it.');
    return this.#lab;
  }

  async #computed(): Promise<Lab> {
    this.#show();
    if (this.#arriving) await this.#arriving.then(() => this.#guest?.bench.judged());
    const lab = this.#open();
    return new Promise((resolve, reject) => {
      const check = (): void => {
        const { run, scenario, failure } = lab.store.getState();
        if (!failure && run?.scenario !== scenario) return;
        stop();
        if (failure) reject(new Error(failure));
        else resolve(lab);
      };
      const stop = lab.store.subscribe(check);
      check();
    });
  }

  #tell(type: (typeof EVENTS)[number], detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #adopt(lab: Lab, isShown: (run: Run) => boolean = () => true): void {
    this.#lab = lab;
    this.#stopResting = restOffScreen(this, lab);
    lab.store.setState({ guest: true });
    lab.store.subscribe(({ run, playing }, before) => {
      if (run && run !== before.run && isShown(run)) this.#tell('run', { metrics: { ...run.metrics } });
      if (playing !== before.playing) this.#tell(playing ? 'play' : 'pause', this.#stateOf(lab));
    });
  }

  #release(): void {
    this.#stopResting?.();
    this.#root?.unmount();
    (this.#guest ?? this.#lab)?.dispose();
    this.#root = this.#guest = this.#lab = undefined;
  }

  /** Without a problem, it is WebAssembly that is missing. */
  #refuse(problem: InputError | undefined): void {
    this.#problem = problem;
    this.#lab?.transport.pause();
    this.#tell('problem', { message: problem?.message ?? 'This browser has no WebAssembly.' });
    (this.#root ??= createRoot(this.#shadow)).render(
      <div className="embedded" data-theme="light">
        {problem ? (
          <p className="notice" role="alert">
            <b>This figure cannot be shown.</b> {problem.message}
          </p>
        ) : (
          <NoWasm />
        )}
      </div>,
    );
  }

  async #showCrash(): Promise<void> {
    const crash = await WritebackLab.loadCrash().catch(() => undefined);
    if (!this.isConnected || !hasProgram(this)) return;
    const wanted =
      crash?.wantedBy(this) ??
      'A crash program needs embed-crash.js beside embed.js, and that would not load.';
    if (typeof wanted === 'string' || !this.#guest) this.#release();
    if (typeof wanted === 'string') this.#refuse(new InputError(wanted));
    else if (crash) {
      this.#problem = undefined;
      if (!this.#guest)
        this.#adopt((this.#guest = new crash.CrashGuest(this.#shadow, wanted)).bench.lab, crash.isStaged);
      this.#guest.show(wanted, this.#base);
    }
  }

  #show(): void {
    if (!this.#stale || !this.isConnected) return;
    this.#stale = false;
    this.#arriving = undefined;
    if (typeof WebAssembly === 'undefined') this.#refuse(undefined);
    else if (hasProgram(this)) this.#arriving = this.#showCrash();
    else this.#showScenario();
  }

  #showScenario(): void {
    if (this.#guest) this.#release();
    const link = attempt(() => linkIn(this));
    if (link instanceof InputError) {
      this.#refuse(link);
      return;
    }
    this.#problem = undefined;
    this.#root ??= createRoot(this.#shadow);
    if (this.#lab) this.#lab.editor.open(link);
    else this.#adopt(createLab(EngineWorker, link));
    this.#root.render(
      <LabContext value={this.#lab}>
        <Fallback>
          <Embedded base={this.#base} />
        </Fallback>
      </LabContext>,
    );
  }
}
