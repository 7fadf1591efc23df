/** The program's editor: CodeMirror, with our language's completions and faults, and a mark on the running line. */
import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  keymap,
  lineNumbers,
  placeholder,
  type DecorationSet,
  type ViewUpdate,
} from '@codemirror/view';
import { completionsAt } from '../../scenario/crash/complete';
import { isTrace } from '../../scenario/crash/strace';
import type { Fault } from './judge';

export interface LineMark {
  readonly line: number;
  readonly running: boolean;
  /** How long its call took, if that is worth saying. */
  readonly took?: string;
}

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { from, options } = completionsAt(state.doc.toString(), pos);
  const typed = state.sliceDoc(from, pos);
  // With a list open, Enter would pick from it and not end the line.
  if (!explicit && (typed === '' || options.some(({ label }) => label === typed))) return null;
  return {
    from,
    options: options.map(({ label, example, help }) => ({
      label,
      detail: example?.slice(label.length),
      info: help,
    })),
  };
}

const WORDS = new MatchDecorator({
  regexp: /^\s*[a-z]+|(?<=^|\s)#.*/g,
  decoration: ([word]) => Decoration.mark({ class: word.startsWith('#') ? 'cm-remark' : 'cm-verb' }),
});

const colouring = ViewPlugin.define(
  (view) => ({
    marks: WORDS.createDeco(view),
    update(change: ViewUpdate) {
      this.marks = WORDS.updateDeco(change, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const markLines = StateEffect.define<readonly LineMark[]>();

const decorationsOf = (marks: readonly LineMark[], doc: Text): DecorationSet =>
  Decoration.set(
    marks
      .filter(({ line }) => line <= doc.lines)
      .map(({ line, running, took }) =>
        Decoration.line({
          class: running ? 'cm-running' : '',
          attributes: took ? { 'data-took': took } : {},
        }).range(doc.line(line).from),
      ),
  );

const lineMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((one) => one.is(markLines));
    return effect ? decorationsOf(effect.value, newDoc) : docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class CodeEditor {
  private readonly view: EditorView;

  /** `onBrought` gets a dropped file, or a pasted trace. */
  constructor(
    parent: HTMLElement,
    text: string,
    onType: (text: string) => void,
    onBrought: (source: File | string) => void,
  ) {
    const brings = (data: DataTransfer | null): boolean => {
      const pasted = data?.getData('text/plain') ?? '';
      const source = data?.files[0] ?? (isTrace(pasted) ? pasted : undefined);
      if (source) onBrought(source);
      return source !== undefined;
    };
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        autocompletion({ override: [complete], icons: false }),
        placeholder('write notes "AB"'),
        colouring,
        lineMarks,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Your program', tabindex: '0' }),
        EditorView.domEventHandlers({
          paste: ({ clipboardData }) => brings(clipboardData),
          drop: ({ dataTransfer }) => brings(dataTransfer),
        }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onType(state.doc.toString())),
      ],
    });
  }

  /** It is one step of the editor's own history, so it can be undone. */
  setText(text: string): void {
    const { doc } = this.view.state;
    if (doc.toString() !== text)
      this.view.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        annotations: isolateHistory.of('full'),
      });
  }

  showFaults(faults: readonly Fault[]): void {
    const diagnostics = faults.map((fault) => ({
      ...this.rangeOf(fault),
      severity: 'error' as const,
      message: fault.problem,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(fault: Fault): void {
    const { from, to } = this.rangeOf(fault);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  mark(marks: readonly LineMark[]): void {
    this.view.dispatch({ effects: markLines.of(marks) });
  }

  destroy(): void {
    this.view.destroy();
  }

  private rangeOf({ line, column, endColumn }: Fault): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return { from: Math.min(from + column - 1, to), to: Math.min(from + endColumn - 1, to) };
  }
}
