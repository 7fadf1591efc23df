/** The two file systems with what their files hold, at one moment. */
import { around, centre } from '../../draw/pen';
import { arrive } from '../../stage/motion';
import type { Cell } from './cells';
import { isPage } from './chronicle';
import { drawFileSystem, type Showing } from './file-system';
import { labelOf } from './traffic';
import type { Side } from './floor';
import type { Take } from './stations';
import { indexAt } from './stills';
import { placeOf, recoveredTree, type Tree, type TreeInode } from './trees';

const SWING_S = 0.45;

const NO_TREE: Tree = { ns: 0, names: [], inodes: [] };

function showingAt({ chronicle, now, at, cut }: Take, side: Side, ns: number): Omit<Showing, 'cellOf'> {
  const trees = chronicle[side];
  const index = indexAt(trees, ns);
  const { [index]: tree = NO_TREE, [index + 1]: next = tree } = trees;
  const former = new Set(trees.slice(0, index).flatMap(({ names }) => names.map(([path]) => path)));
  return { side, tree, next, former, share: cut ? 0 : arrive(now, at(next.ns), SWING_S), faulty: [] };
}

export function drawMemory(take: Take): void {
  const { sheet, floor, chronicle, ns, flying, dirty, cut } = take;
  const cells = chronicle.cells[chronicle.calls.filter(({ toNs }) => toNs <= ns).length];
  const cellOf = ({ inode }: TreeInode, block: number): Cell =>
    cells?.get(inode)?.[block] ?? { inode, lane: 0, block, letter: '' };
  const showing = showingAt(take, 'memory', ns);
  const { x, y, room } = floor.titles.memory;
  sheet.heading('Memory', [cut ? 'wiped' : 'what programs see'], { x, y }, 16, room);
  const [names, cards, data] = [
    floor.directory('memory'),
    floor.card('memory', 0),
    floor.cell('memory', { inode: -1, lane: 0, block: 0 }),
  ];
  const dataX = data.x - data.size / 2;
  sheet.text('names', { x: names.x, y: names.y - 10 });
  sheet.text('inodes', { x: cards.x, y: names.y - 10 });
  sheet.fitted(['data, 4 KiB each', 'data'], { x: dataX, y: names.y - 10 }, { room: x + room - dataX });
  drawFileSystem(sheet, floor, { ...showing, cellOf });
  for (const inode of showing.tree.inodes)
    for (const cell of cells?.get(inode.inode)?.slice(0, inode.blocks) ?? []) {
      const isThis = (one: { cell?: Cell }): boolean =>
        one.cell?.inode === cell?.inode && one.cell?.block === cell?.block;
      if (!cell || dirty.some(isThis)) continue;
      const pose = floor.cell('memory', cell);
      const pale = flying.filter(isPage).some(isThis);
      sheet.square(pose, {
        glyph: pale ? 'writing' : 'clean',
        pale,
        label: labelOf(sheet, { kind: 'data', cell }, pose.size),
      });
    }
  const whole = { ...names, w: x + room - names.x };
  for (const spot of ['cache', 'dirty', 'file'] as const) sheet.place(spot, whole);
}

/** What each block of the disk holds, by its place. */
function storedCells({ chronicle, ns, cut }: Take): Map<number, Cell> {
  const stored = new Map(
    chronicle.plots.filter((plot) => plot.ns < 0).map(({ place, cell }) => [place, cell]),
  );
  const replayed = (transaction: number): boolean =>
    cut?.replayed === 1 &&
    cut.account.transactions.some((one) => one.transaction === transaction && one.fate === 'replayed');
  const landed = chronicle.travellers
    .filter((one) => (cut ? cut.survives(one) && (one.landsNs <= ns || cut.wiped === 1) : one.landsNs <= ns))
    .filter(({ log }) => !log || replayed(log.transaction))
    .sort((a, b) => Number(Boolean(a.log)) - Number(Boolean(b.log)) || a.doneNs - b.doneNs);
  for (const { home, cell } of landed) {
    if (!cell) continue;
    stored.delete(home);
    stored.set(home, cell);
  }
  return stored;
}

/** Metadata that is still seen on its way has not changed the disk yet. */
function homeNs({ ns, flying }: Take): number {
  return Math.min(ns, ...flying.filter(({ log, cell }) => !log && !cell).map(({ storedNs }) => storedNs - 1));
}

const placesIn = ({ inodes }: Tree, sized: boolean): Set<number> =>
  new Set(
    inodes.flatMap(({ extents, blocks }) =>
      extents.flatMap((extent) =>
        Array.from({ length: extent.blocks }, (_, at) => at)
          .filter((at) => !sized || (!extent.unwritten && extent.first + at < blocks))
          .map((at) => extent.place + at),
      ),
    ),
  );

export function drawHome(take: Take): void {
  const { sheet, floor, chronicle, ns, cut } = take;
  const before = showingAt(take, 'home', homeNs(take));
  const after = cut && recoveredTree(cut.account, ns);
  const recovered = after && cut.replayed === 1;
  const tree = recovered ? after : before.tree;
  const stored = storedCells(take);
  const cellOf = (inode: TreeInode, block: number): Omit<Cell, 'letter'> => {
    const place = placeOf(inode, block)?.place;
    const plot = chronicle.plots.findLast(
      (one) => one.place === place && one.cell.inode === inode.inode && one.ns <= ns,
    );
    return { inode: inode.inode, block, lane: plot?.cell.lane ?? 0 };
  };
  const { x, y, room } = floor.titles.home;
  const notes = recovered ? ['after recovery'] : ['where files live on the disk', 'on the disk'];
  sheet.heading('Home', notes, { x, y }, 16, room);
  drawFileSystem(sheet, floor, {
    ...before,
    ...(after && { tree, next: after, share: arrive(cut.replayed, 1, 0.3) }),
    faulty: cut?.read ? cut.faulty : [],
    cellOf,
  });

  // A block that nothing leads to, or ever will, is only a trace of what it held.
  const memory = chronicle.memory[indexAt(chronicle.memory, ns)] ?? NO_TREE;
  const wanted = new Set([
    ...placesIn(tree, Boolean(recovered)),
    ...(recovered ? [] : placesIn(memory, false)),
  ]);
  const byCell = new Map(
    [...stored]
      .sort((a, b) => Number(wanted.has(a[0])) - Number(wanted.has(b[0])))
      .map(([place, cell]) => [`${cell.inode} ${cell.lane} ${cell.block}`, { place, cell }]),
  );
  for (const { place, cell } of byCell.values()) {
    const pose = floor.cell('home', cell);
    sheet.square(pose, {
      glyph: 'durable',
      pale: !wanted.has(place),
      label: labelOf(sheet, { kind: 'data', cell }, pose.size),
    });
  }
  if (recovered) drawSpoilt(take, tree, stored, cellOf);
}

/** Blocks of a recovered file that do not read as what was written to them: zeros, or another file's old data. */
function drawSpoilt(
  { sheet, floor, cut }: Take,
  tree: Tree,
  stored: ReadonlyMap<number, Cell>,
  cellOf: Showing['cellOf'],
): void {
  for (const inode of tree.inodes) {
    const text = cut?.account.inodes.find(({ number }) => number === inode.number)?.text ?? '';
    Array.from(text.slice(0, floor.blocks)).forEach((letter, block) => {
      const own = stored.get(placeOf(inode, block)?.place ?? -1);
      if (own?.inode === inode.inode && own.block === block && letter !== '.') return;
      const pose = floor.cell('home', cellOf(inode, block));
      const box = around(pose, pose.size);
      sheet.box(box, pose.size * 0.18, { fill: 'panel', stroke: 'lost', width: 2.4 });
      const size = Math.max(pose.size * 0.48, 13);
      if (pose.size >= 15)
        sheet.text([[letter === '.' ? '0' : letter]], centre(box), { size, align: 'center', colour: 'text' });
    });
  }
}
