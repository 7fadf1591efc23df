/** The advice as text for a terminal: the symptom, its cause, the best cure, and then all that were tried. */
import type { Advice, Examined, Tried, Verdict } from '../analysis/advice/advise';
import { fieldsIn, formOf, type Field } from '../analysis/advice/fields';
import type { Patient } from '../analysis/advice/patient';
import { waysTo, type Way } from '../analysis/advice/take-away';
import type { Trial } from '../analysis/advice/trial';
import * as words from '../analysis/advice/words';
import { formatRate } from '../scenario/format';
import { table } from './reports';

const BARS = '▁▂▃▄▅▆▇█';
const COLUMNS = 60;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** The longest wait under way in each column's stretch of the run. */
function sparkline({ waits, endS }: Trial): string {
  const longest = Array.from({ length: COLUMNS }, (_, column) => {
    const [from, to] = [(column * endS) / COLUMNS, ((column + 1) * endS) / COLUMNS];
    return Math.max(
      0,
      ...waits.filter(([at, length]) => at < to && at + length >= from).map(([, length]) => length),
    );
  });
  const most = Math.max(...longest);
  const bars = longest.map((length) =>
    length === 0 ? ' ' : BARS[Math.round(((BARS.length - 1) * length) / most)],
  );
  return `0 s ${bars.join('')} ${words.seconds(endS)}`;
}

const wayLines = ({ label, commands, undo, note }: Way): string[] => [
  `${label}:`,
  ...indented([...commands, ...(note ? [`(${note})`] : [])]),
  ...(undo.length > 0 ? ['To undo that:', ...indented(undo)] : []),
];

function curesTable(patient: Patient, { now, cures }: Advice): string {
  const symptom = words.symptomIn(patient.roles);
  const figures = ({ ranges }: Examined): string[] => [
    ...symptom.measures.map((measure) => words.formatRange(measure, ranges[measure])),
    formatRate(ranges.bulk_bytes_s.mid),
  ];
  const row = (cure: Tried): string[] => [
    `  ${cure.title}${cure.popular ? ' *' : ''}`,
    ...figures(cure),
    cure.id,
  ];
  const groups = (Object.keys(words.VERDICT_HEADINGS) as Verdict[]).flatMap((verdict) => {
    const rows = cures.filter((cure) => cure.verdict === verdict).map(row);
    return rows.length > 0 ? [[words.VERDICT_HEADINGS[verdict]], ...rows] : [];
  });
  const headings = [
    '',
    ...symptom.measures.map((measure) => words.measureName(symptom, measure)),
    patient.roles.bulk,
    '--cure',
  ];
  return `${table([headings, ['As it is', ...figures(now)], ...groups])}\n* Often advised. ${words.RANGES_NOTE}`;
}

const valueRow = ({ name, value, origin }: Field): string[] => [
  name,
  value.replace(/\s+/g, ' ').slice(0, 60),
  words.ORIGIN_WORDS[origin],
];

/** The user's text must not steer the terminal. */
const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '?');

export const valuesReport = (patient: Patient): string =>
  printable(table(fieldsIn(formOf(patient)).map(valueRow)));

export function adviceReport(patient: Patient, advice: Advice, wanted?: string): string {
  const { now, cures, untried } = advice;
  const { headline, detail } = words.symptomWords(patient, now);
  const best = words.bestOf(advice);
  const cure = cures.find(({ id }) => id === wanted) ?? best;
  const lesser = now.trial.causes.slice(1).filter(({ share }) => share >= 0.01);
  const front = formOf(patient).front.map(
    (field) => `${field.name}=${field.value} (${words.ORIGIN_WORDS[field.origin]})`,
  );
  const paragraphs = [
    [`${headline}.`, detail, ...(now.trial.count > 0 ? [sparkline(now.trial)] : [])],
    [
      ...words.remarksOn(patient, now),
      `We ran ${front.join(', ')}. --values lists the rest, and --set changes any.`,
    ],
    now.finding === 'absent'
      ? []
      : [
          words.causeSentence(patient, now) ?? '',
          ...indented(lesser.map(({ share, label }) => `${words.percent(share)} ${label}`)),
        ],
    cure
      ? [
          `${cure === best ? 'Try this first: ' : ''}${cure.title}.`,
          `${words.effectSentence(patient, now, cure)} ${cure.price}`,
          ...indented(waysTo(patient, cure.scenario).flatMap(wayLines)),
        ]
      : cures.slice(0, 1).map(() => words.NO_CURE),
    cures.length > 0 ? [curesTable(patient, advice)] : [],
    untried.map(({ title, reason }) => `Not tried: ${title}. ${reason}`),
  ];
  return printable(
    paragraphs
      .map((lines) => lines.join('\n'))
      .filter(Boolean)
      .join('\n\n'),
  );
}
