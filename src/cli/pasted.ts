/** What the command line makes of pasted settings and fio files: refusals, remarks and the report. */
import { basename } from 'node:path';
import { plural } from '../scenario/format';
import { applyReading, type Reading } from '../scenario/import';
import { InputError, quote } from '../scenario/input-error';
import type { Scenario } from '../scenario/scenario';

/** The user's text must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, '?');

/** Throws if a line is refused, or if no line is of a known form. */
export function requireAccepted(reading: Reading, path: string): Reading {
  const where = path === '-' ? 'standard input' : quote(basename(path));
  const [first, ...others] = reading.notes.filter(({ verdict }) => verdict === 'refused');
  if (first) {
    const more = others.length > 0 ? ` Refused too: ${plural(others.length, 'more line')}.` : '';
    throw new InputError(printable(`Line ${first.line} of ${where}: ${first.note}${more}`));
  }
  if (
    Object.keys(reading.result).length === 0 &&
    reading.notes.every(({ verdict }) => verdict === 'warning')
  ) {
    const why = reading.notes[0] ? ` Line ${reading.notes[0].line}: ${reading.notes[0].note}` : '';
    throw new InputError(printable(`There are no settings and no fio jobs in ${where}.${why}`));
  }
  return reading;
}

export function warningsIn({ notes }: Pick<Reading, 'notes'>): string[] {
  return notes
    .filter(({ verdict }) => verdict === 'warning')
    .map(({ line, note }) => printable(`warning: line ${line}: ${note}`));
}

/** Adds to `remarks` what the user should be told. */
export function applyWithRemarks(base: Scenario, reading: Reading, remarks: string[]): Scenario {
  const applied = applyReading(base, reading);
  const { ignored_options: ignored } = reading.result;
  const notes = [
    ...(Array.isArray(ignored) && ignored.length > 0 ? [`fio options left out: ${ignored.join(', ')}.`] : []),
    ...(Object.keys(reading.result).length === 0 ? ['The text sets nothing that the model uses.'] : []),
    ...applied.remarks,
  ];
  for (const remark of [...warningsIn(reading), ...notes.map((note) => printable(`note: ${note}`))])
    remarks.push(remark);
  return applied.scenario;
}

export function readingReport({ kind, notes, result }: Reading): string {
  const width = String(notes.at(-1)?.line ?? 0).length;
  const lines = notes.flatMap(({ line, text, verdict, note }) => [
    `${String(line).padStart(width)}  ${verdict.padEnd(10)}  ${text}`,
    ...(verdict === 'ignored' && kind === 'settings' && !/dirty/.test(text)
      ? []
      : [' '.repeat(width + 16) + note]),
  ]);
  const values = (entries: object, indent: string): string[] =>
    Object.entries(entries).map(([name, value]) =>
      `${indent}${name} = ${[value ?? 'no limit'].flat().join(' ')}`.trimEnd(),
    );
  const { jobs = [], ...rest } = result as { jobs?: { name: string }[] };
  const settings = Object.entries(rest).filter(([name]) => name !== 'ignored_options');
  const outcome = [
    ...values(Object.fromEntries(settings), '  '),
    ...jobs.flatMap(({ name, ...job }) => [`  [${name}]`, ...values(job, '    ')]),
  ];
  return [...lines, '', outcome.length > 0 ? 'Result' : 'Nothing that the model uses is set.', ...outcome]
    .map(printable)
    .join('\n');
}
