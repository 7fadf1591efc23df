/** The scenario's menu and question, Share, the theme and help. */
import { Suspense, lazy, useState, type ReactNode } from 'react';
import { CASES, caseOfPreset } from '../../analysis/cases';
import { Dialog } from '../../lab/controls/Dialog';
import { SHORTCUTS } from '../../lab/controls/keys';
import { useLab, useLabState } from '../../lab/hooks';
import { linkOf } from '../../lab/lab';
import { preferences } from '../../lab/preferences';
import type { Link } from '../../scenario/link';
import { PRESETS, type Preset } from '../../scenario/presets';
import { copy, urlOf } from '../../lab/share/address';
import { Brand, ThemeButton } from '../Masthead';

function PresetMenu(): ReactNode {
  const { editor } = useLab();
  const base = useLabState((state) => (typeof state.recipe.base === 'string' ? state.recipe.base : ''));
  const options = (test: (preset: Preset) => unknown): ReactNode =>
    PRESETS.filter(test).map(({ name, label }) => (
      <option key={name} value={name}>
        {label}
      </option>
    ));
  return (
    <select
      className="presets"
      aria-label="Scenario"
      value={base}
      onChange={(event) => editor.choosePreset(event.target.value)}
    >
      {base === '' && <option value="">Your own machine</option>}
      {options((preset) => !preset.recorded && !preset.group && !caseOfPreset(preset.name))}
      {[...new Set(PRESETS.flatMap(({ group }) => group ?? []))].map((group) => (
        <optgroup key={group} label={group}>
          {options((preset) => preset.group === group)}
        </optgroup>
      ))}
      {CASES.map((item) => (
        <optgroup key={item.name} label={`The case of ${item.label}`}>
          {options((preset) => caseOfPreset(preset.name) === item)}
        </optgroup>
      ))}
      <optgroup label="Beside a real Linux 6.1 kernel">{options((preset) => preset.recorded)}</optgroup>
    </select>
  );
}

const ShareDialog = lazy(async () => ({
  default: (await import('../../lab/share/ShareDialog')).ShareDialog,
}));

function Share(): ReactNode {
  const lab = useLab();
  const [shared, setShared] = useState<{ link: Link; copied?: boolean }>();
  const share = (): void => {
    lab.transport.pause();
    const link = linkOf(lab);
    setShared({ link });
    void copy(urlOf(link)).then((copied) => setShared((open) => open && { link, copied }));
  };
  return (
    <>
      <button className="share" title="Copy a link, embed a figure or set a challenge" onClick={share}>
        Share
      </button>
      <Suspense>{shared && <ShareDialog {...shared} onClose={() => setShared(undefined)} />}</Suspense>
    </>
  );
}

function Help(): ReactNode {
  const [open, setOpen] = useState(false);
  const { letterKeys } = preferences();
  return (
    <>
      <button aria-label="Help" onClick={() => setOpen(true)}>
        ?
      </button>
      {open && (
        <Dialog title="Help" onClose={() => setOpen(false)}>
          <h2>What you are looking at</h2>
          <p>
            <code>write()</code> only copies data into memory, where its pages are <b>dirty</b>: changed, but
            not yet on a device. A <b>flusher</b> thread (or, in older kernels, the writer itself and daemons)
            later sends them through a queue to the device. If they pile up faster than the device can take
            them, the kernel <b>pauses</b> the writer. All of this is simulated, and the picture is the
            simulation’s state at the playhead. When playback is too fast to follow single events, threads and
            bands show averages of the last second.
          </p>
          <h2>The timeline</h2>
          <p>
            Drag on the upper chart to scrub. On the lower one, scroll or pinch to zoom, drag to pan and click
            to move the playhead. In a lane, dark grey is time on a CPU (brief bursts are widened to a line),
            mauve is waiting, blue is a write and grey a read. Back and Forward undo and redo changes.
          </p>
          <h2>Keys</h2>
          <dl>
            {SHORTCUTS.map(({ keys, does }) => (
              <div key={keys}>
                <dt>
                  <kbd>{keys}</kbd>
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
          <label>
            <input
              type="checkbox"
              checked={letterKeys}
              onChange={({ target }) => preferences.setState({ letterKeys: target.checked })}
            />{' '}
            Use the shortcuts of one letter or sign
          </label>
          <p>
            New to all this? Start with <a href="#/">the lessons</a>, or look a word up in{' '}
            <a href="#/glossary">the glossary</a>.
          </p>
        </Dialog>
      )}
    </>
  );
}

export function Header(): ReactNode {
  const title = useLabState((state) => state.scenario.title);
  const kernel = useLabState((state) => state.scenario.kernel);
  return (
    <header className="masthead">
      <title>{`${title} · Writeback Lab`}</title>
      <Brand />
      <PresetMenu />
      <h1>
        {title} <small>{kernel}</small>
      </h1>
      <div className="actions">
        <Share />
        <ThemeButton />
        <Help />
      </div>
    </header>
  );
}
