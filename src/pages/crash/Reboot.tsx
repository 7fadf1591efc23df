/** After the reboot: what was lost, what recovery does, what the files hold, and why. */
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Account, Loss } from '../../analysis/crash/states';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { useLive } from '../../lab/hooks';
import type { LiveState } from '../../lab/state';
import type { Glyph } from '../../picture/draw/glyphs';
import { textIn, type Files } from '../../scenario/crash/language';
import { plural } from '../../scenario/format';
import { momentText, namesIn } from './contents';
import { useBench, useCrash } from './hooks';
import type { Aftermath } from './judge';
import { isFresh, trialIn } from './state';

type Fact = readonly [glyph: Glyph, text: string];

const [FACTS_MOST, FILES_MOST, LETTERS_MOST] = [3, 3, 48];

const WHERE: Readonly<Record<Loss['where'], string>> = {
  memory: 'had not left memory',
  drive: 'had not been stored by the drive',
  medium: 'is on the disk, but nothing leads to it',
};

const FLAWS: Readonly<Record<Exclude<Account['transactions'][number]['fate'], 'replayed'>, string>> = {
  'no-commit-block': 'has no commit block',
  'no-descriptor': 'has no descriptor',
  'after-a-gap': 'follows an incomplete one',
};

function lossesIn({ account: { lost, inMemory, files }, witness }: Aftermath): Fact[] {
  const groups = new Map<string, Loss[]>();
  for (const loss of lost)
    groups.set(`${loss.where} ${loss.path}`, [...(groups.get(`${loss.where} ${loss.path}`) ?? []), loss]);
  const facts = [...groups.values()].flatMap((group): Fact[] => {
    const what = group.length > 8 ? 'New data' : group.map(({ letter }) => letter).join('');
    return group.slice(0, 1).map(({ path, where }) => ['lost', `${what} of ${path} ${WHERE[where]}.`]);
  });
  if (witness.missing.length > 0)
    facts.unshift(['lost', `The drive’s cache loses ${plural(witness.missing.length, 'write')}.`]);
  if (witness.torn !== undefined)
    facts.unshift(['lost', `The drive stops ${plural(witness.torn, 'block')} into a write.`]);
  if (facts.length > 0) return facts;
  return [
    JSON.stringify(inMemory) === JSON.stringify(files)
      ? ['durable', 'No file had anything unsaved.']
      : ['lost', 'The latest changes to names and sizes are lost.'],
  ];
}

function recoveryIn({ transactions, repairs }: Account, journalled: boolean): Fact[] {
  const whole = transactions.filter(({ fate }) => fate === 'replayed').length;
  const facts: Fact[] = [
    ...(whole > 0
      ? [['durable', `${plural(whole, 'transaction')} with a commit block: replayed.`] as const]
      : []),
    ...transactions.flatMap(({ fate }): Fact[] =>
      fate === 'replayed' ? [] : [['lost', `One ${FLAWS[fate]}: discarded.`]],
    ),
    ...repairs.map(({ text }): Fact => ['lost', text]),
  ];
  return facts.length > 0
    ? facts
    : [['clean', journalled ? 'It has nothing to replay.' : 'It finds nothing to mend.']];
}

function Facts({ facts }: { readonly facts: readonly Fact[] }): ReactNode {
  return (
    <ul>
      {facts.slice(0, FACTS_MOST).map(([glyph, text], index) => (
        <li key={index}>
          <GlyphIcon glyph={glyph} />
          <span>{text}</span>
        </li>
      ))}
      {facts.length > FACTS_MOST && <li>and {facts.length - FACTS_MOST} more</li>}
    </ul>
  );
}

function Output({ text }: { readonly text: string | undefined }): ReactNode {
  if (text === undefined) return <i>No such file</i>;
  if (text === '') return <i>(nothing: 0 bytes)</i>;
  if (/^\.+$/.test(text)) return <i>({plural(text.length, 'block')} of zeros)</i>;
  const key = [
    text.includes('.') && '“.” is zeros',
    text.includes('?') && '“?” is someone’s old data',
  ].filter(Boolean);
  return (
    <>
      <b>{text.length > LETTERS_MOST ? `${text.slice(0, LETTERS_MOST)}…` : text}</b>
      {key.length > 0 && <small>{key.join('; ')}</small>}
    </>
  );
}

function Terminal({
  files,
  faulty,
}: {
  readonly files: Files;
  readonly faulty: readonly string[];
}): ReactNode {
  const names = Object.keys(files);
  return (
    <div className="terminal" role="group" aria-label="The files">
      <div>$ ls</div>
      <div>
        {names.slice(0, 8).join('  ') || <small>(no files)</small>}{' '}
        {names.length > 8 && <small>and {names.length - 8} more</small>}
      </div>
      {namesIn(files, faulty)
        .slice(0, FILES_MOST)
        .map((name) => (
          <div key={name}>
            <div>$ cat {name}</div>
            <Output text={textIn(files, name)} />
          </div>
        ))}
    </div>
  );
}

function Recovery({ aftermath }: { readonly aftermath: Aftermath }): ReactNode {
  const { lab } = useBench();
  const journalled = useCrash(({ judged }) => judged?.mode !== 'no-journal');
  const reached = useStore(lab.live, ({ recovery = 0 }) => Math.max(Math.ceil(recovery), 1));
  const { account, broken, faulty, reason, witness } = aftermath;
  const steps = [
    ['Memory is wiped', <Facts key="lost" facts={lossesIn(aftermath)} />],
    [
      journalled ? 'ext4 reads the journal' : 'fsck checks the disk',
      <Facts key="log" facts={recoveryIn(account, journalled)} />,
    ],
    ['You look at the files', <Terminal key="files" files={account.files} faulty={faulty} />],
  ] as const;
  return (
    <>
      <p className="when">The power was cut at {momentText(witness.at_s)}.</p>
      <ol className="recovery">
        {steps.map(([title, body], index) => (
          <li key={title} aria-current={index + 1 === reached ? 'step' : undefined}>
            <button title="Show this step" onClick={() => lab.recovery.play(index, index + 1)}>
              <i>{index + 1}</i> {title}
            </button>
            {index < reached && body}
          </li>
        ))}
      </ol>
      <div role="status" aria-label="Outcome">
        {reached === steps.length && (
          <div className={`upshot ${broken.length > 0 ? 'bad' : 'good'}`}>
            <GlyphIcon glyph={broken.length > 0 ? 'lost' : 'durable'} />{' '}
            <b>{broken.length > 0 ? 'Not what you expect' : 'As you expect'}</b>
            <p>{reason ?? 'This cut breaks none of the program’s expectations.'}</p>
          </div>
        )}
      </div>
    </>
  );
}

const LEGEND: readonly Fact[] = [
  ['dirty', 'unsaved'],
  ['writing', 'being written'],
  ['durable', 'safe'],
  ['clean', 'clean'],
  ['waiting-io', 'waiting'],
  ['lost', 'lost'],
];

const secondsNow = ({ playheadNs }: LiveState): number => playheadNs / 1e9;

function Forecast(): ReactNode {
  const { lab } = useBench();
  const strip = useCrash((state) => trialIn(state)?.strip);
  const stretch = useStore(lab.live, (live) => strip?.findLast(({ fromS }) => fromS <= secondsNow(live)));
  const seconds = useLive(secondsNow, 200);
  const unruly = useCrash(({ judged }) => judged?.breaches.some(({ way }) => way !== 'in-order'));
  const bad = Boolean(stretch?.faulty.length);
  return (
    stretch && (
      <>
        <p className="when">If the power failed now, at {momentText(seconds)}:</p>
        <Terminal files={stretch.files} faulty={stretch.faulty} />
        <div className={`upshot ${bad ? 'bad' : 'good'}`}>
          <GlyphIcon glyph={bad ? 'lost' : 'durable'} />{' '}
          <b>{bad ? 'Not what you expect' : 'As you expect'}</b>
          <p>
            {bad
              ? 'Cut the power to see why.'
              : unruly
                ? 'That is, if the drive stores whole writes, and in order.'
                : 'Cut the power to see the recovery.'}
          </p>
        </div>
        <ul className="colours" aria-label="Colours">
          {LEGEND.map(([glyph, text]) => (
            <li key={text}>
              <GlyphIcon glyph={glyph} /> {text}
            </li>
          ))}
        </ul>
      </>
    )
  );
}

export function Reboot(): ReactNode {
  const aftermath = useCrash((state) => state.aftermath);
  const old = useCrash((state) => state.judged !== undefined && !isFresh(state));
  return (
    <section className={old ? 'reboot old' : 'reboot'} aria-label="After the reboot">
      <h2>After the reboot {old && <small>as the program was before</small>}</h2>
      {aftermath ? <Recovery aftermath={aftermath} /> : <Forecast />}
    </section>
  );
}
