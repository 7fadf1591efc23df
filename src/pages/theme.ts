/** Light or dark: the link's choice, or else the user's, or else the system's. Paper is always light. */
import { recall, remember } from '../lab/preferences';

const system = matchMedia('(prefers-color-scheme: dark)');
let chosen = recall('theme');
let linked: string | undefined;

function apply(): void {
  const theme = [linked, chosen].find((name) => name === 'dark' || name === 'light');
  document.documentElement.dataset.theme = theme ?? (system.matches ? 'dark' : 'light');
}

export function followTheme(): void {
  system.addEventListener('change', apply);
  window.addEventListener('beforeprint', () => (document.documentElement.dataset.theme = 'light'));
  window.addEventListener('afterprint', apply);
  apply();
}

export function setLinkedTheme(theme: string | undefined): void {
  linked = theme;
  apply();
}

export function toggleTheme(): void {
  chosen = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  remember('theme', chosen);
  setLinkedTheme(undefined);
}
