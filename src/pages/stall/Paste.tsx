/** The command, the box for what it prints, and what was found there. */
import { useState, type ReactNode } from 'react';
import { tellsOfHost, type Patient } from '../../analysis/advice/patient';
import { CopyBox } from '../../lab/share/CopyBox';
import { FileButton, takingFiles } from '../../lab/workbench/FileButton';
import { messageOf, textOf } from '../../lab/workbench/files';
import { formatBytes } from '../../scenario/format';
import { SURVEY_COMMAND } from '../../scenario/import';
import { quote } from '../../scenario/input-error';

const DOUBTS_SHOWN = 5;

function foundIn({ host, origins, scenario }: Patient): string {
  const pasted = (start: string): boolean =>
    [...origins].some(([name, origin]) => origin === 'pasted' && name.startsWith(start));
  const found = [
    host.release && `Linux ${host.release}`,
    pasted('machine.dirtyable') && `${formatBytes(Number(scenario.machine.dirtyable))} for the cache`,
    pasted('vm.') && 'the dirty limits',
    host.mount?.type,
    pasted('disk.') && (host.volume.includes('X') ? 'a queue' : `the queue of ${host.disks.join(' and ')}`),
    scenario.groups?.some(({ name }) => pasted(`${name}.`)) && 'cgroup limits',
  ].filter(Boolean);
  return found.length > 0 ? `Found: ${found.join(', ')}.` : '';
}

interface Props {
  readonly paste: string;
  readonly patient?: Patient;
  /** A file is a step of the history, so that Back brings back what it replaced. */
  readonly onPaste: (text: string, step?: boolean) => void;
}

export function Paste({ paste, patient, onPaste }: Props): ReactNode {
  const [unreadable, setUnreadable] = useState<{ message: string; over: string }>();
  const refuse = (message: string): void => setUnreadable({ message, over: paste });
  const open = (file: File): void =>
    void textOf(file).then(
      (text) =>
        tellsOfHost(text)
          ? onPaste(text, true)
          : refuse(`${quote(file.name)} has no settings that we know, so nothing has changed.`),
      (error: unknown) => refuse(messageOf(error)),
    );
  const problem = unreadable?.over === paste ? unreadable.message : patient?.problems.get('paste');
  const doubts = patient?.doubts ?? [];
  return (
    <>
      <p className="consequence">
        It only reads, and needs no root. If you paste nothing, we assume a typical server.
      </p>
      <CopyBox label="The command" text={SURVEY_COMMAND} rows={4} />
      <textarea
        className="code"
        aria-label="What it prints"
        aria-invalid={Boolean(problem)}
        rows={4}
        wrap="off"
        spellCheck={false}
        placeholder="Paste what it prints here"
        value={paste}
        onChange={({ target }) => onPaste(target.value)}
        {...takingFiles(open)}
      />
      <div className="buttons">
        <FileButton onFile={open}>Open a file</FileButton>
        <span className="consequence" role="status">
          {patient && foundIn(patient)}
        </span>
      </div>
      {problem && (
        <p className="refusal" role="alert">
          {problem}
        </p>
      )}
      {patient?.remarks.map((remark) => (
        <p key={remark} className="stand-in">
          {remark}
        </p>
      ))}
      {doubts.slice(0, DOUBTS_SHOWN).map(({ line, note }) => (
        <p key={line} className="consequence">
          Line {line}: {note}
        </p>
      ))}
      {doubts.length > DOUBTS_SHOWN && (
        <p className="consequence">And {doubts.length - DOUBTS_SHOWN} more warnings.</p>
      )}
    </>
  );
}
