/** One open lab: its state, its worker and the things that act on them. */
import type { Remote } from 'comlink';
import { createStore } from 'zustand/vanilla';
import type { Studio } from '../picture/studio';
import { scenarioOf, type Link } from '../scenario/link';
import { findPreset } from '../scenario/presets';
import { Editor } from './editor';
import { Feed } from './feed';
import { Recovery } from './recovery';
import { keepRunning } from './runner';
import { clockIn, firstStepBy, type LabState, type LiveState, type LiveStore, type Store } from './state';
import { Transport } from './transport';
import { superviseWorker, type WorkerClass } from './worker';

export interface Lab {
  readonly store: Store;
  readonly live: LiveStore;
  readonly simulator: Remote<Studio>;
  readonly feed: Feed;
  readonly transport: Transport;
  readonly editor: Editor;
  readonly recovery: Recovery;
  /** Ends its worker. It cannot be used again. */
  readonly dispose: () => void;
}

export function createLab(worker: WorkerClass, link: Link, linkProblem?: string): Lab {
  const recipe = { base: link.base, changes: link.changes };
  const store = createStore<LabState>(() => ({
    recipe,
    scenario: scenarioOf(recipe),
    setAside: [],
    computing: false,
    editing: false,
    edits: 0,
    playing: false,
    speed: 'auto',
    stepBy: firstStepBy(scenarioOf(recipe)),
    following: findPreset(link.base)?.follow,
    muted: [],
    pinned: [],
    changeNow: false,
  }));
  const live = createStore<LiveState>(() => ({
    playheadNs: 0,
    pace: { speed: 1 },
    windowFromNs: 0,
    windowNs: 1e9,
  }));
  const onError = (error: unknown): void =>
    store.setState({ failure: error instanceof Error ? error.message : String(error) });

  const { simulator, terminate } = superviseWorker(worker, store);
  const feed = new Feed(store, live, simulator, onError);
  const transport = new Transport(store, live, simulator, feed, onError);
  // The transport hears of a new run first, or its first frame would be asked for by the old run's clock.
  store.subscribe(feed.refresh);
  live.subscribe(feed.refresh);
  const editor = new Editor(store, live, transport);
  editor.open(link, linkProblem);
  keepRunning(store, simulator, onError);
  const dispose = (): void => {
    transport.pause();
    terminate();
    store.setState({ failure: 'This lab has been closed.' });
  };
  return { store, live, simulator, feed, transport, editor, recovery: new Recovery(store, live), dispose };
}

/** The scenario and the moment, as they are now. */
export function linkOf({ store, live }: Lab): Link {
  const state = store.getState();
  const { recipe, reference, rival, zoomNs, computing, display, challenge, speed, details } = state;
  return {
    ...recipe,
    reference,
    display,
    challenge,
    t:
      (computing || (reference && !rival) ? live.getState().playheadNs : clockIn(state, live.getState())) /
      1e9,
    zoom: zoomNs && zoomNs / 1e9,
    speed: speed === 'auto' ? undefined : speed,
    details,
  };
}
