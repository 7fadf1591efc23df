/** The question, over a machine that is running. */
import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { nsAt, secondsAt } from '../../analysis/clock';
import { Notices } from '../../lab/Notices';
import { Caption } from '../../lab/caption/CaptionBar';
import { Icon } from '../../lab/controls/Icon';
import { restOffScreen } from '../../lab/figure/rest';
import { LabContext, useLab, useLabState, useOwnLab } from '../../lab/hooks';
import { Stage } from '../../lab/stage/Stage';
import { prefersStillness } from '../../lab/transport';
import type { Box } from '../../picture/draw/pen';
import type { Picture } from '../../picture/studio';
import EngineWorker from '../../picture/editor-worker?worker&inline';
import { HOME_LABEL, recipeFor, savesAfter, withSave } from './scene';

/** Pages set off from the button this many seconds of watching before their write(). */
const LEAD_S = 0.9;

/** One who wants no motion finds the editor's first save in the cache. */
const STILL_S = 10;

const LINK = {
  ...recipeFor(savesAfter([])),
  t: prefersStillness() ? STILL_S : 0,
  display: { autoplay: true },
};

const over = (box: Box): CSSProperties => ({ left: box.x, top: box.y, width: box.w, height: box.h });

function Machine(): ReactNode {
  const { store, editor, transport } = useLab();
  const [places, setPlaces] = useState<Picture['places']>({});
  const saves = useRef(savesAfter([]));
  const cut = useLabState((state) => state.scenario.events.find(({ type }) => type === 'power_cut'));
  const busy = useLabState((state) => state.computing);

  useEffect(
    () =>
      store.subscribe(({ playing, run }, before) => {
        if (playing || !before.playing || run?.report.run.status !== 'ended' || transport.nowNs < run.endNs)
          return;
        editor.replace(recipeFor((saves.current = savesAfter([]))));
        transport.play();
      }),
    [store, editor, transport],
  );

  function save(): void {
    const clock = store.getState().paced?.clock;
    if (!clock) return;
    const soon = (ns: number): number => nsAt(clock, secondsAt(clock, ns) + LEAD_S) / 1e9;
    let atS = soon(transport.nowNs);
    const next = withSave(saves.current, atS);
    // The picture has no room for more, so the story begins again.
    if (!next) transport.seek(0);
    saves.current = next ?? savesAfter([(atS = soon(0))]);
    editor.replace(recipeFor(saves.current));
    if (prefersStillness()) transport.open(Math.ceil(atS * 1e9) + 1e6, undefined);
    else transport.playOn();
  }

  function togglePower(): void {
    if (cut) editor.removeEvent(cut);
    else editor.cutPower();
    if (cut && !prefersStillness()) transport.playOn();
  }

  return (
    <div className="machine" aria-busy={busy}>
      <Stage still onPlaces={setPlaces}>
        {places.save && (
          <button className="filled" style={over(places.save)} disabled={cut !== undefined} onClick={save}>
            Save
          </button>
        )}
        {places.cut && (
          <button className="cut" style={over(places.cut)} onClick={togglePower}>
            <Icon name="bolt" /> {cut ? 'Power on' : 'Cut power'}
          </button>
        )}
      </Stage>
    </div>
  );
}

function Pause(): ReactNode {
  const { transport } = useLab();
  const playing = useLabState((state) => state.playing);
  const cut = useLabState((state) => state.scenario.events.length > 0);
  return (
    <button
      className="pause"
      aria-label={playing ? 'Pause' : 'Play'}
      disabled={cut}
      onClick={() => transport.toggle()}
    >
      <Icon name={playing ? 'pause' : 'play'} />
    </button>
  );
}

export function Hero({ firstLesson }: { readonly firstLesson: string }): ReactNode {
  const hero = useRef<HTMLElement>(null);
  const lab = useOwnLab(EngineWorker, LINK, { guest: true, revealed: [] });
  useEffect(() => (lab && hero.current ? restOffScreen(hero.current, lab) : undefined), [lab]);
  return (
    <>
      <section ref={hero} className="hero" aria-label="A machine that is running">
        <h1>
          <code>write()</code> has returned. <b>Where is your data?</b>
        </h1>
        <LabContext value={lab}>
          {lab ? <Machine /> : <div className="stage-frame" />}
          <div className="say">
            {lab && <Pause />}
            {lab ? <Caption /> : <div className="caption" />}
            <div className="buttons">
              <a className="button filled" href={firstLesson}>
                Start the first lesson
              </a>
              <a className="button" href="#/lab">
                Open the lab
              </a>
            </div>
          </div>
          {lab && <Notices />}
        </LabContext>
      </section>
      <p className="machine-label">{HOME_LABEL}</p>
    </>
  );
}
