/** Keeps the run in step with the scenario. Only the latest scenario is waited for. */
import type { Remote } from 'comlink';
import type { Studio } from '../picture/studio';
import { sameScenario } from '../scenario/scenario';
import type { LabState, Store } from './state';

/** A run that takes longer than this is drawn and played as it goes. A shorter one would only be held up by that. */
const DRAFT_MS = 150;
const BETWEEN_DRAFTS_MS = 200;

/** While the stage is blank, it does not wait that long. */
const BLANK_MS = 15;

export function keepRunning(
  store: Store,
  simulator: Remote<Studio>,
  onError: (error: unknown) => void,
): void {
  /** Counts the times that it has begun to compute. Each has drafts of its own, so that none comes early. */
  let spells = 0;

  /** Drafts take the worker's time too, so the longer one takes, the longer it is until the next. */
  async function showDrafts(spell: number): Promise<void> {
    const pauseMs = (): number => (store.getState().run ? DRAFT_MS : BLANK_MS);
    for (let waitMs = pauseMs(); ;) {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      if (spell !== spells || !store.getState().computing) return;
      const began = performance.now();
      const draft = await simulator.produceDraft(!store.getState().run);
      const { computing, scenario } = store.getState();
      if (computing && draft && draft.series.length > 0 && sameScenario(draft.scenario, scenario))
        store.setState({ draft });
      // An empty answer was slow only because the worker was still starting.
      waitMs = draft ? Math.max(BETWEEN_DRAFTS_MS, 5 * (performance.now() - began)) : pauseMs();
    }
  }

  /** A first run is of no use without its pace, which may decide the moment that it opens at. */
  async function openRun({ recipe, scenario }: LabState): Promise<void> {
    const made = await simulator.produce(recipe, scenario);
    const run = made && { ...made, recipe, scenario };
    if (run) store.setState({ draft: undefined, run, paced: run });
  }

  /** After an edit, the curve and the figures do not wait for the pace. */
  async function replaceRun({ recipe, scenario }: LabState): Promise<void> {
    const made = await simulator.produceUnpaced(recipe, scenario);
    if (!made) return;
    const run = { ...made, recipe, scenario };
    simulator.pacing().then((pacing) => {
      if (pacing && store.getState().run === run) store.setState({ paced: { ...run, ...pacing } });
    }, onError);
    store.setState({ draft: undefined, run });
  }

  async function catchUp(): Promise<void> {
    store.setState({ computing: true });
    showDrafts(++spells).catch(onError);
    for (
      let state = store.getState();
      !state.failure && state.run?.scenario !== state.scenario;
      state = store.getState()
    ) {
      await (state.run ? replaceRun(state) : openRun(state));
    }
    store.setState({ computing: false, draft: undefined });
  }

  store.subscribe((state, before) => {
    if (state.scenario !== before.scenario)
      (state.computing ? simulator.abandon() : catchUp()).catch(onError);
  });
  catchUp().catch(onError);
}
