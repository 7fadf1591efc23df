/** An SSD: a map from pages to places, and the cleaning that frees blocks. */
import type { Row } from '../../engine/abi';
import { formatCount, formatNs, plural } from '../../scenario/format';
import type { Step } from '../../scenario/script';
import { ssdFigure } from '../figures/ssd';
import { deviceNumbered, hasCache, type Chore, type DeviceScene, type Scene } from '../scene';
import { atRate } from '../words/cost';
import { pageAmount, percent, theDevice } from '../words/phrases';
import { settingAmong, type Reason } from '../words/reason';
import { capital, named, say, term, type Sentence } from '../words/sentence';
import type { Figures, Part } from './part';
import { stepsOfTask } from './tasks';

const PAGE_BYTES = 4096;

/** The character that a script last gave a page, as of the write that made this version. */
function letterOf(
  { tasks: [task, other], run }: Scene,
  logical: number,
  version: number,
): string | undefined {
  // A cache would merge writes, and the versions on the flash could not be counted off the script.
  if (!task || other || hasCache({ run })) return undefined;
  return stepsOfTask(task).filter(
    ({ call, offset, amount }) =>
      call === 'write' && offset < (logical + 1) * PAGE_BYTES && offset + amount > logical * PAGE_BYTES,
  )[version - 1]?.letters;
}

const blockOf = (
  { view }: Scene,
  { row }: DeviceScene,
  { place }: Chore,
): Row<'view_flash_block'> | undefined =>
  view.view_flash_block.find(({ device, block }) => device === row.device && block === place);

const DOING: Record<Chore['phase'], (place: string, ftl: Row<'view_ftl'>) => string> = {
  copying: (place) => `empties block ${place}`,
  erasing: (place) => `erases block ${place}`,
  programming: (place) => `rewrites block ${place}`,
  cleaning: (_, ftl) => `cleans ${percent(ftl.recent_cleaning_permille / 1000)} of the time`,
};

/** It follows the device's name. */
function choreOf(scene: Scene, device: DeviceScene, chore: Chore): Sentence {
  const place = formatCount(chore.place);
  const erases = say`${term('erases', 'erase')} block ${place}`;
  if (device.ftl?.tidying)
    return say`uses an idle moment to ${chore.phase === 'erasing' ? say`${term('erase', 'erase')} block ${place}` : say`move ${term('live pages', 'durable')} together`}, so that later writes find free blocks`;
  if (chore.phase === 'cleaning')
    return say`is busy ${term('cleaning', 'erase')}, moving old data to free up blocks`;
  if (chore.phase === 'copying')
    return say`must move the ${term('live pages', 'durable')} out of block ${place} before it can erase it`;
  if (device.settings.mode === 'direct') return say`${erases}, since a page cannot be overwritten`;
  return say`${erases} ${blockOf(scene, device, chore)?.used ? 'now that nothing in it is live' : 'before its first use'}`;
}

/** One command of a script, on an SSD whose pages can be counted. */
function command(
  scene: Scene,
  { ftl, settings }: DeviceScene,
  { text, call, offset }: Step,
): Sentence | undefined {
  if (!ftl || ftl.unit_pages > 1 || ftl.blocks > 16 || ftl.block_units > 64 || !/^[wrt]\d/.test(text))
    return undefined;
  const cells = scene.view.view_flash_cell;
  const logical = offset / PAGE_BYTES;
  const place = cells.findIndex((cell) => cell.live && cell.logical === logical);
  const [lead, page] = [say`${named(text)}:`, `page ${logical}`];
  const where = (unit: number): string => `block ${Math.floor(unit / ftl.block_units)}`;
  const programmed = term('programmed', 'writing');
  if (settings.mode === 'direct' && call === 'write' && ftl.phase !== 'idle')
    return say`${lead} block ${String(ftl.block)} is ${ftl.phase === 'reading' ? 'read into a buffer, since it has to be erased' : say`${programmed} again, with all its other pages`}.`;
  if (ftl.phase === 'programming')
    return say`${lead} ${page} is ${programmed} at the next free place, in ${where(ftl.to_unit)}${place < 0 ? '' : ', and its old copy turns stale'}.`;
  if (call === 'trim')
    return say`${lead} ${page} is dropped from the map, so its flash is stale and need never be copied.`;
  if (place < 0)
    return say`${lead} ${page} is not in the map${call === 'read' ? ', so the read fails without touching the flash' : ' yet'}.`;
  const letter = letterOf(scene, logical, cells[place]?.version ?? 0);
  return say`${lead} the map ${call === 'read' ? 'finds' : 'has'} ${page} in ${where(place)}${letter ? say`, ${term('holding', 'durable')} “${letter}”` : ''}.`;
}

export const ssd = {
  news: (scene, task) => {
    const device = deviceNumbered(scene, task?.thread.device ?? 0);
    if (!device?.ftl) return undefined;
    const { chore } = device;
    if (chore && (chore.phase !== 'cleaning' || device.ftl.tidying))
      return {
        caption: capital(say`${theDevice(scene.run, device.row.device)} ${choreOf(scene, device, chore)}.`),
      };
    const step = task && !task.spell.repeated && stepsOfTask(task)[task.thread.step - 1];
    const caption = step && task.state !== 'finished' && command(scene, device, step);
    return caption ? { caption } : undefined;
  },
  slowness: (scene, device, op) => {
    const { ftl, chore, settings, row } = device;
    if (!ftl) return undefined;
    if (!chore && device.cache) return undefined;
    if (!chore)
      return [
        op === 'read'
          ? atRate(scene, device, op, Number(settings.flash_read_rate), 'DEVICE.flash_read_rate')
          : atRate(scene, device, op),
      ];
    const name = theDevice(scene.run, row.device);
    const block = blockOf(scene, device, chore);
    const blurred = chore.phase === 'cleaning';
    const link = (text: Sentence, note: string, ...names: string[]): Reason => ({
      glyph: 'writing',
      text: say`because ${text}`,
      note,
      setting: settingAmong(scene, names, device),
    });
    const root =
      settings.mode === 'direct'
        ? link(say`a page cannot be overwritten`, 'only its whole block can', 'DEVICE.mode')
        : ftl.tidying
          ? link(
              say`it began that while it was idle`,
              'and finishes the step first',
              'DEVICE.erase_when_idle',
            )
          : blurred || block?.used
            ? link(
                say`it is short of ${term('free blocks')}`,
                `${formatCount(ftl.blocks - ftl.in_use)} of ${plural(ftl.blocks, 'block')} free`,
                'DEVICE.gc_high_blocks',
                'DEVICE.spare',
              )
            : link(
                say`a block must be erased before its first use`,
                `which takes ${formatNs(Number(settings.block_erase_time) * 1e9)}`,
                'DEVICE.block_erase_time',
              );
    return [
      {
        glyph: 'erase',
        text: say`because ${name} ${term(DOING[chore.phase](formatCount(chore.place), ftl))}`,
        note: blurred
          ? `it writes ${(ftl.programs / Math.max(ftl.host_pages, 1)).toFixed(1)} pages for each one sent`
          : block?.live
            ? `${pageAmount(block.live * ftl.unit_pages)} still live`
            : `${formatNs(ftl.ends_ns - scene.nowNs)} to go`,
        gist: say`${name} ${choreOf(scene, device, chore)}`,
        more: blurred ? undefined : { kind: 'block', device: row.device, block: chore.place },
      },
      root,
    ];
  },
  deviceNote: (_, { ftl, chore }) => ftl && chore && DOING[chore.phase](formatCount(chore.place), ftl),
} satisfies Part;

export const ssdFigures: Figures = {
  deviceFigure: ({ run, has, minor }) =>
    has(run.opening.view_ftl) && !minor ? ssdFigure(letterOf) : undefined,
};
