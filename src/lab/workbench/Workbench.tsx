/** The tool that is open, in place of the sliders. It is loaded when it is first asked for. */
import type { ReactNode } from 'react';
import { useLab } from '../hooks';
import type { Tool } from '../state';
import { BuildTool } from './BuildTool';
import { ExportTool } from './ExportTool';
import { ImportTool } from './ImportTool';
import { SweepTool } from './SweepTool';

export { SweepResults } from './SweepResults';

const TOOLS: Record<Tool, readonly [title: string, content: () => ReactNode]> = {
  sweep: ['Sweep', SweepTool],
  build: ['Build a machine', BuildTool],
  import: ['Bring your own', ImportTool],
  export: ['Take it away', ExportTool],
};

export function Workbench({ tool }: { readonly tool: Tool }): ReactNode {
  const { store } = useLab();
  const [title, Content] = TOOLS[tool];
  return (
    <aside className="tool" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button className="quiet" onClick={() => store.setState({ tool: undefined })}>
          Back to the sliders
        </button>
      </header>
      <Content />
    </aside>
  );
}
