import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  allLayerViolations,
  engineTexts,
  includeCircles,
  layerViolations,
  partsNamed,
} from '../../scripts/lib/layers.js';

const sources = engineTexts();

test('the engine keeps to its layers', () => {
  expect(allLayerViolations()).toEqual([]);
});

test('the layer rule catches an include from a later folder, and a kernel named outside its family', () => {
  expect(layerViolations('wasm-core/mm/x.c', '#include "fs/fs.h"')).toHaveLength(1);
  expect(layerViolations('wasm-core/api/x.c', '#include "kernels/linux/state.h"')).toHaveLength(1);
  expect(
    layerViolations('wasm-core/kernels/freebsd/x.c', '#include "kernels/linux-2.4/walk.h"'),
  ).toHaveLength(1);
  expect(layerViolations('wasm-core/api/x.c', '#include "kernels/kernel.h"')).toEqual([]);
});

test('a circle of includes is caught', () => {
  const queue = 'wasm-core/block/queue.h';
  const circular = { ...sources, [queue]: `${sources[queue]}#include "block/submit.h"\n` };
  expect(includeCircles(circular)).toEqual([expect.stringMatching(/queue\.h → .*submit\.h → .*queue\.h$/)]);
});

test.each(['KERNEL_LINUX_6_1', 'DEVICE_SSD', 'SCHEDULER_FIFO', 'JOURNAL_ORDERED'])(
  'a test for %s is caught',
  (name) => {
    expect(partsNamed({ ...sources, 'wasm-core/observe/x.c': `if (choice == ${name})` })).toHaveLength(1);
  },
);

const compiler = process.env.CC ?? 'cc';
const compiles = (input) =>
  spawnSync(compiler, ['-std=c11', '-Iwasm-core', '-fsyntax-only', '-x', 'c', '-'], { input }).status === 0;

describe.skipIf(!compiles('int x;') && !process.env.CI)('tables are total', () => {
  const ENTRY = /^ {4}(\.\w+|\[\w+\]) = .*,\n(?=\}\);)/m;

  test.each([
    'kernels/linux/versions/linux-6.1.c',
    'kernels/linux-2.4/versions/linux-2.4.8.c',
    'kernels/freebsd/versions/freebsd-2000.c',
    'kernels/write-through/write-through.c',
    'fs/none.c',
    'block/sched/fifo.c',
    'block/qos/cap.c',
    'devices/nfs.c',
  ])('%s does not compile without an entry', (path) => {
    const text = sources[`wasm-core/${path}`];
    expect(compiles(text)).toBe(true);
    expect(compiles(text.replace(ENTRY, ''))).toBe(false);
  });

  test('naming another entry twice does not make up for it', () => {
    const text = sources['wasm-core/kernels/linux/versions/linux-6.1.c'];
    expect(compiles(text.replace('.has_strictlimit', '.leaks_at_exit'))).toBe(false);
  });

  test('every table is defined so', () => {
    const BY_HAND =
      /const (\w+_version|kernel|fs|scheduler|slots|qos_ops|device_model|device_type|gate|shares|controller)_t \w+ =/;
    expect(Object.keys(sources).filter((path) => BY_HAND.test(sources[path]))).toEqual([]);
  });
});

describe('the tour of the engine', () => {
  const tour = readFileSync('docs/engine.md', 'utf8');
  const links = [...tour.matchAll(/\[`([^`]+)`\]\(\.\.\/([^)]+)\)/g)];

  test('names only files that exist, and functions that are defined where it says', () => {
    expect(links.length).toBeGreaterThan(20);
    const wrong = links.filter(([, name, path]) =>
      name.endsWith('()')
        ? !new RegExp(`^\\w[^(\\n]*\\b${name.slice(0, -1).replace('(', '\\(')}[^;]*\\{$`, 'm').test(
            sources[path] ?? '',
          )
        : !(path in sources && path.endsWith(name)),
    );
    expect(wrong.map(([link]) => link)).toEqual([]);
  });

  test('links every function and file that it names, apart from system calls', () => {
    const unlinked = tour.match(/(?<!\[)`(\w+\(\)|[\w/.-]+\.[ch])`/g);
    expect(new Set(unlinked)).toEqual(new Set(['`write()`', '`fsync()`']));
  });
});
