/** Changes the scenario. A refused change throws an InputError and leaves everything as it was. */
import { sameBase, withChange, withoutEvent } from '../scenario/edit';
import { changesBetween, type Change } from '../scenario/changes';
import { baseOf, scenarioOf, writeSeconds, type Link, type Recipe } from '../scenario/link';
import { findSlot } from '../scenario/names';
import { findPreset } from '../scenario/presets';
import { sameScenario, type Scenario, type TimedEvent } from '../scenario/scenario';
import { withChangeKeeping } from '../scenario/set-aside';
import { toNs } from '../engine/setting-codes';
import { seekPunchline } from './punchline';
import { changesNow, firstStepBy, type LiveStore, type Store } from './state';
import { prefersStillness, roundedFor, type Transport } from './transport';

/** The recipe and the playhead as they were when the edit began. */
interface Held {
  readonly recipe: Recipe;
  readonly atNs: number;
}

export class Editor {
  private held?: Held;
  private stopSeeking?: () => void;

  constructor(
    private readonly store: Store,
    private readonly live: LiveStore,
    private readonly transport: Transport,
  ) {}

  /** One of many values while a slider is held. Together they are one edit, which release() ends. */
  drag(name: string, value: string): void {
    const state = this.store.getState();
    const { scenario, setAside } = state;
    const held = this.hold();
    const timed = changesNow(state) && findSlot(scenario, name)?.setting.live;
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

  /** Ctrl-C, at the playhead. A run that would end with its tasks goes on until the cache has drained. */
  interrupt(task: string): void {
    const { recipe, scenario } = this.store.getState();
    const atNs = roundedFor(this.transport.nowNs, this.live.getState().windowNs / 1000);
    const kill = { name: `${task}.signal@${writeSeconds(atNs / 1e9)}`, value: 'kill' };
    const drain = scenario.until === 'done' ? [{ name: 'until', value: 'durable' }] : [];
    this.replace([kill, ...drain].reduce(withChange, recipe));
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
    const { edits, reference, display, details } = this.store.getState();
    this.store.setState({ edits: edits + 1, linkProblem: undefined, setAside: [] });
    this.open({
      base: name,
      changes: [],
      reference,
      details,
      display: display && { ...display, sliders: undefined },
    });
  }

  /** A link with a moment opens paused at it. One without plays from the start, or from its punchline. */
  open(link: Link, linkProblem?: string): void {
    const before = this.store.getState();
    const recipe = { base: link.base, changes: link.changes };
    const scenario = scenarioOf(recipe);
    const related = sameBase(before.recipe, recipe);
    this.held = undefined;
    this.stopSeeking?.();
    const { display, challenge, details } = link;
    this.store.setState({ linkProblem, editing: false, display, challenge, details });
    this.compareWith(link.reference);
    if (!related)
      this.store.setState({
        recipe,
        scenario,
        run: undefined,
        paced: undefined,
        previous: undefined,
        following: findPreset(link.base)?.follow,
        copy: undefined,
        stepBy: firstStepBy(scenario),
        inspected: undefined,
        pinned: [],
        setAside: [],
      });
    else if (sameScenario(scenario, before.scenario)) this.store.setState({ recipe });
    else this.store.setState({ recipe, scenario, previous: before.run });
    this.transport.setSpeed(link.speed ?? 'auto');
    this.transport.open(toNs(link.t ?? 0), link.zoom ? toNs(link.zoom) : undefined);
    if ((link.display?.autoplay ?? link.t === undefined) && !linkProblem && !prefersStillness())
      this.transport.play();
    if (link.t === undefined && !linkProblem && !challenge) this.goToPunchline();
  }

  /** Makes an investigation's famous change or takes it back, and shows the punchline as it now is. */
  twist(changes: readonly Change[]): void {
    let { recipe, setAside } = this.store.getState();
    for (const change of changes) ({ recipe, aside: setAside } = withChangeKeeping(recipe, change, setAside));
    this.replace(recipe);
    this.store.setState({ setAside });
    this.transport.open(0, undefined);
    if (!prefersStillness()) this.transport.play();
    this.goToPunchline();
  }

  private goToPunchline(): void {
    this.stopSeeking?.();
    this.stopSeeking = seekPunchline(this.store, this.live, this.transport);
  }

  /** Opens the drawer at a panel, or closes it. Only opening and closing are steps of the history. */
  showDetails(details: string | undefined): void {
    this.store.setState((state) => ({
      details,
      edits: state.edits + Number((details === undefined) !== (state.details === undefined)),
    }));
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
    if (JSON.stringify(before) !== JSON.stringify(reference)) this.store.setState({ reference });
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
