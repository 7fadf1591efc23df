/** Light or dark: the system's choice, unless the user has made one. */

const KEY = 'writeback-lab.theme';

let chosen: unknown;

/** Storage throws where it is not allowed. The choice then lasts until the page is closed. */
function stored(action: (storage: Storage) => unknown): unknown {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export function followTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    document.documentElement.dataset.theme =
      chosen === 'dark' || (chosen !== 'light' && system.matches) ? 'dark' : 'light';
  };
  chosen = stored((storage) => storage.getItem(KEY));
  system.addEventListener('change', apply);
  apply();
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const theme = dataset.theme === 'dark' ? 'light' : 'dark';
  chosen = dataset.theme = theme;
  stored((storage) => storage.setItem(KEY, theme));
}
