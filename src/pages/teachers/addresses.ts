/** The addresses of the editor. starts.ts reads them. */
import type { Kind } from '../../analysis/documents/kind';

type Start =
  { readonly draft: string } | { readonly new: Kind; readonly from?: string; readonly lab?: string };

export const writingAt = (start: Start & { readonly share?: '1' }): string =>
  `#/teachers/write?${new URLSearchParams(start).toString()}`;
