/** Gives each student of a class list the link to their own exercise, as `assign` does. */
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Assignment } from '../../../analysis/assignments/assignment';
import { writeClassLinks, type Given } from '../../../analysis/assignments/class-links';
import { readRoster, type Roster } from '../../../analysis/assignments/roster';
import { readSheet } from '../../../analysis/marking/sheet';
import { Clerk } from '../../../lab/clerk';
import { siteAddress } from '../../../lab/share/address';
import { FileButton, takingFiles } from '../../../lab/workbench/FileButton';
import { messageOf, saveCsv, textOf } from '../../../lab/workbench/files';
import { attempt } from '../../../scenario/edit';
import { plural } from '../../../scenario/format';
import { InputError, quote } from '../../../scenario/input-error';
import { LIMITS } from '../../../scenario/limits';
import { fileNameFor } from '../file-name';
import { asSentence } from '../marking/words';
import type { Checking } from './check-worker';
import CheckWorker from './check-worker?worker&inline';

const COLUMN = 'Ids are in';
const FAULTS_SHOWN = 5;

interface Props {
  readonly assignment: Assignment;
  /** Where the teacher has put its file. */
  readonly src?: string;
}

const Remarks = ({ of }: { readonly of: readonly string[] }): ReactNode =>
  of.map((remark, at) => (
    <p key={at} className={remark.startsWith('note:') ? 'hint' : 'refusal'}>
      {asSentence(remark.replace(/^(?:note|warning|error): /, ''))}
    </p>
  ));

/** A list that is refused has no headings yet, and another column may be the cure. */
const columnsOf = (text: string, roster?: Roster): readonly string[] =>
  (roster?.headings ?? (readSheet(text).rows[0] ?? []).map((_, at) => `Column ${at + 1}`)).slice(
    0,
    LIMITS.handInColumns,
  );

function Saving({ assignment, src, roster }: Props & { readonly roster: Roster }): ReactNode {
  const [{ said, remarks = [], busy }, setState] = useState<{
    readonly said?: string;
    readonly remarks?: readonly string[];
    readonly busy?: boolean;
  }>({});
  const [clerk] = useState(
    () => new Clerk<Checking>(CheckWorker, (why) => setState({ remarks: [`Nothing was saved. ${why}`] })),
  );
  useEffect(() => () => clerk.dismiss(), [clerk]);

  async function give(withKey: boolean): Promise<void> {
    const giving = { assignment, src, site: siteAddress() };
    const given: Given[] = [];
    for (const { id } of roster.students) {
      setState({ said: `${given.length} of ${roster.students.length}…`, busy: true });
      const one = await clerk.ask((worker) => worker.give(giving, id, withKey));
      if (!one) return;
      given.push(one);
    }
    const { csv, notes, faults } = writeClassLinks(
      roster,
      given,
      withKey ? assignment.parts.length : undefined,
    );
    const name = fileNameFor(`${assignment.name} ${withKey ? 'key' : 'links'}`, 'csv');
    saveCsv(name, csv);
    const more = faults.length - FAULTS_SHOWN;
    setState({
      said: `Saved as ${name}.${withKey ? ' It has the answers, so keep it to yourself.' : ''}`,
      remarks: [
        ...notes,
        ...faults.slice(0, FAULTS_SHOWN),
        ...(more > 0 ? [`There are faults in ${plural(more, 'more exercise')}.`] : []),
      ],
    });
  }

  return (
    <>
      <div className="errand">
        <button className="filled" aria-disabled={busy} onClick={() => busy ?? void give(false)}>
          Save the links
        </button>
        <button aria-disabled={busy} onClick={() => busy ?? void give(true)}>
          Save the key
        </button>
        <p role="status">{said}</p>
      </div>
      <Remarks of={remarks} />
    </>
  );
}

export function ClassLinks({ assignment, src }: Props): ReactNode {
  const [list, setList] = useState<{ readonly name: string; readonly text: string }>();
  const [column, setColumn] = useState('');
  const [problem, setProblem] = useState<string>();
  const read = useMemo(
    () => list && attempt(() => readRoster(list.text, quote(list.name), column || undefined, `“${COLUMN}”`)),
    [list, column],
  );
  const [roster, refusal] = read instanceof InputError ? [undefined, read.message] : [read, undefined];
  const ids = roster?.students.flatMap(({ id }) => id ?? []) ?? [];
  const open = (file: File): void =>
    void textOf(file).then(
      (text) => {
        setList({ name: file.name, text: text.replace(/^\ufeff/, '') });
        setColumn('');
        setProblem(undefined);
      },
      (error: unknown) => setProblem(messageOf(error)),
    );
  return (
    <div className="class-links" {...takingFiles(open)}>
      <p>
        Open a CSV file with a student in each row. It comes back with a link for each, so that nobody can
        mistype an id. {src !== undefined && 'The links lead to the file on your site.'}
      </p>
      <div className="errand">
        <FileButton onFile={open}>Open a class list…</FileButton>
        {list && (
          <label>
            {COLUMN}{' '}
            <select
              value={column || (roster ? roster.column + 1 : '')}
              onChange={({ target }) => setColumn(target.value)}
            >
              {!roster && column === '' && <option value="">Choose…</option>}
              {columnsOf(list.text, roster).map((heading, at) => (
                <option key={at} value={at + 1}>
                  {heading}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {(problem ?? refusal) && (
        <p className="refusal" role="alert">
          {problem ?? refusal}
        </p>
      )}
      {list && roster && (
        <>
          <p>
            <b>{list.name}</b> has {plural(ids.length, 'student')}. The first has the id {quote(ids[0] ?? '')}
            .
          </p>
          <Remarks of={roster.remarks} />
          <Saving key={`${roster.column} ${list.text}`} {...{ assignment, src, roster }} />
        </>
      )}
    </div>
  );
}
