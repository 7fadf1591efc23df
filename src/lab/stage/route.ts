/** The way out of the cache: flusher, I/O queue, and the pipe through the durability line. */
import { drawGlyph } from '../../picture/draw/glyphs';
import { around, bottom, centre, clamp, right, type Box } from '../../picture/draw/pen';
import type { Row } from '../../engine/abi';
import { requestName } from '../../picture/words/buffer-phrases';
import { speedOf } from '../../picture/words/phrases';
import type { DeviceScene, Scene } from '../../picture/scene';
import { cleaningIsBlurred } from '../../picture/words/storage-caption';
import { formatBytes, formatCount, formatRate, plural } from '../../scenario/format';
import { drawFlusher, flusherStatus } from './flusher';
import type { RouteLayout } from './layout';
import {
  KIND_LETTERS,
  bandWidth,
  flowMarkers,
  heading,
  initialOf,
  inspectable,
  lengthOf,
  pointAlong,
  type Sheet,
} from './parts';

type Request = Row<'view_request'>;

const glyphOf = ({ op }: Request, scene: Scene): 'lost' | 'writing' | 'reading' =>
  op === 'read' ? 'reading' : scene.cut ? 'lost' : 'writing';

/** A flush is an F, metadata has its letter, a cluster its count of blocks, and one of several writers its sign. */
function signOf(
  scene: Scene,
  { kind, blocks, bytes, rule, task, copy }: Request,
  box: Box,
): string | undefined {
  if (bytes === 0) return rule === 'trim' ? 'T' : 'F';
  if (kind !== 'data') return KIND_LETTERS[kind];
  if (scene.buffers) return blocks > 1 ? String(blocks) : undefined;
  if (scene.lru || box.h <= 15) return undefined;
  const [followed] = scene.tasks;
  if (task !== followed?.totals.task)
    return initialOf(scene.run.scenario.tasks[task]?.name ?? '').toLowerCase();
  return followed.totals.copies > 1 && (copy < 99 || box.w > 24) ? String(copy + 1) : undefined;
}

function drawRequest(sheet: Sheet, request: Request, box: Box): void {
  const { pen, scene } = sheet;
  inspectable(sheet, box, { kind: 'request', request, atNs: scene.nowNs });
  const text = request.op === 'read' || scene.cut ? undefined : signOf(scene, request, box);
  if (text === undefined) {
    drawGlyph(pen, glyphOf(request, scene), box);
    return;
  }
  const wider = { ...around(centre(box), Math.max(box.w, text.length * 7 + 1), box.h) };
  pen.box(wider, 3, { fill: 'writing' });
  pen.text([[text]], centre(box).x, centre(box).y, { size: 11, align: 'center', colour: 'panel' });
}

/** Whether single requests last long enough on the screen to be followed. */
function canFollow({ speed, nowNs }: Scene, { started_ns, ends_ns, transfer_ns }: Request): boolean {
  return transfer_ns >= 0 && (Math.max(ends_ns, nowNs) - started_ns) / 1e9 >= speed * 0.12;
}

/** It waits at the mouth of the queue while a disk seeks, and travels as its data is transferred. */
function transferred({ transfer_ns, ends_ns }: Request, { nowNs, cut }: Scene): number {
  return cut || ends_ns < 0 ? 0 : clamp((nowNs - transfer_ns) / Math.max(ends_ns - transfer_ns, 1), 0, 1);
}

/** A queue longer than the tube ends in a gap, unless it is full. A request that is waited for, far back, comes after that. */
function inSight(
  requests: Request[],
  { row }: DeviceScene,
  places: number,
  awaited?: Request,
): (Request | undefined)[] {
  if (awaited && places > 2 && !requests.slice(0, places).some(({ id }) => id === awaited.id))
    return [...requests.slice(0, places - 2), undefined, awaited];
  const stuck = row.writes_before_read > 0 ? requests.find(({ op }) => op === 'read') : undefined;
  const ordered = stuck ? requests.toSorted((a, b) => a.id - b.id) : requests;
  if (ordered.length <= places || places < 3) return ordered.slice(0, places);
  if (stuck && ordered.indexOf(stuck) >= places - 1)
    return [...ordered.slice(0, places - 2), undefined, stuck];
  return row.writes_held >= row.slots
    ? ordered.slice(0, places)
    : [...ordered.slice(0, places - 1), undefined];
}

/** The queued request that the followed task is waiting for, if that wait can be seen. */
function awaitedBy({ tasks: [task], view }: Scene, { row }: DeviceScene): Request | undefined {
  const id = view.view_wait.find(({ thread }) => thread === task?.thread.thread)?.request;
  const request = view.view_awaited.find((other) => other.id === id && other.device === row.device);
  return task && !task.averaged && request?.task === task.totals.task && request.started_ns < 0
    ? request
    : undefined;
}

function drawQueue(sheet: Sheet, device: DeviceScene, tube: Box, serving: Request | undefined): void {
  const { pen, scene } = sheet;
  const size = tube.h - 8;
  const slots = Math.min(Math.floor((tube.w - 4) / (size + (scene.buffers ? 8 : 3))), device.row.slots);
  const step = (tube.w - 4) / slots;
  const place = (slot: number): Box =>
    around(
      { x: right(tube) - 2 - (slot + 0.5) * step, y: centre(tube).y },
      Math.min(step - 3, size * 2.2),
      size,
    );
  pen.box(tube, 0, { fill: 'panel' });
  for (const [y, flare] of [
    [tube.y, -5],
    [bottom(tube), 5],
  ] as const) {
    pen.line(
      [
        { x: tube.x - 6, y: y + flare },
        { x: tube.x, y },
        { x: right(tube), y },
      ],
      { stroke: 'outline', width: 1.5 },
    );
  }
  for (let slot = 0; slot < slots; slot++) pen.box(place(slot), 3, { stroke: 'clean' });
  const followed = serving !== undefined && canFollow(scene, serving);
  const shown = device.requests.filter(
    (request) =>
      (device.row.plugged === 1 || (request.op === 'write' ? device.writing : device.reading)) &&
      (!followed || request.started_ns < 0),
  );
  const awaited = awaitedBy(scene, device);
  // The others move up as the request in service leaves.
  const lag = followed ? 1 - clamp(transferred(serving, scene) * 9, 0, 1) : 0;
  pen.clipped(tube, () => {
    inSight(shown, device, slots, awaited).forEach((request, slot) => {
      const box = place(slot + lag);
      if (request && request.id === awaited?.id)
        pen.box(around(centre(box), box.w + 4, box.h + 4), 4, { stroke: 'waiting', width: 2.5 });
      if (request) drawRequest(sheet, request, box);
      else pen.text([['…']], centre(box).x, centre(box).y - 3, { align: 'center' });
    });
  });
}

function drawQueueWords(sheet: Sheet, device: DeviceScene, tube: Box): void {
  const { pen, scene, layout } = sheet;
  const { row, writing, reading } = device;
  const held = (writing ? row.writes_held : 0) + (reading ? row.reads_held : 0);
  const fullness =
    held === 0
      ? 'empty'
      : Math.max(row.writes_held, row.reads_held) >= row.slots
        ? `full: ${formatCount(held)} requests`
        : row.slots > 1000
          ? plural(held, 'request')
          : `${formatCount(held)} of ${formatCount(row.slots)} slots`;
  if (layout.narrow) {
    pen.text([['I/O queue'], ` ${fullness.replace(/:.*| slots/, '')}`], right(tube), bottom(tube) + 9, {
      size: 12,
      align: 'right',
      room: tube.w + 10,
    });
    return;
  }
  heading(sheet, 3, 'I/O queue', fullness, { x: tube.x - 6, y: tube.y - 22 }, layout.width - tube.x);
  if (scene.cut) return;
  const end = right(tube) + 10;
  if (
    held > 0 &&
    (device.ftl?.phase === 'copying' || device.ftl?.phase === 'erasing') &&
    !cleaningIsBlurred(scene, device)
  ) {
    pen.text([['stalled'], ' until the flash has room'], end, bottom(tube) + 20, { align: 'right' });
    return;
  }
  if (device.flash && device.flash.phase !== 'idle' && held > 0) {
    pen.text([['stalled'], ' until the sector is written'], end, bottom(tube) + 20, { align: 'right' });
    return;
  }
  if (scene.buffers) {
    const sent = device.requests.find(({ op }) => op === 'write');
    pen.text(
      [[formatCount(row.writes)], row.writes === 1 ? ' write so far' : ' writes so far'],
      end,
      bottom(tube) + 20,
      { align: 'right' },
    );
    if (sent && !scene.blurred)
      pen.text(`now ${requestName(sent)}`, end, bottom(tube) + 36, { align: 'right' });
    return;
  }
  if (!writing) return;
  const size = device.requests.find((request) => request.op === 'write')?.bytes;
  pen.text(
    [
      'drains at ',
      [
        formatRate(
          device.cache && !scene.blurred && !device.cache.blocked
            ? Number(device.settings.interface_rate)
            : speedOf(device),
        ),
      ],
    ],
    right(tube) + 10,
    bottom(tube) + 20,
    {
      align: 'right',
    },
  );
  if (size && !scene.blurred)
    pen.text(`${formatBytes(size)} in this request`, right(tube) + 10, bottom(tube) + 36, { align: 'right' });
}

export function drawRoute(sheet: Sheet, device: DeviceScene, route: RouteLayout): void {
  const { pen, scene, layout } = sheet;
  const { row, writing, reading, flusher } = device;
  const most = route.main ? (layout.narrow ? 16 : 24) : 12;
  const active = !scene.cut && (writing || reading);
  const width = active ? bandWidth(writing ? speedOf(device) : row.rate_bytes_s, most) : 4;
  pen.line(
    route.path,
    active && writing
      ? { stroke: 'writing', width, alpha: 0.28 }
      : { stroke: 'outline', width, alpha: active ? 0.35 : 0.22 },
    14,
  );

  const serving = device.requests.filter((request) => request.started_ns >= 0);
  const size = route.main ? (layout.narrow ? 14 : 18) : 11;
  const [first] = serving;
  if (route.queue) drawQueue(sheet, device, route.queue, first);
  if (first && canFollow(scene, first)) {
    const way = route.queue
      ? [{ x: right(route.queue) - 4 - size / 2, y: centre(route.queue).y }, ...route.drop]
      : route.drop;
    for (const request of serving) {
      const share = transferred(request, scene);
      const at = pointAlong(way, (request.op === 'read' ? 1 - share : share) * (lengthOf(way) - size * 0.7));
      drawRequest(sheet, request, around(at, size));
    }
  } else if (active && writing) {
    flowMarkers(sheet, route.drop, row.written_bytes, 'writing', Math.max(size - 5, 9));
  } else if (active) {
    flowMarkers(sheet, [...route.drop].reverse(), row.read_bytes, 'reading', Math.max(size - 5, 11));
  }

  if (route.queue && route.main) drawQueueWords(sheet, device, route.queue);
  if (flusher && route.flusher)
    drawFlusher(sheet, flusher, route.flusher, route.main, (route.queue?.x ?? 0) - 12);
  const pipeX = route.drop.at(-2)?.x ?? 0;
  const room = right(layout.tank) - pipeX - 14;
  if (flusher && route.flusher && !route.main && layout.routes.length === 2 && room > 90 && !scene.cut) {
    pen.text(`${device.name}’s flusher`, pipeX + 14, route.flusher.y - 8, { size: 12, room });
    pen.text(flusherStatus(flusher, scene.nowNs), pipeX + 14, route.flusher.y + 7, { size: 12, room });
  }
}
