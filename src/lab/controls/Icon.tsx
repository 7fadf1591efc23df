import type { ReactNode } from 'react';

const ICONS = {
  play: 'M5 2.5v11l9-5.5z',
  pause: 'M4 3h3v10H4zm5 0h3v10H9z',
  back: 'M13 3v10L6 8zM3 3h2v10H3z',
  forward: 'M3 3v10l7-5zm8 0h2v10h-2z',
  bolt: 'M9.5 1 3 9h4l-1 6 7-8.5H9z',
};

export function Icon({ name }: { readonly name: keyof typeof ICONS }): ReactNode {
  return (
    <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <path d={ICONS[name]} fill="currentColor" />
    </svg>
  );
}
