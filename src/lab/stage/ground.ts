/** The durability line, and the devices beneath it. */
import { drawGlyph, type Glyph } from '../../picture/draw/glyphs';
import { around, bottom, centre, type Box, type Words } from '../../picture/draw/pen';
import type { DeviceScene, Scene } from '../../picture/scene';
import { formatBytes, formatRate, formatSeconds, plural } from '../../scenario/format';
import type { DeviceType } from '../../scenario/settings';
import { drawDisk, headActivity } from './disk';
import { drawDriveCache } from './drive-cache';
import { drawDrive } from './drive';
import { drawRamDisk, drawRawFlash } from './volatile';
import type { RouteLayout } from './layout';
import { drawServer } from './nfs';
import { inspectable, type Sheet } from './parts';
import { drawSsd } from './ssd/draw';
import { drawRaid } from './raid';

/** Each type of device looks like itself. */
const BODIES: Record<DeviceType, (sheet: Sheet, device: DeviceScene, box: Box) => void> = {
  fixed: drawDrive,
  disk: drawDisk,
  ramdisk: drawDrive,
  flash: drawDrive,
  nfs: drawDrive,
  ssd: drawDrive,
};

const KEY: readonly [Glyph, string][] = [
  ['dirty', 'dirty'],
  ['writing', 'being written'],
  ['clean', 'clean'],
  ['durable', 'durable'],
  ['paused', 'waiting'],
];

/** There is room for one more, if the scene calls for it. */
function sixthOf({ cut, devices, tasks }: Scene): [Glyph, string][] {
  if (cut) return [['lost', 'lost']];
  if (devices[0]?.flash ?? devices[0]?.ftl) return [['erase', devices[0].ftl ? 'cleaning' : 'erasing']];
  return tasks[0]?.settings.type === 'seek' ? [['stale', 'older copy']] : [];
}

export function drawGround({ pen, layout, scene }: Sheet): void {
  const { groundY, width, height, narrow, threads } = layout;
  pen.rects([{ x: 0, y: groundY, w: width, h: height - groundY }], { fill: 'ground' });
  pen.text([[narrow ? '↑ at risk' : '↑ lost on a power cut']], threads.x, groundY - 14);
  pen.text([[narrow ? '↓ safe' : '↓ safe on the device']], threads.x, groundY + 15);
  const hidden = scene.devices.length - layout.routes.length;
  if (hidden > 0)
    pen.text(`+ ${plural(hidden, 'device')}`, threads.x + (narrow ? 46 : 140), groundY + 15, { size: 12 });
  if (narrow) return;
  const key = [...KEY, ...sixthOf(scene)];
  key.forEach(([glyph, label], index) => {
    const at = { x: threads.x + 7 + (index % 2) * 82, y: groundY + 39 + Math.floor(index / 2) * 19 };
    drawGlyph(pen, glyph, around(at, 13));
    pen.text(label, at.x + 13, at.y);
  });
}

export function drawDurabilityLine({ pen, layout }: Sheet): void {
  pen.line(
    [
      { x: 0, y: layout.groundY },
      { x: layout.width, y: layout.groundY },
    ],
    { stroke: 'text', width: 3.5 },
  );
}

export function drawDevice(
  sheet: Sheet,
  device: DeviceScene,
  { device: ground, main, volatile, deep }: RouteLayout,
): void {
  if (volatile && !device.cache) {
    (device.commit ? drawServer : device.flash ? drawRawFlash : drawRamDisk)(sheet, device, volatile, ground);
    return;
  }
  const box =
    volatile && !deep
      ? {
          ...ground,
          y: ground.y + 3,
          w: Math.min(ground.w, device.settings.type === 'disk' ? 300 : 560),
          h: ground.h - 28,
        }
      : ground;
  if (volatile) drawDriveCache(sheet, device, volatile, box);
  if (deep) {
    drawSsd(sheet, device, box);
    return;
  }
  inspectable(sheet, box, { kind: 'device', device: device.row.device });
  const { pen, scene, layout, touched } = sheet;
  const { name, row, settings } = device;
  const striped = device.members.length > 0;
  (striped ? drawRaid : BODIES[settings.type as DeviceType])(sheet, device, box);
  const moving =
    scene.speed <= 0.02 && !striped && !device.cache ? headActivity(device, scene.nowNs) : undefined;
  const activity = scene.cut
    ? 'off'
    : (settings.type === 'disk' && moving) ||
      ((device.cache ? device.cache.leaving_bytes > 0 : device.writing)
        ? 'writing'
        : device.reading
          ? 'reading'
          : 'idle');
  const latency =
    Number(settings.latency) >= 0.001 ? ` + ${formatSeconds(Number(settings.latency))} a request` : '';
  const roomy = box.w > 170;
  const scale =
    main && !layout.narrow && settings.type !== 'disk' && !striped
      ? `; 1 square = ${formatBytes(row.medium_bin_bytes)}`
      : '';
  const busy =
    scene.cut || layout.narrow ? '' : `; busy ${Math.round((100 * row.busy_ns) / Math.max(scene.nowNs, 1))}%`;
  const words: Words = [
    [name],
    scene.lru
      ? box.w < 100
        ? ''
        : ` ${activity}${box.w > 135 ? busy : ''}`
      : roomy
        ? ` ${striped ? `${device.members.length} × ${formatRate(Number(settings.rate))}` : formatRate(row.rate_bytes_s)}${latency}, ${activity}${latency ? '' : scale}`
        : ` ${activity}`,
  ];
  const platter = settings.type === 'disk' && !striped && box.w > 400;
  const at = { x: platter ? box.x + box.w - 30 - box.h * 1.75 : centre(box).x, y: bottom(box) + 16 };
  const width = pen.text(words, at.x, at.y, { align: 'center', room: box.w + 30 });
  if (touched.startsWith(`${settings.name}.`))
    pen.box(around(at, width + 14, 21), 5, { stroke: 'text', width: 2 });
}
