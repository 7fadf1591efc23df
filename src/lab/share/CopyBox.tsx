import { useState, type ReactNode } from 'react';
import { copy } from './address';

interface Props {
  readonly label: string;
  readonly text: string;
  readonly rows?: number;
  /** Whether it has been copied already, or that has failed. */
  readonly copied?: boolean;
}

/** Text to take away, with a button that copies it. */
export function CopyBox({ label, text, rows = 2, copied }: Props): ReactNode {
  const [tried, setTried] = useState<{ text: string; worked: boolean }>();
  const worked = tried?.text === text ? tried.worked : copied;
  return (
    <div className="copy-box">
      <textarea
        className="code"
        aria-label={label}
        readOnly
        rows={rows}
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <button
        aria-label={`Copy: ${label}`}
        onClick={() => void copy(text).then((done) => setTried({ text, worked: done }))}
      >
        Copy
      </button>
      <span role="status">
        {worked !== undefined &&
          (worked
            ? 'Copied.'
            : 'The browser would not let the page copy. Select the text and copy it yourself.')}
      </span>
    </div>
  );
}
