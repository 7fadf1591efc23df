/** The whole file in the code editor. */
import { useEffect, useMemo, useRef, type ReactNode, type Ref } from 'react';
import { completionsIn } from '../../../analysis/documents/complete';
import { CodeBox, type CodeHandle } from '../../../lab/code/CodeBox';
import type { Language } from '../../../lab/code/language';
import { useForm } from './form/context';

interface Props {
  readonly text: string;
  readonly onType: (text: string) => void;
  readonly onLine: (line: number) => void;
  readonly ref: Ref<CodeHandle>;
}

export function Code(props: Props): ReactNode {
  const { kind, findings, vocabulary, drawn } = useForm();
  const known = useRef({ vocabulary, drawn });
  useEffect(() => {
    known.current = { vocabulary, drawn };
  }, [vocabulary, drawn]);
  const language = useMemo(
    (): Language => ({
      complete: (text, offset) => completionsIn(text, offset, known.current.vocabulary, known.current.drawn),
      words: /(?<=^ *(?:- )?|[{,] )[a-z][\w.@-]*(?=:(?: |$))|(?<remark>^ *#.*)/g,
    }),
    [],
  );
  return (
    <>
      <CodeBox label={`The ${kind} in YAML`} language={language} faults={findings} {...props} />
      <p className="hint">Ctrl+Space lists what may stand at the cursor.</p>
    </>
  );
}
