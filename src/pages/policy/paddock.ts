/** The policy page's state: the reader's text, the run that is on the stage, and the race. */
import { createStore, type StoreApi } from 'zustand/vanilla';
import { HEATS, findHeat, recipeOfHeat } from '../../analysis/race/heats';
import { readPolicyLink, writePolicyLink, type PolicyLink } from '../../analysis/race/link';
import type { Results } from '../../analysis/race/race';
import { createLab, type Lab } from '../../lab/lab';
import { replay, TYPING_MS } from '../../lab/policy/replay';
import EngineWorker from '../../picture/worker?worker&inline';
import type { Link } from '../../scenario/link';
import { compilePolicy } from '../../scenario/policy';
import { SHIPPED, findShipped } from '../../scenario/policy/shipped';
import type { Keeper } from '../keeper';
import { isReplaced, keepDraft, savedDrafts } from './drafts';
import { Starter } from './starter';

export interface PaddockState extends Omit<PolicyLink, 't'> {
  /** The reader's latest text without a fault, which is the one that runs. */
  readonly entered?: string;
  /** Whether `text` has a fault. It is known once the typing has paused. */
  readonly faulty: boolean;
  /** The reader's results, the policy that they are for, and those of the policy before. */
  readonly own?: { readonly text: string; readonly results: Results; readonly before?: Results };
  /** Of the shipped policies, in their order, as far as they have come. */
  readonly rivals: readonly Results[];
  /** Counts edits. Each is one step of the browser's history. */
  readonly edits: number;
  readonly linkProblem?: string;
  readonly failure?: string;
}

/** Typing that follows within this time belongs to the same edit. */
const EDIT_MS = 2000;

/** Whether two policies differ in more than remarks and spaces. */
function doesOtherwise(a = '', b = ''): boolean {
  const essence = (text: string): string => text.replace(/#.*|\s/g, '');
  return essence(a) !== essence(b);
}

function stateOf(query: URLSearchParams): Omit<PaddockState, 'rivals' | 'edits'> & Pick<PolicyLink, 't'> {
  const { problem, ...link } = readPolicyLink(query, savedDrafts()[0]);
  const faulty = compilePolicy(link.text).faults.length > 0;
  return { ...link, faulty, entered: faulty ? undefined : link.text, linkProblem: problem };
}

/** Until the reader has a policy that can run, the stage stands still without one. */
function stagedBy({ workload, watch, entered }: Omit<PaddockState, 'rivals' | 'edits'>, t?: number): Link {
  const policy = findShipped(watch)?.text ?? entered;
  return { ...recipeOfHeat(findHeat(workload) ?? HEATS[0], policy ?? ''), t: policy === undefined ? 0 : t };
}

export class Paddock implements Keeper {
  readonly store: StoreApi<PaddockState>;
  readonly lab: Lab;
  readonly stores: Keeper['stores'];
  private readonly starter = new Starter((failure) => this.store.setState({ failure }));
  private racing = false;
  private disposed = false;
  private typedAt = -Infinity;
  private typing?: number;

  constructor(query: URLSearchParams) {
    const { t, ...state } = stateOf(query);
    this.store = createStore<PaddockState>(() => ({ ...state, rivals: [], edits: 0 }));
    this.lab = createLab(EngineWorker, stagedBy(state, t));
    this.stores = [this.store, this.lab.store, this.lab.live];
    this.nameDraft(query);
    void this.race();
  }

  /** A link to a run that is playing plays from the start. */
  fragment(): string {
    const { transport, store } = this.lab;
    const { playing, run } = store.getState();
    const paused = !playing && (!run || transport.nowNs < run.endNs);
    return writePolicyLink({ ...this.store.getState(), t: paused ? transport.nowNs / 1e9 : undefined });
  }

  edits(): number {
    return this.store.getState().edits;
  }

  isFaulty(): boolean {
    return this.store.getState().linkProblem !== undefined;
  }

  open(query: URLSearchParams): void {
    const { t, ...state } = stateOf(query);
    this.endTyping();
    this.store.setState(state);
    this.lab.editor.open(stagedBy(state, t));
    this.nameDraft(query);
    void this.race();
  }

  /** To type in a shipped policy makes it the reader's. What they had before stays among the drafts. */
  type(text: string): void {
    const { watch, text: before, edits } = this.store.getState();
    const replaced = watch !== undefined || isReplaced(before, text);
    if (replaced) keepDraft(before);
    keepDraft(text, replaced ? undefined : before);
    const opensEdit = replaced || performance.now() - this.typedAt > EDIT_MS;
    this.endTyping();
    this.typedAt = performance.now();
    this.typing = window.setTimeout(() => this.enter(), TYPING_MS);
    this.store.setState({ text, watch: undefined, linkProblem: undefined, edits: edits + Number(opensEdit) });
  }

  /** Another text altogether, such as an earlier draft. */
  load(text: string): void {
    keepDraft(this.store.getState().text);
    keepDraft(text);
    this.change({ text, watch: undefined });
  }

  /** Puts a workload on the stage, under a shipped policy or else the reader's. */
  show(workload: string, watch: string | undefined): void {
    this.change({ workload, watch });
    replay(this.lab);
  }

  dispose(): void {
    this.disposed = true;
    this.endTyping();
    this.starter.dismiss();
    this.lab.dispose();
  }

  /** An address without a policy shows the latest draft. That will change, and Back must find this one. */
  private nameDraft(query: URLSearchParams): void {
    if (!this.isFaulty() && !['policy', 'z', 'from'].some((key) => query.has(key)))
      history.replaceState(
        null,
        '',
        writePolicyLink({ ...this.store.getState(), t: readPolicyLink(query).t }),
      );
  }

  private change(news: Partial<PaddockState>): void {
    this.endTyping();
    this.store.setState(({ edits }) => ({ ...news, linkProblem: undefined, edits: edits + 1 }));
    this.enter();
  }

  private endTyping(): void {
    window.clearTimeout(this.typing);
    this.typedAt = -Infinity;
  }

  /** Runs the text, unless it has a fault. */
  private enter(): void {
    const { store, lab } = this;
    const { text, entered } = store.getState();
    const faulty = compilePolicy(text).faults.length > 0;
    store.setState({ faulty, entered: faulty ? entered : text });
    const before = lab.store.getState();
    const { base, changes } = stagedBy(store.getState());
    if (base === before.recipe.base) lab.editor.replace({ base, changes });
    else lab.editor.open({ base, changes });
    if (doesOtherwise(before.scenario.policy, lab.store.getState().scenario.policy)) replay(lab);
    void this.race();
  }

  /** The reader's policy comes first, and then whichever shipped one has yet to run. */
  private async race(): Promise<void> {
    if (this.racing) return;
    this.racing = true;
    const { store, starter } = this;
    for (let state = store.getState(); !this.disposed && !state.failure; state = store.getState()) {
      const { entered: text, own, rivals } = state;
      const rival = SHIPPED[rivals.length];
      if (text !== undefined && text !== own?.text) {
        const results = await starter.run(text, () => !this.disposed && store.getState().entered === text);
        const before = doesOtherwise(own?.text, text) ? own?.results : own?.before;
        if (results) store.setState({ own: { text, results, before } });
      } else if (rival) {
        const results = await starter.run(rival.text, () => !this.disposed);
        if (results) store.setState({ rivals: [...rivals, results] });
      } else break;
    }
    this.racing = false;
  }
}
