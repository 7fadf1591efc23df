import { compile } from '../../src/engine/orders';
import { Simulator } from '../../src/engine/simulator';
import { sceneOf } from '../../src/picture/scene';

export const simulator = new Simulator();

/** Computes a run, and gives the scene at any second of it. */
export async function open(whole) {
  const outcome = await simulator.run(compile(whole));
  const run = { ...outcome, scenario: whole, endNs: outcome.report.run.now_ns };
  return {
    run,
    at: async (seconds, speed = 0) =>
      sceneOf({ run, focus: 0, view: await simulator.view(run.id, seconds * 1e9) }, speed),
  };
}
