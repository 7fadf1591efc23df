import { useMemo, useState } from 'react';
import type { Drawn } from '../../../analysis/assignments/draws';
import type { Kind } from '../../../analysis/documents/kind';
import { drawnIn, scenarioAt, vocabularyOf, type Vocabulary } from '../../../analysis/documents/vocabulary';
import { useMeasured } from '../../../lab/use-measured';
import { useSame } from '../../../lab/use-same';

/** What the chosen step or part may name. While the text has no machine, that of the last one stays. */
export function useVocabulary(
  kind: Kind,
  data: unknown,
  index?: number,
): { vocabulary: Vocabulary; drawn: Drawn } {
  const present = useMemo(() => {
    const scenario = scenarioAt(kind, data, index);
    return scenario && { scenario, drawn: drawnIn(data) };
  }, [kind, data, index]);
  const [last, setLast] = useState(present);
  if (present && present !== last) setLast(present);
  const scenario = useSame(last?.scenario);
  const drawn = useSame(
    useMemo(() => (data === undefined ? (last?.drawn ?? {}) : drawnIn(data)), [data, last]),
  );
  const [run] = useMeasured(
    useMemo(() => (scenario ? [scenario] : []), [scenario]),
    true,
  );
  return useMemo(() => ({ vocabulary: vocabularyOf(scenario, run), drawn }), [scenario, run, drawn]);
}
