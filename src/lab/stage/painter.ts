/** Draws the stage, working out its layout and scale once for each run and size. */
import type { Pen } from '../../picture/draw/pen';
import type { Size } from '../use-canvas';
import type { Lab } from '../lab';
import { followedTask, type Run } from '../../analysis/computed-run';
import { isUncached, type LabState } from '../state';
import type { Selection } from '../../picture/frame';
import { currentScene } from '../state';
import { drawStage } from './draw';
import { layoutFor, type Layout, type Needs } from './layout';
import { cellBytes } from './lru/layout';
import type { Sheet, Target } from './parts';
import { drawSpotlight } from './spotlight';
import { tankScale, type TankScale } from './tank-scale';

function needsOf(run: Run, { following, display }: LabState): Needs {
  const {
    view_thread,
    view_buffers,
    view_device,
    view_lru,
    view_estimator,
    view_commit,
    view_drive_cache,
    view_ftl,
    view_member,
  } = run.opening;
  const device = Math.max(
    view_thread.find(({ task }) => task === followedTask(run, following))?.device ?? 0,
    0,
  );
  const flash =
    view_ftl.some((row) => row.device === device) && !view_member.some((row) => row.device === device);
  return {
    devices: view_device.length,
    volatile: [
      ...view_thread.filter(({ role }) => role === 'driver'),
      ...view_commit,
      ...view_drive_cache,
    ].some((row) => row.device === device),
    depth: flash ? (isUncached(run) ? 190 : 105) : 0,
    buffers: view_buffers.length > 0,
    lru: view_lru.length > 0,
    estimator: view_estimator.length > 0,
    large: display?.projector,
    daemon: view_thread.some(({ role }) => role === 'bufdaemon'),
  };
}

const identityOf = (selection: Selection): string =>
  selection.kind === 'request' ? String(selection.request.id) : JSON.stringify({ ...selection, atNs: 0 });

function markInspected(pen: Pen, targets: readonly Target[], inspected: Selection): void {
  for (const { box, choice } of targets) {
    const offered = choice(box).inspected;
    if (offered && identityOf(offered) === identityOf(inspected))
      pen.box({ x: box.x - 3, y: box.y - 3, w: box.w + 6, h: box.h + 6 }, 6, {
        stroke: 'text',
        width: 2,
        dash: [5, 3],
      });
  }
}

export function painter(onDrawn?: (sheet: Sheet) => void): (pen: Pen, size: Size, lab: Lab) => void {
  let plans = new WeakMap<Run, [Layout, TankScale]>();
  let shown: [Layout, TankScale] | undefined;
  let plannedFor: readonly unknown[] = [];
  return (pen, size, { store, live, feed }) => {
    const state = store.getState();
    const { rival, revealed } = state;
    const kept = state.editing ? state.previous : undefined;
    const planFor = (run: Run): [Layout, TankScale] => {
      const layout = plans.get(run)?.[0] ?? layoutFor(size, needsOf(run, state));
      const plan = plans.get(run) ?? [
        layout,
        {
          ...tankScale(run, layout, { kept, rival, revealed }),
          ...(layout.lru && { binBytes: cellBytes(run, layout.lru) }),
        },
      ];
      plans.set(run, plan);
      return plan;
    };
    const inputs = [size, kept, rival, revealed, state.following, state.display?.projector];
    if (inputs.some((input, index) => input !== plannedFor[index])) {
      plannedFor = inputs;
      plans = new WeakMap();
      feed.setScale(size, (run) => planFor(run)[1].binBytes);
    }
    const scene = currentScene(live.getState(), state);
    if (!scene) return;
    const plan = planFor(scene.run);
    // Until a frame comes that is cut to the new scale, the old scale stays.
    if (plan[1].binBytes === scene.view.machine.bin_bytes) shown = plan;
    const [layout, scale] = shown ?? plan;
    const sheet: Sheet = { pen, scene, layout, scale, touched: state.touched ?? '', targets: [] };
    drawStage(sheet);
    if (state.inspected) markInspected(pen, sheet.targets, state.inspected);
    if (state.spot) drawSpotlight(sheet, state.spot);
    onDrawn?.(sheet);
  };
}
