import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesAfter, liveFiles } from '../../src/analysis/crash/program';
import { crashesOf } from '../../src/analysis/crash/states';
import { compile } from '../../src/engine/orders';
import { readScript } from '../../src/scenario/script';
import { rounds } from './arbitraries';
import { modes, programs } from './crash-programs';
import { engine, scenario } from './lab';

const JOURNALLED = ['ordered', 'writeback', 'journal'];
const ALL = [...JOURNALLED, 'no-journal'];

const machine = (commands, sets) => scenario('crash', ...sets, `program.commands=${commands}`);
const check = (runs, arbitraries, body) =>
  fc.assert(fc.property(programs, ...arbitraries, body), rounds(runs));

/**
 * The faults in what one cut leaves. Each block that an fsync has promised must hold that letter or a later one, unless a
 * call has since begun to take it away. A promise is to the file, under whatever name: fsync() does not cover a later rename.
 */
function brokenPromises(script, crashes, witness) {
  const { inodes } = crashes.account(witness);
  const begun = script.steps.slice(0, witness.calls_returned + 1);
  return script.steps.slice(0, witness.calls_returned).flatMap(({ call, inode, line }, at) => {
    if (call !== 'fsync' && call !== 'fdatasync') return [];
    const promised = liveFiles(script, at).find((file) => file.inode === inode)?.blocks ?? [];
    const later = begun.slice(at).filter((step) => step.inode === inode);
    const isGone = !liveFiles(script, begun.length).some((file) => file.inode === inode);
    if (isGone || later.some((step) => step.call === 'truncate')) return [];
    const text = inodes.find((one) => one.inode === inode)?.text ?? '';
    const laterLetters = later.map(({ letters = '' }) => letters).join('');
    return promised.flatMap(({ letter }, block) =>
      text[block] && (letter + laterLetters).includes(text[block])
        ? []
        : [`line ${line}: block ${block} of "${text}" is not ${letter}`],
    );
  });
}

const brokenAnywhere = (commands, sets) => {
  const crashes = crashesOf(engine, machine(commands, sets));
  const witnesses = crashes.states.flatMap(({ first, last }) => [first, last]);
  return witnesses.flatMap((witness) => brokenPromises(readScript(commands), crashes, witness));
};

test('what fsync has promised survives every later cut, however the drive reorders and tears', () => {
  check(150, [modes(...ALL)], (commands, sets) => {
    expect(brokenAnywhere(commands, sets)).toEqual([]);
  });
});

test.each(['fs.barrier=0', 'disk.cache_mode=ignores-flush'])('with %s it does not', (set) => {
  expect(brokenAnywhere('write a "B"\nfsync a', [set])).not.toEqual([]);
});

test('with a journal and barriers every cut recovers whole: no repair, and the names of some moment', () => {
  check(150, [modes(...JOURNALLED)], (commands, sets) => {
    const script = readScript(commands);
    const crashes = crashesOf(engine, machine(commands, sets));
    const namesAfter = (calls) => Object.keys(filesAfter(script, calls)).join();
    const mayShowGarbage = sets.includes('fs.data=writeback') && sets.includes('fs.delalloc=0');
    expect([crashes.repair_in_order, crashes.repair_when_reordered]).toEqual([false, false]);
    for (const { files, first } of crashes.states) {
      const synced = script.steps
        .slice(0, first.calls_returned)
        .findLastIndex(({ call, inode }) => call === 'sync' || (call === 'fsync' && inode === 0));
      const moments = Array.from({ length: first.calls_returned + 1 - synced }, (_, at) => synced + 1 + at);
      expect(moments.map(namesAfter)).toContain(Object.keys(files).join());
      expect(crashes.account(first).repairs).toEqual([]);
      if (!mayShowGarbage) expect(Object.values(files).join()).not.toContain('?');
    }
  });
});

test('in every mode a witness gives its state again, and in the end all is as the program left it', () => {
  check(100, [modes(...ALL), fc.constantFrom(1, 0)], (commands, sets, barrier) => {
    const script = readScript(commands);
    const crashes = crashesOf(engine, machine(commands, [...sets, `fs.barrier=${barrier}`, 'linger=120s']));
    for (const { files, first, last } of crashes.states.slice(0, 40))
      expect([crashes.account(first).files, crashes.account(last).files]).toEqual([files, files]);
    expect(crashes.timeline[0].files).toEqual(filesAfter(script, 0));
    expect(crashes.account(crashes.cutAt(crashes.end_s))).toMatchObject({
      files: filesAfter(script, Infinity),
      lost: [],
      repairs: [],
    });
  });
});

// The engine follows what would survive without ever recovering, so the two are independent.
test('At risk is what recovery loses', () => {
  let lossy = 0;
  check(150, [modes(...ALL)], (commands, sets) => {
    const whole = machine(commands, sets);
    const crashes = crashesOf(engine, whole);
    const isQuiet = (at) =>
      crashes.calls_s.every(([began, returned]) => at < began || at > returned) &&
      crashes.requests.every(({ done_s }) => Math.abs(done_s - at) > 0.0009);
    const moments = [...crashes.requests.map(({ done_s }) => done_s), ...crashes.calls_s.map(([, at]) => at)];
    // A freed block may be used again at once, so new data can turn up by luck where the old was.
    const byLuck = /fs.data=(writeback|no-journal)/.test(sets.join()) && commands.includes('truncate');
    engine.load(compile(whole));
    for (const at of moments
      .map((seconds) => seconds + 0.0015)
      .filter(isQuiet)
      .sort((a, b) => a - b)) {
      engine.advance(at * 1e9);
      const [shown, lost] = [
        engine.view().machine.at_risk_bytes / 4096,
        crashes.account(crashes.cutAt(at)).lost.length,
      ];
      expect(byLuck ? Math.max(lost, shown) : lost, `at ${at} s`).toBe(shown);
      lossy += lost;
    }
  });
  expect(lossy).toBeGreaterThan(100);
});
