/** `#/teachers/mark`: hand-ins go in, and marks come out. docs/marking.md describes it. */
import { fromEvent } from 'file-selector';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { reviewOf } from '../../../analysis/marking/review';
import { uploadOf } from '../../../analysis/marking/upload';
import { formatCount } from '../../../scenario/format';

import type { PageProps } from '../../page';
import { useOffers, type Offer } from './offers';
import { Results } from './Results';
import { change, openHomework, session, stop, takeUploads, visit } from './session';
import { HandInsCard, HomeworkCard } from './Setup';
import './marking.css';

/** Takes what a drop or a file picker brings. An assignment's own file may be dropped too. */
async function take(event: Event, offers: readonly Offer[]): Promise<void> {
  const files = (await fromEvent(event)).filter((item) => 'relativePath' in item);
  const [only] = files;
  if (only && files.length === 1 && /\.(?:ya?ml|json)$/i.test(only.name)) await openHomework(only);
  else
    await takeUploads(
      files.map((file) => uploadOf(file.relativePath.replace(/^\.?\//, ''), file)),
      offers,
    );
}

/** The whole window takes a drop, since one that missed would make the browser leave the page. */
function useDropping(onDrop: (event: DragEvent) => void): boolean {
  const [over, setOver] = useState(false);
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          setOver(type === 'dragover');
          if (type === 'drop') dropped(event);
        },
        { signal: listening.signal },
      );
    return () => listening.abort();
  }, []);
  return over;
}

function Progress(): ReactNode {
  const work = useStore(session, (state) => state.work);
  if (!work) return null;
  const { doing, done, total } = work;
  return (
    <div className="marking-progress">
      <b role="status">{doing}</b>
      <progress aria-label={doing} max={total || 1} value={total > 0 ? done : undefined} />
      <span>{total > 0 && `${formatCount(done)} of ${formatCount(total)}`}</span>
      <button onClick={() => (doing === 'Stopped' ? change({}) : stop())}>
        {doing === 'Stopped' ? 'Go on' : 'Stop'}
      </button>
    </div>
  );
}

export function Marking({ query }: PageProps): ReactNode {
  const offers = useOffers();
  const marked = useStore(session, (state) => state.marked);
  const rulings = useStore(session, (state) => state.rulings);
  const problem = useStore(session, (state) => state.problem);
  const review = useMemo(
    () => marked && reviewOf(marked.scheme, marked.group, marked.marks, rulings),
    [marked, rulings],
  );
  const onFiles = (event: Event): Promise<void> =>
    take(event, offers).catch(() =>
      session.setState({ problem: 'The browser could not read what was dropped. Choose it with a button.' }),
    );
  const over = useDropping((event) => void onFiles(event));
  const address = query.toString();
  useEffect(() => visit(address, offers), [address, offers]);
  return (
    <div className="marking">
      <div className="marking-setup">
        <HandInsCard over={over} onFiles={onFiles} />
        <HomeworkCard offers={offers} />
      </div>
      {problem !== undefined && (
        <p className="marking-problem" role="alert">
          {problem}
        </p>
      )}
      <Progress />
      {review && <Results review={review} />}
    </div>
  );
}
