/** Three ways to pass a scenario on: as a link, as a figure in another page, and as a challenge. */
import { useState, type ReactNode } from 'react';
import { ChallengeForm } from '../challenges/ChallengeForm';
import { Dialog } from '../widgets/Dialog';
import { Tabs } from '../widgets/Tabs';
import { writeLink, type Link } from '../../scenario/link';
import { urlOf } from './address';
import { CopyBox } from './CopyBox';
import { LocalNotice } from './LocalNotice';
import { EmbedForm } from './EmbedForm';

const WAYS = ['Link', 'Embed', 'Challenge'] as const;

interface Props {
  readonly link: Link;
  readonly copied?: boolean;
  readonly onClose: () => void;
}

export function ShareDialog({ link, copied, onClose }: Props): ReactNode {
  const [way, setWay] = useState<(typeof WAYS)[number]>('Link');
  const start = encodeURIComponent(writeLink({ base: link.base, changes: link.changes, t: link.t }));
  return (
    <Dialog title="Share" wide={way === 'Embed'} onClose={onClose}>
      <Tabs label="Share as" tabs={WAYS.map((name) => [name, name] as const)} value={way} onChange={setWay}>
        <LocalNotice />
        {way === 'Link' && (
          <>
            <p>This scenario, at this moment:</p>
            <CopyBox label="Link" text={urlOf(link)} copied={copied} />
            <p>The same for a projector, large and driven by a clicker:</p>
            <CopyBox
              label="Link for a projector"
              text={urlOf({ ...link, display: { ...link.display, projector: true } })}
            />
            <p>
              To teach with it, start <a href={`#/teachers/write?new=lesson&lab=${start}`}>a lesson</a> or{' '}
              <a href={`#/teachers/write?new=assignment&lab=${start}`}>an assignment</a> from it.
            </p>
          </>
        )}
        {way === 'Embed' && <EmbedForm link={link} />}
        {way === 'Challenge' && <ChallengeForm start={{ base: link.base, changes: link.changes }} />}
      </Tabs>
    </Dialog>
  );
}
