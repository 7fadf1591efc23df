import { useRef, type DragEvent, type ReactNode } from 'react';

type OnFile = (file: File) => void;

export function FileButton({
  children,
  onFile,
}: {
  readonly children: string;
  readonly onFile: OnFile;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>{children}</button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label={children}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = '';
        }}
      />
    </>
  );
}

/** Properties that let an element take a dropped file. Dropped text is left to the browser. */
export function takingFiles(onFile: OnFile): Record<'onDragOver' | 'onDrop', (event: DragEvent) => void> {
  return {
    onDragOver(event) {
      if (event.dataTransfer.types.includes('Files')) event.preventDefault();
    },
    onDrop(event) {
      const [file] = event.dataTransfer.files;
      if (!file) return;
      event.preventDefault();
      onFile(file);
    },
  };
}
