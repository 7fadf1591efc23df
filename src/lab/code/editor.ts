/**
 * The one code editor: CodeMirror, with a language's completions and faults, and a mark on the running line.
 * It is large, so a page that can start without it uses CodeBox.
 */
import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { diagnosticCount, setDiagnostics } from '@codemirror/lint';
import { EditorState, StateEffect, StateField, type Extension, type Text } from '@codemirror/state';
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
import type { Fault, Language, LineMark } from './language';
import { theme } from './theme';

interface Setup {
  readonly label: string;
  readonly language: Language;
  readonly text: string;
  readonly readOnly?: boolean;
  readonly onType: (text: string) => void;
  /** Gets the line to which the user has moved the cursor. */
  readonly onLine?: (line: number) => void;
  /** Gets a dropped file, or pasted text that is foreign to the language. */
  readonly onBrought?: (source: File | string) => void;
}

function complete(language: Language, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { from, options } = language.complete(state.doc.toString(), pos);
  const typed = state.sliceDoc(from, pos);
  // With a list open, Enter would pick from it and not end the line.
  if (!explicit && (typed === '' || options.some(({ label }) => label === typed))) return null;
  return {
    from,
    options: options.map(({ label, detail, help, insert }) => ({ label, detail, info: help, apply: insert })),
  };
}

function enterBlock(opensBlock: RegExp | undefined, view: EditorView): boolean {
  const { state } = view;
  const { from } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  if (state.readOnly || !opensBlock?.test(before)) return false;
  view.dispatch(state.replaceSelection(`\n${before.replace(/\S.*/, '')}  `), { scrollIntoView: true });
  return true;
}

const decorating = (matcher: MatchDecorator): Extension =>
  ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(change: ViewUpdate) {
        this.marks = matcher.updateDeco(change, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );

const colouring = (regexp: RegExp): MatchDecorator =>
  new MatchDecorator({
    regexp,
    decoration: ({ groups }) => Decoration.mark({ class: groups?.remark ? 'cm-remark' : 'cm-verb' }),
  });

/** A line that wraps goes on a little further in than it began. */
const hanging = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    const inset = `${Math.min(to - from + 2, 16)}ch`;
    add(
      from,
      from,
      Decoration.line({
        attributes: { style: `padding-left: calc(7px + ${inset}); text-indent: -${inset}` },
      }),
    );
  },
});

const markLines = StateEffect.define<readonly LineMark[]>();

const decorationsOf = (marks: readonly LineMark[], doc: Text): DecorationSet =>
  Decoration.set(
    marks
      .filter(({ line }) => line <= doc.lines)
      .map(({ line, running, tone, took }) =>
        Decoration.line({
          class: running ? 'cm-running' : '',
          attributes: { ...(took && { 'data-took': took }), ...(tone && { 'data-tone': tone }) },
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

  constructor(
    parent: HTMLElement,
    { label, language, text, readOnly = false, onType, onLine, onBrought }: Setup,
  ) {
    const brings = (data: DataTransfer | null): boolean => {
      const pasted = data?.getData('text/plain') ?? '';
      const source = data?.files[0] ?? (language.isForeign?.(pasted) ? pasted : undefined);
      if (source) onBrought?.(source);
      return source !== undefined;
    };
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        history(),
        EditorState.readOnly.of(readOnly),
        keymap.of([
          { key: 'Enter', run: (view) => enterBlock(language.opensBlock, view) },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        autocompletion({ override: [(context) => complete(language, context)], icons: false }),
        language.placeholder ? placeholder(language.placeholder) : [],
        language.words ? decorating(colouring(language.words)) : [],
        decorating(hanging),
        theme,
        lineMarks,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.domEventHandlers({
          paste: ({ clipboardData }) => brings(clipboardData),
          drop: ({ dataTransfer }) => brings(dataTransfer),
        }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onType(state.doc.toString())),
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((one) => one.isUserEvent('select')))
            onLine?.(state.doc.lineAt(state.selection.main.head).number);
        }),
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
    // The first list switches the linter on, which takes a while.
    if (faults.length === 0 && diagnosticCount(this.view.state) === 0) return;
    const diagnostics = faults.map((fault) => ({
      ...this.rangeOf(fault),
      severity: fault.severity ?? 'error',
      message: fault.problem,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(fault: Fault): void {
    const { from, to } = this.rangeOf(fault);
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { yMargin: 120 }),
    });
    this.view.focus();
  }

  /** Brings a line to the top, and leaves the focus where it is. */
  reveal(line: number): void {
    const { from } = this.rangeOf({ line, problem: '' });
    this.view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: 'start' }),
    });
  }

  focus(): void {
    this.view.focus();
  }

  mark(marks: readonly LineMark[]): void {
    this.view.dispatch({ effects: markLines.of(marks) });
  }

  destroy(): void {
    this.view.destroy();
  }

  private rangeOf({ line, column, endColumn = Infinity }: Fault): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    const indent = column === undefined ? text.length - text.trimStart().length : column - 1;
    return { from: Math.min(from + indent, to), to: Math.min(from + endColumn - 1, to) };
  }
}
