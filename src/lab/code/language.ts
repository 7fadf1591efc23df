/** What the code editor needs to know of a language. Nothing here loads the editor itself. */

export interface Option {
  readonly label: string;
  /** Stands beside the label, in grey. */
  readonly detail?: string;
  readonly help?: string;
  /** What is inserted, if not the label. */
  readonly insert?: string;
}

export interface Language {
  /** All that may stand at `offset`, and where a choice begins to replace what is typed. The editor narrows the list. */
  readonly complete: (text: string, offset: number) => { from: number; options: readonly Option[] };
  /** A global pattern, tried line by line. Its group `remark` is set in grey, and any other match in bold. */
  readonly words?: RegExp;
  readonly placeholder?: string;
  /** After a line that matches this, Enter indents the next. */
  readonly opensBlock?: RegExp;
  /** Whether pasted text is something to convert, and so goes to `onBrought`. */
  readonly isForeign?: (pasted: string) => boolean;
}

/** Lines and columns count from 1. Without columns it is the whole line. */
export interface Fault {
  readonly line: number;
  readonly column?: number;
  readonly endColumn?: number;
  readonly problem: string;
  readonly severity?: 'error' | 'warning';
}

export interface LineMark {
  readonly line: number;
  readonly running: boolean;
  /** The colour of the stage that it lights up in. With `lost`, its words are a fault, and stand under the line. */
  readonly tone?: 'writing' | 'waiting' | 'lost';
  /** A few words at the line's end, such as how long its call took. */
  readonly took?: string;
}
