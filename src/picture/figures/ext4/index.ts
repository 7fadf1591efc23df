/** The picture of one small script on ext4, which takes the whole stage. */
import { secondsAt } from '../../../analysis/clock';
import type { Run } from '../../../analysis/computed-run';
import type { Engine } from '../../../engine/engine';
import { formatNs } from '../../../scenario/format';
import { centre, clamp } from '../../draw/pen';
import { emphasise } from '../../stage/emphasis';
import { Sheet, smallestTypeAt, widthOf } from '../../stage/sheet';
import type { Solo } from '../../stage/solo';
import { captionAt } from './captions';
import { nameOfCells } from './cells';
import { chronicleOf, isPage, type Chronicle } from './chronicle';
import { drawHome, drawMemory } from './contents';
import { floorFor, leastHeightFor, rollOf } from './floor';
import { contentsIn, glanceAt } from './glance';
import { clockFor, cuesFor, highlightsFor } from './pace';
import { drawFlush, drawGround, drawJournal, drawLanes, drawTransaction, type Take } from './stations';
import { EVENTS_MOST } from './stills';
import { drawTraffic, seatsOf, type Seats } from './traffic';

/** The call that the program is at. */
function drawProgram({ sheet, floor, call, ns, cut, chronicle }: Take): void {
  const box = floor.program;
  const { y } = centre(box);
  const x = box.x + sheet.text([['Program']], { x: box.x, y }, { size: 16 }) + 8;
  sheet.place('program', box);
  if (!call) {
    sheet.text('has made no call yet', { x, y });
    return;
  }
  const inside = ns < call.toNs;
  const last = chronicle.calls.at(-1);
  const size = Math.max(14, sheet.smallest);
  const letters = Math.floor((box.x + box.w - x - 16) / widthOf('m', size, true));
  const whole = call.text;
  const text = whole.length > letters ? `${whole.slice(0, letters - 1)}…` : whole;
  const pill = { x, y: y - 12, w: widthOf(text, size, true) + 16, h: 24 };
  sheet.box(pill, 7, inside && !cut ? { fill: 'text' } : { fill: 'panel', stroke: 'outline' });
  sheet.text(text, { x: x + 8, y }, { size, mono: true, colour: inside && !cut ? 'page' : 'text' });
  const took =
    call.toNs - call.fromNs >= 1e6
      ? `returned after ${formatNs(call.toNs - call.fromNs)}`
      : 'returned at once';
  const notes = inside
    ? [call.step.call.endsWith('sync') ? 'waits for the disk' : '']
    : call === last
      ? [`${took}, and the program has ended`, 'ended']
      : [took, 'returned'];
  const noteX = x + pill.w + 8;
  sheet.fitted([...notes, ''], { x: noteX, y }, { room: box.x + box.w - noteX });
}

/** The trip that the lost data never made. */
function drawLoss({ sheet, floor, cut, dirty, flying }: Take): void {
  const lost = [...dirty, ...flying.filter((one) => isPage(one) && !cut?.survives(one))]
    .flatMap(({ cell }) => cell ?? [])
    .filter(({ block, letter }) =>
      cut?.account.lost.some((loss) => loss.block === block && [loss.letter, ''].includes(letter)),
    );
  const [first] = lost;
  if (!cut || !first || dirty.length === 0) return;
  const own = lost.filter(({ inode }) => inode === first.inode);
  const { x, y, size } = floor.cell('memory', own[Math.floor((own.length - 1) / 2)] ?? first);
  const name = nameOfCells(lost);
  const words = name.includes(' ') ? 'Data is lost' : `${name} is lost`;
  const w = widthOf([[words]], 15) + 18;
  const tag = { x: clamp(x - w / 2, 4, sheet.width - w - 4), y: centre(floor.queue).y - 15, w, h: 30 };
  const end = centre(floor.cache).y;
  sheet.faded(cut.wiped, () => {
    sheet.path(`M${x} ${y + size / 2 + 6}V${end - 12}`, { stroke: 'lost', width: 2.6, dash: [0.1, 7] });
    sheet.path(`M${x - 7} ${end - 7}l14 14m0-14l-14 14`, { stroke: 'lost', width: 3 });
    sheet.box(tag, 10, { fill: 'text' });
    sheet.text([[words]], centre(tag), { size: 15, align: 'center', colour: 'page' });
  });
}

function draw(take: Take, seats: Seats): void {
  take.sheet.faded(1 - 0.5 * (take.cut?.wiped ?? 0), () => {
    drawProgram(take);
    drawMemory(take);
    drawTransaction(take);
    drawLanes(take);
  });
  drawGround(take);
  drawJournal(take);
  drawHome(take);
  drawFlush(take);
  drawTraffic(take, seats);
  drawLoss(take);
}

function soloOf(chronicle: Chronicle, name: string): Solo {
  const [roll, seats] = [rollOf(chronicle), seatsOf(chronicle)];
  return {
    clock: clockFor(chronicle, name),
    highlights: highlightsFor(chronicle),
    cues: cuesFor(chronicle),
    plan(size, zoom) {
      const [floor, leastHeight] = [floorFor(roll, size), leastHeightFor(roll, size.width)];
      return {
        leastHeight,
        barestHeight: leastHeight,
        frame(scene, clock, emphasis, picking = emphasis.inspected !== undefined) {
          const sheet = new Sheet(size.width, size.height, smallestTypeAt(zoom));
          sheet.wordless = emphasis.wordless ?? false;
          sheet.picking = picking;
          const at = (ns: number): number => secondsAt(clock, ns);
          draw({ ...glanceAt(chronicle, scene, emphasis), sheet, floor, at, now: at(scene.nowNs) }, seats);
          emphasise(sheet, emphasis);
          return sheet;
        },
      };
    },
    caption: (scene, emphasis) => captionAt(glanceAt(chronicle, scene, emphasis)),
    describe({ nowNs }) {
      const { crashes } = chronicle;
      const { inMemory, files } = crashes.account(crashes.cutAt(nowNs / 1e9));
      const list = (those: typeof files): string =>
        Object.entries(those)
          .map(([path, text]) => `${path} ${contentsIn(text)}`)
          .join(', ') || 'there are no files';
      return `The file system. In memory, ${list(inMemory)}. After a power cut now, ${list(files)}.`;
    },
  };
}

/** Undefined for a workload that is too large to be followed block by block. */
export function smallExt4(run: Run, engine: Engine): Solo | undefined {
  if (run.report.run.events > EVENTS_MOST || run.report.run.status === 'running') return undefined;
  const chronicle = chronicleOf(engine, run);
  return chronicle && soloOf(chronicle, run.traceHash);
}
