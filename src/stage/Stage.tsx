import { useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { around, centre, contains, type Pen, type Point } from '../drawing/pen';
import { useCanvas, type Size } from '../drawing/use-canvas';
import { useLab, useLive } from '../lab/hooks';
import type { Lab } from '../lab/lab';
import {
  followedTask,
  isUncached,
  type LabState,
  type LiveState,
  type Run,
  type Selection,
} from '../lab/state';
import { currentScene } from '../narration/scene';
import { formatBytes } from '../scenario/format';
import { drawStage } from './draw';
import { layoutFor, type Layout, type Needs } from './layout';
import { cellBytes } from './lru/layout';
import type { Target } from './parts';
import { tankScale, type TankScale } from './tank-scale';
import { threadWords } from './thread-words';

function needsOf(run: Run, following: string | undefined): Needs {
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
    daemon: view_thread.some(({ role }) => role === 'bufdaemon'),
  };
}

/** What a click at this pixel would choose. */
type Finder = (at: Point) => ReturnType<Target['choice']> | undefined;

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

/** Draws the stage, working out the layout once for each run and size. */
export function painter(onDrawn: (find: Finder) => void): (pen: Pen, size: Size, lab: Lab) => void {
  let plans = new WeakMap<Run, [Layout, TankScale]>();
  let shown: [Layout, TankScale] | undefined;
  let planned: { size: Size; kept?: Run; following?: string } | undefined;
  return (pen, size, { store, live, feed }) => {
    const state = store.getState();
    const { run: own, rival } = state;
    const larger = own && rival && (rival.report.run.peak_bytes > own.report.run.peak_bytes ? rival : own);
    const kept = larger ?? (state.editing ? state.previous : undefined);
    const planFor = (run: Run): [Layout, TankScale] => {
      const layout = plans.get(run)?.[0] ?? layoutFor(size, needsOf(run, state.following));
      const plan = plans.get(run) ?? [
        layout,
        { ...tankScale(run, layout, kept), ...(layout.lru && { binBytes: cellBytes(run, layout.lru) }) },
      ];
      plans.set(run, plan);
      return plan;
    };
    if (planned?.size !== size || planned.kept !== kept || planned.following !== state.following) {
      planned = { size, kept, following: state.following };
      plans = new WeakMap();
      feed.setScale(size, (run) => planFor(run)[1].binBytes);
    }
    const scene = currentScene(live.getState(), state);
    if (!scene) return;
    const plan = planFor(scene.run);
    // Until a frame comes that is cut to the new scale, the old scale stays.
    if (plan[1].binBytes === scene.view.machine.bin_bytes) shown = plan;
    const [layout, scale] = shown ?? plan;
    const targets: Target[] = [];
    drawStage({ pen, scene, layout, scale, touched: state.touched ?? '', targets });
    if (state.inspected) markInspected(pen, targets, state.inspected);
    onDrawn(({ x, y }) => {
      const at = { x: x / layout.scale, y: y / layout.scale };
      return targets
        .findLast(({ box }) => contains(around(centre(box), box.w + 2, box.h + 2), at))
        ?.choice(at);
    });
  };
}

function describe(live: LiveState, state: LabState): string {
  const scene = currentScene(live, state);
  if (!scene) return 'The machine';
  const tasks = scene.tasks.slice(0, 4).map((task) => `${task.name} ${threadWords(scene, task).doing}`);
  const devices = scene.devices
    .slice(0, 4)
    .map(({ name, writing, reading }) => `${name} is ${writing ? 'writing' : reading ? 'reading' : 'idle'}`);
  return `The machine: ${[`${formatBytes(scene.level)} is unsaved`, ...tasks, ...devices].join('; ')}.`;
}

/** One that is `still` takes no clicks. */
export function Stage({ still }: { readonly still?: boolean }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { store, transport } = useLab();
  const [{ draw, find }] = useState(() => {
    let finder: Finder | undefined;
    return {
      draw: painter((latest) => (finder = latest)),
      find: ({ nativeEvent }: MouseEvent) => finder?.({ x: nativeEvent.offsetX, y: nativeEvent.offsetY }),
    };
  });
  useCanvas(canvas, draw);
  return (
    <canvas
      ref={canvas}
      className={still ? 'stage still' : 'stage'}
      role="img"
      aria-label={useLive(describe, 1000)}
      onClick={(event) => {
        const choice = find(event);
        if (choice?.inspected) transport.pause();
        store.setState(choice ?? { inspected: undefined });
      }}
      onMouseMove={(event) => (event.currentTarget.style.cursor = find(event) ? 'pointer' : '')}
    />
  );
}
