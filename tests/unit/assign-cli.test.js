/** Rosters as people save them, and the `assign` command. */
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { readRoster } from '../../src/analysis/assignments/roster';
import { readStudentLink } from '../../src/analysis/assignments/links';
import { cli } from '../helpers';

const SMALL = 'tests/fixtures/assignment.yaml';

const idsIn = (text, column) => readRoster(text, 'The roster', column).students.map(({ id }) => id);

test.each([
  ['name,id\nAda,a1\nBo,b2', ['a1', 'b2']],
  ['Name; ID \r\n"Lovelace; Ada";a1\r\n;\r\n\r\nBo;b2\r\n', ['a1', 'b2']],
  ['Systems 1, spring\n\n\tname\tid\n\tAda\ta1\n\tBo\tb2', ['a1', 'b2']],
  ['Course,OS 2\nStudent number,Name\n1,Ada\n2,Bo', ['1', '2']],
  ['The spring class\nlogin\nada\nbo', ['ada', 'bo']],
  ['Kennung,Gruppe\na1,x\nb2,y', ['a1', 'b2']],
  ['a1,Ada\nb2,Link\nc3,Cy', ['a1', 'b2', 'c3']],
  ['ada,student\nbo,student', ['ada', 'bo']],
  ['ada,Ada\nbo,Link\ncy,Cy', ['ada', 'bo', 'cy']],
  ['OS 162\nStudent\ns1\ns2', ['s1', 's2']],
  ['ada\nbo', ['ada', 'bo']],
  ['ada', ['ada']],
  ['id\n-\n#N/A\n#REF!\n#7', [undefined, undefined, undefined, '#7']],
  ['id,name\n"=""007""",Ada\nid,name\n\'008,Bo, the second', ['007', '008']],
  ['Student,ID,SIS User ID\n    Points Possible,,\n"Lovelace, Ada",17,a1', [undefined, '17']],
])('%j has the ids %j', (text, ids) => expect(idsIn(text)).toEqual(ids));

test('another column can be named, by its heading or its number', () => {
  const moodle = 'First name,Last name,ID number\nAda,A,1\nAda,B,2';
  expect([idsIn(moodle, 'id number'), idsIn(moodle, '3')]).toEqual([
    ['1', '2'],
    ['1', '2'],
  ]);
  expect(readRoster(moodle, '').remarks.join()).toMatch(/under "First name".*same id twice.*"Ada"/);
});

test.each([
  ['', undefined, /names no student/],
  ['id,name\n', undefined, /names no student/],
  ['name,id\nAda,', undefined, /no id under "id"/],
  ['id\n1.23457E+11', undefined, /rounded/],
  ['name,id\nBo,2\nLovelace, Ada,1', undefined, /"Lovelace, Ada, 1" has more cells/],
  ['id\n1', 'mail', /--id cannot be "mail"/],
  [`id\n${'x'.repeat(101)}`, undefined, /limit is 100 characters/],
  [`id\n${'1\n'.repeat(10_001)}`, undefined, /limit is 10,000 rows/],
])('roster %# is refused', (text, column, message) => expect(() => idsIn(text, column)).toThrow(message));

test('assign keeps the roster, as text, and adds links and the key; its output is a roster again', () => {
  const input = Buffer.from('\ufeffName;ID\r\n=Zoë;007\r\nBo;\r\n', 'utf16le');
  const { status, stdout, stderr } = cli(
    ['assign', SMALL, '-', '--key', '--base', 'https://example.org/lab/'],
    { input },
  );
  const rows = csvParse(stdout);
  expect([status, rows.columns.join()]).toEqual([
    0,
    'Name,ID,link,answer_1,answer_2,answer_3,answer_4,answer_5,solution',
  ]);
  expect([...rows]).toMatchObject([
    {
      Name: "'=Zoë",
      ID: '007',
      answer_5: expect.stringContaining('fsync tmp\nrename'),
      solution: expect.stringMatching(/^https:\/\/example.org\/lab\/#\/hand-in\/small/),
    },
    { Name: 'Bo', link: '', solution: '' },
  ]);
  expect(readStudentLink(rows[0].link).id).toBe('007');
  expect(stderr).toMatch(/no id, and so no link, in 1 row: "Bo"/);

  const again = csvParse(
    cli(['assign', SMALL, '-', '--src', 'https://example.org/a.yaml'], { input: stdout }).stdout,
  );
  expect(again[0]).toEqual({
    Name: "'=Zoë",
    ID: '007',
    link: 'http://localhost:5173/#/assignment?v=1&id=007&src=https%3A%2F%2Fexample.org%2Fa.yaml',
  });
});

test('an assignment that is not there is bad input', () =>
  expect(cli(['assign', 'homework', '-'], { input: 'id\n1' })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('writeback-homework'),
  }));
