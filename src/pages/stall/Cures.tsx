/** The best cure with its commands, and below it all that were tried, each with its range on one scale. */
import { scaleLinear } from 'd3-scale';
import { useMemo, useState, type ReactNode } from 'react';
import type { Advice, Examined, Tried } from '../../analysis/advice/advise';
import type { Patient } from '../../analysis/advice/patient';
import { waysTo } from '../../analysis/advice/take-away';
import * as words from '../../analysis/advice/words';
import { CopyBox } from '../../lab/share/CopyBox';
import { formatRate } from '../../scenario/format';

interface Props {
  readonly patient: Patient;
  readonly advice: Advice;
  readonly watched?: Tried;
  readonly onWatch: (id: string | undefined) => void;
}

/** Of the cures that help, so many more are in sight at first. */
const RUNNERS_UP = 4;
/** The share of its column that the present figure's bar takes. What is much worse fills it. */
const AS_IT_IS = 0.75;
const LINE_LENGTH = 60;

function Commands({
  label,
  lines,
}: {
  readonly label: string;
  readonly lines: readonly string[];
}): ReactNode {
  const rows = lines.reduce((sum, line) => sum + Math.ceil(line.length / LINE_LENGTH), 0);
  return lines.length > 0 && <CopyBox label={label} text={lines.join('\n')} rows={rows} />;
}

function TakeAway({ patient, cure }: { readonly patient: Patient; readonly cure: Tried }): ReactNode {
  const ways = useMemo(() => waysTo(patient, cure.scenario), [patient, cure]);
  const [chosen, setChosen] = useState(0);
  const way = ways[chosen];
  return (
    way && (
      <div className="take-away">
        {ways.length > 1 && (
          <span className="either" role="group" aria-label={`Ways to do it: ${cure.title}`}>
            {ways.map(({ label }, index) => (
              <button key={label} aria-pressed={index === chosen} onClick={() => setChosen(index)}>
                {label}
              </button>
            ))}
          </span>
        )}
        <Commands label={`Commands: ${cure.title}`} lines={way.commands} />
        {way.undo.length > 0 && <small>To undo it</small>}
        <Commands label={`Undo: ${cure.title}`} lines={way.undo} />
        {way.note && <p className="consequence">{way.note}</p>}
      </div>
    )
  );
}

function Row({
  cure,
  bar,
  patient,
  advice,
  watched,
  onWatch,
}: Props & { readonly cure: Tried; readonly bar: (of: Examined) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const symptom = words.symptomIn(patient.roles);
  const [, ...others] = symptom.measures;
  const shortfall = words.shortfallOf(patient, advice.now, cure);
  return (
    <li data-cure={cure.id} data-verdict={cure.verdict}>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="cure-row">
          <span>
            {words.unbroken(cure.title)} {shortfall && <small>{words.unbroken(shortfall)}</small>}
          </span>
          {bar(cure)}
          <span>{words.speedChange(cure.kept)}</span>
        </summary>
        {open && (
          <div className="more">
            <p>
              {words.effectSentence(patient, advice.now, cure)}{' '}
              {others.map(
                (measure) =>
                  `The ${words.measureName(symptom, measure).toLowerCase()} takes ${words.formatRange(measure, cure.ranges[measure])}. `,
              )}
              {cure.price}{' '}
              <button className="link" aria-pressed={watched === cure} onClick={() => onWatch(cure.id)}>
                Watch it
              </button>
            </p>
            {(cure.verdict === 'helps' || cure.verdict === 'unsure') && (
              <TakeAway patient={patient} cure={cure} />
            )}
          </div>
        )}
      </details>
    </li>
  );
}

export function Cures(props: Props): ReactNode {
  const { patient, advice } = props;
  const { now, cures, untried } = advice;
  const symptom = words.symptomIn(patient.roles);
  const [measure] = symptom.measures;
  const best = words.bestOf(advice);
  if (now.finding === 'absent') return undefined;

  const x = scaleLinear([0, now.ranges[measure].mid / AS_IT_IS], [0, 100]).clamp(true);
  const bar = ({ ranges }: Examined): ReactNode => {
    const [low, high] = [x(ranges[measure].low), x(ranges[measure].high)];
    return (
      <span className="span">
        {words.formatRange(measure, ranges[measure])}
        <i>
          <i style={{ width: `${low}%` }} />
          <i style={{ width: `${high - low}%` }} />
        </i>
      </span>
    );
  };
  const list = (some: readonly Tried[]): ReactNode => (
    <ul>
      {some.map((cure) => (
        <Row key={cure.id} {...props} cure={cure} bar={bar} />
      ))}
    </ul>
  );
  const helping = cures.filter(({ verdict }) => verdict === 'helps');
  const inSight = helping.slice(0, 1 + RUNNERS_UP);
  const myths = cures.filter(({ verdict, popular }) => popular && verdict !== 'helps');
  const folded = cures.filter((cure) => !inSight.includes(cure) && !myths.includes(cure));
  const headed = (heading: string, some: readonly Tried[]): ReactNode =>
    some.length > 0 && (
      <div key={heading}>
        <h3>{heading}</h3>
        {list(some)}
      </div>
    );
  return (
    <>
      <section className="best" aria-label="The best cure">
        <h2>
          <small>{best ? 'Try this first' : 'The cure'}</small> {best?.title ?? words.NO_CURE}
        </h2>
        {best && (
          <>
            <p>
              {words.unbroken(words.effectSentence(patient, now, best))} <small>{best.price}</small>
            </p>
            <TakeAway patient={patient} cure={best} />
          </>
        )}
      </section>
      <section className="ranking" aria-label="All cures">
        <h2>All that we tried</h2>
        <div className="cure-row headings">
          <span />
          <span>{words.measureName(symptom, measure)}</span>
          <span>{patient.roles.bulk && `${patient.roles.bulk}’s speed`}</span>
        </div>
        <div className="cure-row">
          <b>As it is</b>
          {bar(now)}
          <span>{formatRate(now.ranges.bulk_bytes_s.mid)}</span>
        </div>
        {headed('These help, the best first', inSight)}
        {headed('Often advised, but no cure here', myths)}
        {folded.length + untried.length > 0 && (
          <details className="others">
            <summary>{folded.length + untried.length} more</summary>
            {Object.entries(words.VERDICT_HEADINGS).map(([verdict, heading]) =>
              headed(
                heading,
                folded.filter((cure) => cure.verdict === verdict),
              ),
            )}
            {untried.length > 0 && <h3>Not tried</h3>}
            {untried.map(({ title, reason }) => (
              <p key={title} className="untried">
                {title}. {reason}
              </p>
            ))}
          </details>
        )}
        <p className="consequence">{words.RANGES_NOTE}</p>
      </section>
    </>
  );
}
