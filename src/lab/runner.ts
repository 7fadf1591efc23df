/** Keeps the run in step with the scenario. Only the latest scenario is waited for. */
import type { Remote } from 'comlink';
import type { Studio } from '../picture/studio';
import { sameScenario } from '../scenario/scenario';
import type { Store } from './state';

/** A run that takes longer than this is drawn and played as it goes, this often. */
const DRAFT_MS = 100;

export function keepRunning(
  store: Store,
  simulator: Remote<Studio>,
  onError: (error: unknown) => void,
): void {
  async function catchUp(): Promise<void> {
    store.setState({ computing: true });
    const drafting = setInterval(() => {
      const play = !store.getState().run;
      void simulator.produceDraft(play).then((draft) => {
        const { computing, scenario } = store.getState();
        if (computing && draft && draft.series.length > 0 && sameScenario(draft.scenario, scenario))
          store.setState({ draft });
      });
    }, DRAFT_MS);
    for (
      let state = store.getState();
      !state.failure && state.run?.scenario !== state.scenario;
      state = store.getState()
    ) {
      const { recipe, scenario } = state;
      const run = await simulator.produce(recipe, scenario);
      if (run) store.setState({ draft: undefined, run: { ...run, recipe, scenario } });
    }
    clearInterval(drafting);
    store.setState({ computing: false, draft: undefined });
  }

  store.subscribe((state, before) => {
    if (state.scenario !== before.scenario)
      (state.computing ? simulator.abandon() : catchUp()).catch(onError);
  });
  catchUp().catch(onError);
}
