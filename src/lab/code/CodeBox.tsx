/** The code editor as a component. CodeMirror is fetched when the first one is shown. */
import {
  use,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  Suspense,
  type ReactNode,
  type Ref,
} from 'react';
import type * as Code from './editor';
import type { Fault, Language, LineMark } from './language';

export interface CodeHandle {
  readonly goTo: (fault: Fault) => void;
  readonly reveal: (line: number) => void;
  readonly focus: () => void;
}

interface Props {
  readonly label: string;
  /** It must be the same object from one render to the next. */
  readonly language: Language;
  readonly text: string;
  readonly readOnly?: boolean;
  readonly onType: (text: string) => void;
  readonly onLine?: (line: number) => void;
  /** They are placed whenever this is another list, and then move with the text around them. */
  readonly faults?: readonly Fault[];
  readonly marks?: readonly LineMark[];
  readonly ref?: Ref<CodeHandle>;
}

let code: Promise<typeof Code> | undefined;
const load = (): Promise<typeof Code> => (code ??= import('./editor'));

function Loaded({ label, language, text, readOnly, onType, onLine, faults, marks, ref }: Props): ReactNode {
  const { CodeEditor } = use(load());
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<Code.CodeEditor>(undefined);
  const typed = useEffectEvent((now: string) => now !== text && onType(now));
  const moved = useEffectEvent((line: number) => onLine?.(line));
  const first = useEffectEvent(() => text);
  useEffect(() => {
    if (!parent.current) return;
    const made = new CodeEditor(parent.current, {
      label,
      language,
      text: first(),
      readOnly,
      onType: typed,
      onLine: moved,
    });
    editor.current = made;
    return () => made.destroy();
  }, [CodeEditor, label, language, readOnly]);
  useEffect(() => editor.current?.setText(text), [text]);
  useEffect(() => editor.current?.showFaults(faults ?? []), [faults, label, language, readOnly]);
  useEffect(() => editor.current?.mark(marks ?? []), [marks, label, language, readOnly]);
  useImperativeHandle(
    ref,
    () => ({
      goTo: (fault) => editor.current?.goTo(fault),
      reveal: (line) => editor.current?.reveal(line),
      focus: () => editor.current?.focus(),
    }),
    [],
  );
  return <div className="code-editor" ref={parent} />;
}

export function CodeBox(props: Props): ReactNode {
  return (
    <Suspense fallback={<div className="code-editor" aria-busy />}>
      <Loaded {...props} />
    </Suspense>
  );
}
