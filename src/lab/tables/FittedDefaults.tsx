import { useMemo, type ReactNode } from 'react';
import { fittedDefaultsNote } from '../../scenario/fitted';
import { useLabState } from '../hooks';

/** Under results and over settings: the defaults in use that come from one particular machine. */
export function FittedDefaults(): ReactNode {
  const scenario = useLabState((state) => state.scenario);
  const note = useMemo(() => fittedDefaultsNote(scenario), [scenario]);
  return note && <p className="consequence">{note}</p>;
}
