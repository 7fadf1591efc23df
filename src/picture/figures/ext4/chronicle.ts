/** All that happens to a small ext4 in one run, gathered once, so that any moment of it can be drawn. */
import type { Run } from '../../../analysis/computed-run';
import { renamed } from '../../../analysis/crash/renamed';
import { crashesOf, type Crashes } from '../../../analysis/crash/states';
import type { Engine } from '../../../engine/engine';
import { compile } from '../../../engine/orders';
import { unaliased } from '../../../scenario/crash/aliases';
import { InputError } from '../../../scenario/input-error';
import { readScript, type Script } from '../../../scenario/script';
import { cellsAfterCalls, type Cell, type Cells } from './cells';
import { stillsOf, type Still } from './stills';
import { flushesOf, nsOf, travellersOf, type Flush, type Traveller } from './travellers';
import { placeOf, treesOf, type Tree } from './trees';

export interface Call {
  readonly step: Script['steps'][number];
  /** As its author wrote it. */
  readonly text: string;
  readonly verb: string;
  readonly fromNs: number;
  readonly toNs: number;
}

/** A block of the disk, from the moment at which it is given to a file. */
export interface Plot {
  readonly ns: number;
  readonly place: number;
  readonly cell: Cell;
}

export interface Chronicle {
  readonly script: Script;
  readonly crashes: Crashes;
  readonly stills: readonly Still[];
  readonly calls: readonly Call[];
  readonly travellers: readonly Traveller[];
  readonly flushes: readonly Flush[];
  readonly memory: readonly Tree[];
  readonly home: readonly Tree[];
  /** Those from before the run hold the `given` files. */
  readonly plots: readonly Plot[];
  /** The cells after each number of calls. */
  readonly cells: readonly Cells[];
  readonly journalled: boolean;
  readonly endNs: number;
}

function plotsOf(memory: readonly Tree[], cellsAt: (ns: number) => Cells): Plot[] {
  const plots: Plot[] = [];
  for (const { ns, inodes } of memory)
    for (const inode of inodes)
      for (const cell of cellsAt(ns).get(inode.inode) ?? []) {
        const place = cell && placeOf(inode, cell.block)?.place;
        if (!cell || place === undefined) continue;
        const known = plots.findLast((plot) => plot.place === place)?.cell;
        if (known?.inode !== cell.inode || known.block !== cell.block || known.lane !== cell.lane)
          plots.push({ ns, place, cell });
      }
  return plots;
}

/** Undefined if the run turns out to be too large, or its script does not get to its end. */
export function chronicleOf(
  engine: Engine,
  { scenario, endNs, recipe: { wording } }: Run,
): Chronicle | undefined {
  const stills = stillsOf(engine, compile(scenario));
  if (!stills) return undefined;
  const script = readScript(String(scenario.tasks.find(({ type }) => type === 'script')?.commands));
  const nameOf = (path: string): string => unaliased(path, wording?.aliases ?? {});
  let crashes: Crashes;
  try {
    crashes = renamed(crashesOf(engine, scenario), nameOf);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const calls = script.steps.flatMap((step, index) => {
    const times = crashes.calls_s[index];
    const worded = wording?.calls[index];
    const [text, verb] = [worded ?? step.text, worded?.split(' ')[0] ?? step.call];
    return times ? [{ step, text, verb, fromNs: nsOf(times[0]), toNs: nsOf(times[1]) }] : [];
  });
  const cells = cellsAfterCalls(script);
  const cellsAt = (ns: number): Cells =>
    cells[calls.filter(({ fromNs }) => fromNs <= ns).length] ?? new Map();
  const flushes = flushesOf(stills, crashes);
  const memory = treesOf(stills, 'memory', script, nameOf);
  return {
    ...{ script, crashes, stills, calls, flushes, memory, cells, endNs },
    travellers: travellersOf(stills, crashes, flushes, cellsAt),
    home: treesOf(stills, 'home', script, nameOf),
    plots: plotsOf(memory, cellsAt),
    journalled: scenario.fs.data !== 'no-journal',
  };
}

/** A block of a file on its way home, as against metadata or a copy for the journal. */
export const isPage = ({ cell, log }: Traveller): boolean => cell !== undefined && !log;
