/** The route of the editor. It finds the text that the address asks for. */
import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../../lab/workbench/files';
import { Article } from '../../Masthead';
import { textFor } from '../starts';
import { Writer } from './Writer';
import './form/form.css';
import './writer.css';

export function Writing({ query: asked }: { readonly query: URLSearchParams }): ReactNode {
  const [query] = useState(asked);
  const [{ text, problem }, setStart] = useState<{ readonly text?: string; readonly problem?: string }>({});
  useEffect(() => {
    textFor(query).then(
      (found) => setStart({ text: found }),
      (error: unknown) => setStart({ problem: messageOf(error) }),
    );
  }, [query]);
  if (problem === undefined) return text !== undefined && <Writer query={query} first={text} />;
  return (
    <Article title="This cannot be edited">
      <p role="alert">{problem}</p>
      <p>
        <a href="#/teachers">Back to the desk</a>
      </p>
    </Article>
  );
}
