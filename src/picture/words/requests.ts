/** Words for a cause and for a request: what it carries, and who sent it by which rule. */
import type { Run } from '../../analysis/computed-run';
import type { Member, Row } from '../../engine/abi';
import { formatBytes } from '../../scenario/format';
import type { Cause } from '../actor';
import { wordsFor } from '../parts';
import type { Occasion, Telling } from '../parts/part';
import { KIND_NAMES, actorName, groupNameOf, nameOfCopy } from './names';
import { theDevice } from './phrases';
import { named, plain, say, type Sentence } from './sentence';

/** A task by its name, and a daemon in plain words. */
export function whoIs(run: Run, thread: number): Sentence {
  const name = actorName(run, thread);
  return run.report.report_thread[thread] ? [named(name)] : [name];
}

/** "group box". */
export function groupOf(run: Run, thread: number): Sentence {
  const name = groupNameOf(run, thread);
  return name ? say`group ${named(name)}` : say`its group`;
}

/** Unless `known` says otherwise, the cause is a request's, and its actor is the sender. */
export function tell(run: Run, cause: Cause, known: Partial<Occasion> = {}): Telling {
  return wordsFor(cause).tell({
    run,
    value: cause.cause_value,
    limit: cause.cause_limit,
    who: whoIs(run, cause.cause_actor),
    group: groupOf(run, cause.cause_actor),
    other: say`another thread`,
    device: theDevice(run, cause.cause_object),
    call: 'none',
    ...known,
  });
}

export function cargoOf(run: Run, { op, bytes, kind, rule, task, copy }: Row<'view_request'>): string {
  if (bytes === 0) return rule === 'trim' ? 'a trim' : 'a flush';
  if (kind !== 'data') return `a write of ${KIND_NAMES[kind]}`;
  return `a ${op} of ${formatBytes(bytes)} for ${nameOfCopy(run, task, copy)}`;
}

export function senderOf(run: Run, cause: Cause): string {
  const { because, note } = tell(run, cause);
  return `sent by ${actorName(run, cause.cause_actor)} because ${plain(because)}${note ? `: ${note}` : ''}`;
}

export const sentBy = (
  run: Run,
  thread: number,
  rule: Member<'rule'>,
  value: number,
  limit: number,
): string =>
  senderOf(run, { rule, cause_actor: thread, cause_object: -1, cause_value: value, cause_limit: limit });
