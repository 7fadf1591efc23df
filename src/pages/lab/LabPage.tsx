/** The lab as it opens: a stage, a caption, a chart, "why" and three sliders. All else is behind Details. */
import { lazy, useEffect, useState, type ReactNode } from 'react';
import { Caption } from '../../lab/caption/CaptionBar';
import { handleKey } from '../../lab/controls/keys';
import { usePageKeys } from '../../lab/controls/use-keys';
import { useBusy, useLab, useLabState } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import { Notices, Progress } from '../../lab/Notices';
import { Stage } from '../../lab/stage/Stage';
import { Header } from './Header';

const Projector = lazy(async () => ({ default: (await import('./Projector')).Projector }));

type Rest = typeof import('./Surround');
let loaded: Rest | undefined;

/** The controls wait no longer than this for the first picture. */
const PATIENCE_MS = 1500;

/** Ends once the stage has a picture, or at once if the link asks for more than a stage. */
function stageIsShown({ store, live, feed }: Lab): Promise<void> {
  const { details, reference, challenge } = store.getState();
  return new Promise((resolve) => {
    const end = (): void => {
      stop();
      resolve();
    };
    const stop = live.subscribe(() => feed.pictured && requestAnimationFrame(() => setTimeout(end)));
    if (details ?? reference ?? challenge ?? feed.pictured) end();
    else setTimeout(end, PATIENCE_MS);
  });
}

/** The controls take longer to fetch and build than the machine does to draw, so the first time they come after it. */
function useRest(): Rest | undefined {
  const lab = useLab();
  const [rest, setRest] = useState(loaded);
  useEffect(() => {
    if (loaded) return;
    stageIsShown(lab)
      .then(() => import('./Surround'))
      .then(
        (module) => setRest((loaded = module)),
        (error: unknown) =>
          setRest(() => {
            throw error;
          }),
      );
  }, [lab]);
  return rest ?? loaded;
}

function Machine({ rest }: { readonly rest?: Rest }): ReactNode {
  const busy = useBusy();
  const traceHash = useLabState((state) => state.run?.traceHash);
  const reference = useLabState((state) => state.reference);
  return (
    <main aria-busy={busy || !rest} data-trace-hash={traceHash}>
      <Notices />
      {reference ? (
        rest && <rest.Compared reference={reference} />
      ) : (
        <>
          <Stage>
            <Progress />
          </Stage>
          <Caption />
        </>
      )}
    </main>
  );
}

export function LabPage(): ReactNode {
  const lab = useLab();
  const rest = useRest();
  const projector = useLabState((state) => state.display?.projector);
  usePageKeys((event) => handleKey(lab, event));
  if (projector) return <Projector />;
  // Empty boxes keep the places of what is to come, so that the stage does not move.
  return (
    <div className="lab">
      <Header>{rest ? <rest.PresetMenu /> : <div className="presets" />}</Header>
      <Machine rest={rest} />
      {rest ? (
        <rest.Surround />
      ) : (
        <div className="transport">
          <div className="scrubber" />
        </div>
      )}
    </div>
  );
}
