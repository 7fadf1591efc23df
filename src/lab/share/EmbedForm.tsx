/** Chooses what a figure shows, with the figure itself beside the choices, and writes its snippet. */
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { mainNames } from '../controls/front';
import { Embedded } from '../figure/Embedded';
import { usualPanels } from '../figure/Figure';
import { LabContext, useLabState, useOwnLab } from '../hooks';
import EngineWorker from '../../picture/worker?worker&inline';
import { FIGURE_PANELS, THEMES, type Display, type FigurePanel } from '../../scenario/display';
import { writeLink, type Link } from '../../scenario/link';
import { embedAddresses, siteAddress, snippetOf } from './address';
import { CopyBox } from './CopyBox';
import { SettingPicker, toggled } from './SettingPicker';

const PANEL_NAMES: Record<FigurePanel, string> = {
  stage: 'Stage',
  caption: 'Caption',
  chart: 'Chart',
  lanes: 'Lanes',
  why: 'Inspector',
  step: 'Step buttons',
  power: 'Cut power',
};

const SLIDERS_MAX = 12;

export function EmbedForm({
  link: { base, changes, speed, t: playhead = 0 },
}: {
  readonly link: Link;
}): ReactNode {
  const scenario = useLabState((state) => state.scenario);
  const offered = mainNames(base, scenario);
  const [display, setDisplay] = useState<Display>({
    panels: usualPanels(scenario),
    sliders: offered.slice(0, 1),
  });
  const [moment, setMoment] = useState(String(playhead));
  const [kind, setKind] = useState('iframe');
  const [height, setHeight] = useState(600);
  const frame = useRef<HTMLDivElement>(null);
  const t = Math.min(Math.max(Number(moment) || 0, 0), scenario.duration);
  const link = useMemo(() => ({ base, changes, t, speed, display }), [base, changes, t, speed, display]);
  const preview = useOwnLab(EngineWorker, link, { guest: true });
  const change = (part: Display): void => setDisplay({ ...display, ...part });
  useEffect(() => {
    const measuring = new ResizeObserver(([entry]) =>
      setHeight(Math.ceil((entry?.contentRect.height ?? 0) / 10) * 10),
    );
    if (frame.current) measuring.observe(frame.current);
    return () => measuring.disconnect();
  }, []);
  return (
    <div className="embed-form">
      <div>
        <fieldset>
          <legend>Panels</legend>
          {FIGURE_PANELS.map((panel) => (
            <label key={panel}>
              <input
                type="checkbox"
                checked={display.panels?.includes(panel)}
                onChange={() => change({ panels: toggled(display.panels ?? [], panel) })}
              />
              {PANEL_NAMES[panel]}
            </label>
          ))}
        </fieldset>
        <SettingPicker
          legend="Sliders"
          scenario={scenario}
          offered={offered}
          chosen={display.sliders ?? []}
          onChange={(sliders) => change({ sliders: sliders.slice(0, SLIDERS_MAX) })}
        />
        <div className="fields">
          <label>
            Start at, in seconds
            <input
              type="number"
              min={0}
              step="any"
              value={moment}
              onChange={({ target }) => setMoment(target.value)}
            />
          </label>
          <label>
            Theme
            <select
              value={display.theme}
              onChange={({ target }) => change({ theme: THEMES.find((name) => name === target.value) })}
            >
              {THEMES.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        </div>
        <label>
          <input
            type="checkbox"
            checked={display.autoplay ?? false}
            onChange={({ target }) => change({ autoplay: target.checked || undefined })}
          />{' '}
          Play when it comes into view
        </label>
        {embedAddresses().script === undefined ? (
          <p className="consequence">
            The snippet frames this one file. If you upload the file, open it there and share again.
          </p>
        ) : (
          <div className="fields">
            <label>
              Kind of snippet
              <select value={kind} onChange={({ target }) => setKind(target.value)}>
                <option value="iframe">An iframe</option>
                <option value="element">A script and an element</option>
              </select>
            </label>
          </div>
        )}
        <CopyBox label="Snippet" rows={5} text={snippetOf(kind, writeLink(link), scenario.title, height)} />
      </div>
      <section aria-label="Preview">
        <div ref={frame}>
          {preview && (
            <LabContext value={preview}>
              <Embedded base={siteAddress()} />
            </LabContext>
          )}
        </div>
      </section>
    </div>
  );
}
