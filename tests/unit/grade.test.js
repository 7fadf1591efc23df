import { csvParse } from 'd3-dsv';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Grader } from '../../src/analysis/grading';
import { CHALLENGES } from '../../src/pages/teachers/challenges';
import { linksIn, requireWhole } from '../../src/analysis/marking/find-links';
import { readHandIns } from '../../src/analysis/marking/hand-ins';
import { attempt } from '../../src/scenario/edit';
import { parseLink, writeLink } from '../../src/scenario/link';
import { cli } from '../helpers';
import { engine, metrics } from './lab';

const SITE = 'https://example.org/lab/';
const START = '#/lab?v=1&preset=throttle&duration=20s&disk.rate@15=40MiB/s';
const GOALS = 'goal=Safe%7Coldest_at_risk_s%3C5s&goal=Quick%7Cdd.mib_s%3E0.4%20*%20start:dd.mib_s';
const SET = `${START}&${GOALS}&open=vm.dirty_ratio,vm.dirty_bytes`;
const GOOD = `${SET}&my:vm.dirty_ratio=2`;

const folder = mkdtempSync(join(tmpdir(), 'grade-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe('a table of hand-ins', () => {
  const [a, b] = [SITE + GOOD, SITE + SET];
  const read = (text, column) => readHandIns(text, 'It', column);
  const clean = {
    headings: ['Name', 'Link', 'Note'],
    titles: [],
    inDoubt: false,
    rows: [
      { cells: ['Ng, A', a, 'late; "ill"'], links: [GOOD] },
      { cells: ['B', b, 'b.name'], links: [SET] },
      { cells: ['C', '', ''], links: [] },
    ],
  };

  test.each(
    Object.entries({
      quoted: `Name,Link,Note\n"Ng, A","${a}","late; ""ill"""\nB,"${b}",b.name\nC,,\n`,
      'with links unquoted': `Name,Link,Note\r\n"Ng, A",${a},late; "ill"\r\nB,${b},b.name\r\nC`,
      'with semicolons': `Name;Link;Note;;\rNg, A;${a};"late; ""ill""";;\rB;${b};b.name\rC;;`,
      'with tabs': `Name\tLink\tNote\n"Ng, A"\t"${a}"\tlate; "ill"\nB\t${b}\tb.name\nC\t\t`,
      'with Excel’s hint': `sep=|\nName|Link|Note\nNg, A|${a}|late; "ill"\nB|${b}|b.name\nC`,
      'with blanks': `\n Name , Link,Note\t\n,,\n "Ng, A" , ${a} , late; "ill"\n\n \nB,\u00a0${b} ,b.name\nC\n\n`,
    }),
  )('reads the same %s', (_, text) => expect(read(text)).toEqual(clean));

  test('may lack headings, even if its first student lacks a link', () => {
    expect(read(`${a}\n${b}`)).toMatchObject({
      headings: ['column_1'],
      rows: [{ cells: [a] }, { cells: [b] }],
    });
    expect(read(`C,\nD,${SITE}\nA,${a},7`).rows.map(({ cells }) => cells)).toEqual([
      ['C', '', ''],
      ['D', SITE, ''],
      ['A', a, '7'],
    ]);
  });

  test('may have a title, and a student without a link below its headings', () => {
    expect(read(`Lab 3, autumn\nName;Work\nC;sorry\nA;${a}`)).toMatchObject({
      titles: ['Lab 3, autumn'],
      headings: ['Name', 'Work'],
      rows: [{ links: [] }, { links: [GOOD] }],
    });
  });

  test.each([
    ['Timestamp,Name,Your answer', ['8:00,A,sorry', '9:00,B,my link did not work', '9:01,C,Link'], '9:05,D'],
    ['Name,Paste it here,', ['A,no url,late', 'B,link,'], 'C'],
    ['Étudiant,Lien', ['A,URL'], 'B'],
    ['Zawodnik,Link', ['A,sorry'], 'B'],
    ['', ['Ann,sorry', 'Bob,Link'], 'Cy'],
    ['', ['Ann,link'], 'Cy'],
    ['', ['Ann,my link did not work'], 'Cy'],
    ['', ['Student 1,Link'], 'Student 2'],
    ['', ['sorry'], ''],
  ])('loses no student above the first link (%#)', (headings, above, last) => {
    const { rows, inDoubt } = read([headings, ...above, last ? `${last},${a}` : a].join('\n'));
    expect(rows.map(({ links }) => links)).toEqual([...above.map(() => []), [GOOD]]);
    expect(inDoubt).toBe(headings === '');
  });

  test('keeps a student who was sorted above the headings, and takes any heading that is named', () => {
    expect(read(`17,\nID,Link\n18,${a}`).rows.map(({ cells }) => cells[0])).toEqual(['17', '18']);
    expect(read(`Kuka,Mikä\nA,${a}`, 'mikä')).toMatchObject({ headings: ['Kuka', 'Mikä'], rows: [{}] });
  });

  test('may have 10,000 students below its title and headings', () => {
    const table = (count) => `Lab 3\nName,Link\n${'A,#/lab?v=1\n'.repeat(count)}`;
    expect(read(table(10_000)).rows).toHaveLength(10_000);
    expect(() => read(table(10_001))).toThrow(/limit is 10,000 rows of hand-ins, and this has 10,001/);
  });

  test('keeps the rows between two stray quotes', () => {
    expect(read(`Name,Link\nA,"sorry\nB,${a}\nC,${a}"`).rows.map(({ links }) => links)).toEqual([
      [],
      [GOOD],
      [GOOD],
    ]);
  });

  test('does not take the next student’s number for the rest of a link', () => {
    expect(read(`ID,Link\n1,${a}\n2,\n3,${a}\n4,${a}`).rows.map(({ links }) => links)).toEqual([
      [GOOD],
      [],
      [GOOD],
      [GOOD],
    ]);
  });

  test('keeps a stray quote to its own row', () => {
    expect(read(`"A,${a}\nB,"${b}"\nC,${a}`).rows.map(({ links }) => links)).toEqual([[GOOD], [SET], [GOOD]]);
  });

  test('may name the column, if a row has several links', () => {
    const text = `Set,Answer\n${b},"${a}"`;
    expect(read(text).rows[0].links).toEqual([SET, GOOD]);
    for (const column of ['answer', '2']) expect(read(text, column).rows[0].links).toEqual([GOOD]);
    expect(() => read(text, '3')).toThrow(/number from 1 to 2/);
  });

  test('may have two unquoted links in a row', () => {
    expect(read(`Set,Answer,Note\n${b},${a},late`).rows).toEqual([
      { cells: [b, a, 'late'], links: [SET, GOOD] },
    ]);
  });

  test.each([
    `Here it is: ${a}. Thanks!`,
    `(${a})`,
    `<${a}>`,
    ...[
      '?',
      '!?',
      ':',
      '...',
      '…',
      '。',
      '—thanks',
      '🙂',
      '\u200e',
      '\nThanks',
      '\n2nd try',
      '. 3 tries',
      '\nM. Ng',
    ].map((end) => a + end),
    ...['`', '```', '*', '**', '_', '~~', "'", '|'].map((sign) => `${sign}${a}${sign}.`),
    `“${a}”`,
    `<strong>${a}</strong>`,
    `<li><code class='x'>${a.replaceAll('&', '&#38;')}</code></li>`,
    `<A HREF='${a}'>1</A>`,
    `<a href="${a}">${a.slice(0, 60)}…</a>`,
    a.replace('ratio=2', 'ra<wbr>tio=2'),
    `[${a}](${a})`,
    `[mine](${a.replaceAll('_', '\\_')} "title")`,
    `[url]${a}[/url]`,
    `<${a}|mine>`,
    `\\url{${a}}`,
    `=HYPERLINK("${a}","mine")`,
    `<p><a href="${a.replaceAll('&', '&amp;')}">${a.replaceAll('&', '&amp;')}</a>&nbsp;</p>`,
    `[InternetShortcut]\r\nURL=${a}\r\n`,
    `file:///C:/My Lab/writeback-lab.html${GOOD}`,
  ])('a link is found in what surrounds it (%#)', (text) => expect(linksIn(text)).toEqual([GOOD]));

  test('a link keeps the punctuation that is inside it', () => {
    const odd = `${START}&brief=1)%20Keep%20the%20users'%20data!!%20(all.)&${GOALS}&my:vm.dirty_ratio=2`;
    expect(linksIn(`(${odd})`)).toEqual([odd]);
  });

  test('a typed link keeps its spaces', () => {
    const typed = `${START}&goal=dd.mib_s > 1MiB/s&open=dd.pace&my:dd.pace=2 MiB/s`;
    expect(linksIn(`${typed} is mine`)).toEqual([typed]);
  });
});

describe('marking', () => {
  const grader = new Grader(engine, parseLink(SET).challenge);

  test.each([
    [GOOD, 'pass', undefined],
    [`${START}&vm.dirty_ratio=2&t=3&title=Mine`, 'pass', undefined],
    [SET, 'fail', /changes nothing/],
    [`${START}&goal=1%3C2&open=dd.count&my:vm.dirty_ratio=19`, 'fail', undefined],
    [`${START}&${GOALS}&open=disk.rate&my:disk.rate=1GiB/s`, 'locked', /: disk.rate\.$/],
    [GOOD.replace('20s', '16s'), 'locked', /: duration\.$/],
    [GOOD.replace('&disk.rate@15=40MiB/s', ''), 'locked', /: disk.rate@15\.$/],
    [`${GOOD}&my:power_cut=1s`, 'locked', /: power_cut\.$/],
    ['#/lab?v=1&preset=usb-stick', 'locked', /stick, cp, editor/],
    [`${SET}&my:vm.dirty_ratio=200`, 'unreadable', /from 0 to 100/],
  ])('hand-in %# is marked by the teacher’s challenge', (link, result, problem) => {
    const mark = grader.mark(link);
    expect([mark.result, mark.problem]).toEqual([result, problem && expect.stringMatching(problem)]);
  });

  const resultOf = (table) => {
    const [link] = readHandIns(table, 'It').rows[0].links;
    return attempt(() => grader.mark(requireWhole(link))).result ?? 'unreadable';
  };

  test.each(['\n', '\r\n', ' ', '\t', '<br>', '</p><p>', '\n> '])(
    'a last value that is broken by %j is unreadable',
    (gap) => {
      for (const [first, rest] of [
        ['ratio=1', '9'],
        ['ratio=1', '9. Thanks'],
        ['bytes=16777216', '0'],
        ['bytes=1', '6MiB'],
      ])
        expect(resultOf(`Name,Link\nA,"${SET}&my:vm.dirty_${first}${gap}${rest}"`)).toBe('unreadable');
    },
  );

  test('wherever a line is broken, quoted or not, the link is marked as if whole or not at all', () => {
    for (const link of [
      `${SET}&my:vm.dirty_ratio=19`,
      `${SET}&my:vm.dirty_ratio=19&my:vm.dirty_bytes=16.5MiB`,
      `${GOOD}&t=1.5`,
    ]) {
      const whole = grader.mark(link).result;
      for (let at = '#/lab?'.length; at < link.length; at++) {
        const broken = `${link.slice(0, at)}\n${link.slice(at)}`;
        for (const table of [
          `Name,Link\nA,"${broken}"`,
          `Name,Link\nA,${broken}`,
          `Name;Link;Note\nA;${broken};late`,
        ])
          expect([whole, 'unreadable'], table).toContain(resultOf(table));
      }
    }
  });

  test('a run that stops early fails, though it meets the goals', () => {
    const set = `${START}&goal=pause_count%3E=0&open=event_budget`;
    expect(new Grader(engine, parseLink(set).challenge).mark(`${set}&my:event_budget=1000`)).toMatchObject({
      result: 'fail',
      goals: [{ met: true }],
      problem: expect.stringContaining('event_budget'),
    });
  });
});

describe('the command', () => {
  const table = `Name;Link\r\n=José;${SITE}${GOOD}\r\nB;${SITE}#/lab?v=1&s=AAA\r\nC;\r\nD;${SITE}${SET}\r\n`;
  const path = file('hand-ins.csv', table);

  test('keeps the teacher’s columns, and goes on after a bad row', () => {
    const { status, stdout, stderr } = cli(['grade', SITE + SET, path]);
    expect([status, stderr]).toEqual([0, '4 rows: 1 pass, 1 fail, 1 unreadable, 1 missing.\n']);
    const rows = csvParse(stdout);
    const run = metrics('throttle', 'duration=20s', 'disk.rate@15=40MiB/s', 'vm.dirty_ratio=2');
    expect(rows[0]).toEqual({
      Name: "'=José",
      Link: SITE + GOOD,
      result: 'pass',
      goals_met: '2',
      Safe: 'met',
      'Safe (s)': String(run.oldest_at_risk_s),
      Quick: 'met',
      'Quick (bytes/s)': (run['dd.mib_s'] * 2 ** 20).toPrecision(12).replace(/\.?0+$/, ''),
      changes: 'vm.dirty_ratio=2',
      problem: '',
    });
    expect(rows.map(({ result, Safe }) => `${result} ${Safe}`)).toEqual([
      'pass met',
      'unreadable ',
      'missing ',
      'fail missed',
    ]);

    const set = file('challenge.txt', `\ufeff${SITE}${SET}\r\n`);
    for (const input of [`\ufeff${table}`, Buffer.from(`\ufeff${table}`, 'utf16le')])
      expect(cli(['grade', set, '-'], { input }).stdout).toBe(stdout);
  });

  test('takes a table that is larger than any one link may be', () => {
    const input = `Name,Link,Note\nA,${SITE}${GOOD},${'x'.repeat(5e6)}\n`;
    expect(cli(['grade', SITE + SET, '-'], { input }).stderr).toBe('1 row: 1 pass.\n');
  });

  test('knows the shipped challenges by name', () => {
    const challenge = CHALLENGES.find(({ name }) => name === 'five-seconds');
    const input = `${writeLink({ ...challenge.start, challenge })}&my:vm.dirty_bytes=64MiB`;
    expect(csvParse(cli(['grade', 'five-seconds', '-'], { input }).stdout)[0].result).toBe('pass');
  });

  test.each([
    ['five-second', path, /shipped challenge \(five-seconds, /],
    [START, path, /has no goals/],
    [path, path, /holds 3 links/],
    [SET.replace('oldest_at', 'oldst_at'), path, /Did you mean oldest_at_risk_s/],
    [SET.replace('5s', '5'), path, /Give numbers their units/],
    [SET, file('none.csv', 'Name\nA'), /"none.csv" holds no link/],
    [SET, file('book.xlsx', 'PK\x03\x04'), /Save it as CSV/],
  ])('refuses what it cannot mark at all (%#)', (challenge, handIns, message) => {
    expect(cli(['grade', challenge, handIns])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});
