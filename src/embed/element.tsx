/** The <writeback-lab> element. docs/embedding.md describes its attributes, methods and events. */
import { createRoot, type Root } from 'react-dom/client';
import type { Metrics } from '../analysis/metrics';
import { Fallback, NoWasm } from '../pages/Fallback';
import { restOffScreen } from '../lab/figure/rest';
import { LabContext } from '../lab/hooks';
import { createLab, type Lab } from '../lab/lab';
import type { StepBy } from '../lab/state';
import { STEP_KINDS } from '../lab/transport';
import EngineWorker from '../picture/worker?worker&inline';
import { oneOf } from '../scenario/format';
import { attempt } from '../scenario/edit';
import { InputError, quote } from '../scenario/input-error';
import { readMoment } from '../scenario/values';
import { ATTRIBUTES, linkIn } from './attributes';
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

  readonly #shadow = this.attachShadow({ mode: 'open' });
  #root?: Root;
  #lab?: Lab;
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
    if (!this.#root)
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
      this.#stopResting?.();
      this.#root?.unmount();
      this.#lab?.dispose();
      this.#root = this.#lab = undefined;
      this.#stale = true;
    });
  }

  attributeChangedCallback(): void {
    this.#stale = true;
    if (this.#root) queueMicrotask(() => this.#show());
  }

  async set(name: string, value: string | number | boolean): Promise<Metrics> {
    if (typeof name !== 'string') throw new InputError(`${quote(name)} is not the name of a setting.`);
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
    (await this.#computed()).transport.seek(ns);
  }

  /** To the next event of a kind, or the one before. Without a kind it does what the step buttons do. */
  async step(by?: string, back = false): Promise<FigureState> {
    const kinds = Object.keys(STEP_KINDS) as StepBy[];
    const kind = kinds.find((other) => other === by);
    if (by !== undefined && !kind)
      throw new InputError(`A step cannot be by ${quote(by)}. It takes ${oneOf(kinds)}.`);
    await (await this.#computed()).transport.step(!back, undefined, kind);
    return this.state();
  }

  async metrics(): Promise<Metrics> {
    return { ...(await this.#computed()).store.getState().run?.metrics };
  }

  async state(): Promise<FigureState> {
    return this.#stateOf(await this.#computed());
  }

  get #base(): string {
    const given = this.getAttribute('base') ?? WritebackLab.home;
    if (!URL.canParse(given, document.baseURI)) return WritebackLab.home;
    const base = new URL(given, document.baseURI);
    return /^(https?|file):$/.test(base.protocol) ? base.href.replace(/#.*$/s, '') : WritebackLab.home;
  }

  #stateOf(lab: Lab): FigureState {
    const { playing, run } = lab.store.getState();
    return {
      t: lab.transport.nowNs / 1e9,
      playing,
      duration_s: (run?.endNs ?? 0) / 1e9,
      link: fullSizeUrl(lab, this.#base),
    };
  }

  #open(): Lab {
    this.#show();
    if (this.#problem || !this.#lab)
      throw this.#problem ?? new InputError('The figure is not in a page that can run it.');
    return this.#lab;
  }

  #computed(): Promise<Lab> {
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

  #adopt(lab: Lab): void {
    this.#lab = lab;
    this.#stopResting = restOffScreen(this, lab);
    lab.store.setState({ guest: true });
    lab.store.subscribe(({ run, playing }, before) => {
      if (run && run !== before.run) this.#tell('run', { metrics: { ...run.metrics } });
      if (playing !== before.playing) this.#tell(playing ? 'play' : 'pause', this.#stateOf(lab));
    });
  }

  #show(): void {
    if (!this.#stale || !this.isConnected) return;
    this.#stale = false;
    this.#root ??= createRoot(this.#shadow);
    const link = attempt(() => linkIn(this));
    this.#problem = link instanceof InputError ? link : undefined;
    if (link instanceof InputError || typeof WebAssembly === 'undefined') {
      this.#lab?.transport.pause();
      this.#tell('problem', { message: this.#problem?.message ?? 'This browser has no WebAssembly.' });
      this.#root.render(
        <div className="embedded" data-theme="light">
          {this.#problem ? (
            <p className="notice" role="alert">
              <b>This figure cannot be shown.</b> {this.#problem.message}
            </p>
          ) : (
            <NoWasm />
          )}
        </div>,
      );
      return;
    }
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
