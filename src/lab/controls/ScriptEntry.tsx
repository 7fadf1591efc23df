/** The box in which a script is typed. What is refused stays, to be mended. */
import { useState, type ReactNode } from 'react';

interface Props {
  readonly id: string;
  readonly noteId: string;
  readonly text: string;
  /** Returns whether it was accepted. */
  readonly submit: (text: string) => boolean;
}

export function ScriptEntry({ id, noteId, text, submit }: Props): ReactNode {
  const [draft, setDraft] = useState<{ text: string; over: string; refused?: boolean }>();
  const typed = draft?.over === text ? draft : undefined;
  const commit = (): void => {
    if (typed) setDraft(submit(typed.text) ? undefined : { ...typed, refused: true });
  };
  return (
    <>
      <button className="apply" disabled={!typed} onClick={commit}>
        Apply
      </button>
      <textarea
        id={id}
        className="code"
        rows={Math.min(Math.max(text.split('\n').length, 4), 8)}
        spellCheck={false}
        aria-describedby={noteId}
        aria-invalid={typed?.refused}
        value={typed?.text ?? text}
        onChange={(event) => setDraft({ text: event.target.value, over: text })}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) commit();
        }}
      />
    </>
  );
}
