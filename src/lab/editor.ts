/** Changes the scenario. A refused change throws an InputError and leaves everything as it was. */
import { sameBase, withChange, withoutEvent } from '../scenario/edit';
import { changesBetween } from '../scenario/changes';
import { baseOf, scenarioOf, writeSeconds, type Link, type Recipe } from '../scenario/link';
import { findSlot } from '../scenario/names';
import { findPreset } from '../scenario/presets';
import { sameScenario, type Scenario, type TimedEvent } from '../scenario/scenario';
import { withChangeKeeping } from '../scenario/set-aside';
import { toNs } from '../engine/setting-codes';
import { firstStepBy, type LiveStore, type Store } from './state';
import { prefersStillness, roundedFor, type Transport } from './transport';

/** The recipe and the playhead as they were when the edit began. */
interface Held {
  readonly recipe: Recipe;
  readonly atNs: number;
}

export class Editor {
  private held?: Held;

  constructor(
    private readonly store: Store,
    private readonly live: LiveStore,
    private readonly transport: Transport,
  ) {}

  /** One of many values while a slider is held. Together they are one edit, which release() ends. */
  drag(name: string, value: string): void {
    const { scenario, changeNow, tool, setAside } = this.store.getState();
    const held = this.hold();
    // A tool hides the switch for changes at the playhead, and its forms show the start of the run.
    const timed = changeNow && !tool && findSlot(scenario, name)?.setting.live;
    const change = { name: timed ? `${name}@${writeSeconds(held.atNs / 1e9)}` : name, value };
    const { recipe, aside } = withChangeKeeping(held.recipe, change, setAside);
    if (this.apply(recipe)) this.held = held;
    this.store.setState({ setAside: aside });
  }

  /** One of many versions while the scenario's text is typed in. Together they are one edit, which release() ends. */
  retype(scenario: Scenario): void {
    const held = this.hold();
    const { base } = held.recipe;
    const changes = changesBetween(baseOf(held.recipe), scenario);
    if (!this.apply(changes ? { base, changes } : { base: scenario, changes: [] })) return;
    this.held = held;
    this.store.setState({ inspected: undefined });
  }

  private hold(): Held {
    const atNs = roundedFor(this.transport.nowNs, this.live.getState().windowNs / 1000);
    return this.held ?? { recipe: this.store.getState().recipe, atNs };
  }

  release(): void {
    this.held = undefined;
    this.store.setState({ editing: false });
  }

  set(name: string, value: string): void {
    this.release();
    this.drag(name, value);
    this.release();
  }

  /** At the moment that is on the screen, so it loses just what is shown to be at risk. */
  cutPower(): void {
    const { playing, run } = this.store.getState();
    const shownNs = playing ? this.live.getState().frame?.view.machine.now_ns : undefined;
    const atNs = Math.min(Math.floor(shownNs ?? this.transport.nowNs), run?.endNs ?? Infinity);
    this.transport.pause();
    this.transport.seek(atNs);
    this.set('power_cut', `${writeSeconds(atNs / 1e9)}s`);
  }

  /** Ctrl-C, at the playhead. */
  interrupt(task: string): void {
    const atNs = roundedFor(this.transport.nowNs, this.live.getState().windowNs / 1000);
    this.replace(
      withChange(this.store.getState().recipe, {
        name: `${task}.signal@${writeSeconds(atNs / 1e9)}`,
        value: 'kill',
      }),
    );
  }

  removeEvent(event: TimedEvent): void {
    this.replace(withoutEvent(this.store.getState().recipe, event));
  }

  reset(): void {
    const { recipe, challenge } = this.store.getState();
    this.store.setState({ setAside: [] });
    this.replace(challenge?.start ?? { base: recipe.base, changes: [] });
  }

  choosePreset(name: string): void {
    const { edits, reference, display } = this.store.getState();
    this.store.setState({ edits: edits + 1, linkProblem: undefined, setAside: [] });
    this.open({ base: name, changes: [], reference, display: display && { ...display, sliders: undefined } });
  }

  /** A link with a moment opens paused at it. One without plays from the start. */
  open(link: Link, linkProblem?: string): void {
    const before = this.store.getState();
    const recipe = { base: link.base, changes: link.changes };
    const scenario = scenarioOf(recipe);
    const related = sameBase(before.recipe, recipe);
    this.held = undefined;
    this.store.setState({ linkProblem, editing: false, display: link.display, challenge: link.challenge });
    this.compareWith(link.reference);
    if (!related)
      this.store.setState({
        recipe,
        scenario,
        run: undefined,
        previous: undefined,
        following: findPreset(link.base)?.follow,
        copy: undefined,
        panel: link.reference
          ? 'compare'
          : (findPreset(link.base)?.panel ?? (before.panelByEnd ? 'lanes' : before.panel)),
        panelByEnd: false,
        stepBy: firstStepBy(scenario),
        inspected: undefined,
        pinned: [],
        setAside: [],
      });
    else if (sameScenario(scenario, before.scenario)) this.store.setState({ recipe });
    else this.store.setState({ recipe, scenario, previous: before.run });
    this.transport.open(toNs(link.t ?? 0), link.zoom ? toNs(link.zoom) : undefined);
    if ((link.display?.autoplay ?? link.t === undefined) && !linkProblem && !prefersStillness())
      this.transport.play();
  }

  /** Pins this run as A, or with `false` ends the comparison. */
  pin(on: boolean): void {
    const { recipe, edits } = this.store.getState();
    this.compareWith(on ? recipe : undefined);
    this.store.setState({ edits: edits + 1 });
  }

  /** This machine in another shape, as one edit. The playhead stays. */
  rebuild(scenario: Scenario): void {
    this.release();
    this.retype(scenario);
    this.release();
  }

  /** Another machine altogether, as one edit. */
  load(scenario: Scenario): void {
    this.store.setState({ setAside: [] });
    this.rebuild(scenario);
  }

  private compareWith(reference: Recipe | undefined): void {
    const before = this.store.getState().reference;
    if (JSON.stringify(before) !== JSON.stringify(reference))
      this.store.setState({
        reference,
        ...(reference && !before && { panel: 'compare', panelByEnd: false }),
      });
  }

  replace(recipe: Recipe): void {
    this.release();
    this.apply(recipe);
    this.release();
  }

  private apply(recipe: Recipe): boolean {
    const before = this.store.getState();
    const scenario = scenarioOf(recipe);
    if (sameScenario(scenario, before.scenario)) return false;
    const opening = !before.editing && { editing: true, edits: before.edits + 1, previous: before.run };
    this.store.setState({ recipe, scenario, linkProblem: undefined, ...opening });
    return true;
  }
}
