/** What the advice finds, on short runs. */
import { expect, test } from 'vitest';
import { advise } from '../../src/analysis/advice/advise';
import { candidatesFor } from '../../src/analysis/advice/cures';
import { patientOf } from '../../src/analysis/advice/patient';
import { waysTo } from '../../src/analysis/advice/take-away';
import { runTrial } from '../../src/analysis/advice/trial';
import { causeSentence, seconds, shortfallOf, symptomWords } from '../../src/analysis/advice/words';
import { parseChange } from '../../src/scenario/changes';
import { PRESETS } from '../../src/scenario/presets';
import { cli } from '../helpers';
import { engine, metrics } from './lab';

const SMALL = ['machine.dirtyable=1GiB', 'backup.size=400MiB'];
const patient = (...answers) => patientOf({ paste: '', answers: answers.map(parseChange) });
const run = async (order) => runTrial(engine, order);
const verdictsIn = ({ cures }) => Object.fromEntries(cures.map(({ id, verdict }) => [id, verdict]));

test('commits beside a backup queue behind it, and a lower dirty limit is no cure', async () => {
  const of = patient('drive=cloud-volume', 'machine.dirtyable=4GiB', 'backup.size=700MiB');
  const steps = [];
  const advice = await advise(of, run, ({ done }) => steps.push(done));
  const { now, cures } = advice;
  expect(now.finding).toBe('stall');
  expect(causeSentence(of, now)).toMatch(
    /^(9\d|100)% of a commit’s time is spent queueing behind backup’s writes/,
  );
  expect(now.trial.causes.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 9);
  // A commit is its write() and its sync, as the lab's own metrics have them.
  const own = metrics(now.scenario);
  const [{ worst_s, bulk_bytes_s }] = now.trial.copies;
  expect(worst_s * 1e3).toBeGreaterThanOrEqual(own['db.fsync_max_ms'] - 1e-6);
  expect(worst_s * 1e3).toBeLessThanOrEqual(own['db.fsync_max_ms'] + own['db.write_max_ms'] + 1e-6);
  expect(bulk_bytes_s / 2 ** 20).toBeCloseTo(own['backup.mib_s'], 4);
  expect(now.ranges.worst_s.low).toBeLessThan(now.ranges.worst_s.high);

  expect(verdictsIn(advice)).toMatchObject({
    direct: 'helps',
    'short-queue': 'helps',
    'io-max': 'helps',
    'other-device': 'helps',
    'more-iops': 'no-help',
  });
  expect(verdictsIn(advice)['lower-limit']).not.toBe('helps');
  expect(cures[0].id).toBe('direct');
  // "Up to" covers every copy, and a cure of the slowest commit alone says why it is none.
  expect(symptomWords(of, now).headline).toContain(`up to ${seconds(now.ranges.worst_s.high)}`);
  const partial = { verdict: 'unsure', ranges: { ...now.ranges, worst_s: cures[0].ranges.worst_s } };
  expect(shortfallOf(of, now, partial)).toMatch(/^but the average commit takes/);
  expect(shortfallOf(of, now, cures[0])).toBeUndefined();
  expect(new Set(cures.map(({ side }) => side)).size).toBe(7);
  expect(steps).toEqual([0, ...cures.map((_, index) => index + 1)]);
});

test('a symptom that does not appear is said not to, and gets no cure', async () => {
  const of = patient(...SMALL, 'drive=nvme', 'backup.o_direct=1');
  const { now, cures } = await advise(of, run);
  expect(symptomWords(of, now).headline).toMatch(/does not appear/);
  expect(cures).toEqual([]);
});

test('a copy’s hang is cured by a lower limit, and a burst’s crawl by a higher one', async () => {
  const small = 'machine.dirtyable=1GiB';
  const hang = await advise(patient(small, 'symptom=end', 'drive=virtual-disk', 'disk.rate=20'), run);
  expect(hang.now.trial.causes[0].label).toMatch(/its own unsaved data/);
  expect(verdictsIn(hang)).toMatchObject({ 'lower-limit': 'helps' });
  const crawl = verdictsIn(
    await advise(patient(small, 'symptom=crawl', 'drive=virtual-disk', 'disk.rate=20'), run),
  );
  expect(crawl['higher-limit']).toBe('helps');
  // These only move the waiting out of write().
  expect([crawl.pace, crawl['sync-as-it-goes']]).not.toContain('helps');
});

test('a preset of every kind can be sent to it, and each of its cures has something to take away', () => {
  const kinds = new Map(
    PRESETS.map((preset) => [
      `${preset.scenario.kernel} ${preset.scenario.devices[0].type} ${preset.scenario.tasks[0]?.type}`,
      preset,
    ]),
  );
  for (const { name } of kinds.values()) {
    const of = patientOf({ paste: '', answers: [], lab: { base: name, changes: [] } });
    expect(of.problems.size, name).toBe(0);
    if (/^(?:freebsd|linux-2\.4)/.test(of.scenario.kernel))
      expect(of.remarks[0], name).toMatch(/its own settings/);
    if (of.remarks.length > 0)
      expect(
        candidatesFor(of).candidates.map(({ id }) => id),
        name,
      ).not.toContain('direct');
    for (const cure of candidatesFor(of).candidates) {
      const ways = waysTo(of, cure.scenario);
      expect(ways.length, `${name}: ${cure.id}`).toBeGreaterThan(0);
      expect(JSON.stringify([cure.title, ways]), name).not.toMatch(/NaN|undefined/);
    }
  }
});

test('the command line gives the same, as text and as JSON', () => {
  const args = ['advise', '-', '--set', 'backup.size=300MiB', '--set', 'drive=virtual-disk'];
  const input = 'vm.dirty_ratio = 2\nvm.dirty_background_ratio = 1\n';
  const json = JSON.parse(cli([...args, '--json'], { input }).stdout);
  expect(json).toMatchObject({
    symptom: 'commits',
    victim: 'db',
    bulk: 'backup',
    finding: 'stall',
    best: json.cures[0].id,
  });
  expect(json.values).toContainEqual({ name: 'vm.dirty_ratio', value: '2', origin: 'pasted' });
  const text = cli(['advise', json.link, '--cure', 'short-queue']).stdout;
  for (const words of [json.headline, json.cause, 'echo 4 | sudo tee /sys/block/vdX/queue/nr_requests'])
    expect(text).toContain(words);
  expect(cli(['advise', '--set', 'drive=tape'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/drive cannot be "tape"/),
  });
});
