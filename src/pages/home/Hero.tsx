/** The question, beside a machine that is running. */
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import { Notices } from '../../lab/Notices';
import { Sliders } from '../../lab/controls/Sliders';
import { PlayAndClock, Power } from '../../lab/controls/TransportBar';
import { restOffScreen } from '../../lab/figure/rest';
import { LabContext, useLabState, useOwnLab } from '../../lab/hooks';
import { Caption } from '../../lab/caption/CaptionBar';
import { Stage } from '../../lab/stage/Stage';
import { HOME, HOME_LINK } from './scene';

function Bar(): ReactNode {
  return (
    <div className="figure-bar" aria-busy={useLabState((state) => state.computing)}>
      <PlayAndClock />
      <Caption />
      <Sliders names={[HOME.slider]} />
      <Power canCut />
    </div>
  );
}

export function Hero({ firstLesson }: { readonly firstLesson: string }): ReactNode {
  const hero = useRef<HTMLElement>(null);
  const lab = useOwnLab(HOME_LINK, { guest: true, revealed: [], speed: HOME.speed, onlyPanel: 'diagnosis' });
  useEffect(() => (lab && hero.current ? restOffScreen(hero.current, lab) : undefined), [lab]);
  const continueGround = useCallback(
    (y: number) => hero.current?.style.setProperty('--ground-y', `${y}px`),
    [],
  );
  return (
    <section ref={hero} className="hero figure" aria-label="A machine that is running">
      <div className="question">
        <h1>
          <code>write()</code> has returned. <b>Where is your data?</b>
        </h1>
        <p>
          Probably still in memory. Watch a kernel decide when to save it, turn its knobs, and pull the plug.
        </p>
        <div className="buttons">
          <a className="button filled" href={firstLesson}>
            Start the first lesson
          </a>
          <a className="button" href="#/lab">
            Open the lab
          </a>
        </div>
      </div>
      {lab ? (
        <LabContext value={lab}>
          <Stage still editor />
          <Bar />
          <Notices />
        </LabContext>
      ) : (
        <div className="stage-frame" />
      )}
      <p className="machine-label">{HOME.label}</p>
    </section>
  );
}
