/** Assembles the stage from its parts. Everything here is a function of the engine's View. */
import type { Pen } from '../drawing/pen';
import type { Scene } from '../narration/scene';
import { drawBufferCache } from './buffers/draw';
import { drawDevice, drawDurabilityLine, drawGround } from './ground';
import type { Layout } from './layout';
import { drawLru, drawPlug } from './lru/draw';
import { drawMarks } from './marks';
import { drawRoute } from './route';
import { drawLevelLabel, drawTank } from './tank';
import type { TankScale } from './tank-scale';
import { drawThreads } from './threads';

export function drawStage(pen: Pen, scene: Scene, layout: Layout, scale: TankScale, touched = ''): void {
  const sheet = { pen, scene, layout, scale, touched };
  // Disks that stand side by side keep their order, whichever is followed.
  const devices =
    layout.lru && layout.routes.length > 1
      ? [...scene.devices].sort((a, b) => a.row.device - b.row.device)
      : scene.devices;
  const routes = layout.routes.flatMap((route, index) =>
    devices.slice(index, index + 1).map((device) => ({ route, device })),
  );
  pen.context.scale(layout.scale, layout.scale);
  drawGround(sheet);
  drawDurabilityLine(sheet);
  for (const { device, route } of routes) {
    drawRoute(sheet, device, route);
    drawDevice(sheet, device, route);
    if (layout.lru) drawPlug(sheet, device, route);
  }
  if (scene.lru && layout.lru) {
    drawLru(sheet, scene.lru, layout.lru);
    return;
  }
  if (scene.buffers) {
    drawBufferCache(sheet, scene.buffers);
    return;
  }
  drawTank(sheet);
  drawMarks(sheet, drawThreads(sheet));
  drawLevelLabel(sheet);
}
