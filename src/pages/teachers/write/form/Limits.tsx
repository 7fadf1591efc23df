import type { ReactNode } from 'react';
import { formatCount } from '../../../../scenario/format';
import { LIMITS } from '../../../../scenario/limits';

/** `children` name the limits of one kind of file. */
export function Limits({ children }: { readonly children: string }): ReactNode {
  return (
    <p className="hint">
      Texts are Markdown, and HTML in them stays text. The limits are {children}, in a file of up to{' '}
      {formatCount(LIMITS.documentLength)} characters.
    </p>
  );
}
