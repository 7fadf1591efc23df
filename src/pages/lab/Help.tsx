/** What the lab shows, and its keys. */
import type { ReactNode } from 'react';
import { SHORTCUTS } from '../../lab/controls/keys';
import { preferences } from '../../lab/preferences';

export function Help(): ReactNode {
  const { letterKeys } = preferences();
  return (
    <>
      <div>
        <h2>What you are looking at</h2>
        <p>
          <code>write()</code> only copies data into memory, where its pages are <b>dirty</b>: changed, but
          not yet on a device. A <b>flusher</b> thread (or, in older kernels, the writer itself and daemons)
          later sends them through a queue to the device. If they pile up faster than the device can take
          them, the kernel <b>pauses</b> the writer. All of this is simulated, and the picture is the
          simulation’s state at the playhead. Click a thread, a square or a device to inspect it.
        </p>
        <h2>The chart and the lanes</h2>
        <p>
          Drag on the chart to scrub. On the lanes, scroll or pinch to zoom, drag to pan and click to move the
          playhead. In a lane, dark grey is time on a CPU (brief bursts are widened to a line), mauve is
          waiting, blue is a write and grey a read. Back and Forward undo and redo changes.
        </p>
        <p>
          New to all this? Start with <a href="#/">the lessons</a>, or look a word up in{' '}
          <a href="#/glossary">the glossary</a>.
        </p>
      </div>
      <div>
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
      </div>
    </>
  );
}
