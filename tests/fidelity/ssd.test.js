import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import published from '../../data/published/ostep-ssd.json';
import { runReport } from '../../src/cli/reports';
import { compile } from '../../src/engine/orders';
import { MiB, engine, metrics, run, scenario } from '../unit/lab';
import { textbookCounts } from './textbook-ssd';

const settingsFor = (config, commands) => [
  ...Object.entries(config).map(([key, value]) => `ssd.${key}=${value}`),
  `script.commands=${commands}`,
];

describe('the textbook’s SSD', () => {
  test.each(published.cases)('$id gives the homework’s own output', ({ config, commands, expected }) => {
    const { erases, programs, reads, gc_pages_copied, write_amplification } = expected;
    expect(textbookCounts(config, commands)).toEqual({ erases, programs, reads, gc_pages_copied });
    expect(metrics('textbook-ssd', ...settingsFor(config, commands))).toMatchObject({
      erases,
      programs,
      reads,
      gc_pages_copied,
      write_amplification,
    });
    expect(engine.report().report_device[0].busy_ns / 1000).toBeCloseTo(expected.total_time_us, -0.5);
    const { view_flash_block, view_flash_cell } = engine.view();
    expect(view_flash_block.map((block) => block.erases)).toEqual(expected.erases_per_block);
    const map = view_flash_cell.flatMap(({ live, logical }, physical) => (live ? [[logical, physical]] : []));
    expect(Object.fromEntries(map)).toEqual(expected.final_map);
  });

  test('any list gives the policy’s counts, or the device says that it is full', () => {
    const small = (min, max) => fc.integer({ min, max });
    const config = fc.record({
      mode: fc.constantFrom('log', 'log', 'direct'),
      logical_pages: small(1, 16),
      blocks: small(4, 9),
      pages_per_block: small(4, 6),
      gc_high_blocks: small(1, 10),
      gc_low_blocks: small(0, 8),
    });
    const seen = { full: 0, copied: 0 };
    fc.assert(
      fc.property(
        config,
        fc.array(fc.tuple(fc.constantFrom(...'wwwwrt'), fc.nat()), {
          minLength: 1,
          maxLength: 120,
          size: 'max',
        }),
        (drive, list) => {
          const commands = list
            .map(([verb, page]) => `${verb}${page % drive.logical_pages}${verb === 'w' ? ':x' : ''}`)
            .join();
          const expected = textbookCounts(drive, commands);
          const result = run('textbook-ssd', ...settingsFor(drive, commands));
          if (expected) expect([result.metrics, result.stopped]).toMatchObject([expected, undefined]);
          else expect(result.stopped).toMatch(/ssd is full/);
          seen.full += !expected;
          seen.copied += expected?.gc_pages_copied > 0;
        },
      ),
      { numRuns: 300, seed: 1 },
    );
    expect(Math.min(seen.full, seen.copied)).toBeGreaterThan(20);
  });

  test.each([
    ['script.commands=w0:a,w12:b', /"w12:b".*from 0 to 11/],
    ['script.commands=w0:a,x3', /call 2, "x3", is none of/],
    ['script.commands=w3', /needs one character/],
  ])('%s is refused', (set, message) => expect(() => scenario('textbook-ssd', set)).toThrow(message));
});

describe('write amplification under uniform random writes', () => {
  function analytic(u) {
    let v = 0;
    for (let round = 0; round < 2000; round++) v = Math.exp(-(1 - v) / u);
    return 1 / (1 - v);
  }

  /** Over two overwrites, after a fill in order and two more of warm-up. */
  function measured(u, ...sets) {
    const pages = Math.round(u * 1022 * 64);
    const [warm, end] = [2, 4].map((rounds) =>
      metrics(
        'sd-card',
        'ssd.blocks=1024',
        'ssd.pages_per_block=64',
        `ssd.logical_pages=${pages}`,
        'ssd.history=filled',
        'ssd.cleaning=oldest-first',
        'fio.block=4KiB',
        `fio.file_size=${pages * 4096}`,
        `fio.size=${rounds * pages * 4096}`,
        'duration=24h',
        'until=done',
        ...sets,
      ),
    );
    return (end.programs - warm.programs) / (2 * pages);
  }

  test.each([0.6, 0.7, 0.8, 0.9])('oldest-first is within 5 percent of the analytic value at u = %s', (u) =>
    expect(Math.abs(measured(u) / analytic(u) - 1)).toBeLessThan(0.05),
  );

  test('greedy does better', () =>
    expect(measured(0.8, 'ssd.cleaning=greedy')).toBeLessThan(0.99 * measured(0.8)));

  test.each([7, 28])('a large worn-in drive with %i percent spare starts at the analytic value', (spare) => {
    const { write_amplification } = metrics('sata-ssd', `ssd.spare=${spare}`, 'ssd.cleaning=oldest-first');
    expect(Math.abs(write_amplification / analytic(100 / (100 + spare)) - 1)).toBeLessThan(0.05);
  });
});

describe('what holds a drive below its rate', () => {
  /** 4 MiB blocks take 4 ms to program and 4 ms to erase. */
  const STREAM = [
    'ssd.capacity=256MiB',
    'ssd.rate=1000MiB/s',
    'ssd.pages_per_block=1024',
    'ssd.latency=0',
    'fio.pattern=sequential',
    'fio.io_depth=4',
    'fio.file_size=256MiB',
    'fio.size=256MiB',
    'until=done',
  ];
  const stream = (...sets) => metrics('sata-ssd', ...STREAM, ...sets);

  test.each(['log', 'direct'])('a new drive erases none of its blank blocks, in %s mode', (mode) => {
    const result = stream('ssd.history=new', `ssd.mode=${mode}`, 'fio.block=4MiB', 'ssd.max_request=4MiB');
    expect(result).toMatchObject({ erases: 0, 'ssd.erasing_pct': 0 });
    expect(result['fio.mib_s']).toBeGreaterThan(980);
  });

  test('one die erases for half of the time, and eight lose an eighth of that', () => {
    const [one, eight] = [1, 8].map((dies) =>
      stream('ssd.history=filled', 'fio.size=4GiB', `ssd.dies=${dies}`),
    );
    expect(one['fio.mib_s'] / 500).toBeCloseTo(1, 1);
    expect(one['ssd.erasing_pct']).toBeCloseTo(50, -0.5);
    expect(eight['fio.mib_s'] / ((1000 * 8) / 9)).toBeCloseTo(1, 1);
  });

  test.each([[[]], [['ssd.dies=4', 'ssd.erase_when_idle=1ms']]])(
    'the shares of time add up to the run with %j',
    (sets) => {
      const result = metrics(
        'sata-ssd',
        'duration=5s',
        'fio.read_share=30',
        'fio.think=5ms',
        'ssd.capacity=1GiB',
        ...sets,
      );
      const shares = ['programming', 'copying', 'erasing', 'reading', 'latency', 'idle'].map(
        (name) => result[`ssd.${name}_pct`],
      );
      expect(Math.min(...shares)).toBeGreaterThan(0);
      expect(shares.reduce((a, b) => a + b)).toBeCloseTo(100, 0);
    },
  );

  test('a drive that erases while idle takes the next burst at its rate', () => {
    const burst = (idle) =>
      stream('fio.start=10s', 'fio.size=16MiB', 'ssd.spare=50', `ssd.erase_when_idle=${idle}`);
    expect(burst(0)['fio.mib_s']).toBeLessThan(500);
    expect(burst('100ms')).toMatchObject({ 'ssd.copying_pct': 0, 'ssd.erasing_pct': 0 });
    expect(burst('100ms').gc_pages_copied).toBeGreaterThan(0);
  });

  test('the report names the worst first, with the settings that bear on it', () =>
    expect(runReport(run('sata-ssd', ...STREAM, 'ssd.history=filled'))).toMatch(
      /ssd programmed at its rate for 52% of the run. The rest went on:\n +48% +erasing +ssd.dies/,
    ));
});

test('a terabyte has a map of about a million units', () => {
  engine.load(compile(scenario('nvme')));
  expect(engine.view().view_ftl[0]).toMatchObject({ units: 2 ** 20, unit_pages: 256 });
  expect(engine.stateBytes).toBeLessThan(12 * MiB);
});

test('trimming deleted files spares the drive their copying', () => {
  const files = `write old 3MiB, unlink old${', write hot 1MiB at 0'.repeat(12)}`;
  const copied = (trim) =>
    metrics(
      'textbook-ssd',
      'ssd.logical_pages=1100',
      'ssd.blocks=0',
      'ssd.pages_per_block=64',
      'ssd.gc_high_blocks=0',
      'ssd.cleaning=oldest-first',
      `script.commands=${files}`,
      `ssd.trim=${trim}`,
    ).gc_pages_copied;
  expect(copied(1)).toBeLessThan(copied(0) / 4);
});

test.each([
  ['camera', 'card.history=new', 'camera.missed_bytes'],
  ['camera', 'camera.feed_buffer=8MiB', 'camera.missed_bytes'],
  ['sata-ssd', 'ssd.spare=28', 'write_amplification'],
  ['sata-ssd', 'ssd.full=50', 'write_amplification'],
  ['sd-card', 'ssd.pages_per_block=256', 'fio.write_max_ms'],
])('%s: %s at least halves %s', (preset, set, name) =>
  expect(metrics(preset, set)[name]).toBeLessThan(metrics(preset)[name] / 2),
);
