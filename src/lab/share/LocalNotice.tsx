import type { ReactNode } from 'react';
import { isLocal, siteAddress } from './address';

/** Warns that links to a site on this computer are of no use to others. */
export function LocalNotice(): ReactNode {
  return (
    isLocal(siteAddress()) && (
      <p className="refusal">
        <b>These addresses work on this computer only.</b> To reach others, publish the site and share from
        there. What follows the # works on any copy of Writeback Lab.
      </p>
    )
  );
}
