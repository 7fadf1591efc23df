/** What the inspector says of a thread, a request, a device, a lock or a block of flash. */
import type { Run } from '../../analysis/computed-run';
import type { Member, Row } from '../../engine/abi';
import type { PageStep } from '../../engine/journey';
import type { Selection } from '../../picture/frame';
import { LOCKS, lockOf } from '../../picture/parts';
import { deviceNumbered, type Scene } from '../../picture/scene';
import { deviceReasons } from '../../picture/words/chain';
import { actorName, nameOfFile } from '../../picture/words/names';
import { pageAmount, time } from '../../picture/words/phrases';
import type { Reason, Why } from '../../picture/words/reason';
import { cargoOf, senderOf, sentBy } from '../../picture/words/requests';
import { named, say, term } from '../../picture/words/sentence';
import { whyOfThread } from '../../picture/words/story';
import { formatCount, formatNs, plural } from '../../scenario/format';
import { formatMoment } from '../timeline/geometry';

type Request = Row<'view_request'>;

function requestReason(scene: Scene, lead: string, request: Request): Reason {
  return {
    glyph: request.op === 'read' ? 'reading' : 'writing',
    text: say`${lead} ${cargoOf(scene.run, request)}`,
    note: senderOf(scene.run, request),
    more: { kind: 'request', request, atNs: scene.nowNs },
  };
}

/** From a request on: those ahead of it, and the device. */
function queueReasons(scene: Scene, request: Request): readonly Reason[] {
  const device = deviceNumbered(scene, request.device);
  if (!device) return [];
  const serving = device.requests.find(({ started_ns }) => started_ns >= 0);
  if (request.started_ns >= 0) return deviceReasons(scene, device, request.op);
  return [
    {
      glyph: 'waiting-io',
      text: say`It has been queued for ${time(scene.nowNs - request.queued_ns)}, with ${term(plural(device.row.writes_held + device.row.reads_held - 1, 'other'))}`,
      note: request.idle ? 'it gives way to all others' : `${formatCount(request.ahead)} came before it`,
    },
    ...(serving ? [requestReason(scene, 'behind', serving)] : []),
    ...deviceReasons(scene, device, (serving ?? request).op),
  ];
}

function ofRequest(scene: Scene, request: Row<'view_request'>): Why {
  const { run, view, nowNs } = scene;
  const now = [...view.view_awaited, ...view.view_request].find(({ id }) => id === request.id);
  const { file, first_block: block, kind, op, queued_ns } = request;
  const page: Selection | undefined =
    op === 'write' && file >= 0 && kind === 'data'
      ? { kind: 'page', file, block, owner: nameOfFile(run, file), atNs: queued_ns }
      : undefined;
  const state =
    now?.started_ns === -1
      ? []
      : [
          {
            glyph: 'writing',
            text: now
              ? say`It has been in service for ${time(nowNs - now.started_ns)}`
              : say`It is not in sight at this moment`,
          } as const,
        ];
  return {
    question: `A request: ${cargoOf(run, request)}`,
    reasons: [
      {
        glyph: 'dirty',
        text: say`Queued at ${formatMoment(queued_ns, 1e3)}`,
        note: senderOf(run, request),
        more: page,
      },
      ...state,
      ...(now ? queueReasons(scene, now) : []),
    ],
  };
}

function ofDevice(scene: Scene, number: number): Why {
  const device = deviceNumbered(scene, number);
  const serving = device?.requests.find(({ started_ns }) => started_ns >= 0);
  const question = `What is ${device?.name ?? 'it'} doing?`;
  if (!device || (!serving && !device.chore && !device.writing && !device.reading))
    return { question, reasons: [{ glyph: 'clean', text: say`It has no request` }] };
  const op = serving?.op ?? (device.reading && !device.writing ? 'read' : 'write');
  const work: Reason = serving
    ? requestReason(scene, 'It works on', serving)
    : { glyph: 'writing', text: say`It is busy` };
  return { question, reasons: [work, ...deviceReasons(scene, device, op)] };
}

function ofLock(scene: Scene, lock: Member<'lock_class'>): Why {
  const { run, view } = scene;
  const waiters = view.view_wait.filter((wait) => lockOf(wait) === lock);
  const own = { lru_list_lock: view.view_lru[0]?.owner, vnode_lock: view.view_vnode[0]?.owner }[
    lock as string
  ];
  const holder = view.view_lock.find(({ lock_class }) => lock_class === lock)?.owner ?? own ?? -1;
  const sites = run.report.report_lock.filter(({ lock_class }) => lock_class === lock);
  const total = (field: 'acquisitions' | 'contended' | 'wait_ns'): number =>
    sites.reduce((all, site) => all + site[field], 0);
  const turns = lock === 'io_request_lock' ? view.view_submitter.length : 0;
  const held: Reason[] =
    holder >= 0
      ? [
          {
            glyph: 'waiting-lock',
            text: say`${named(actorName(run, holder))} holds it`,
            more: { kind: 'thread', thread: holder },
          },
          ...whyOfThread(scene, holder).reasons,
        ]
      : [
          {
            glyph: 'clean',
            text: say`${turns > 0 ? `It changes hands every few microseconds, among ${plural(turns, 'thread')} and the driver` : waiters.length > 0 ? 'It is held until the buffer has been written' : 'Nobody is held up by it now'}`,
          },
        ];
  return {
    question: `A lock: ${LOCKS[lock].name}`,
    reasons: [
      ...waiters.slice(0, 3).map(({ thread, since_ns }): Reason => ({
        glyph: 'waiting-lock',
        text: say`${named(actorName(run, thread))} has waited ${time(scene.nowNs - since_ns)}`,
        more: { kind: 'thread', thread },
      })),
      ...held,
      {
        glyph: 'clean',
        text: say`In the whole run it is taken ${plural(total('acquisitions'), 'time')}`,
        note: `${formatCount(total('contended'))} had to wait, for ${formatNs(total('wait_ns'))} in all`,
      },
    ],
  };
}

function ofBlock(scene: Scene, number: number, block: number): Why {
  const device = deviceNumbered(scene, number);
  const sector = device?.sectors.find((row) => row.sector === block);
  const row = scene.view.view_flash_block.find((other) => other.device === number && other.block === block);
  const busy =
    device &&
    (device.flash?.sector === block || (device.ftl?.block === block && device.ftl.phase !== 'idle'));
  const { unit_pages = 1, block_units = 0 } = device?.ftl ?? {};
  const reasons: Reason[] = row
    ? [
        {
          glyph: 'durable',
          text: say`${term(pageAmount(row.live * unit_pages))} live, ${term(pageAmount((row.written - row.live) * unit_pages))} stale and ${pageAmount((block_units - row.written) * unit_pages)} free`,
          note:
            row.written > row.live
              ? 'only an erase frees the stale ones, and the live ones must move first'
              : undefined,
        },
      ]
    : [];
  const erases = (row ?? sector)?.erases;
  return {
    question: `${device?.flash ? 'Sector' : 'Block'} ${formatCount(block)} of ${device?.name ?? 'the flash'}`,
    reasons: [
      ...reasons,
      erases === undefined
        ? { glyph: 'clean', text: say`It is not in sight at this moment` }
        : { glyph: 'erase', text: say`Erased ${plural(erases, 'time')} in this run` },
      ...(busy ? ofDevice(scene, number).reasons : []),
    ],
  };
}

export function findingOf(scene: Scene, selection: Exclude<Selection, { kind: 'page' }>): Why {
  switch (selection.kind) {
    case 'thread':
      return whyOfThread(scene, selection.thread);
    case 'request':
      return ofRequest(scene, selection.request);
    case 'device':
      return ofDevice(scene, selection.device);
    case 'lock':
      return ofLock(scene, selection.lock);
    case 'block':
      return ofBlock(scene, selection.device, selection.block);
  }
}

export interface Leg extends Reason {
  readonly atNs: number;
}

/** Each step, with how long the page then stayed where that step had put it. */
export function legsOf(run: Run, steps: readonly PageStep[]): Leg[] {
  const safeAt = steps.find(({ stage }) => stage === 'stored')?.atNs;
  const shown = steps.filter(
    ({ stage, atNs }) => stage !== 'completed' || safeAt === undefined || atNs < safeAt,
  );
  return shown.map(({ stage, atNs, thread, rule, value, limit, writes }, index): Leg => {
    const next = shown[index + 1];
    const stay = next
      ? `for ${formatNs(next.atNs - atNs)}`
      : run.report.run.status === 'power_cut'
        ? 'until the power is cut'
        : 'until the run ends';
    const whole = formatNs(atNs - (steps[0]?.atNs ?? 0));
    const legs: Record<PageStep['stage'], Reason> = {
      written: {
        glyph: 'dirty',
        text: say`In memory ${stay}`,
        note: writes > 1 ? `written ${plural(writes, 'time')}` : 'from write()',
      },
      submitted: {
        glyph: 'waiting-io',
        text: say`In the queue ${stay}`,
        note: sentBy(run, thread, rule, value, limit),
      },
      started: { glyph: 'writing', text: say`Being written ${stay}` },
      completed: {
        glyph: 'dirty',
        text: say`In the device’s own memory ${stay}`,
        note: 'reported done, but not yet safe',
      },
      stored: { glyph: 'durable', text: say`Safe, ${term(whole)} after write()` },
      deleted: { glyph: 'clean', text: say`Deleted after ${whole}, and never stored` },
    };
    return { ...legs[stage], atNs };
  });
}
