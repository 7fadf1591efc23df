/** The machine of a step, with only the controls that the step needs. */
import type { ReactNode, Ref } from 'react';
import { Notices, Progress } from '../../lab/Notices';
import { Sliders } from '../../lab/controls/Sliders';
import { PlayAndClock, Power } from '../../lab/controls/TransportBar';
import { Chart } from '../../lab/figure/Figure';
import { Inspector } from '../../lab/inspector/Inspector';
import { useLab, useLabState, useLive } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import type { LiveState } from '../../lab/state';
import { LabPolicy } from '../../lab/policy/LabPolicy';
import { prefersStillness } from '../../lab/transport';
import { Caption } from '../../lab/caption/CaptionBar';
import { attempt } from '../../scenario/edit';
import { POLICY_SETTING } from '../../scenario/policy/language';
import { writeQuantity } from '../../scenario/units';
import { Stage } from '../../lab/stage/Stage';
import { PanelView } from '../../lab/panels';
import type { Step } from '../../analysis/lessons/lesson';

const BUTTONS_MAX = 16;

/** Adds a write of one block to a script, and plays it. */
function writeBlock({ store, editor, transport }: Lab, task: string, block: number): void {
  const { scenario, run } = store.getState();
  const bytes = Number(scenario.fs.block_size);
  const before = String(scenario.tasks.find(({ name }) => name === task)?.commands);
  const finishedNs = Math.max(0, ...(run?.report.report_thread.map((thread) => thread.finished_ns) ?? []));
  const call = `write ${writeQuantity('bytes', bytes)} at ${writeQuantity('bytes', block * bytes)}`;
  attempt(() => editor.set(`${task}.commands`, `${before.trim()}\n${call}`));
  transport.setSpeed(1);
  transport.open(prefersStillness() ? Number.MAX_SAFE_INTEGER : finishedNs, undefined);
  if (!prefersStillness()) transport.playOn();
}

const blocksShown = ({ frame }: LiveState): number =>
  Math.min(frame?.view.view_block.length ?? 0, BUTTONS_MAX);

function BlockButtons({ task }: { readonly task: string }): ReactNode {
  const lab = useLab();
  return (
    <div className="buttons block-buttons" role="group" aria-label="Write a block">
      Write block
      {Array.from({ length: useLive(blocksShown, 500) }, (_, block) => (
        <button key={block} aria-label={`Write block ${block}`} onClick={() => writeBlock(lab, task, block)}>
          {block}
        </button>
      ))}
    </div>
  );
}

interface Props {
  readonly step: Step;
  readonly label?: string;
  /** The student may change things. */
  readonly open: boolean;
  /** As in `Playing`. */
  readonly asking?: boolean;
  readonly held?: boolean;
  readonly projector?: boolean;
  readonly ref?: Ref<HTMLDivElement>;
  /** Goes above the stage. */
  readonly children?: ReactNode;
}

/** Keeps the room of what would give a prediction away, so that nothing moves when it is uncovered. */
function Cover({
  on,
  words,
  className,
  children,
}: {
  readonly on?: boolean;
  readonly words: string;
  readonly className: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <div className={`cover ${className}`} data-on={on === true}>
      {children}
      {on && <p>{words}</p>}
    </div>
  );
}

export function StepMachine({ step, label, open, asking, held, projector, ref, children }: Props): ReactNode {
  const lab = useLab();
  const computing = useLabState((state) => state.computing);
  const inspecting = useLabState((state) => state.inspected !== undefined);
  const writer = open ? step.click_to_write : undefined;
  return (
    <div ref={ref} className="figure" aria-busy={computing}>
      <Notices />
      {children}
      <Cover
        className="over-stage"
        on={asking && step.predict?.hide_stage}
        words="The machine is covered, because one look would tell you the answer."
      >
        <Stage
          onPick={({ inspected }) => {
            if (writer && inspected?.kind === 'page') writeBlock(lab, writer, inspected.block);
            // The inspector tells what is still to come.
            return (
              asking === true || projector === true || (writer !== undefined && inspected?.kind === 'page')
            );
          }}
        >
          <Progress />
          {inspecting && <Inspector />}
        </Stage>
      </Cover>
      <Cover className="over-story" on={asking} words="Make your prediction, and then run the machine.">
        <Caption />
        {(!projector || step.projector_chart) && <Chart />}
        {!projector && step.panel && (open || step.panel === 'lanes') && (
          <PanelView panel={step.panel} brief />
        )}
      </Cover>
      <div className="figure-bar">
        <PlayAndClock held={held} />
        <LabPolicy open={open && step.controls.includes(POLICY_SETTING)} />
        {open && <Sliders names={step.controls.filter((name) => name !== POLICY_SETTING)} />}
        {writer && <BlockButtons task={writer} />}
        <Power canCut={open && step.controls.includes('power_cut')} />
      </div>
      {label && !projector && <p className="machine-label">{label}</p>}
    </div>
  );
}
