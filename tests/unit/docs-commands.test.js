/** Runs the command-line examples of the docs, as they are written, beside the files that they name. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CHALLENGES } from '../../src/pages/teachers/challenges';
import { writeLink } from '../../src/scenario/link';
import { cli } from '../helpers';

const folder = mkdtempSync(join(tmpdir(), 'docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

const challenge = CHALLENGES.find(({ name }) => name === 'five-seconds');
writeFileSync(join(folder, 'hand-ins.csv'), `Name,Link\nA,${writeLink({ ...challenge.start, challenge })}\n`);
writeFileSync(join(folder, 'roster.csv'), 'id,name\n1,A\n');

const examples = ['README.md', 'docs/assignments.md', 'docs/command-line.md'].flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/```sh\n([^]*?)```/g)]
    .flatMap(([, block]) => block.replaceAll('\\\n', ' ').split('\n'))
    .flatMap((line) => /^(?:writeback-lab|npm run -s cli --) ([^>]+)/.exec(line)?.[1].trim() ?? []),
);

test('the docs have examples', () => expect(examples.length).toBeGreaterThanOrEqual(3));

test.each(examples)('writeback-lab %s', (example) => {
  const words = example.match(/'[^']*'|"[^"]*"|\S+/g).map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));
  const { status, stdout, stderr } = cli(words, { cwd: folder });
  expect(status, stderr).toBe(0);
  expect(stdout.trim().split('\n').length).toBeGreaterThan(1);
});

test('the table of commands has every command, and only flags that exist', () => {
  const rows = [
    ...readFileSync('docs/command-line.md', 'utf8')
      .split('| Exit code')[0]
      .matchAll(/^\| `([a-z]+)([^`]*)`/gm),
  ];
  const commands = [
    ...cli(['--help'])
      .stdout.split('Commands:')[1]
      .matchAll(/^ {2}([a-z]+)/gm),
  ].map(([, name]) => name);
  expect(rows.map(([, name]) => name).sort()).toEqual(commands.filter((name) => name !== 'help').sort());
  for (const [, name, usage] of rows) {
    const flags = usage.match(/--[a-z-]+/g) ?? [];
    if (flags.length > 0)
      expect(cli([name, '--help']).stdout.match(/--[a-z-]+/g), name).toEqual(expect.arrayContaining(flags));
  }
});
