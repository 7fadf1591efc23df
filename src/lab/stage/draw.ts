/** Assembles the stage from its parts. Everything here is a function of the engine's View. */
import { drawBufferCache } from './buffers/draw';
import { drawJournal } from './bypass';
import { drawForeground } from './flusher';
import { drawDevice, drawDurabilityLine, drawGround } from './ground';
import { drawLru, drawPlug } from './lru/draw';
import { drawMarks } from './marks';
import type { Sheet } from './parts';
import { drawRoute } from './route';
import { drawLevelLabel, drawTank } from './tank';
import { drawThreads } from './threads';

export function drawStage(sheet: Sheet): void {
  const { pen, scene, layout } = sheet;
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
  if (routes[0]) drawForeground(sheet, routes[0].device, routes[0].route);
  drawMarks(sheet, drawThreads(sheet));
  drawLevelLabel(sheet);
  if (routes[0]) drawJournal(sheet, routes[0].device);
}
