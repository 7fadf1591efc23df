/** Write your own flusher: a policy, the machine that follows it, and the race. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { HEATS, SYNC_AT_S, findHeat } from '../../analysis/race/heats';
import { Caption } from '../../lab/caption/CaptionBar';
import { handleKey } from '../../lab/controls/keys';
import { PlayAndClock } from '../../lab/controls/TransportBar';
import { usePageKeys } from '../../lab/controls/use-keys';
import { Chart } from '../../lab/figure/Figure';
import { LabContext, useBusy, useLab, useLabState } from '../../lab/hooks';
import { linkOf } from '../../lab/lab';
import { siteAddress, urlOf } from '../../lab/share/address';
import { CopyBox } from '../../lab/share/CopyBox';
import { LocalNotice } from '../../lab/share/LocalNotice';
import { Stage } from '../../lab/stage/Stage';
import { Dialog } from '../../lab/widgets/Dialog';
import { writeLink } from '../../scenario/link';
import { useKeeper } from '../keeper';
import { Brand, ThemeButton } from '../Masthead';
import type { PageProps } from '../page';
import { Desk, Notes } from './Desk';
import { PaddockContext, usePaddock, usePolicy } from './hooks';
import { Paddock } from './paddock';
import './policy.css';
import { Race } from './Race';
import './race.css';

function Notice(): ReactNode {
  const { store } = usePaddock();
  const linkProblem = usePolicy((state) => state.linkProblem);
  const [staging, racing] = [useLabState((state) => state.failure), usePolicy((state) => state.failure)];
  const failure = staging ?? racing;
  if (failure !== undefined)
    return (
      <div className="notice" role="alert">
        <p>
          <b>The engine has stopped.</b> The address still holds your policy. ({failure})
        </p>
        <button onClick={() => location.reload()}>Reload</button>
      </div>
    );
  return (
    linkProblem && (
      <div className="notice" role="alert">
        <p>
          <b>Part of this link could not be read.</b> {linkProblem}
        </p>
        <button onClick={() => store.setState({ linkProblem: undefined })}>Dismiss</button>
      </div>
    )
  );
}

const OUT_OF_SIGHT_PX = 400;

function Machine(): ReactNode {
  const paddock = usePaddock();
  const workload = usePolicy((state) => state.workload);
  const watch = usePolicy((state) => state.watch);
  const traceHash = useLabState((state) => state.run?.traceHash);
  const section = useRef<HTMLElement>(null);
  // On a phone the race is far below the stage.
  useEffect(
    () =>
      paddock.store.subscribe((state, before) => {
        const chosen = state.workload !== before.workload || state.watch !== before.watch;
        if (chosen && (section.current?.getBoundingClientRect().top ?? 0) < -OUT_OF_SIGHT_PX)
          section.current?.scrollIntoView();
      }),
    [paddock],
  );
  usePageKeys((event) => handleKey(paddock.lab, event));
  return (
    <section
      ref={section}
      className="staged"
      aria-label="The machine"
      aria-busy={useBusy()}
      data-trace-hash={traceHash}
    >
      <div className="row">
        <select
          aria-label="Workload"
          value={workload}
          onChange={({ target }) => paddock.show(target.value, watch)}
        >
          {HEATS.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <p>
          {findHeat(workload)?.story} A sync follows at {SYNC_AT_S}&nbsp;s.
        </p>
      </div>
      <Stage />
      <Caption />
      <div className="row playing">
        <PlayAndClock />
        <Chart />
      </div>
    </section>
  );
}

function Share({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [paddock, lab] = [usePaddock(), useLab()];
  const [[fragment, run]] = useState([paddock.fragment(), linkOf(lab)] as const);
  return (
    <Dialog title="Share" onClose={onClose}>
      <LocalNotice />
      <p>
        Your policy, with its race. <code>writeback-lab race</code> takes this link too.
      </p>
      <CopyBox label="Link" text={siteAddress() + fragment} rows={3} />
      <p>
        The run that is on the stage. <a href={writeLink(run)}>Open it in the lab</a> to change the machine,
        cut its power or embed it.
      </p>
      <CopyBox label="Link to the lab" text={urlOf(run)} />
    </Dialog>
  );
}

const paddockAt = (query: URLSearchParams): Paddock => new Paddock(query);

export function PolicyPage({ query }: PageProps): ReactNode {
  const paddock = useKeeper(paddockAt, query);
  const [sharing, setSharing] = useState(false);
  return (
    paddock && (
      <PaddockContext value={paddock}>
        <LabContext value={paddock.lab}>
          <div className="policy">
            <header className="masthead">
              <title>Write your own flusher · Writeback Lab</title>
              <Brand />
              <h1>
                Write your own flusher{' '}
                <small>Change a rule, and the machine follows it. Can you beat the five classics?</small>
              </h1>
              <button onClick={() => setSharing(true)}>Share</button>
              <ThemeButton />
            </header>
            <Notice />
            <main>
              <Desk />
              <Machine />
              <Notes />
              <Race />
              {sharing && <Share onClose={() => setSharing(false)} />}
            </main>
          </div>
        </LabContext>
      </PaddockContext>
    )
  );
}
