/** Raw flash, whose driver keeps a few sectors in memory and must erase one to write it back. */
import { formatNs, plural } from '../../scenario/format';
import { RAW_FLASH, SMALL_FLASH } from '../figures/raw-flash';
import type { Chore, DeviceScene } from '../scene';
import { theDevice, time } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say, term, type Sentence } from '../words/sentence';
import { nowhere, type Figures, type Part } from './part';

const ERASE = term('erase', 'erase');

const DOING: Record<Chore['phase'], (place: number) => string> = {
  copying: (place) => `reads sector ${place}`,
  erasing: (place) => `erases sector ${place}`,
  programming: (place) => `rewrites sector ${place}`,
  cleaning: () => 'erases and rewrites sectors',
};

const GIST: Record<Chore['phase'], Sentence> = {
  copying: say`must ${ERASE} a whole sector to change any of it`,
  erasing: say`must ${ERASE} a whole sector to change any of it`,
  programming: say`is ${term('rewriting', 'writing')} the whole sector that it has erased`,
  cleaning: say`must ${ERASE} and rewrite a whole sector for each change`,
};

const noteOf = ({ flash, chore }: DeviceScene): string | undefined =>
  flash && chore && DOING[chore.phase](chore.place);

export const flash = {
  causes: {
    erase: {
      glyph: 'erase',
      brief: 'sleeps through an erase',
      settings: ['DEVICE.erase_time'],
      tell: ({ device }) => ({
        because: say`${device} is erasing a sector`,
        note: 'it cannot overwrite in place',
      }),
      onward: nowhere,
    },
  },
  slowness: (scene, device) => {
    const { flash: state, chore, settings, row } = device;
    if (!state || !chore) return undefined;
    const name = theDevice(scene.run, row.device);
    const [eraseNs, programNs] = [Number(settings.erase_time) * 1e9, Number(settings.program_time) * 1e9];
    return [
      {
        glyph: 'erase',
        text: say`because ${name} ${term(DOING[chore.phase](chore.place))}`,
        note: `its driver holds only ${plural(Number(settings.cache_slots), 'sector')} in memory`,
        gist: say`${name} ${GIST[chore.phase]}`,
        setting: settingAmong(scene, ['DEVICE.cache_slots'], device),
        more:
          chore.phase === 'cleaning' ? undefined : { kind: 'block', device: row.device, block: chore.place },
      },
      {
        glyph: 'erase',
        text: say`and each sector costs ${time(eraseNs + programNs)}`,
        note: `${formatNs(eraseNs)} to erase, ${formatNs(programNs)} to rewrite`,
        setting: settingAmong(
          scene,
          [eraseNs > programNs ? 'DEVICE.erase_time' : 'DEVICE.program_time'],
          device,
        ),
      },
    ];
  },
  deviceNote: (_, device) => noteOf(device),
  daemonNote: ({ devices }, { thread }) =>
    devices
      .map((device) => (device.driver?.thread.thread === thread.thread ? noteOf(device) : undefined))
      .find(Boolean),
} satisfies Part;

export const flashFigures: Figures = {
  deviceFigure: ({ run, has, minor }) =>
    has(run.opening.view_flash) ? (minor ? SMALL_FLASH : RAW_FLASH) : undefined,
};
