/** The page as a link, and as a figure for another page. */
import { useState, type ReactNode } from 'react';
import { CopyBox } from '../../lab/share/CopyBox';
import { LocalNotice } from '../../lab/share/LocalNotice';
import { embedAddresses, siteAddress, snippetOf } from '../../lab/share/address';
import { Dialog } from '../../lab/widgets/Dialog';
import { useBench } from './hooks';
import { writeCrashLink } from './link';

const FRAME_HEIGHT = 1000;

export function Share({ onClose }: { readonly onClose: () => void }): ReactNode {
  const bench = useBench();
  const [fragment] = useState(() => writeCrashLink(bench.link));
  const snippet = (kind: string): string => snippetOf(kind, fragment, 'Crash your program', FRAME_HEIGHT);
  return (
    <Dialog title="Share" onClose={onClose}>
      <LocalNotice />
      <p>This program, in this mode, with its cut:</p>
      <CopyBox label="Link" text={siteAddress() + fragment} />
      <p>The same inside a page of your own, as an iframe:</p>
      <CopyBox label="As an iframe" text={snippet('iframe')} rows={3} />
      {embedAddresses().script && (
        <>
          <p>Or as an element, which takes the height that it needs:</p>
          <CopyBox label="As an element" text={snippet('element')} rows={3} />
        </>
      )}
    </Dialog>
  );
}
