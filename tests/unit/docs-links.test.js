/** The manual's links lead somewhere, and so do the source's mentions of its pages. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const filesIn = (folder, name) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => name.test(path))
    .map((path) => join(folder, path));
const read = (path) => readFileSync(path, 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, part]) => part);

const PAGES = ['README.md', ...filesIn('docs', /\.md$/), ...filesIn('data', /\.md$/)];
const prose = (page) => read(page).replaceAll(/```[^]*?```/g, '');
const linksOf = (page) => found(prose(page).replaceAll(/`[^`]*`/g, ''), /\]\((?!https?:)([^)]+)\)/g);

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  found(prose(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('every link of %s leads to a file, and to a heading if it names one', (page) => {
  const broken = linksOf(page).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const pages = filesIn('docs', /\.md$/).map((page) => page.replaceAll('\\', '/'));
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(pages));
});

test('the source names only pages that exist', () => {
  const sources = ['src', 'wasm-core', 'content'].flatMap((folder) =>
    filesIn(folder, /\.(tsx?|[ch]|yaml|md)$/),
  );
  const named = sources.flatMap((path) => found(read(path), /\b(docs\/[\w.-]+\.md)/g));
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});
