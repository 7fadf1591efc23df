/** Hand-ins as Moodle and Canvas wrap, name and list them. */
import { csvFormatRows } from 'd3-dsv';
import { strToU8, zipSync } from 'fflate';

const escaped = (link) => link.replaceAll('&', '&amp;');
const anchor = (link) => `<a href="${escaped(link)}">${escaped(link)}</a>`;

/** `files` has a text or bytes for each path. */
export const zipOf = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([path, data]) => [path, typeof data === 'string' ? strToU8(data) : data]),
      ),
    ),
  );

export const moodleText = (name, number, link) => ({
  [`${name}_${number}_assignsubmission_onlinetext/onlinetext.html`]: `<!DOCTYPE html><html><body><p dir="ltr">Here: ${anchor(link)}<br></p></body></html>`,
});

/** Each student is `[number, name, address, link]`. */
export const moodleWorksheet = (students) =>
  `\ufeff${csvFormatRows([
    'Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Online text,Last modified (grade),Feedback comments'.split(
      ',',
    ),
    ...students.map(([number, name, address, link]) => [
      ...[
        `Participant ${number}`,
        name,
        address,
        link ? 'Submitted for grading' : 'No submission',
        '',
        '100.00',
        'Yes',
      ],
      ...[link ? 'Monday, 2 March 2026, 9:15 AM' : '-', link ? `<p>${anchor(link)}</p>` : '', '-', ''],
    ]),
  ])}\n`;

const canvasPage = (name, head, body) =>
  `<html>\n<head>\n${head}\n<title>Lab 2: ${name}</title>\n</head>\n<body>\n<h1>Lab 2: ${name}</h1>\n${body}\n</body>\n</html>`;

export const canvasText = (name, link) => canvasPage(name, '', `<div><p>${anchor(link)}</p></div>`);

export const canvasLink = (name, link) =>
  canvasPage(
    name,
    `<meta http-equiv="Refresh" content="0; url=${escaped(link)}">`,
    `<a href="${escaped(link)}">Go to it</a>`,
  );

/** Each student is `[name, Canvas's number, the school's, login]`. */
export const canvasGradebook = (item, students) =>
  csvFormatRows([
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', `${item} (901)`, 'Final Score'],
    ['', '', '', '', '', 'Manual Posting', ''],
    ['    Points Possible', '', '', '', '', '20.00', '(read only)'],
    ...students.map((student) => [...student, 'OS 1', '', '']),
  ]);
