/** Asks the parts which figures draw a run. */
import type { Run } from '../../analysis/computed-run';
import { devicesOf } from '../../scenario/devices';
import { DRIVE } from '../figures/drive';
import { PASSAGE } from '../figures/passage';
import { closeLane } from '../figures/queue';
import { WRITERS } from '../figures/writers';
import { firstAnswer } from '../parts';
import { FIGURES } from '../parts/figures';
import { captionOf } from '../words/caption';
import { deviceLabel, threadLabel } from '../words/labels';
import type { CacheFigure, DeviceFigure } from './figure';
import type { FilmCast } from './film';

/** Where no part keeps data in memory, it passes straight through. */
const cacheFigureOf = (run: Run): CacheFigure =>
  firstAnswer(FIGURES, (part) => part.cacheFigure?.(run)) ?? PASSAGE;

/** A device that has nothing of its own to show is a plain drive. Parts may then stand in front of it. */
function deviceFigureOf(run: Run, device: number, minor: boolean): DeviceFigure {
  const { settings = { name: '', type: '' } } = devicesOf(run.scenario)[device] ?? {};
  const has = (rows: readonly { readonly device: number }[]): boolean =>
    rows.some((row) => row.device === device);
  const asked = { run, settings, has, minor };
  const own = firstAnswer(FIGURES, (part) => part.deviceFigure?.(asked)) ?? DRIVE;
  return FIGURES.reduce((inner, part) => part.inFront?.(asked, inner) ?? inner, own);
}

export const CAST: FilmCast = {
  usualSize: { width: 1130, height: 700 },
  writers: WRITERS,
  soloOf: (run, engine) => firstAnswer(FIGURES, (part) => part.solo?.(run, engine)),
  cacheFigureOf,
  deviceFigureOf,
  laneFigureOf: closeLane,
  threadLabel,
  deviceLabel,
  captionOf,
};
