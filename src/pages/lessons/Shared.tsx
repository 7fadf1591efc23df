/** Somebody else's lesson, from a link that carries it or from a file on their site. */
import { use, useMemo, type ReactNode } from 'react';
import type * as Yaml from '../../analysis/documents/source';
import type { Lesson } from '../../analysis/lessons/lesson';
import { readLessonLink } from '../../analysis/lessons/link';
import { playable } from '../../analysis/lessons/playable';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { Article } from '../Masthead';
import { srcIn, useFetched } from '../use-fetched';

let yaml: Promise<typeof Yaml> | undefined;
const loadYaml = (): Promise<typeof Yaml> => (yaml ??= import('../../analysis/documents/source'));

/** Progress goes by the file's address, so that it outlasts the mending of a word. */
function lessonInFile({ data, faults, place }: Yaml.Source, src: string): Lesson {
  const read = faults.length === 0 ? playable(new URL(src, location.href).href, data) : undefined;
  if (read?.lesson) return { ...read.lesson, source: new URLSearchParams({ src }).toString() };
  const [first] = read?.faults.map(place) ?? faults;
  throw new InputError(`Line ${first?.line ?? 1} of the file: ${first?.problem ?? ''}`);
}

interface Props {
  readonly query: URLSearchParams;
  readonly children: (lesson: Lesson) => ReactNode;
}

export function Shared({ query, children }: Props): ReactNode {
  const src = srcIn(query);
  const { text, problem } = useFetched(src);
  const reader = text === undefined ? undefined : use(loadYaml());
  // The other keys, such as the step, change while the lesson stays.
  const carried = new URLSearchParams(
    [...query].filter(([key]) => ['v', 'sum', 'z'].includes(key)),
  ).toString();
  const lesson = useMemo(
    () =>
      attempt(() =>
        src === undefined
          ? readLessonLink(new URLSearchParams(carried))
          : reader && lessonInFile(reader.readSource(text ?? ''), src),
      ),
    [src, carried, reader, text],
  );
  if (lesson && !(lesson instanceof InputError)) return children(lesson);
  const refusal = lesson?.message ?? problem;
  return refusal === undefined ? (
    <Article title="Fetching the lesson…">{null}</Article>
  ) : (
    <Article title="This lesson cannot be opened">
      <p className="refusal" role="alert">
        {refusal}
      </p>
      <p>Tell whoever gave you the link.</p>
    </Article>
  );
}
