/** The whole verdict: each expectation that can be broken, the table of modes, and what rests on ext4's kindness. */
import { useEffect, type ReactNode } from 'react';
import { MODES } from '../../analysis/crash/modes';
import { SCOPE } from '../../analysis/crash/verdict';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { Dialog } from '../../lab/widgets/Dialog';
import { useBench, useCrash } from './hooks';

export function Modes({ onClose }: { readonly onClose: () => void }): ReactNode {
  const bench = useBench();
  const { judged, modes, mode, kindness } = useCrash((state) => state);
  useEffect(() => void bench.judgeModes(), [bench]);
  const andClose = (action: () => void) => (): void => {
    onClose();
    action();
  };
  return (
    <Dialog title="The verdict in every mode" onClose={onClose}>
      <table className="modes">
        <thead>
          <tr>
            <th scope="col">ext4 mode</th>
            <th scope="col">The worst that a cut leaves</th>
          </tr>
        </thead>
        <tbody>
          {MODES.map(({ name, description }, index) => {
            const row = modes[index];
            return (
              <tr key={name} aria-current={name === mode}>
                <th scope="row">
                  <button className="textual mono" onClick={andClose(() => bench.setMode(name))}>
                    {name.replace(/,.*/, ',')}
                    <wbr />
                    {name.split(',')[1]}
                  </button>
                  <small>{description}</small>
                </th>
                <td>
                  {row && <GlyphIcon glyph={row.safe ? 'durable' : 'lost'} />}{' '}
                  {row ? (row.worst ?? 'Safe') : 'Judging…'}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {judged?.breaches.map(({ expectation, headline, reason }, index) => (
        <p key={index}>
          <b>
            Under <code>{mode}</code>, “{expectation.text}” can fail.
          </b>{' '}
          {headline} {reason}{' '}
          <button className="textual" onClick={andClose(() => bench.breaker.showWorst(index + 1))}>
            Show this cut
          </button>
        </p>
      ))}
      {kindness?.map((text) => (
        <p key={text}>
          <b>ext4’s kindness.</b> {text}
        </p>
      ))}
      <p className="scope">
        {SCOPE}
        {judged?.exhaustive === false &&
          ' Some flushes had too many writes before them for every order to be tried.'}
      </p>
    </Dialog>
  );
}
