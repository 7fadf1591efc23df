/**
 * Every state that a power cut can leave of a program's files, and for each the cut that leaves it.
 * The program runs once. Then the medium is rebuilt for each cut, and recovered from its blocks alone.
 */
import type { Engine } from '../../engine/engine';
import type { Scenario } from '../../scenario/scenario';
import { accountOf, filesOn } from './account';
import { fsck } from './fsck';
import { historyOf, type History } from './history';
import { Disk } from './recovery';
import { effortFor, isFlush, subsetsOf, type Effort } from './subsets';
import type { Block, Crashes, Files, Moment, State, Way, Witness } from './types';

export type * from './types';

const A_MOMENT_S = 1e-9;

/** A write that is torn is also tried with others missing, if it has no more blocks than this. */
const TORN_AND_REORDERED_MAX = 8;

type Time = Pick<Witness, 'at_s' | 'calls_returned'>;
type Cut = Omit<Witness, keyof Time>;

class Search {
  readonly timeline: Moment[] = [];
  readonly repair = { 'in-order': false, reordered: false, torn: false };
  readonly found = {
    'in-order': new Map<Files, State>(),
    reordered: new Map<Files, State>(),
    torn: new Map<Files, State>(),
  };
  private readonly disk: Disk;
  private readonly texts = new Map<string, number>();
  private readonly states = new Map<string, Files>();
  /** Writes that the disk has not been given for good, since some of them may be left out. */
  private open: number[] = [];
  /** What all of them leave, if that is known. */
  private current?: Files;
  /** For each request, the next from it on that forces something onto the medium. */
  private readonly barriers: number[] = [];

  constructor(
    private readonly history: History,
    private readonly effort: Effort,
  ) {
    const { requests } = history;
    this.disk = new Disk(history);
    for (let at = requests.length; at >= 0; at--) {
      const request = requests[at];
      this.barriers[at] = !request || request.fua || isFlush(request) ? at : (this.barriers[at + 1] ?? at);
    }
    this.inOrder(0);
    requests.forEach((request, at) => {
      if (isFlush(request)) this.settle(0);
      else this.cutsAfter(at);
      this.inOrder(at + 1);
    });
  }

  private settle(keep: number): void {
    const excess = Math.max(this.open.length - keep, 0);
    this.disk.store(this.blocksOf(this.open.slice(0, excess)));
    this.open = this.open.slice(excess);
  }

  private blocksOf(writes: readonly number[]): Block[] {
    const blocks: Block[] = [];
    for (const write of writes) blocks.push(...(this.history.requests[write]?.blocks ?? []));
    return blocks;
  }

  /** The cuts in which this write is the latest that is stored, wholly or in part. */
  private cutsAfter(latest: number): void {
    const { requests } = this.history;
    const isLoose = (write: number): boolean => !requests[write]?.fua;
    const firstLoose = this.open.findIndex(isLoose);
    this.settle(Math.min(firstLoose < 0 ? 0 : this.open.length - firstLoose, this.effort.reach));
    const blocks = requests[latest]?.blocks ?? [];
    // Until its commit block has come, a transaction's blocks count for nothing.
    const isInert = blocks.every(({ log }) => log && log.role !== 'commit');
    const stored = latest + 1;
    for (const missing of isInert ? [] : subsetsOf(this.open.filter(isLoose), this.effort.depth, requests)) {
      const earlier = this.blocksOf(this.open.filter((write) => !missing.includes(write)));
      if (missing.length > 0)
        this.note('reordered', this.recover('reordered', [...earlier, ...blocks]), { stored, missing });
      const tears =
        missing.length === 0 || (this.effort.exhaustive && blocks.length <= TORN_AND_REORDERED_MAX);
      for (let torn = 1; tears && torn < blocks.length; torn++)
        this.note('torn', this.recover('torn', [...earlier, ...blocks.slice(0, torn)]), {
          stored,
          missing,
          torn,
        });
    }
    this.open.push(latest);
    if (!isInert) this.current = undefined;
  }

  private inOrder(stored: number): void {
    const files = (this.current ??= this.recover('in-order', this.blocksOf(this.open)));
    const cut = { stored, missing: [] };
    const { first } = this.note('in-order', files, cut);
    // The state lasts longer if the drive keeps the next writes in its cache.
    if (this.barriers[stored] !== stored) this.note('reordered', files, cut);
    if (this.timeline.at(-1)?.files !== files)
      this.timeline.push({ from_s: first.at_s, calls_returned: first.calls_returned, files, witness: first });
  }

  private recover(way: Way, blocks: readonly Block[]): Files {
    const { disk, texts, states, repair } = this;
    return disk.supposing(blocks, () => {
      if (way !== 'torn') repair[way] ||= !fsck(disk).next().done;
      let key = '';
      disk.walk((path, inode) => {
        if (inode.fact.place > 0) return;
        const text = disk.text(inode);
        const known = texts.get(text);
        if (known === undefined) texts.set(text, texts.size);
        key += `${path} ${known ?? texts.size - 1} `;
      });
      const files = states.get(key) ?? filesOn(disk);
      states.set(key, files);
      return files;
    });
  }

  private note(way: Way, files: Files, cut: Cut): State {
    const { requests, calls_s, end_s } = this.history;
    const began = requests[cut.stored - 1];
    const ended = requests[way === 'in-order' ? cut.stored : (this.barriers[cut.stored] ?? 0)];
    const first = { at_s: began?.done_s ?? 0, calls_returned: began?.calls_returned ?? 0, ...cut };
    const last = {
      at_s: Math.max(ended ? ended.done_s - A_MOMENT_S : end_s, first.at_s),
      calls_returned: ended?.calls_returned ?? calls_s.length,
      ...cut,
    };
    const known = this.found[way].get(files);
    if (!known || last.at_s > known.last.at_s)
      this.found[way].set(files, { files, way, first: known?.first ?? first, last });
    return { files, way, first, last };
  }
}

/** The scenario needs one script on ext4. It takes the engine, which must be loaded again for anything else. */
export function crashesOf(engine: Engine, scenario: Scenario): Crashes {
  const history = historyOf(engine, scenario);
  const { requests, calls_s, end_s } = history;
  const effort = effortFor(requests);
  const { timeline, found, repair } = new Search(history, effort);
  const isNew = (files: Files, ...ways: Way[]): boolean => ways.every((way) => !found[way].has(files));
  return {
    timeline,
    also_when_reordered: [...found.reordered.keys()].filter((files) => isNew(files, 'in-order')),
    also_when_torn: [...found.torn.keys()].filter((files) => isNew(files, 'in-order', 'reordered')),
    repair_in_order: repair['in-order'],
    repair_when_reordered: repair['in-order'] || repair.reordered,
    states: Object.values(found).flatMap((states) => [...states.values()]),
    exhaustive: effort.exhaustive,
    calls_s,
    requests,
    end_s,
    cutAt: (seconds) => ({
      at_s: seconds,
      calls_returned: calls_s.filter(([, returned]) => returned <= seconds).length,
      stored: requests.filter(({ done_s }) => done_s <= seconds).length,
      missing: [],
    }),
    account: (witness) => accountOf(history, witness),
  };
}
