/** Replays a small run event by event, and keeps the file system's rows of the View whenever they change. */
import type { Member, Row } from '../../../engine/abi';
import type { Engine } from '../../../engine/engine';
import type { Program } from '../../../engine/orders';

export interface Still {
  readonly ns: number;
  readonly journal: Row<'view_ext4'>;
  readonly facts: readonly Row<'view_fact'>[];
  readonly blocks: readonly Row<'view_fs_block'>[];
  readonly flushing: boolean;
  /** Why each request that is on its way was sent, by its id. */
  readonly rules: readonly (readonly [request: number, rule: Member<'rule'>])[];
}

/** A run with more events than this could not be watched block by block. */
export const EVENTS_MOST = 6000;

/** Undefined if the file system is not small all the way. */
export function stillsOf(engine: Engine, program: Program): Still[] | undefined {
  const stills: Still[] = [];
  let known = '';
  engine.load(program);
  for (let more = true, first = true; more; first = false) {
    more = first || engine.tick();
    const view = engine.view();
    const [journal] = view.view_ext4;
    if (!journal?.small) return undefined;
    const state = {
      journal,
      facts: view.view_fact,
      blocks: view.view_fs_block,
      flushing: journal.phase === 'flush' || view.view_drive_cache.some(({ flushing }) => flushing > 0),
      rules: view.view_request.map(({ id, rule }) => [id, rule] as const),
    };
    const text = JSON.stringify(state);
    if (text === known) continue;
    known = text;
    // Only the end of an instant can be seen, but for the start of the run.
    if (stills.length > 1 && stills.at(-1)?.ns === engine.nowNs) stills.pop();
    stills.push({ ns: first ? -1 : engine.nowNs, ...state });
  }
  return stills;
}

/** The latest of these that is not after a moment, or else the first. */
export function indexAt(list: readonly { readonly ns: number }[], ns: number): number {
  return Math.max(
    list.findLastIndex((one) => one.ns <= ns),
    0,
  );
}
