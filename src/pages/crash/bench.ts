/** One open crash page: the program, its verdict, and the lab that plays it. */
import { createStore } from 'zustand/vanilla';
import type { Mending } from '../../analysis/crash/mend';
import { MODES } from '../../analysis/crash/modes';
import type { Busy } from '../../analysis/crash/verdict';
import { createLab, type Lab } from '../../lab/lab';
import { prefersStillness } from '../../lab/transport';
import { messageOf, textOf } from '../../lab/workbench/files';
import EngineWorker from '../../picture/worker?worker&inline';
import { CRASH_PRESET } from '../../scenario/crash/scenario';
import { isTrace } from '../../scenario/crash/strace';
import { InputError, quote } from '../../scenario/input-error';
import { scenarioOf } from '../../scenario/link';
import { Breaker } from './breaker';
import { Clerk } from '../../lab/clerk';
import type { Judge } from './judge';
import JudgeWorker from './judge-worker?worker&inline';
import { changesOf, type CrashLink } from './link';
import { isFresh, sameCase, trialIn, type CrashState, type CrashStore } from './state';

/** To judge a longer text may take seconds, so that is called off when it changes. */
const LONG_TEXT = 3000;

/** What takes further verdicts waits until the typing has paused for this long. */
const PAUSE_MS = 400;

export class Bench {
  readonly store: CrashStore;
  readonly lab: Lab = createLab(EngineWorker, { base: CRASH_PRESET, changes: [], t: 0 });
  readonly breaker: Breaker;
  private readonly onFailure = (text: string): void =>
    this.store.setState({ notice: { title: 'The program could not be judged.', text } });
  /** One answers each keystroke and each move of the bolt. The other takes what may be long. */
  private readonly quick = new Clerk<Judge>(JudgeWorker, this.onFailure);
  private readonly patient = new Clerk<Judge>(JudgeWorker, this.onFailure);
  private judging?: string;
  private verdict: Promise<void>;
  private typing = false;
  private closed = false;
  private timer?: number;
  /** Where the next run that is judged begins, if it is another program altogether. */
  private opening?: { readonly ns: number; readonly play: boolean };

  constructor(link: CrashLink & { readonly problem?: string }, autoplay = true) {
    this.store = createStore<CrashState>(() => ({ ...link, modes: [], edits: 0 }));
    this.breaker = new Breaker(this.store, this.lab, this.quick);
    this.store.subscribe((state, before) => {
      if (!sameCase(before, state)) this.reconsider(before.text === state.text);
      if (trialIn(state) !== trialIn(before)) this.stage();
    });
    this.open(link, autoplay);
    this.verdict = this.judge();
  }

  /** The page as it is now. A run that is playing has no moment. */
  get link(): CrashLink {
    const { text, mode, busy, cut, worst } = this.store.getState();
    const { playing } = this.lab.store.getState();
    const ns = cut ? this.breaker.wantedNs : (this.opening?.ns ?? this.lab.transport.nowNs);
    return {
      text,
      mode,
      busy,
      cut,
      worst,
      t: !cut && (playing || this.opening?.play) ? undefined : ns / 1e9,
    };
  }

  /** A link with a moment opens paused at it. */
  open(
    { text, mode, busy, t, cut, worst, problem }: CrashLink & { readonly problem?: string },
    autoplay = true,
  ): void {
    const notice =
      problem === undefined ? undefined : { title: 'Part of this link could not be opened.', text: problem };
    this.typing = false;
    this.begin(Math.round((t ?? 0) * 1e9), autoplay && t === undefined && !cut);
    this.store.setState({ text, mode, busy, notice, notes: undefined, mending: undefined });
    if (cut) this.breaker.cutAt((t ?? 0) * 1e9, worst);
    if (isFresh(this.store.getState())) this.stage();
  }

  /** Resolves once the present text has its verdict, and rejects if it cannot have one. */
  async judged(): Promise<void> {
    await this.verdict;
    const state = this.store.getState();
    const [fault] = state.read?.faults ?? [];
    if (!isFresh(state))
      throw new InputError(
        fault ? `Line ${fault.line}: ${fault.problem}` : 'The program could not be judged.',
      );
  }

  /** Keystrokes in a row are one edit. */
  type(text: string): void {
    if (text === this.store.getState().text) return;
    this.edit({ text, mending: undefined }, this.typing);
    this.typing = true;
  }

  setMode(mode: string): void {
    this.edit({ mode, mending: undefined });
  }

  setBusy(busy: Busy): void {
    this.edit({ busy });
    this.breaker.refresh();
  }

  /** Another program altogether, which plays from its start. */
  load(text: string, notes?: CrashState['notes']): void {
    this.begin(0, true);
    this.edit({ text, notes, busy: undefined, mending: undefined });
    if (isFresh(this.store.getState())) this.stage();
  }

  /** A program or a trace from elsewhere. What is neither is refused, and the present text stays. */
  async take(source: File | string): Promise<boolean> {
    const title = `${typeof source === 'string' ? 'What you pasted' : quote(source.name)} was not opened.`;
    const refuse = (text: string): false => {
      this.store.setState({
        notice: { title, text: `${text.replace(`${title} `, '')} Your program is unchanged.` },
      });
      return false;
    };
    let text: string;
    try {
      text = (typeof source === 'string' ? source : await textOf(source))
        .replace(/^\uFEFF/, '')
        .replace(/\r\n?/g, '\n');
    } catch (error) {
      return refuse(messageOf(error));
    }
    const reading = await this.quick.ask((judge) => judge.read(text));
    if (!reading) return false;
    const [fault] = reading.faults;
    // A program with a slip or two belongs in the editor, where they can be mended.
    const lines = Math.min(text.split('\n', 100).filter((line) => line.trim()).length, 20);
    if (fault && (isTrace(text) || 2 * reading.faults.length > lines))
      return refuse(`Line ${fault.line}: ${fault.problem}`);
    this.load(reading.translation?.text ?? text, reading.translation?.notes);
    return true;
  }

  async mend(): Promise<void> {
    const asked = this.store.getState();
    const mending = { before: asked.text };
    this.store.setState({ mending });
    const found = await this.patient.ask<Mending>((judge) => judge.mend(asked.text, changesOf(asked.mode)));
    if (this.store.getState().mending !== mending) return;
    if (found?.outcome === 'mended') this.edit({ text: found.text, mending: { ...mending, found } });
    else this.store.setState({ mending: found && { ...mending, found } });
  }

  unmend(): void {
    const { mending } = this.store.getState();
    if (mending) this.edit({ text: mending.before, mending: undefined });
  }

  /** Fills in the table of modes, row by row. */
  async judgeModes(): Promise<void> {
    const { text } = this.store.getState();
    for (let index = this.store.getState().modes.length; index < MODES.length; index++) {
      const row = await this.patient.ask((judge) => judge.mode(text, index));
      const { modes, text: present } = this.store.getState();
      if (!row || present !== text || modes.length !== index) return;
      this.store.setState({ modes: [...modes, row] });
    }
  }

  dispose(): void {
    this.closed = true;
    window.clearTimeout(this.timer);
    this.breaker.restore();
    this.quick.dismiss();
    this.patient.dismiss();
    this.lab.dispose();
  }

  private begin(ns: number, play: boolean): void {
    this.opening = { ns, play: play && !prefersStillness() };
    this.breaker.restore();
    this.lab.transport.pause();
  }

  /** A cut stays at its moment, but is no longer the worst of a verdict that has gone. */
  private edit(change: Partial<CrashState>, continued = false): void {
    this.typing = false;
    this.store.setState(({ edits }) => ({
      ...change,
      worst: undefined,
      notice: undefined,
      edits: edits + Number(!continued),
    }));
  }

  private reconsider(sameText: boolean): void {
    window.clearTimeout(this.timer);
    this.patient.interrupt();
    this.store.setState({ kindness: undefined, ...(!sameText && { modes: [] }) });
    if (this.judging === undefined) this.verdict = this.judge();
    else if (this.judging.length > LONG_TEXT) this.quick.interrupt();
  }

  /** Only the latest text is waited for. */
  private async judge(): Promise<void> {
    let asked: CrashState;
    do {
      const { text, mode } = (asked = this.store.getState());
      this.judging = text;
      const answer = await this.quick.ask((judge) => judge.judge(text, changesOf(mode)));
      if (!answer || this.closed) continue;
      const { faults, judgement, translation } = answer;
      this.store.setState({
        read: { text, mode, faults },
        ...(judgement && { judged: { text, mode, ...judgement } }),
      });
      if (translation && this.store.getState().text === text) this.store.setState(translation);
    } while (!this.closed && !sameCase(asked, this.store.getState()));
    this.judging = undefined;
    if (!this.closed && isFresh(this.store.getState()))
      this.timer = window.setTimeout(() => void this.findKindness(), PAUSE_MS);
  }

  private async findKindness(): Promise<void> {
    const asked = this.store.getState();
    const kindness = await this.patient.ask((judge) => judge.kindness(asked.text, changesOf(asked.mode)));
    if (sameCase(asked, this.store.getState())) this.store.setState({ kindness });
  }

  /** Gives the lab the run that is to be shown. The playhead stays, unless the program is another. */
  private stage(): void {
    const { store, transport } = this.lab;
    const state = this.store.getState();
    const trial = trialIn(state);
    if (!trial) return;
    const recipe = { base: CRASH_PRESET, changes: trial.changes, wording: state.judged?.wording };
    // Two programs may come to one scenario, and still differ in what their files are called.
    if (JSON.stringify(recipe) !== JSON.stringify(store.getState().recipe))
      store.setState({ recipe, scenario: scenarioOf(recipe) });
    const { opening } = this;
    if (opening && isFresh(state)) {
      this.opening = undefined;
      transport.open(opening.ns, undefined);
      if (opening.play && !state.cut) transport.play();
    }
    this.breaker.refresh();
  }
}
