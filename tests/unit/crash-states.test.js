import { describe, expect, test } from 'vitest';
import { crashesOf } from '../../src/analysis/crash/states';
import { compile } from '../../src/engine/orders';
import { engine, metrics, scenario } from './lab';

const RENAME = 'given config "AAA"; write tmp "BBB"; close tmp; rename tmp config';
const machine = (commands, ...sets) => scenario('crash', `program.commands=${commands}`, ...sets);
const crashes = (...what) => crashesOf(engine, machine(...what));
const sequence = (...what) => crashes(...what).timeline.map(({ files }) => files);

describe('states', () => {
  test('an overwrite can be torn between any two blocks', () => {
    const found = crashes('given a "AAA"; write a "BBB" at 0; fsync a');
    expect(found.also_when_reordered).toEqual([]);
    expect(found.also_when_torn).toEqual([{ a: 'BAA' }, { a: 'BBA' }]);
    expect(crashes('given a "AAA"; write a "BBB" at 0; fsync a', 'fs.data=journal').also_when_torn).toEqual(
      [],
    );
  });

  test('overwrites of two files can be stored in either order, even with barriers', () => {
    const found = crashes('given a "A"; given gap "A"; given b "A"; write a "B" at 0; write b "B" at 0');
    expect(found.also_when_reordered).toEqual([{ a: 'A', b: 'B', gap: 'A' }]);
    expect(found.exhaustive).toBe(true);
  });

  test('without barriers the old state outlasts the fsync', () => {
    const lastOfNothing = (...sets) =>
      Math.max(
        ...crashes('write a "B"; fsync a', ...sets)
          .states.filter(({ files }) => !('a' in files))
          .map(({ last }) => last.calls_returned),
      );
    expect([lastOfNothing(), lastOfNothing('fs.barrier=0')]).toEqual([1, 2]);
  });

  test('a drive with no volatile cache needs no barriers', () => {
    const found = crashes('write a "B"; fsync a', 'fs.barrier=0', 'disk.cache_mode=power-safe');
    expect([found.also_when_reordered, found.repair_when_reordered]).toEqual([[], false]);
  });

  test('O_TRUNC gets its early start only on a file that was there', () => {
    expect(sequence('given a ""; truncate a; write a "B"; close a')).toEqual([{ a: '' }, { a: 'B' }]);
    expect(crashes('given a ""; truncate a; write a "B"; close a').timeline[1].from_s).toBeLessThan(6);
    expect(crashes('truncate a; write a "B"; close a').timeline.at(-1).from_s).toBeGreaterThan(30);
  });

  test('a file that is one pass of the flusher behind another meets an expired transaction', () => {
    expect(sequence('write a "B"; sleep 5; write b "C"')).toContainEqual({ a: 'B', b: '.' });
  });

  test.each(['ordered', 'journal'])(
    'under data=%s a log that goes round many times is still recovered',
    (data) => {
      const commands = Array.from({ length: 150 }, (_, at) => `write log "${at % 10}"; fsync log`).join(';');
      const found = crashes(commands, 'disk.capacity=2MiB', `fs.data=${data}`);
      const moves = found.requests.filter(({ blocks: [block] }) => block?.kind === 'journal' && !block.log);
      expect(moves.length).toBeGreaterThan(5);
      expect(found.timeline.map(({ files }) => files.log?.length ?? 0)).toEqual([...Array(151).keys()]);
      expect([found.also_when_reordered, found.also_when_torn, found.repair_when_reordered]).toEqual([
        [],
        [],
        false,
      ]);
    },
  );

  test.each([
    [() => crashesOf(engine, scenario('by-hand')), /just one script, with one copy, on fs.type=ext4/],
    [() => crashes('write a 65MiB'), /may write 16,384 blocks/],
    [() => crashes('write a "B"\nsleep 2h'), /still at line 2.*Raise duration/],
    [() => crashes('write a 8MiB; fsync a', 'disk.capacity=4MiB'), /disk/],
  ])('what cannot be crashed is refused (%#)', (find, message) => expect(find).toThrow(message));
});

describe('an account', () => {
  const at = (seconds, ...what) => {
    const found = crashes(...what);
    return found.account(found.cutAt(seconds));
  };

  test('of the empty file', () => {
    expect(at(12, RENAME, 'fs.auto_da_alloc=0')).toMatchObject({
      inMemory: { config: 'BBB' },
      lost: [0, 1, 2].map((block) => ({ path: 'config', block, letter: 'B', where: 'memory' })),
      transactions: [{ transaction: 1, fate: 'replayed' }],
      repairs: [],
      inodes: [
        { number: 2, paths: ['.'] },
        { number: 13, paths: ['config'], extents: [], text: '' },
      ],
      files: { config: '' },
    });
  });

  test('of the file of zeros', () => {
    const { lost, inodes } = at(1, RENAME, 'fs.busy=at-once');
    expect(lost.map(({ where }) => where)).toEqual(['medium', 'medium', 'medium']);
    expect(inodes[1]).toMatchObject({ extents: [{ first: 0, blocks: 3, unwritten: true }], text: '...' });
  });

  test('of a transaction that lacks a block', () => {
    const found = crashes('write a "B"; fsync a; write a "C"; fsync a', 'fs.barrier=0');
    const [first, second] = found.requests.flatMap(({ blocks }, index) =>
      blocks[0].log?.role === 'commit' ? [index] : [],
    );
    const fates = (stored, missing) =>
      found.account({ at_s: 1, calls_returned: 4, stored, missing }).transactions.map(({ fate }) => fate);
    expect(fates(first, [])).toEqual(['no-commit-block']);
    expect(fates(second + 1, [first - 1])).toEqual(['no-descriptor', 'after-a-gap']);
    expect(fates(second + 1, [second - 1])).toEqual(['replayed', 'no-descriptor']);
    expect(fates(second + 1, [first])).toEqual(['no-commit-block', 'after-a-gap']);
  });

  test('of what fsck mends', () => {
    const kinds = (commands) => {
      const found = crashes(commands, 'fs.data=no-journal');
      return new Set(
        found.states.flatMap(({ first }) => found.account(first).repairs.map(({ kind }) => kind)),
      );
    };
    expect([...kinds(RENAME)]).toEqual(
      expect.arrayContaining(['dangling-name', 'unattached-inode', 'block-bitmap']),
    );
    expect(at(1, 'write a "B"; fsync a', 'fs.data=no-journal').repairs.map(({ text }) => text)).toEqual([
      'The bitmap has 1 block in use as free, and is corrected.',
      'The bitmap has 1 inode in use as free, and is corrected.',
    ]);
    expect(kinds('given a "A"; link a b; fsync .')).toContain('link-count');
  });
});

describe('the View of a small file system', () => {
  function viewAt(seconds, ...what) {
    engine.load(compile(machine(...what)));
    engine.advance(seconds * 1e9);
    const view = engine.view();
    const facts = (at, kind) => view.view_fact.filter((fact) => fact.at === at && fact.kind === kind);
    const blocks = (at) => view.view_fs_block.filter((block) => block.at === at);
    return { view, facts, blocks, kinds: (at) => blocks(at).map(({ kind }) => kind) };
  }

  test('has it in memory and at home', () => {
    const { view, facts, blocks, kinds } = viewAt(1, RENAME, 'fs.auto_da_alloc=0');
    expect(view.view_ext4).toMatchObject([{ small: 1, running: 1, running_blocks: 6, committing: -1 }]);
    expect([facts('memory', 'entry'), facts('home', 'entry')]).toMatchObject([
      [{ name: 0, inode: 13 }],
      [{ name: 0, inode: 12 }],
    ]);
    expect(facts('memory', 'inode').at(-1)).toMatchObject({ inode: 13, blocks: 3 });
    expect([facts('memory', 'extent'), facts('home', 'extent')]).toMatchObject([
      [],
      [{ inode: 12, blocks: 3 }],
    ]);
    expect(blocks('memory').filter(({ dirty }) => dirty)).toMatchObject(
      Array(3).fill({ number: 2, home: -1 }),
    );
    expect(blocks('home').filter(({ kind }) => kind === 'data')).toMatchObject(
      Array(3).fill({ number: 1, version: 1 }),
    );
    expect(kinds('running').sort()).toEqual([
      'bitmap',
      'bitmap',
      'directory',
      'group',
      'inode',
      'superblock',
    ]);
  });

  test('follows a commit through the drive into the log, and then home', () => {
    const roles = ['descriptor', ...Array(6).fill('copy')];
    const rolesOf = (blocks) => blocks.filter(({ logged }) => logged >= 0).map(({ role }) => role);
    expect(rolesOf(viewAt(5.601, RENAME).blocks('drive'))).toEqual(roles);
    const flushing = viewAt(5.608, RENAME);
    expect(flushing.view.view_ext4).toMatchObject([{ committing: 1, phase: 'flush', recoverable: 0 }]);
    expect(rolesOf(flushing.blocks('committing'))).toEqual([...roles, 'commit']);
    expect(flushing.kinds('cache').filter((kind) => kind === 'data')).toHaveLength(3);
    const committed = viewAt(6, RENAME);
    expect([rolesOf(committed.blocks('log')), committed.blocks('cache')]).toEqual([[...roles, 'commit'], []]);
    expect(committed.facts('home', 'entry')).toMatchObject([{ inode: 12 }]);
    expect(viewAt(20, RENAME).facts('home', 'entry')).toMatchObject([{ inode: 13 }]);
  });

  test('is left out for a large one', () => {
    const { view } = viewAt(1, 'write a 1MiB');
    expect([view.view_ext4[0].small, view.view_fact, view.view_fs_block]).toEqual([0, [], []]);
  });
});

test('a cut loses data that is on the medium, if nothing that is saved leads to it', () => {
  const lost = (at) => metrics('crash', `power_cut=${at}`).lost_bytes;
  expect([lost('1s'), lost('6s')]).toEqual([3 * 4096, 0]);
});
