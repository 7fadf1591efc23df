import { useEffect, useEffectEvent } from 'react';

/** Takes a file that is dropped where nothing else takes it, which the browser would otherwise leave the page for. */
export function useDroppedFile(onFile: (file: File) => void): void {
  const take = useEffectEvent((event: DragEvent) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) onFile(file);
  });
  useEffect(() => {
    const ending = new AbortController();
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, (event) => take(event), { signal: ending.signal });
    return () => ending.abort();
  }, []);
}
