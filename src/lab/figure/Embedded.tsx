/** The figure as another page gets it: in its own theme, with its own keys and a way to the whole lab. */
import { useState, useSyncExternalStore, type ReactNode, type SyntheticEvent } from 'react';
import { handleKey } from '../controls/keys';
import { mainNames } from '../controls/front';
import { Dialog } from '../widgets/Dialog';
import { Figure, usualPanels } from './Figure';
import { useLab, useLabState } from '../hooks';
import { linkOf, type Lab } from '../lab';
import { writeLink } from '../../scenario/link';
import { CopyBox } from '../share/CopyBox';

const system = matchMedia('(prefers-color-scheme: dark)');

function followSystem(changed: () => void): () => void {
  system.addEventListener('change', changed);
  return () => system.removeEventListener('change', changed);
}

export const fullSizeUrl = (lab: Lab, base: string): string =>
  base + writeLink({ ...linkOf(lab), display: undefined });

/** The theme of a figure, which need not be that of the page around it. */
export function useFigureTheme(theme = 'auto'): string {
  const dark = useSyncExternalStore(followSystem, () => system.matches);
  return theme === 'auto' ? (dark ? 'dark' : 'light') : theme;
}

export function OpenFullSize({ urlNow }: { readonly urlNow: () => string }): ReactNode {
  const [blocked, setBlocked] = useState<string>();
  // The state moves on with every frame, so the address is filled in when the link is about to be used.
  useLabState(({ recipe, playing }) => playing || recipe);
  const refresh = ({ currentTarget }: SyntheticEvent<HTMLAnchorElement>): string =>
    (currentTarget.href = urlNow());
  return (
    <>
      <a
        className="full-size"
        href={urlNow()}
        target="_blank"
        rel="noreferrer"
        onFocus={refresh}
        onPointerDown={refresh}
        onClick={(event) => {
          const url = refresh(event);
          // A sandbox may forbid new windows, and then a link does nothing at all.
          if (window.origin !== 'null') return;
          event.preventDefault();
          if (!window.open(url)) setBlocked(url);
        }}
      >
        Open full size
      </a>
      {blocked && (
        <Dialog title="Open full size" onClose={() => setBlocked(undefined)}>
          <p>This page does not let its figures open new windows. Open this address yourself:</p>
          <CopyBox label="Address" text={blocked} />
        </Dialog>
      )}
    </>
  );
}

export function Embedded({ base }: { readonly base: string }): ReactNode {
  const lab = useLab();
  const { theme, panels, sliders } = useLabState((state) => state.display) ?? {};
  const usual = useLabState(({ recipe, scenario }) => mainNames(recipe.base, scenario)[0]);
  const scenario = useLabState((state) => state.scenario);
  const shade = useFigureTheme(theme);
  return (
    <div
      className="embedded"
      role="group"
      aria-label={scenario.title}
      data-theme={shade}
      onKeyDown={({ nativeEvent }) => handleKey(lab, nativeEvent)}
    >
      <Figure panels={panels ?? usualPanels(scenario)} sliders={sliders ?? (usual ? [usual] : [])}>
        <OpenFullSize urlNow={() => fullSizeUrl(lab, base)} />
      </Figure>
    </div>
  );
}
