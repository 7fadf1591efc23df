/** The verdict on a crash program, as text for a terminal. */
import { showText } from '../analysis/crash/reason';
import type { Report, ReportedBreach } from '../analysis/crash/report';
import type { Files } from '../scenario/crash/language';
import { plural } from '../scenario/format';
import { table } from './reports';

const INDENT = '  ';

/** The first so many, and how many more there are. */
const some = (items: readonly string[], most: number): string[] =>
  items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : [...items];

const showFiles = (files: Files): string =>
  some(
    Object.entries(files).map(([name, text]) => `${name} ${showText(text)}`),
    5,
  ).join(', ') || 'no files';

/** A heading and its lines, or nothing if there are no lines. */
const section = (heading: string, lines: readonly string[], most = 12): string[] =>
  lines.length === 0 ? [] : [[heading, ...some(lines, most).map((line) => INDENT + line)].join('\n')];

const rows = (cells: readonly string[][]): string[] => (cells.length === 0 ? [] : table(cells).split('\n'));

function breachLines({ expect, line, reason, busy, at_s, calls_returned, files }: ReportedBreach): string[] {
  return rows([
    ['Expected', `${expect} (${line === undefined ? 'by default' : `line ${line}`})`],
    [
      'Cut',
      `at ${at_s.toFixed(3)} s with fs.busy=${busy}, when ${plural(calls_returned, 'call')} had returned`,
    ],
    ['Found', showFiles(files)],
    ['Why', reason],
  ]);
}

function opening({ safe, broken: [worst, ...others], notes }: Report): string[] {
  const partly = notes.some((note) => note.kind === 'not-followed') ? ' in what could be followed' : '';
  if (safe || !worst) return [`Safe${partly}: no power cut breaks what is expected.`];
  return [
    ...section(`Not safe. ${worst.headline}`, breachLines(worst)),
    ...section(
      'Also:',
      others.map(({ headline, line }) => headline + (line === undefined ? '' : ` (line ${line})`)),
      6,
    ),
  ];
}

export function crashReport(report: Report): string {
  const { timeline, hazards, modes = [], mend, program } = report;
  const notes = (kind: string): string[] =>
    report.notes.flatMap((note) => (note.kind === kind ? `line ${note.line}: ${note.text}` : []));
  const linesOf = (text = ''): string[] => (text ? text.trimEnd().split('\n') : []);
  return [
    ...opening(report),
    ...section('Not followed in the trace:', notes('not-followed'), Infinity),
    ...section('Assumed about the trace:', notes('assumed')),
    ...section('The trace as a program:', linesOf(program), 40),
    ...section(
      'What a cut leaves with these settings, from each moment on:',
      rows(timeline.map(({ from_s, files }) => [`${from_s.toFixed(3).padStart(7)} s`, showFiles(files)])),
    ),
    ...section(
      'And if the drive stores cached writes out of order:',
      report.also_when_reordered.map(showFiles),
      6,
    ),
    ...section('And if it stores only part of a write:', report.also_when_torn.map(showFiles), 6),
    ...section(
      'Besides the whole old and the whole new, on a quiet or a busy machine:',
      rows(Object.entries(hazards).map(([file, found]) => [file, found.join(', ') || 'nothing'])),
    ),
    ...section(
      'By mount option:',
      rows(modes.map(({ mode, worst }) => [mode, worst ? `can leave ${worst}` : 'safe'])),
    ),
    ...section(
      'It rests on ext4’s kindness:',
      report.kindness.map(({ text }) => text),
    ),
    ...(mend
      ? section('Mend it:', [mend.summary, ...linesOf(mend.program).map((line) => INDENT + line)], Infinity)
      : []),
    ...(report.exhaustive
      ? []
      : ['Some writes were too many to try in every order, so a sample of the orders was tried.']),
    report.scope,
  ].join('\n\n');
}
