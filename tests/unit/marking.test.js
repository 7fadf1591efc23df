import { csvParse, csvParseRows } from 'd3-dsv';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, describe, expect, test } from 'vitest';
import { writeHandIn, writeStudentLink } from '../../src/analysis/assignments/links';
import { assignmentInText } from '../../src/analysis/assignments/source';
import { readUploads } from '../../src/analysis/marking/dropped';
import { writeGradebook } from '../../src/analysis/marking/gradebooks';
import { challengeInLink, markerFor, ofAssignment } from '../../src/analysis/marking/homework';
import { formOf } from '../../src/analysis/marking/homework-text';
import { linksToMark, remarkOnIds, reviewOf, tallyOf } from '../../src/analysis/marking/review';
import { classOf, sourcesIn } from '../../src/analysis/marking/students';
import { uploadOf } from '../../src/analysis/marking/upload';
import { cli } from '../helpers';
import { canvasGradebook, canvasLink, canvasText, moodleText, moodleWorksheet, zipOf } from '../platforms';
import { engine } from './lab';

const SITE = 'https://example.org/lab/';
const YAML = `
name: small
title: Small writes
draw: { size: { from: 1MiB, to: 40MiB, step: 1MiB } }
machine: { kernel: write-through, until: done, devices: [{ name: disk }], tasks: [{ name: dd, size: $size }] }
parts:
  - { id: lost, kind: number, title: Lost, points: 1, text: How many?, answer: 0 * bytes_written, unit: MiB }
  - id: some
    kind: choice
    title: Written
    points: 3
    text: Is anything written?
    choices: [{ answer: Some, if: bytes_written > 0 }, { answer: None, if: bytes_written = 0 }]
`;
const assignment = assignmentInText(YAML);
const homework = ofAssignment(assignment);
const handIn = (id, answers = { lost: '0', some: 'A' }) => SITE + writeHandIn(assignment, id, answers);
const [S1, S2, S3] = [handIn('s1'), handIn('s2', { lost: '0', some: 'B' }), handIn('s3', { some: 'A' })];

const dropped = (files) =>
  readUploads(Object.entries(files).map(([path, data]) => uploadOf(path, new Blob([data]))));

async function review(files, rulings, set = homework) {
  const { handIns, list } = sourcesIn(await dropped(files));
  const group = classOf(handIns, list, formOf(set));
  const { scheme, mark } = markerFor(engine, set);
  return reviewOf(scheme, group, new Map(linksToMark(group).map((link) => [link, mark(link)])), rulings);
}

const briefly = ({ entries }) => entries.map(({ label, mark }) => `${label} ${mark.result} ${mark.points}`);
const resultsOf = async (text, rulings) =>
  (await review({ 'a.csv': text }, rulings)).entries.map(({ mark }) => mark.result);
const flagsOf = ({ entries }) => entries.map(({ flags }) => flags.map(({ text }) => text).join('; '));
const written = (...args) => csvParseRows(writeGradebook(...args).csv);

describe('a hand-in of an assignment', () => {
  test.each([
    `Here it is: ${S1}. Thanks!`,
    `[mine](${S1.replace(/[_&]/g, '\\$&')})`,
    `<a href="${S1.replaceAll('&', '&amp;')}">${S1.slice(0, 60)}…</a>`,
    `> ${S1.replace(/.{70}/g, '$&\n> ')}\n\nA. Student`,
    `${SITE}${writeStudentLink(assignment, 's1')} ${S1} ${S1}`,
  ])('is found in what surrounds it (%#)', async (text) =>
    expect(await resultsOf(`id,link\ns1,"${text.replaceAll('"', '""')}"`)).toEqual(['pass']),
  );

  test('is never marked as something else, wherever it is cut or changed', async () => {
    const rows = [];
    for (let at = SITE.length; at < S1.length; at += 7)
      rows.push(S1.slice(0, at), S1.slice(0, at) + (S1[at] === 'a' ? 'b' : 'a') + S1.slice(at + 1));
    const results = await resultsOf(`id,link\n${rows.map((link) => `s1,${link}`).join('\n')}`);
    expect(new Set(results)).toEqual(new Set(['missing', 'unreadable']));
  });

  test('that has no answers tells the student which link to hand in', async () => {
    const found = await review({
      'a.csv': `id,link\ns1,${SITE}${writeStudentLink(assignment, 's1')}\ns2,${S2}`,
    });
    expect(written('moodle', found)[1].slice(-2)).toEqual(['0', expect.stringMatching(/has no answers/)]);
  });

  test('says what stands in its place', async () => {
    const table = [S1, `${S1} ${handIn('s1', {})}`, S1.slice(80), `${SITE}#/lab?v=1`, 'sorry'];
    const { entries } = await review({ 'a.csv': `link\n${table.join('\n')}` });
    expect(entries.slice(1).map(({ mark }) => mark.problem)).toEqual(
      [/2 different links/, /part of a hand-in/, /link to one run/, /no link with “#\/hand-in\/”/].map(
        (words) => expect.stringMatching(words),
      ),
    );
  });
});

describe('whose exercise it is', () => {
  const [own, foreign] = ['pass', 'someone-elses'];

  test.each([
    ['by the column id', `name,ID,link\nA, S1 ,${S1}\nB,s2,${S1}`, [own, foreign]],
    ['though no id matches', `name,id,link\nA,x,${S1}`, [foreign]],
    ['by the first column', `student,link\ns2,${S1}`, [foreign]],
    ['when two have swapped', `Name,Matric,Link\nA,s1,${S2}\nB,s2,${S1}`, [foreign, foreign]],
    [
      'by an address',
      `Timestamp,Email,Link\n9:00,s1@example.org,${S1}\n9:05,s2@example.org,${S1}`,
      [own, foreign],
    ],
    ['not by a form’s row numbers', `ID,Email,Link\n1,s1@example.org,${S1}`, [own]],
    ['not by a time', `Timestamp,Link\n2026-03-02 9:00,${S1}`, [own]],
    ['not by Canvas’s own number', `name,id,sis_id,section,Answer\nA,77,,OS,${S1}`, [own]],
    ['not by a part of an id', `id,link\ns1,${S1}\ns1_b,${S1}`, [own, foreign]],
  ])('is told %s', async (_, text, results) => expect(await resultsOf(text)).toEqual(results));

  test('can be overruled, and is flagged for both students', async () => {
    const files = { 'a.csv': `id,link\ns1,${S1}\ns9,${S1}` };
    const found = await review(files);
    expect(found.entries[1].mark).toMatchObject({
      points: 0,
      problem: expect.stringMatching(/would earn 4 of 4/),
    });
    expect(flagsOf(found)).toEqual(['Same exercise as s9', 'The exercise of "s1"; Same exercise as s1']);
    for (const rulings of [{ idColumn: 'none' }, { accepted: new Set([1]) }])
      expect((await review(files, rulings)).entries[1].mark.points).toBe(4);
  });

  test('of two hand-ins by one student the better counts, and is no copy', async () => {
    const found = await review({ 'a.csv': `id,link\ns2,${handIn('s2')}\ns2,${S2}\ns3,${S3}` });
    expect(flagsOf(found)).toEqual(['The best of 2 hand-ins', 'Not the best of 2 hand-ins', '']);
    expect(tallyOf(found)).toEqual([
      { title: 'Lost', right: 1, wrong: 0, blank: 1 },
      { title: 'Written', right: 2, wrong: 0, blank: 0 },
    ]);
    expect(written('canvas', found).slice(2)).toEqual([
      ['s2', '', 's2', '', '', '4'],
      ['s3', '', 's3', '', '', '3'],
    ]);
  });
});

describe('Moodle', () => {
  const word = zipOf({
    'word/document.xml': `<w:p><w:r><w:t>${S3.replaceAll('&', '&amp;').replace('hand-', 'ha</w:t></w:r><w:r><w:t>nd-')}</w:t></w:r></w:p>`,
  });
  const zip = zipOf({
    ...moodleText('Zoë A', 11, S1),
    'Zoë A_11_assignsubmission_file/photo.png': 'PNG',
    '=B_12_assignsubmission_file_link.txt': Buffer.from(`\ufeff${S2}\r\n`, 'utf16le'),
    'C_13_assignsubmission_file_/work.docx': word,
    ...moodleText('D', 14, S1),
    'E_15_assignsubmission_file/work.pdf': '%PDF',
    '__MACOSX/._C_13_assignsubmission_file_': 'x',
  });
  const people = ['Zoë A', '=B', 'C', 'D', 'E', 'F'].map((name, at) => [
    11 + at,
    name,
    `s${at + 1}@example.org`,
  ]);

  test('its zip is marked alone, and gives a worksheet', async () => {
    const found = await review({ 'OS-Lab 2-77.zip': zip });
    expect(briefly(found)).toEqual([
      '=B partial 1',
      'C partial 3',
      'D pass 4',
      'E unreadable 0',
      'Zoë A pass 4',
    ]);
    expect(flagsOf(found)[2]).toBe('Same exercise as Zoë A');
    expect(found.entries[3].mark.problem).toMatch(/"work.pdf" is not text/);
    expect(remarkOnIds(found, '--id')).toMatch(/no column has the students’ ids/);
    expect(written('moodle-worksheet', found).slice(0, 2)).toEqual([
      ['Identifier', 'Full name', 'Grade', 'Maximum grade', 'Last modified (grade)', 'Feedback comments'],
      ['Participant 12', "'=B", '1', '4', '', '1 of 4 points. Missed: “Written”.'],
    ]);
    expect(() => written('moodle', found)).toThrow(/No student has an ID number/);
  });

  test('with its worksheet, the copy is told from the original, and grades are scaled', async () => {
    const found = await review({ 'a.zip': zip, 'Grades.csv': moodleWorksheet(people) });
    expect(briefly(found).slice(2)).toEqual([
      'D someone-elses 0',
      'E unreadable 0',
      'Zoë A pass 4',
      'F missing 0',
    ]);
    const rows = csvParse(writeGradebook('moodle-worksheet', found).csv);
    expect(rows.map((row) => row.Grade)).toEqual(['100', '25', '75', '0', '', '']);
    expect(writeGradebook('moodle', found).notes).toEqual(['no grade for E, whose hand-in cannot be read.']);
    expect(written('moodle', found, { item: 'Lab 2', outOf: 10 }).slice(0, 2)).toEqual([
      ['Full name', 'Email address', 'Lab 2', 'Lab 2 (Feedback)'],
      ["'=B", 's2@example.org', '2.5', '1 of 4 points. Missed: “Written”.'],
    ]);
  });

  test.each([
    ['saved by a spreadsheet', (sheet) => sheet.replaceAll('100.00', '100')],
    ['with a row of the teacher’s', (sheet) => `${sheet}Mean,,,,,\n`],
    ['with a column before its own', (sheet) => sheet.slice(1).replace(/^(?=.)/gm, 'x,')],
  ])('its worksheet is known when %s', async (_, edit) => {
    const sheet = edit(
      moodleWorksheet([
        [...people[0], S1],
        [...people[1], S2],
      ]),
    );
    const { csv } = writeGradebook('moodle-worksheet', await review({ 'a.csv': sheet }));
    expect(csvParse(csv).slice(0, 2)).toMatchObject([{ Grade: '100' }, { Grade: '25' }]);
  });

  test('its worksheet is enough, in any language, and keeps its comments', async () => {
    const sheet = moodleWorksheet([[...people[0], S1], [...people[1], S2], people[2]])
      .replace(
        /Identifier.*/,
        'ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,a,b,Text,c,Feedback als Kommentar',
      )
      .replaceAll('Participant ', 'Teilnehmer/in')
      .replaceAll('100.00', '"8,00"')
      .replace(',-,\n', ',-,Gut\n');
    const rows = written('moodle-worksheet', await review({ 'a.csv': sheet }));
    expect(rows.map((row) => [row[0], row[4], row.at(-1)])).toEqual([
      ['ID', 'Bewertung', 'Feedback als Kommentar'],
      ['Teilnehmer/in11', '8', 'Gut'],
      ['Teilnehmer/in12', '2', '1 of 4 points. Missed: “Written”.'],
      ['Teilnehmer/in13', '', ''],
    ]);
  });
});

describe('Canvas', () => {
  const files = {
    'aann_101_text.html': canvasText('Ann O&#39;A', S1),
    'bbo_LATE_102_link.html': canvasLink('Bo B', S2),
    'ccy_103_55501_my link-1.txt': S1,
    'ccy_103_55502_notes.csv': 'a,b\n1,2\n',
  };

  test('its zip, and the folder that it unpacks to, give the same', async () => {
    const found = await review({ 'submissions.zip': zipOf(files) });
    expect(written('canvas', found)).toEqual([
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Small writes'],
      ['    Points Possible', '', '', '', '', '4'],
      ["Ann O'A", '101', '', '', '', '4'],
      ['Bo B', '102', '', '', '', '1'],
      ['ccy', '103', '', '', '', '4'],
    ]);
    expect(found.entries.map(({ student }) => student.late)).toEqual([false, true, false]);
    const folder = Object.entries(files).map(([name, text]) => [`submissions/${name}`, text]);
    expect(written('marks', await review(Object.fromEntries(folder)))).toEqual(written('marks', found));
  });

  test('with its gradebook, the column and its maximum are Canvas’s', async () => {
    const list = canvasGradebook(
      'Small Writes',
      ['A, Ann', 'B, Bo', 'C, Cy', 'D, Di'].map((name, at) => [name, 101 + at, `s${at + 1}`, `u${at}`]),
    );
    const found = await review({ 'submissions.zip': zipOf(files), 'Grades.csv': list });
    expect(briefly(found).slice(2)).toEqual(['C, Cy someone-elses 0', 'D, Di missing 0']);
    expect(written('canvas', found).map((row) => row.join('|'))).toEqual([
      'Student|ID|SIS User ID|SIS Login ID|Section|Small Writes (901)',
      '    Points Possible|||||20',
      'A, Ann|101|s1|u0|OS 1|20',
      'B, Bo|102|s2|u1|OS 1|5',
      'C, Cy|103|s3|u2|OS 1|0',
    ]);
  });

  test('a roster is joined by name, and its key is no hand-in', async () => {
    const key = `id,name,answer_1,solution\ns3,Cy C,0,${handIn('s3')}\ns1,Ann O'A,0,${S1}\ns4,Di D,0,${handIn('s4')}`;
    const found = await review({ 'submissions.zip': zipOf(files), 'key.csv': key });
    expect(briefly(found)).toEqual([
      "Ann O'A pass 4",
      'Bo B partial 1',
      'Cy C someone-elses 0',
      'Di D missing 0',
    ]);
    expect(flagsOf(found)[1]).toBe('Not on the class list');
  });
});

describe('a folder or a zip', () => {
  test.each([
    [{ 'x/s1.txt': S1, 'x/s2.url': `[InternetShortcut]\r\nURL=${S1}\r\n`, 'x/.DS_Store': 'x' }],
    [{ 'x/y/s1/a.md': S1, 'x/y/s1/b.txt': 'Hello', 'x/y/s2/a.md': S1 }],
    [{ 'x/s1_lab_1_2_a.txt': S1, 'x/s2_lab_1_2_a.txt': S1 }],
    [{ 'x/s1.zip': zipOf({ 'a.txt': S1 }), 'x/s2.csv': S1 }],
    [{ 'lab_3_2026_all.csv': `id,link\ns1,${S1}\ns2,${S1}` }],
    [{ 'lab_3_2026_all.zip': zipOf({ 'a.txt': S1, 'b.txt': S1 }), 'os_1_2_list.csv': 'id,name\ns1,a\ns2,b' }],
    [{ 'a.zip': zipOf({ 'marks.csv': `id,link\ns1,${S1}\ns2,${S1}` }) }],
  ])('may be the teacher’s own (%#)', async (files) =>
    expect((await review(files)).entries.map(({ mark }) => mark.result)).toEqual(['pass', 'someone-elses']),
  );

  const zeros = zipOf({ 'a.txt': new Uint8Array(12e6) });
  const patched = (zip, change) => {
    const copy = Buffer.from(zip);
    change(copy, copy.lastIndexOf('PK\x01\x02'));
    return copy;
  };

  test.each([
    [zeros, /would unpack to 11.4 MiB, which is over the limit of 100 times/],
    [zeros.subarray(0, 5000), /damaged or cut short/],
    [patched(zipOf({ 'a.txt': S1 }), (zip, entry) => (zip[entry + 8] |= 1)), /needs a password/],
    [zipOf({}), /holds no files/],
    // It says that it holds 100 bytes.
    [patched(zeros, (zip, entry) => [22, entry + 24].forEach((at) => zip.writeUInt32LE(100, at))), /damaged/],
    [zipOf({ 'a.zip': zeros, 'b.txt': 'Hello' }), /holds no hand-in .* "a.zip" is not text/],
  ])('is refused, with the cause (%#)', (zip, message) =>
    expect(review({ 'x.zip': zip })).rejects.toThrow(message),
  );

  test('has its limits checked before anything is read', async () => {
    const unread = (count, size) =>
      Array.from({ length: count }, (_, at) => ({
        path: `x/${at}.txt`,
        size,
        open: () => expect.unreachable(),
      }));
    await expect(readUploads(unread(20_001, 1))).rejects.toThrow(/limit is 20,000 files/);
    await expect(readUploads(unread(10_001, 1))).rejects.toThrow(/limit is 10,000 students/);
    await expect(readUploads(unread(101, 2e6))).rejects.toThrow(/limit is 200,000,000 bytes/);
    const { folder } = await readUploads(unread(2, 2e6 + 1));
    expect(folder.submissions[0].unread).toEqual(['"0.txt" is over the limit of 2,000,000 bytes.']);
  });
});

const CHALLENGE = '#/lab?v=1&preset=throttle&duration=5s&goal=peak_dirty_bytes%3C100MiB&open=vm.dirty_bytes';

test('identical hand-ins to a challenge are flagged, however they are written', async () => {
  const ends = [
    '&my:vm.dirty_bytes=16MiB',
    '&my:vm.dirty_bytes=16777216&t=2',
    '&my:vm.dirty_bytes=17MiB',
    '',
    '',
  ];
  const table = `Name,Link\n${ends.map((end, at) => `${'ABCDE'[at]},${CHALLENGE}${end}`).join('\n')}`;
  const found = await review({ 'a.csv': table }, {}, challengeInLink(CHALLENGE));
  expect(flagsOf(found)).toEqual([
    'Same changes as B',
    'Same changes as A',
    '',
    'Changes nothing',
    'Changes nothing',
  ]);
  expect(
    written('canvas', found, { outOf: 5 })
      .map((row) => row[5])
      .slice(2),
  ).toEqual(['5', '5', '5', '0', '0']);
});

describe('the command', () => {
  const folder = mkdtempSync(join(tmpdir(), 'marking-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  function file(name, content) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  const set = file('small.yaml', YAML);

  test('gives full points to the key of `assign`, and none for another student’s', () => {
    const key = cli(['assign', 'ssd-homework', '-', '--key'], { input: 'id\n007\ns2\n' }).stdout;
    const input = `${key}${key.split('\n')[1].replace('007', 's3')}\n`;
    const { status, stdout, stderr } = cli(['grade', 'ssd-homework', '-'], { input });
    const rows = csvParse(stdout);
    const max = rows[0].max_points;
    expect(Number(max)).toBeGreaterThan(0);
    expect(rows.map((row) => [row.result, row.points, row.max_points])).toEqual([
      ['pass', max, max],
      ['pass', max, max],
      ['someone-elses', '0', max],
    ]);
    expect([status, stderr]).toEqual([
      0,
      'note: 007 and s3 handed in the same exercise.\n3 rows: 2 pass, 1 someone-elses.\n',
    ]);
  });

  test('waits for a pipe whose writer is slow', async () => {
    const child = spawn(process.execPath, ['lib/cli.js', 'grade', set, '-'], {
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const closed = once(child, 'close');
    // More than a pipe holds, so the command has begun to read once this is written.
    await new Promise((done) => child.stdin.write(`id,link${' '.repeat(1e6)}\n`, done));
    await setTimeout(100);
    child.stdin.end(`s1,${S1}\n`);
    expect(await closed).toEqual([0, null]);
  });

  test('reads a folder and a zip, with a roster', () => {
    const files = { ...moodleText('A A', 1, S1), ...moodleText('B B', 2, S2) };
    for (const [name, text] of Object.entries(files)) file(`class/${name}`, text);
    const more = [
      '--roster',
      file('roster.csv', 'id,name\ns1,A A\ns2,B B'),
      '--as',
      'moodle',
      '--out-of',
      '8',
    ];
    for (const path of [join(folder, 'class'), file('class.zip', zipOf(files))])
      expect(csvParseRows(cli(['grade', set, path, ...more]).stdout).map((row) => row.slice(0, 3))).toEqual([
        ['Full name', 'ID number', 'Small writes'],
        ['A A', 's1', '8'],
        ['B B', 's2', '2'],
      ]);
  });

  test.each([
    [[file('bad.yaml', YAML.replace('choice', 'chose')), '-'], /"bad.yaml": Line \d+/],
    [[set, '-', '--id', 'who'], /--id cannot be "who"/],
    [[set, '-', '--as', 'canvas', '--out-of', '0'], /--out-of cannot be "0"/],
  ])('refuses what it cannot do (%#)', (args, message) =>
    expect(cli(['grade', ...args], { input: `id,link\ns1,${S1}` })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    }),
  );
});
