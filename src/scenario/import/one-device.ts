/** A listing may cover every device of a host. This picks the one that the scenario's first device stands for. */
import { plural } from '../format';
import { deviceFile } from './knobs';
import type { Step } from './reading';

/** FUSE and network mounts have the major number 0. */
const MOUNT = /^0:|-fuseblk$/;
/** RAM disks, loop devices, floppies and optical drives, by name or by major number. */
const UNLIKELY = /^(?:z?ram|loop|fd|sr)\d|^(?:1|2|7|11):/;

export function stepsOfOneDevice(
  steps: readonly Step[],
  target: string,
): { taken: Step[]; remarks: string[] } {
  const all = steps.flatMap((step) => {
    const file = deviceFile(step.name);
    return file ? [{ step, value: step.values[0], ...file }] : [];
  });
  const files = all.filter(({ device }) => !MOUNT.test(device));
  const tuned = ({ step, key, scale, value }: (typeof all)[number]): boolean =>
    !step.shown ||
    (key === 'max_ratio'
      ? scale !== 'bytes' && value !== (scale ? 1e6 : 100)
      : /^min|^strict/.test(key) && value !== 0);
  // The text does not say which name goes with which numbers, so one of each is chosen.
  const chosen = [true, false].flatMap((numbered) => {
    const alike = files.filter(({ device }) => device.includes(':') === numbered && device !== '*');
    return (
      (alike.find(tuned) ?? alike.find(({ device }) => !UNLIKELY.test(device)) ?? alike[0])?.device ?? []
    );
  });
  const ours = files.filter(({ device }) => device === '*' || chosen.includes(device));
  // A listing shows one share three times over. The last to be applied counts, so the most exact goes last.
  const exactness = ({ scale, value }: (typeof all)[number]): number =>
    scale === 'bytes' ? 1 : scale ? 3 : value === 0 ? 0 : 2;
  const listed = ours.filter(({ step }) => step.shown).sort((a, b) => exactness(a) - exactness(b));
  const written = new Set(ours.filter(({ step }) => !step.shown).map(({ step }) => step));
  const lastWrite = new Map(ours.flatMap(({ step, key }, at) => (step.shown ? [] : [[key, at] as const])));
  const places = new Map(ours.map((file, at) => [file, at]));
  const current = listed.filter((file) => (places.get(file) ?? 0) > (lastWrite.get(file.key) ?? -1));
  const others =
    new Set(files.map(({ device }) => device).filter((device) => device !== '*')).size - chosen.length;
  return {
    taken: [
      ...steps.filter((step) => written.has(step) || !deviceFile(step.name)),
      ...current.map(({ step }) => step),
    ],
    remarks: [
      ...(chosen.length > 0 ? [`The values of ${chosen.join(' and ')} go to the device ${target}.`] : []),
      ...(others > 0 ? [`Those of ${plural(others, 'other device')} are left out.`] : []),
      ...(files.length < all.length
        ? ['A bdi with the major number 0 is a FUSE or network mount, not the disk, and is left out.']
        : []),
    ],
  };
}
