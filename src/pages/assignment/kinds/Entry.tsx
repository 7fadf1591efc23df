import { useId, useState, type ReactNode } from 'react';
import { attempt } from '../../../scenario/edit';
import { InputError } from '../../../scenario/input-error';

const LENGTH_MAX = 200;

interface Props {
  readonly label: string;
  readonly text: string;
  readonly onType?: (text: string | undefined) => void;
  /** What to say of the text. It throws an InputError for one that cannot be read. */
  readonly remark: (text: string) => string;
  readonly hint: string;
  readonly unit?: string;
}

/** A typed answer, and how it is understood. A refusal waits until the typing is over. */
export function Entry({ label, text, onType, remark, hint, unit }: Props): ReactNode {
  const note = useId();
  const [typing, setTyping] = useState(false);
  const said = text.trim() === '' ? hint : attempt(() => remark(text));
  const refused = said instanceof InputError && !typing;
  return (
    <div className="typed">
      <input
        aria-label={label}
        aria-describedby={note}
        aria-invalid={refused}
        value={text}
        readOnly={!onType}
        maxLength={LENGTH_MAX}
        autoComplete="off"
        autoCapitalize="none"
        autoCorrect="off"
        spellCheck={false}
        onChange={({ target }) => {
          setTyping(true);
          onType?.(target.value || undefined);
        }}
        onBlur={() => setTyping(false)}
        onKeyDown={({ key }) => key === 'Enter' && setTyping(false)}
      />
      {unit && <span>{unit}</span>}
      <p id={note} className={refused ? 'refusal' : 'hint'} aria-live="polite">
        {said instanceof InputError ? (refused ? said.message : hint) : said}
      </p>
    </div>
  );
}
