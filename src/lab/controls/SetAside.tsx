/** Under the menu of a kernel or a type: the user's changes that the present choice has no place for. */
import type { ReactNode } from 'react';
import { leadTo } from '../../scenario/changes';
import { baseOf } from '../../scenario/link';
import { stillAside } from '../../scenario/set-aside';
import { useLabState } from '../hooks';

const LISTED = 6;

export function SetAside({ name }: { readonly name: string }): ReactNode {
  const aside = useLabState((state) => state.setAside);
  const scenario = useLabState((state) => state.scenario);
  const base = useLabState((state) => baseOf(state.recipe));
  const prefix = name.slice(0, name.indexOf('.') + 1);
  const own = stillAside(scenario, aside).filter(
    (change) => change.name.startsWith(prefix) && !leadTo(base, [change], base),
  );
  if (own.length === 0) return null;
  const listed = own.slice(0, LISTED).map((change) => `${change.name}=${change.value}`);
  return (
    <p className="consequence" role="status">
      Set aside until you change back: {listed.join(', ')}
      {own.length > LISTED && ` and ${own.length - LISTED} more`}.
    </p>
  );
}
