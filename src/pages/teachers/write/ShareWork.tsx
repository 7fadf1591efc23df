/** The ways to give a lesson or an assignment to students. The checks have their say first. */
import { useMemo, useState, type ReactNode } from 'react';
import type { Assignment } from '../../../analysis/assignments/assignment';
import { writeStudentLink } from '../../../analysis/assignments/links';
import { isError } from '../../../analysis/documents/finding';
import type { Kind } from '../../../analysis/documents/kind';
import type { Placed } from '../../../analysis/documents/source';
import { writeLessonLink } from '../../../analysis/lessons/link';
import { iframeOf, isLocal, siteAddress } from '../../../lab/share/address';
import { CopyBox } from '../../../lab/share/CopyBox';
import { offlineFile } from '../../../lab/share/offline';
import { Dialog } from '../../../lab/widgets/Dialog';
import { Tabs } from '../../../lab/widgets/Tabs';
import { messageOf, save } from '../../../lab/workbench/files';
import { formatBytes, formatCount } from '../../../scenario/format';
import { LINK_VERSION } from '../../../scenario/link';
import { fetchText } from '../../use-fetched';
import { findDraft, keepDraft, useDraft } from '../drafts';
import { fileNameFor } from '../file-name';
import { keepText } from '../starts';
import { Findings, Standing } from './Checks';
import { ClassLinks } from './ClassLinks';
import type { Checks } from './use-checks';
import { Variants } from './Variants';

const WAYS = ['Link', 'Class list', 'On your site', 'Embed', 'Offline file'] as const;
/** Some learning platforms and mail programs cut longer links. */
const SAFE_LINK_LENGTH = 2000;
const FRAME_HEIGHT = 900;

interface Shared {
  readonly id: string;
  readonly kind: Kind;
  readonly title: string;
  readonly text: string;
}

/** A button whose work takes a while, and what came of it. */
function Errand({
  children,
  work,
}: {
  readonly children: string;
  readonly work: () => Promise<string>;
}): ReactNode {
  const [{ said, failed }, setOutcome] = useState<{ readonly said?: string; readonly failed?: boolean }>({});
  const start = (): void => {
    setOutcome({ said: 'One moment…' });
    work().then(
      (words) => setOutcome({ said: words }),
      (error: unknown) => setOutcome({ said: messageOf(error), failed: true }),
    );
  };
  return (
    <div className="errand">
      <button onClick={start}>{children}</button>
      <p role="status" className={failed ? 'refusal' : undefined}>
        {said}
      </p>
    </div>
  );
}

const Try = ({ href }: { readonly href: string }): ReactNode => (
  <a href={href} target="_blank" rel="noreferrer">
    Open it as a student
  </a>
);

const linkToFile = (kind: Kind, address: string): string =>
  `${siteAddress()}#/${kind}?v=${LINK_VERSION}&src=${encodeURIComponent(address.trim())}`;

function OnYourSite({ id, kind, title, text }: Shared): ReactNode {
  const address = useDraft(id)?.address ?? '';
  const setAddress = (typed: string): void => {
    if (!findDraft(id)) keepText(id, text);
    const draft = findDraft(id);
    if (draft) keepDraft({ ...draft, address: typed });
  };
  const compare = async (): Promise<string> =>
    (await fetchText(address.trim())).replace(/\r\n/g, '\n').trim() === text.trim()
      ? 'The file is there, and is the same as this draft.'
      : 'The file is there, but differs from this draft. Save it and upload it again.';
  return (
    <>
      <p>The link is short, and stays the same when you replace the file.</p>
      <p>
        <button onClick={() => save(fileNameFor(title, 'yaml'), text)}>Save file</button> and upload it.
        Unless it is on this site, its server must send <code>Access-Control-Allow-Origin</code>.
      </p>
      <div className="fields">
        <label>
          The file’s address
          <input
            type="url"
            placeholder={`https://example.edu/${fileNameFor(title, 'yaml')}`}
            value={address}
            onChange={({ target }) => setAddress(target.value)}
          />
        </label>
      </div>
      {address.trim() !== '' && (
        <>
          <Errand key={address} work={compare}>
            Test the address
          </Errand>
          <CopyBox label="Link to the file" text={linkToFile(kind, address)} />
          <Try href={linkToFile(kind, address)} />
        </>
      )}
    </>
  );
}

function Ways({
  fragment,
  assignment,
  ...shared
}: Shared & { readonly fragment: string; readonly assignment?: Assignment }): ReactNode {
  const { id, kind, title } = shared;
  const [way, setWay] = useState<(typeof WAYS)[number]>('Link');
  const address = useDraft(id)?.address?.trim();
  const link = siteAddress() + fragment;
  const saveOffline = async (): Promise<string> => {
    const [name, file] = [fileNameFor(title, 'html'), await offlineFile(fragment)];
    save(name, file);
    return `Saved as ${name}, ${formatBytes(file.size)}.`;
  };
  return (
    <Tabs
      label="Share as"
      tabs={WAYS.filter((name) => assignment ?? name !== 'Class list').map((name) => [name, name] as const)}
      value={way}
      onChange={setWay}
    >
      {way !== 'Offline file' && isLocal(siteAddress()) && (
        <p className="refusal">
          <b>These addresses work on this computer only.</b> Share from a published site, or give out the
          offline file.
        </p>
      )}
      {way === 'Link' && (
        <>
          <p>
            {kind === 'assignment' && 'One link serves the whole class: each student enters their id. '}
            It holds the {kind} as it is now, so share again after a change.
          </p>
          <CopyBox label="Link" text={link} rows={3} />
          {link.length > SAFE_LINK_LENGTH && (
            <p className="consequence">
              It has {formatCount(link.length)} characters, and some platforms cut links at{' '}
              {formatCount(SAFE_LINK_LENGTH)}. A file on your site has a short one.
            </p>
          )}
          <p className="onward-links">
            <Try href={link} />
            {kind === 'lesson' ? (
              <>
                <a href={`${link}&projector=1`} target="_blank" rel="noreferrer">
                  For a projector
                </a>
                <a href={`${link}&print=1`} target="_blank" rel="noreferrer">
                  As a handout
                </a>
              </>
            ) : (
              <a href={`#/teachers/mark?link=${encodeURIComponent(fragment)}`}>Mark the hand-ins</a>
            )}
          </p>
        </>
      )}
      {assignment && (
        <div hidden={way !== 'Class list'}>
          <ClassLinks assignment={assignment} src={address === '' ? undefined : address} />
        </div>
      )}
      {way === 'On your site' && <OnYourSite {...shared} />}
      {way === 'Embed' && (
        <>
          <p>
            Paste this into a course page. It shows{' '}
            {address ? 'the file on your site' : `the ${kind} as it is now`}.
          </p>
          <CopyBox
            label="Snippet"
            rows={5}
            text={iframeOf(address ? linkToFile(kind, address) : link, title, FRAME_HEIGHT)}
          />
        </>
      )}
      {way === 'Offline file' && (
        <>
          <p>
            One HTML file, with the {kind} and all of Writeback Lab in it. It opens with a double click, and
            needs no network.
          </p>
          <Errand work={saveOffline}>Save the offline file</Errand>
        </>
      )}
    </Tabs>
  );
}

interface Props extends Shared {
  readonly checks: Checks;
  readonly onPick: (finding: Placed) => void;
  readonly onVariant: (id: string) => void;
  readonly onClose: () => void;
}

export function ShareWork({ checks, onPick, onVariant, onClose, ...shared }: Props): ReactNode {
  const { work, data, busy, findings, trials } = checks;
  const { kind } = shared;
  const [insisting, setInsisting] = useState(false);
  const fragment = useMemo(
    () => work && (work.kind === 'lesson' ? writeLessonLink(data) : writeStudentLink(work.assignment)),
    [work, data],
  );
  const isSound = !findings.some(isError);
  return (
    <Dialog title={`Share this ${kind}`} onClose={onClose}>
      <Standing kind={kind} checks={checks} />
      <Findings kind={kind} findings={findings} onPick={onPick} />
      {kind === 'assignment' && !busy && trials.length > 0 && <Variants trials={trials} onPick={onVariant} />}
      {!busy && !fragment && <p>Students could not open it as it is. Choose a problem to go to it.</p>}
      {!busy && fragment && !isSound && !insisting && (
        <p>
          <button onClick={() => setInsisting(true)}>Share it all the same</button>
        </p>
      )}
      {!busy && fragment && (isSound || insisting) && (
        <Ways
          fragment={fragment}
          assignment={work?.kind === 'assignment' ? work.assignment : undefined}
          {...shared}
        />
      )}
      {kind === 'assignment' && (
        <p className="consequence">
          Variants deter copying, but this is no secure exam: a student can run the simulator, and can read
          the assignment, solutions included.
        </p>
      )}
    </Dialog>
  );
}
