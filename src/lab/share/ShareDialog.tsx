/** Three ways to pass a scenario on: as a link, as a figure in another page, and as a challenge. */
import { useState, type ReactNode } from 'react';
import { ChallengeForm } from '../challenges/ChallengeForm';
import { Dialog } from '../controls/Dialog';
import type { Link } from '../../scenario/link';
import { isLocal, siteAddress, urlOf } from './address';
import { CopyBox } from './CopyBox';
import { EmbedForm } from './EmbedForm';

const WAYS = ['Link', 'Embed', 'Challenge'] as const;

interface Props {
  readonly link: Link;
  readonly copied?: boolean;
  readonly onClose: () => void;
}

export function ShareDialog({ link, copied, onClose }: Props): ReactNode {
  const [way, setWay] = useState<(typeof WAYS)[number]>('Link');
  return (
    <Dialog title="Share" wide={way === 'Embed'} onClose={onClose}>
      <div className="named-speeds views" role="group" aria-label="Share as">
        {WAYS.map((name) => (
          <button key={name} aria-pressed={way === name} onClick={() => setWay(name)}>
            {name}
          </button>
        ))}
      </div>
      {isLocal(siteAddress()) && (
        <p className="refusal">
          <b>These addresses work on this computer only.</b> To reach others, publish the site and share from
          there. What follows the # works on any copy of Writeback Lab.
        </p>
      )}
      {way === 'Link' && (
        <>
          <p>This scenario, at this moment:</p>
          <CopyBox label="Link" text={urlOf(link)} copied={copied} />
          <p>The same for a projector, large and driven by a clicker:</p>
          <CopyBox
            label="Link for a projector"
            text={urlOf({ ...link, display: { ...link.display, projector: true } })}
          />
        </>
      )}
      {way === 'Embed' && <EmbedForm link={link} />}
      {way === 'Challenge' && <ChallengeForm start={{ base: link.base, changes: link.changes }} />}
    </Dialog>
  );
}
