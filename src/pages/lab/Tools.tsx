/** The row of buttons that opens the workbench. */
import type { ReactNode } from 'react';
import { useLab, useLabState } from '../../lab/hooks';
import type { Tool } from '../../lab/state';

const TOOLS: readonly [Tool, label: string, hint: string][] = [
  ['sweep', 'Sweep', 'Run every value of one or two settings'],
  ['build', 'Build', 'Add and remove devices, tasks and events'],
  ['import', 'Import', 'Your own settings, fio job or trace'],
  ['export', 'Export', 'Settings, numbers, pictures and traces'],
];

export function Tools(): ReactNode {
  const { store, editor, transport } = useLab();
  const open = useLabState((state) => state.tool);
  const comparing = useLabState((state) => state.reference !== undefined);
  const toggle = (tool: Tool): void => {
    if (tool === 'sweep') transport.pause();
    store.setState({ tool: open === tool ? undefined : tool });
  };
  return (
    <nav className="tools" aria-label="Workbench">
      <button
        aria-pressed={comparing}
        title="Pin this run as A, and alter B"
        onClick={() => editor.pin(!comparing)}
      >
        Compare
      </button>
      {TOOLS.map(([tool, label, hint]) => (
        <button key={tool} aria-pressed={open === tool} title={hint} onClick={() => toggle(tool)}>
          {label}
        </button>
      ))}
    </nav>
  );
}
