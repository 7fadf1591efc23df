/** What a picture is made from, and what can be picked in it. */
import type { Run } from '../analysis/computed-run';
import type { Member, Row, View } from '../engine/abi';

export interface Frame {
  readonly run: Run;
  readonly view: View;
  /** The task that is being followed. */
  readonly focus: number;
  /** The thread that is picked out, or -1. */
  readonly picked: number;
}

/** What the inspector is about. A page or a request is as it was at `atNs`. */
export type Selection =
  | { readonly kind: 'thread'; readonly thread: number }
  | {
      readonly kind: 'page';
      readonly file: number;
      readonly block: number;
      readonly owner: string;
      readonly atNs: number;
    }
  | { readonly kind: 'request'; readonly request: Row<'view_request'>; readonly atNs: number }
  | { readonly kind: 'device'; readonly device: number }
  | { readonly kind: 'lock'; readonly lock: Member<'lock_class'> }
  | { readonly kind: 'block'; readonly device: number; readonly block: number };

/** What a click on the stage or a lane can change. */
export interface Choice {
  readonly following?: string;
  readonly copy?: number;
  readonly inspected?: Selection;
}

/** Follows a thread if it is a task's, and inspects it. */
export function choiceOfThread({ report, scenario }: Run, thread: number): Choice {
  const row = report.report_thread[thread];
  const task = scenario.tasks[row?.task ?? -1];
  return {
    inspected: { kind: 'thread', thread },
    ...(task && { following: task.name, copy: task.count === 1 ? undefined : row?.copy }),
  };
}
