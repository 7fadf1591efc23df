/** The panels that look into a run. Each is a tab of the Details drawer, and a lesson or a figure may show one. */
import { useEffect, type ComponentType, type ReactNode } from 'react';
import type { Run } from '../analysis/computed-run';
import { partsOf } from '../scenario/parts';
import { Controller } from './controller/Controller';
import { useLab } from './hooks';
import type { Need } from './state';
import { Diagnosis } from './tables/Diagnosis';
import { LockTable, ProfileTable } from './tables/RangeTables';
import { Survivors } from './tables/Survivors';
import { TraceLog } from './tables/TraceLog';
import { Lanes } from './timeline/Lanes';

export interface Panel {
  /** In links: `details=NAME`. */
  readonly name: string;
  readonly label: string;
  /** Under a lesson's stage it is `brief`, if it has anything to leave out. */
  readonly Content: ComponentType<{ readonly brief?: boolean }>;
  /** What the worker must fetch for it, besides the run and the frame. */
  readonly needs?: Need;
  /** Whether a run has anything to show in it. If left out, every run has. */
  readonly suits?: (run: Run) => boolean;
}

const declares = (name: 'controller' | 'trace') => (run: Run) =>
  partsOf(run.scenario).all('panels').flat().includes(name);
const isCut = ({ report }: Run): boolean => report.run.status === 'power_cut';

export const PANELS: readonly Panel[] = [
  { name: 'lanes', label: 'Lanes', Content: Lanes, needs: 'lanes' },
  { name: 'diagnosis', label: 'Diagnosis', Content: Diagnosis },
  { name: 'survivors', label: 'What survived', Content: Survivors, suits: isCut },
  {
    name: 'controller',
    label: 'Controller',
    Content: Controller,
    needs: 'totals-so-far',
    suits: declares('controller'),
  },
  { name: 'trace', label: 'Trace', Content: TraceLog, needs: 'log', suits: declares('trace') },
  { name: 'locks', label: 'Locks', Content: LockTable, needs: 'totals' },
  { name: 'profile', label: 'CPU profile', Content: ProfileTable, needs: 'totals' },
];

export function PanelView({ panel, brief }: { readonly panel: string; readonly brief?: boolean }): ReactNode {
  const { store } = useLab();
  const { label, Content, needs } = PANELS.find(({ name }) => name === panel) ?? {};
  useEffect(() => {
    store.setState({ needed: needs });
    return () => store.setState({ needed: undefined });
  }, [store, needs]);
  return (
    <section className={`panel ${panel}-panel`} aria-label={label} tabIndex={0}>
      {Content && <Content brief={brief} />}
    </section>
  );
}
