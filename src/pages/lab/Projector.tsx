/** The lab for a lecture hall: the stage, its caption and two sliders, as large as the screen allows. */
import type { ReactNode } from 'react';
import { frontSlots, offeredNames } from '../../lab/controls/front';
import { Figure } from '../../lab/figure/Figure';
import { useLab, useLabState } from '../../lab/hooks';

const SLIDERS = 2;

export function Projector(): ReactNode {
  const { store } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const base = useLabState((state) => state.recipe.base);
  const display = useLabState((state) => state.display);
  const offered = offeredNames(base, scenario).filter((name) => !name.endsWith('.commands'));
  // There is no picker here, so a scenario that is about its kernel gets that as a control.
  const kernel = offered[0] === 'kernel' ? ['kernel'] : [];
  const usual = [...kernel, ...frontSlots(scenario, offered).map(({ name }) => name)];
  const leave = (): void =>
    store.setState(({ edits }) => ({ display: { ...display, projector: undefined }, edits: edits + 1 }));
  return (
    <main className="projector">
      <title>{`${scenario.title} · Writeback Lab`}</title>
      <header>
        <h1>{scenario.title}</h1>
        <button onClick={leave}>Leave projector mode</button>
      </header>
      <Figure
        panels={display?.panels ?? ['stage', 'caption', 'power']}
        sliders={(display?.sliders ?? usual).slice(0, SLIDERS)}
      />
    </main>
  );
}
