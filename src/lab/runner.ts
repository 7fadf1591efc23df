/** Keeps the run in step with the scenario. Only the latest scenario is waited for. */
import type { Remote } from 'comlink';
import { metricsOf } from '../analysis/metrics';
import { highlightsOf } from '../analysis/pace';
import { compile } from '../engine/orders';
import type { Simulator } from '../engine/simulator';
import { busiestTask } from '../analysis/computed-run';
import type { Store } from './state';

/** A run that takes longer than this is drawn as it goes, this often. */
const DRAFT_MS = 120;

export function keepRunning(
  store: Store,
  simulator: Remote<Simulator>,
  onError: (error: unknown) => void,
): void {
  async function catchUp(): Promise<void> {
    store.setState({ computing: true });
    const drafting = setInterval(() => {
      void simulator.draft().then((draft) => {
        if (store.getState().computing && draft && draft.length > 0) store.setState({ draft });
      });
    }, DRAFT_MS);
    for (
      let state = store.getState();
      !state.failure && state.run?.scenario !== state.scenario;
      state = store.getState()
    ) {
      const { recipe, scenario } = state;
      const outcome = await simulator.run(compile(scenario));
      if (outcome)
        store.setState({
          draft: undefined,
          run: {
            ...outcome,
            recipe,
            scenario,
            endNs: outcome.report.run.now_ns,
            metrics: metricsOf(scenario, outcome.report, outcome.series),
            busiest: busiestTask(scenario, outcome),
            highlights: highlightsOf(outcome),
          },
        });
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
