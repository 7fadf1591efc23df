/** A lesson or an assignment beside its preview, with the checks below. Its YAML is the only copy: forms edit that too. */
import { useEffect, useMemo, useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { edited } from '../../../analysis/documents/edit';
import type { Path } from '../../../analysis/documents/finding';
import { LIST_OF, kindOfText } from '../../../analysis/documents/kind';
import { readSource, type Placed } from '../../../analysis/documents/source';
import type { CodeHandle } from '../../../lab/code/CodeBox';
import { Tabs } from '../../../lab/widgets/Tabs';
import { messageOf, save } from '../../../lab/workbench/files';
import { Fallback } from '../../Fallback';
import type { Preview as Moment } from '../../lessons/use-step';
import { Brand, ThemeButton } from '../../Masthead';
import { newDraftId, useDraft } from '../drafts';
import { fileNameFor } from '../file-name';
import { openFile } from '../open';
import { useDroppedFile } from '../use-dropped-file';
import { Findings, Standing } from './Checks';
import { Code } from './Code';
import { AssignmentForm, PartForm } from './form/AssignmentForm';
import { FormContext, focusField, listAt, textAt, type Form } from './form/context';
import { LessonForm, StepForm } from './form/LessonForm';
import { useOptions } from './form/options';
import { ItemActions, Outline } from './Outline';
import { Preview } from './Preview';
import { ShareWork } from './ShareWork';
import { useChecks } from './use-checks';
import { useHistory } from './use-history';
import { useVocabulary } from './use-vocabulary';

const VIEWS = [
  ['form', 'Form'],
  ['code', 'Code'],
  ['preview', 'Preview'],
] as const;
const FORMS = { lesson: [LessonForm, StepForm], assignment: [AssignmentForm, PartForm] } as const;

/** What the code editor is to show: a fault to mend, or just a line. */
type Sought = Placed | { readonly line: number };

/** The preview has room beside the form. It agrees with writer.css. */
const wide = matchMedia('(width >= 1100px)');
function followWidth(changed: () => void): () => void {
  wide.addEventListener('change', changed);
  return () => wide.removeEventListener('change', changed);
}

export function Writer({
  query,
  first,
}: {
  readonly query: URLSearchParams;
  readonly first: string;
}): ReactNode {
  const [id] = useState(() => query.get('draft') ?? newDraftId());
  const draft = useDraft(id);
  const { text, write, undo, redo } = useHistory(id, first);
  const source = useMemo(() => readSource(text), [text]);
  const checks = useChecks(text);
  const { data } = source;
  const kind = checks.work?.kind ?? kindOfText(text) ?? draft?.kind ?? 'lesson';
  const count = data === undefined ? Infinity : listAt(data, [LIST_OF[kind]]).length;

  const isWide = useSyncExternalStore(followWidth, () => wide.matches);
  const [wanted, setView] = useState(VIEWS.find(([name]) => name === query.get('view'))?.[0] ?? 'form');
  const view = isWide && wanted === 'preview' ? 'form' : wanted;
  // The address counts from 1, and 0 is the whole.
  const [place, setPlace] = useState(Math.trunc(Number(query.get('at') ?? 1)));
  const index = place > 0 && count > 0 ? Math.min(place, count) - 1 : undefined;
  const [moment, setMoment] = useState<Moment>('before');
  const [variant, setVariant] = useState<string>();
  const [sharing, setSharing] = useState(query.has('share'));
  const [refusal, setRefusal] = useState<string>();
  const [code, setCode] = useState<CodeHandle | null>(null);
  const placeOf = (path: Path): Placed => source.place({ path, problem: '' });
  const startOf = (at?: number): Sought => ({
    line: at === undefined ? 1 : placeOf([LIST_OF[kind], at]).line,
  });
  const [sought, setSought] = useState(() => startOf(index));
  const pane = useRef<HTMLDivElement>(null);
  const { vocabulary, drawn } = useVocabulary(kind, checks.data, index);
  const options = useOptions(vocabulary, drawn);

  const isDraft = draft !== undefined;
  useEffect(() => {
    const start = isDraft
      ? [['draft', id]]
      : [...query].filter(([key]) => ['new', 'from', 'lab'].includes(key));
    const now = new URLSearchParams([...start, ['at', String(place)], ['view', view]]);
    history.replaceState(null, '', `${location.href.replace(/#.*$/s, '')}#/teachers/write?${now.toString()}`);
  }, [query, isDraft, id, place, view]);
  useEffect(() => {
    if ('problem' in sought) code?.goTo(sought);
    else code?.reveal(sought.line);
  }, [code, sought]);
  useDroppedFile(
    (file) =>
      void openFile(file).then(
        (address) => location.assign(address),
        (error: unknown) => setRefusal(messageOf(error)),
      ),
  );

  const showCode = (at: Placed): void => {
    setView('code');
    setSought({ ...at });
  };
  const choose = (at?: number): void => {
    setPlace((at ?? -1) + 1);
    setSought(startOf(at));
  };
  const showFinding = (finding: Placed): void => {
    const [list, at] = finding.path;
    flushSync(() => {
      setSharing(false);
      if (data !== undefined) setPlace(list === LIST_OF[kind] && typeof at === 'number' ? at + 1 : 0);
      if (view === 'preview') setView('form');
    });
    if (!focusField(pane.current, finding.path)) showCode(finding);
  };
  const followLine = (line: number): void => {
    if (data === undefined) return;
    setPlace(
      listAt(data, [LIST_OF[kind]]).findLastIndex((_, at) => placeOf([LIST_OF[kind], at]).line <= line) + 1,
    );
  };

  const form: Form = {
    ...{ kind, data, vocabulary, drawn, options, findings: checks.findings, showMoment: setMoment },
    change: (edits, typing) =>
      write(edited(text, edits), typing ? JSON.stringify(edits[0]?.path) : undefined),
    showCode: (path) => showCode(placeOf(path)),
  };
  const title = textAt(data, ['title']) || (draft?.title ?? 'Untitled');
  const [Whole, Item] = FORMS[kind];
  const [unreadable] = source.faults;
  const preview = (
    <Fallback>
      <Preview work={checks.work} index={index} id={variant} moment={moment} onMoment={setMoment} />
    </Fallback>
  );
  return (
    <div className="writer">
      <title>{`${title} · Writeback Lab`}</title>
      <header className="masthead">
        <Brand />
        <a href="#/teachers">Desk</a>
        <h1>{title}</h1>
        <span className="hint">{draft && !draft.fleeting && 'Kept in this browser'}</span>
        <button onClick={() => save(fileNameFor(title, 'yaml'), text)}>Save file</button>
        <button className="filled" onClick={() => setSharing(true)}>
          Share
        </button>
        <ThemeButton />
      </header>
      {draft?.fleeting && (
        <p className="notice" role="alert">
          This browser will not keep the draft: its storage is full or forbidden. Use Save file before you
          leave.
        </p>
      )}
      {refusal && (
        <div className="notice" role="alert">
          <p>{refusal}</p>
          <button onClick={() => setRefusal(undefined)}>Close</button>
        </div>
      )}
      <FormContext value={form}>
        <main>
          <div className="writer-editor" data-view={view} ref={pane}>
            <Outline index={index} onChoose={choose} />
            <Tabs
              label="Edit as"
              tabs={VIEWS.slice(0, isWide ? 2 : 3)}
              value={view}
              onChange={(next) => {
                setView(next);
                setSought(startOf(index));
              }}
              beside={
                <div>
                  <button className="quiet" disabled={!undo} onClick={undo}>
                    Undo
                  </button>
                  <button className="quiet" disabled={!redo} onClick={redo}>
                    Redo
                  </button>
                </div>
              }
            >
              {view === 'code' && (
                <Code
                  ref={setCode}
                  text={text}
                  onType={(typed) => write(typed, 'code')}
                  onLine={followLine}
                />
              )}
              {view === 'preview' && preview}
              {view === 'form' && (
                <div className="writer-form">
                  {unreadable ? (
                    <p>
                      The form needs a text that can be read.{' '}
                      <button onClick={() => showCode(unreadable)}>
                        Mend line {unreadable.line} in the code
                      </button>
                    </p>
                  ) : index === undefined ? (
                    <Fallback>
                      <Whole />
                    </Fallback>
                  ) : (
                    <>
                      <Fallback key={index}>
                        <Item path={[LIST_OF[kind], index]} />
                      </Fallback>
                      <ItemActions index={index} onChoose={choose} />
                    </>
                  )}
                </div>
              )}
            </Tabs>
            <footer>
              <Standing kind={kind} checks={checks} />
              <Findings kind={kind} findings={checks.findings} onPick={showFinding} />
            </footer>
          </div>
          {isWide && preview}
        </main>
      </FormContext>
      {sharing && (
        <ShareWork
          {...{ id, kind, title, text, checks }}
          onPick={showFinding}
          onVariant={(one) => {
            setVariant(one);
            setSharing(false);
            if (!isWide) setView('preview');
          }}
          onClose={() => setSharing(false)}
        />
      )}
    </div>
  );
}
