/** Whose a submitted file is, by the name that the platform has given it. */
import { baseName } from './upload';

export type Platform = 'moodle' | 'canvas';

export interface Owner {
  /** The same for all of one student's files. */
  readonly key: string;
  readonly name: string;
  readonly late?: boolean;
}

/** `Ann Lee_4711_assignsubmission_onlinetext`, as a folder or before the file's own name. The number is the worksheet's. */
const MOODLE = /(?:^|\/)([^/]{0,300})_(\d+)_assignsubmission_/;
/** `leeann_LATE_4711_text.html`, `…_link.html`, or `…_98765_notes.txt` with the number of an uploaded file. */
const CANVAS = /^(.{0,300}?)_(late_)?(\d+)_(?:(?:text|link)\.html$|(\d+)_.)/i;
const CANVAS_ANONYMOUS = /^(late_)?(anon_\w{5})_/i;

const OWNERS: Record<Platform, (path: string) => Owner | undefined> = {
  moodle(path) {
    const [, name = '', key] = MOODLE.exec(path) ?? [];
    return key === undefined ? undefined : { key, name };
  },
  canvas(path) {
    const [, unnamedLate, unnamed] = CANVAS_ANONYMOUS.exec(baseName(path)) ?? [];
    if (unnamed !== undefined) return { key: unnamed, name: unnamed, late: unnamedLate !== undefined };
    const [, name = '', late, key] = CANVAS.exec(baseName(path)) ?? [];
    return key === undefined ? undefined : { key, name, late: late !== undefined };
  },
};

export const ownerOn = (platform: Platform, path: string): Owner | undefined => OWNERS[platform](path);

/** Names such as `hw_1_2_ann.txt` look like Canvas's, but Canvas gives no two uploads one number. */
export function platformOfFiles(paths: readonly string[]): Platform | undefined {
  if (paths.some(OWNERS.moodle)) return 'moodle';
  const named = paths.filter(OWNERS.canvas);
  const numbers = named.flatMap((path) => CANVAS.exec(baseName(path))?.[4] ?? []);
  return named.length > 0 && 2 * named.length >= paths.length && new Set(numbers).size === numbers.length
    ? 'canvas'
    : undefined;
}

/** How many folders all of the paths lie in together. */
export function sharedDepth(paths: readonly string[]): number {
  const [first = [], ...others] = paths.map((path) => path.split('/').slice(0, -1));
  const parting = first.findIndex((folder, at) => others.some((other) => other[at] !== folder));
  return parting < 0 ? first.length : parting;
}

/** Without a platform, each student has a file or a folder, and it bears their name or id. */
export function plainOwner(path: string, depth: number): Owner {
  const [own = '', ...below] = path.split('/').slice(depth);
  const name = own.replace(below.length > 0 ? /\.zip$/i : /(?<=.)\.\w+$/, '');
  return { key: name, name };
}
