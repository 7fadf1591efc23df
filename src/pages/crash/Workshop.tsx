/** All of the crash page but its masthead. A figure in another page is the same. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Caption } from '../../lab/caption/CaptionBar';
import { Icon } from '../../lab/controls/Icon';
import { Play, ratioText, speedNow } from '../../lab/controls/TransportBar';
import { LabContext, useLabState, useLive } from '../../lab/hooks';
import { Stage } from '../../lab/stage/Stage';
import type { Bench } from './bench';
import { Bring } from './Bring';
import { BenchContext, useBench, useCrash } from './hooks';
import { Modes } from './Modes';
import { Program } from './Program';
import { Reboot } from './Reboot';
import { isFresh, isStaged } from './state';
import { Strip } from './Strip';
import { Verdict } from './Verdict';

export function OnBench({
  bench,
  children,
}: {
  readonly bench: Bench;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <BenchContext value={bench}>
      <LabContext value={bench.lab}>{children}</LabContext>
    </BenchContext>
  );
}

function Notice(): ReactNode {
  const { store } = useBench();
  const failure = useLabState((state) => state.failure);
  const own = useCrash((state) => state.notice);
  const notice = failure === undefined ? own : { title: 'The engine has stopped.', text: failure };
  return (
    notice && (
      <div className="notice" role="alert">
        <p>
          <b>{notice.title}</b> {notice.text}
        </p>
        {notice === own && <button onClick={() => store.setState({ notice: undefined })}>Dismiss</button>}
      </div>
    )
  );
}

function Bar({ ready, children }: { readonly ready: boolean; readonly children?: ReactNode }): ReactNode {
  const { breaker } = useBench();
  const cut = useCrash((state) => state.cut);
  const playing = useLabState((state) => state.playing);
  const speed = useLive(speedNow, 300);
  const label = cut ? 'Undo the cut' : 'Cut power';
  return (
    <div className="bar">
      <Play />
      {ready ? <Caption /> : <div className="caption" />}
      {playing && <small className="pace">{ratioText(speed)}</small>}
      <button
        className="cut-power strong"
        aria-label={label}
        onClick={() => (cut ? breaker.restore() : breaker.cutNow())}
      >
        {cut ? <i aria-hidden="true">↺</i> : <Icon name="bolt" />}
        <span>{label}</span>
      </button>
      {children}
    </div>
  );
}

interface Props {
  /** Without the program and its verdict, for a page that has its own. */
  readonly bare?: boolean;
  /** They stand at the end of the bar. */
  readonly children?: ReactNode;
}

export function Workshop({ bare, children }: Props): ReactNode {
  const [dialog, setDialog] = useState<'modes' | 'bring'>();
  const fresh = useCrash(isFresh);
  const ready = useLabState(({ run }) => isStaged(run));
  const faulty = useCrash(({ read }) => Boolean(read?.faults.length));
  const stage = useRef<HTMLDivElement>(null);
  const { store } = useBench();
  // On a phone the stage is far below the verdict.
  useEffect(
    () =>
      store.subscribe((state, before) => {
        if (state.worst && !before.worst) stage.current?.scrollIntoView({ block: 'nearest' });
      }),
    [store],
  );
  const close = (): void => setDialog(undefined);
  return (
    <>
      {dialog !== 'bring' && <Notice />}
      <div className="workshop-frame">
        <div className={bare ? 'workshop bare' : 'workshop'}>
          {!bare && (
            <section className="program" aria-label="Program">
              <Program onBring={() => setDialog('bring')} />
              <Verdict onModes={() => setDialog('modes')} />
            </section>
          )}
          <div ref={stage} className={fresh ? 'staged' : 'staged old'}>
            {ready && <Stage still />}
            {!ready && faulty && <p>The disk is drawn here once the program can be read.</p>}
          </div>
          <Reboot />
          <div className="foot">
            <Bar ready={ready}>{children}</Bar>
            <Strip />
          </div>
        </div>
      </div>
      {dialog === 'modes' && fresh && <Modes onClose={close} />}
      {dialog === 'bring' && <Bring onClose={close} />}
    </>
  );
}
