import { useEffect } from 'react';

/** Listens for keys anywhere on the page, while the component is shown. */
export function usePageKeys(handle: (event: KeyboardEvent) => void): void {
  useEffect(() => {
    document.addEventListener('keydown', handle);
    return () => document.removeEventListener('keydown', handle);
  }, [handle]);
}
