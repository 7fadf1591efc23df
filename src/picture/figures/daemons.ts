/** Linux 2.4's cache as a tank, with the daemons that empty it, and Phillips's polls if his patch is in. */
import { around, centre, clamp, right, type Box } from '../draw/pen';
import type { Berth, Brief, CacheFigure, Moment, Production } from '../stage/figure';
import { hasPart } from '../words/names';
import { drawPolls } from './polls';
import { TANK } from './tank';
import { drawThread } from './thread';
import { WRITERS } from './writers';

const POLLS_HEIGHT = 146;

const isPatched = ({ run }: Brief): boolean => run.opening.view_estimator.length > 0;

/** Under the patch, thresholds that are never reached would only take the polls' room. */
const isUnmarked = (brief: Brief): boolean =>
  isPatched(brief) &&
  brief.run.opening.view_mark.every(({ bytes }) => bytes > brief.run.report.run.peak_bytes);

const forTank = <T extends Brief>(brief: T): T => (isUnmarked(brief) ? { ...brief, revealed: [] } : brief);

/** They stand before the followed task's queue. */
function drawDaemons(moment: Moment, { type }: Production, { before }: Berth): void {
  const { sheet, scene, touched } = moment;
  const daemons = scene.actors.filter(
    ({ thread }) => ['kupdate', 'bdflush', 'kswapd'].includes(thread.role) && hasPart(scene.run, thread),
  );
  const pitch = Math.min(before.w / daemons.length, 240);
  const radius = clamp(before.h / 2, 14, 19);
  daemons.forEach((daemon, index) => {
    const { role } = daemon.thread;
    const at = { x: right(before) - radius - index * pitch, y: centre(before).y };
    if (pitch < 2 * radius) return;
    const governed = { kupdate: /interval|age_buffer|early_flush/, bdflush: /nfract$|ndirty/ }[
      role as string
    ];
    if ((governed ?? /launder|pressure/).test(touched))
      sheet.circle(at, radius + 5, { stroke: 'text', width: 3 });
    drawThread(moment, daemon, role.slice(0, 2), at, radius);
    sheet.place('flusher', around(at, 2 * radius));
    const { title, note } = moment.threadLabel(daemon);
    const room = pitch - 2 * radius - 16;
    if (room > 56)
      sheet.label(
        title,
        note,
        { x: at.x - radius - 10, y: at.y - 8 },
        { size: type - 1, align: 'right', room },
      );
  });
}

export const TANK_WITH_DAEMONS: CacheFigure = {
  // A poll should send a few squares.
  unit: (brief) =>
    Math.max(
      TANK.unit(forTank(brief)),
      isPatched(brief)
        ? Math.max(
            brief.run.report.run.peak_bytes / 48,
            ...brief.streams.map(({ totalBytes }) => totalBytes / 300),
          )
        : 0,
    ),
  need(production) {
    const need = TANK.need(production);
    return isPatched(production)
      ? { ...need, least: production.narrow ? need.least + POLLS_HEIGHT - 30 : 200 }
      : need;
  },
  writers: {
    ...WRITERS,
    room: (production, width) =>
      Math.min(WRITERS.room(production, width), isPatched(production) && !production.narrow ? 230 : Infinity),
  },
  plan(production, planned) {
    const { narrow, run } = production;
    const split = (box: Box): [tank: Box, polls?: Box] => {
      if (!isPatched(production)) return [box];
      if (narrow)
        return [
          { ...box, y: box.y + POLLS_HEIGHT, h: box.h - POLLS_HEIGHT },
          { ...box, h: POLLS_HEIGHT - 6 },
        ];
      const w = Math.max(box.w * 0.52, 290);
      const x = box.x + w - (isUnmarked(production) ? 150 : -12);
      return [
        { ...box, w },
        { ...box, x, w: right(box) - x, h: box.h - (isUnmarked(production) ? (box.h < 232 ? 26 : 74) : 0) },
      ];
    };
    const tank = TANK.plan(forTank(production), split(planned)[0]);
    const ageNs = Number(run.scenario.sysctls['vm.bdflush.age_buffer']) * 1e9;
    return (moment, box) => {
      const { scene } = moment;
      const [own, polls] = split(box);
      const stations = tank(moment, own);
      if (polls) drawPolls(moment, production, polls);
      return {
        ...stations,
        look: ({ square }) =>
          !polls && stations.size > 26 ? { age: clamp((scene.nowNs - square.writtenNs) / ageNs, 0, 1) } : {},
        over: (_, berthOf) => drawDaemons(moment, production, berthOf(scene.devices[0]?.row.device ?? 0)),
      };
    };
  },
};
