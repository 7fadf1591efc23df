/** The two things that marking needs: the hand-ins, and what was set. */
import { useId, useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Sources } from '../../../analysis/marking/students';
import { uploadOf } from '../../../analysis/marking/upload';
import { FileButton } from '../../../lab/workbench/FileButton';
import { plural } from '../../../scenario/format';
import type { Offer } from './offers';
import { change, clear, openHomework, session, takeHomework, takeList } from './session';

type OnFiles = (event: Event) => Promise<void>;

interface PickerProps {
  readonly children: string;
  readonly folder?: boolean;
  readonly filled?: boolean;
  readonly onFiles: OnFiles;
}

function Picker({ children, folder, filled, onFiles }: PickerProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button className={filled ? 'filled' : undefined} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        aria-label={children}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ nativeEvent, target }) => {
          if (target.files?.length) void onFiles(nativeEvent);
          target.value = '';
        }}
      />
    </>
  );
}

const unquoted = (name: string): string => name.replace(/^"|"$/g, '');

function describe(handIns: NonNullable<Sources['handIns']>): string {
  if ('text' in handIns) return 'a table';
  const from = { moodle: ', from Moodle', canvas: ', from Canvas', none: '' }[handIns.platform ?? 'none'];
  return plural(handIns.submissions.length, 'student') + from;
}

export function HandInsCard({
  over,
  onFiles,
}: {
  readonly over: boolean;
  readonly onFiles: OnFiles;
}): ReactNode {
  const { handIns, list } = useStore(session, (state) => state.setup);
  const heading = useId();
  return (
    <section className="marking-card drop" aria-labelledby={heading} data-over={over} data-empty={!handIns}>
      <h2 id={heading}>{handIns ? 'The hand-ins' : 'Drop the hand-ins here'}</h2>
      {handIns ? (
        <p>
          <b>{unquoted(handIns.name)}</b>: {describe(handIns)}.
        </p>
      ) : (
        <p>
          Take the zip of submissions from Moodle or Canvas, a folder of files, or a CSV file with a link in
          each row. They are marked on this computer, and nothing is sent anywhere.
        </p>
      )}
      {list && (
        <p>
          <b>{unquoted(list.name)}</b>{' '}
          {handIns ? 'is the class list.' : 'has no hand-ins, so it is taken for the class list.'}{' '}
          <button
            className="quiet"
            aria-label="Remove the class list"
            onClick={() => change({ list: undefined })}
          >
            Remove
          </button>
        </p>
      )}
      <div className="marking-row">
        <Picker filled={!handIns} onFiles={onFiles}>
          Choose files
        </Picker>
        <Picker folder onFiles={onFiles}>
          Choose a folder
        </Picker>
        {handIns && !list && (
          <FileButton onFile={(file) => void takeList(uploadOf(file.name, file))}>
            Add a class list
          </FileButton>
        )}
        {handIns && <button onClick={clear}>Clear</button>}
      </div>
    </section>
  );
}

export function HomeworkCard({ offers }: { readonly offers: readonly Offer[] }): ReactNode {
  const { offer, handIns } = useStore(session, (state) => state.setup);
  const [link, setLink] = useState('');
  const heading = useId();
  const all = offer ? [offer, ...offers.filter(({ key }) => key !== offer.key)] : offers;
  const listed = offers.some(({ key }) => key === offer?.key) ? offers : all;
  const wanted = !!handIns && !offer;
  return (
    <section className="marking-card" aria-labelledby={heading} data-wanted={wanted}>
      <h2 id={heading}>What you set</h2>
      {wanted && (
        <p role="status">
          These hand-ins are for homework of your own. Give your copy of it, since a student could have edited
          theirs.
        </p>
      )}
      <select
        aria-labelledby={heading}
        value={offer?.key ?? ''}
        onChange={({ target }) =>
          change({ offer: all.find(({ key }) => key === target.value), recognised: false })
        }
      >
        <option value="" disabled>
          {wanted ? 'Choose…' : 'Tell from the hand-ins'}
        </option>
        {[...new Set(listed.map(({ shelf }) => shelf))].map((shelf) => (
          <optgroup key={shelf} label={shelf}>
            {listed
              .filter((one) => one.shelf === shelf)
              .map(({ key, homework }) => (
                <option key={key} value={key}>
                  {homework.title}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
      <div className="marking-row">
        <form
          className="marking-row"
          onSubmit={(event) => {
            event.preventDefault();
            if (link.trim() !== '' && takeHomework(link, 'What was pasted')) setLink('');
          }}
        >
          <input
            aria-label="The link that you set"
            placeholder="Or paste its link"
            value={link}
            onChange={({ target }) => setLink(target.value)}
          />
          {link !== '' && <button>Use it</button>}
        </form>
        <FileButton onFile={(file) => void openHomework(file)}>Open its file</FileButton>
      </div>
    </section>
  );
}
