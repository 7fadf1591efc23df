/** Captions for what lies past the page cache: an SSD's cleaning, a drive's cache, the journal; and for scripts. */
import { formatBytes, formatCount, formatNs, plural } from '../../scenario/format';
import { readScript, type Step } from '../../scenario/script';
import { pageAmount } from './chain';
import { bytes, rate } from './phrases';
import {
  deviceNumbered,
  isSyncing,
  nameOfCopy,
  type DeviceScene,
  type Scene,
  type TaskScene,
} from '../scene';
import { named, say, term, type Sentence } from './sentence';

const WAITS = term('waits', 'waiting-io');

export function stepsOfTask({ settings }: TaskScene): readonly Step[] {
  return settings.commands === undefined ? [] : readScript(String(settings.commands)).steps;
}

/** Whether blocks come and go too fast to be followed. */
export function cleaningIsBlurred({ speed }: Scene, { ftl, row }: DeviceScene): boolean {
  return (
    ftl !== undefined &&
    ftl.blocks > 16 &&
    (ftl.block_units * ftl.unit_pages * 4096) / row.rate_bytes_s < speed * 0.4
  );
}

/** The character that a script last gave a page, as of the write that made this version. */
export function letterOf(scene: Scene, logical: number, version: number): string | undefined {
  const [task, other] = scene.tasks;
  if (!task || other || scene.run.scenario.kernel !== 'write-through') return undefined;
  return stepsOfTask(task).filter(
    ({ call, offset, amount }) =>
      call === 'write' && offset < (logical + 1) * 4096 && offset + amount > logical * 4096,
  )[version - 1]?.letter;
}

function pageCaption(scene: Scene, { ftl }: DeviceScene, { text, call, offset }: Step): Sentence | undefined {
  const page = offset / 4096;
  const cells = scene.view.view_flash_cell;
  const place = cells.findIndex(({ live, logical }) => live && logical === page);
  if (!ftl || ftl.unit_pages > 1 || ftl.blocks > 16 || ftl.block_units > 64 || !/^[wrt]\d/.test(text))
    return undefined;
  const command = named(text);
  const where = (unit: number): string => `block ${Math.floor(unit / ftl.block_units)}`;
  if (scene.devices[0]?.settings.mode === 'direct' && call === 'write' && ftl.phase !== 'idle')
    return say`${command}: ${where(ftl.block * ftl.block_units)} is ${ftl.phase === 'reading' ? 'read into a buffer, since it has to be erased' : say`${term('programmed', 'writing')} again, with all its other pages`}.`;
  if (ftl.phase === 'programming')
    return say`${command}: page ${String(page)} is ${term('programmed', 'writing')} at the next free place, in ${where(ftl.to_unit)}${place < 0 ? '' : `; its old copy in ${where(place)} will turn stale`}.`;
  if (call === 'trim')
    return say`${command}: page ${String(page)} is dropped from the map, so its flash is stale and need never be copied.`;
  if (place < 0)
    return say`${command}: page ${String(page)} is not in the map${call === 'read' ? ', so the read fails without touching the flash' : ' yet'}.`;
  const letter = letterOf(scene, page, cells[place]?.version ?? 0);
  return say`${command}: the map ${call === 'read' ? 'finds' : 'has'} page ${String(page)} in ${where(place)}${letter ? say`, ${term('holding', 'durable')} “${letter}”` : ''}.`;
}

function cleaningCaption(scene: Scene, device: DeviceScene, held: Sentence | ''): Sentence | undefined {
  const { ftl, name, settings } = device;
  if (!ftl) return undefined;
  if (cleaningIsBlurred(scene, device))
    return ftl.recent_cleaning_permille < 150 || ftl.copied_pages === 0
      ? undefined
      : say`${named(name)} spends ${term(`${Math.round(ftl.recent_cleaning_permille / 10)}%`)} of its time ${term('cleaning', 'erase')}, and programs ${term((ftl.programs / Math.max(ftl.host_pages, 1)).toFixed(1))} pages for each one that it is sent.`;
  const block = scene.view.view_flash_block.find(
    (row) => row.device === ftl.device && row.block === ftl.block,
  );
  const number = formatCount(ftl.block);
  if (ftl.phase === 'copying')
    return say`${named(name)} is short of free blocks, so it ${term('moves', 'erase')} the ${pageAmount((block?.live ?? 0) * ftl.unit_pages)} still live out of block ${number}${held}.`;
  if (ftl.phase !== 'erasing') return undefined;
  const why =
    settings.mode === 'direct'
      ? 'because a page cannot be overwritten'
      : block?.used
        ? 'now that nothing in it is live'
        : 'before its first use';
  return say`${named(name)} ${term('erases', 'erase')} block ${number} ${why}, which takes ${formatNs(ftl.ends_ns - ftl.began_ns)}${held}.`;
}

function waitCaption(
  scene: Scene,
  { thread }: TaskScene,
  who: string,
  device: DeviceScene,
): Sentence | undefined {
  const lead = say`${named(who)} ${WAITS} in ${thread.call}(), ${formatNs(scene.nowNs - thread.call_since_ns)} so far,`;
  const { cache, journal, name, row } = device;
  if (thread.rule === 'journal_commit') {
    const owner = scene.run.scenario.tasks[journal?.file_task ?? -1];
    return owner
      ? say`${lead} for the journal, which must first ${term('write', 'writing')} the new data of ${named(owner.name)}.`
      : say`${lead} while the journal ${term('writes', 'writing')} its log to ${named(name)}.`;
  }
  if (thread.rule === 'cache_flush' && cache)
    return say`${lead} because ${named(name)} has been told to flush, and its own cache holds ${bytes(cache.bytes)}.`;
  const own = scene.view.view_file
    .filter(({ task }) => task === thread.task)
    .reduce((total, file) => total + file.at_risk_bytes, 0);
  const others = row.writes_held - 1;
  if (
    isSyncing(thread) &&
    thread.call !== 'sync' &&
    thread.call !== 'unmount' &&
    own > 0 &&
    own < row.unsaved_bytes / 10 &&
    others > 0
  )
    return say`${lead} because its ${bytes(own)} shares the queue of ${named(name)} with ${plural(others, 'other request')}.`;
  return undefined;
}

function whereDataIs({ view, level: unsaved, buffers }: Scene, { cache }: DeviceScene): Sentence {
  // A buffer cache also holds metadata, which the script did not write.
  const atRisk = buffers ? view.machine.lost_bytes : view.machine.at_risk_bytes;
  const level = buffers ? Math.min(unsaved, atRisk) : unsaved;
  const inDrive = atRisk - level;
  const parts = [
    ...(level > 0 ? [say`${bytes(level)} is ${term('only in memory', 'dirty')}`] : []),
    ...(inDrive > 0
      ? [say`${bytes(inDrive)} is ${cache ? 'only in the drive’s cache' : 'not yet on the medium'}`]
      : []),
  ];
  return parts.length === 0
    ? say`all is ${term('safe', 'durable')}`
    : parts.flatMap((part, index) => (index > 0 ? say` and ${part}` : part));
}

export function storageCaption(scene: Scene, task: TaskScene): Sentence | undefined {
  const { thread, state, settings } = task;
  const device = deviceNumbered(scene, thread.device);
  if (!device) return undefined;
  const who = nameOfCopy(scene.run, thread.task, thread.copy);
  const waiting = state === 'waiting_io' && thread.state === state;
  const dropping = Boolean(settings.feed) && thread.feed_bytes >= Number(settings.feed_buffer);
  const step = stepsOfTask(task)[thread.step - 1];
  const told =
    cleaningCaption(
      scene,
      device,
      waiting
        ? say`, and ${named(who)} ${WAITS}${dropping ? say` while its full buffer ${term('drops', 'lost')} what arrives` : ''}`
        : '',
    ) ??
    (step && pageCaption(scene, device, step)) ??
    (waiting && !task.averaged ? waitCaption(scene, task, who, device) : undefined);
  if (told) return told;
  if (step && !(waiting && isSyncing(thread)) && state !== 'paused')
    return say`${thread.call === 'none' ? 'After' : 'During'} ${named(step.text)}, ${whereDataIs(scene, device)}.`;
  if (state === 'unborn' || state === 'finished' || task.throttled) return undefined;
  if (task.direct)
    return say`${named(who)} ${task.writes ? 'writes' : 'reads'} ${rate(task.bytesPerSecond)} past the page cache, and ${WAITS} for ${named(device.name)} in every call.`;
  if (
    device.cache &&
    device.settings.cache_mode !== 'power-safe' &&
    scene.view.machine.at_risk_bytes > 2 * scene.level
  )
    return say`${named(device.name)} has said that ${formatBytes(scene.view.machine.at_risk_bytes - scene.level)} is written, but it is ${term('only in its cache', 'dirty')}, which a power cut wipes.`;
  if (task.averaged && state === 'waiting_io' && Number(settings.fsync_every) > 0)
    return say`${named(who)} writes ${rate(task.bytesPerSecond)} and mostly ${WAITS} in ${String(settings.sync_call)}(), which it calls after every ${settings.fsync_every === 1 ? 'write' : plural(Number(settings.fsync_every), 'write')}.`;
  return undefined;
}
