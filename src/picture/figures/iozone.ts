/** iozone's way through its sizes: a stair for each size of file, filled as far as its records have been tried. */
import type { Member, Row } from '../../engine/abi';
import { formatBytes } from '../../scenario/format';
import { bottom, type Box } from '../draw/pen';
import type { Scene, TaskScene } from '../scene';
import type { Moment } from '../stage/figure';

const TESTS: Record<Member<'iozone_test'>, string> = {
  write: 'writes a new file',
  rewrite: 'writes it again',
  read: 'reads it',
  random_write: 'writes at random',
  record_rewrite: 'rewrites one record',
};

const [WORDS, LEAST_STAIRS] = [38, 14];

export const testOf = ({ view }: Scene, { thread }: TaskScene): Row<'view_iozone'> | undefined =>
  view.view_iozone.find((row) => row.thread === thread.thread);

const doublings = (from: number, to: number): number => Math.max(Math.log2(to / from), 0);

export function drawIozone({ sheet, scene }: Moment, task: TaskScene, box: Box): void {
  const test = testOf(scene, task);
  if (!test) return;
  const bytes = (key: string): number => Number(task.settings[key]);
  const [file, record] = [formatBytes(test.file_bytes), formatBytes(test.record_bytes)];
  const type = { size: 14, room: box.w };
  sheet.fitted(
    [
      [[file], ' file, ', [record], ' records'],
      [[file], ' by ', [record]],
    ],
    { x: box.x, y: box.y + 6 },
    type,
  );
  if (box.h < WORDS) return;
  if (!scene.cut && task.state !== 'finished')
    sheet.fitted([`This test ${TESTS[test.test]}`, TESTS[test.test]], { x: box.x, y: box.y + 24 }, type);
  const height = Math.min(box.h - WORDS - 2, 56);
  if (height < LEAST_STAIRS) return;
  const stairs = doublings(bytes('smallest_file'), bytes('largest_file')) + 1;
  const at = doublings(bytes('smallest_file'), test.file_bytes);
  const records = doublings(bytes('smallest_record'), Math.min(bytes('largest_record'), test.file_bytes)) + 1;
  const pitch = Math.min(box.w / stairs, 16);
  for (let stair = 0; stair < stairs; stair++) {
    const h = (height * (stair + 2)) / (stairs + 1);
    const bar = { x: box.x + stair * pitch, y: box.y + WORDS + height - h, w: pitch * 0.8, h };
    sheet.box(bar, 2, stair < at ? { fill: 'clean' } : { stroke: stair === at ? 'text' : 'clean' });
    const tried = (h * (doublings(bytes('smallest_record'), test.record_bytes) + 1)) / records;
    if (stair === at) sheet.box({ ...bar, y: bottom(bar) - tried, h: tried }, 2, { fill: 'text' });
  }
}
