/** The small table: the verdict under each way of mounting ext4. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import type { Program } from '../../scenario/crash/language';
import { describeFile } from './reason';
import { judge, type Verdict } from './verdict';

export interface Mode {
  /** Its mount options, or `no-journal`. */
  readonly name: string;
  readonly description: string;
  /** It sets every option that any mode does, so it can follow any other. */
  readonly changes: readonly Change[];
}

const DEFAULTS = { 'fs.data': 'ordered', 'fs.delalloc': '1', 'fs.auto_da_alloc': '1', 'fs.barrier': '1' };

const mode = (name: string, description: string, options: Partial<typeof DEFAULTS>): Mode => ({
  name,
  description,
  changes: Object.entries({ ...DEFAULTS, ...options }).map(([setting, value]) => ({ name: setting, value })),
});

export const MODES: readonly Mode[] = [
  mode('defaults', 'Renaming over a file starts its data', {}),
  mode('noauto_da_alloc', 'The data waits for the flusher', { 'fs.auto_da_alloc': '0' }),
  mode('nodelalloc', 'A commit waits for new data', { 'fs.delalloc': '0' }),
  mode('data=writeback', 'Data is not ordered before a commit', { 'fs.data': 'writeback' }),
  mode('data=writeback,nodelalloc', 'A commit can point at unwritten blocks', {
    'fs.data': 'writeback',
    'fs.delalloc': '0',
  }),
  mode('data=journal', 'Data goes through the journal too', { 'fs.data': 'journal' }),
  mode('barrier=0', 'The drive’s cache is never flushed', { 'fs.barrier': '0' }),
  mode('no-journal', 'fsck mends what it can', { 'fs.data': 'no-journal' }),
];

/** A row of the table. It is plain data, so a worker can send it. */
export interface ModeRow {
  readonly mode: string;
  readonly safe: boolean;
  readonly hazards: Verdict['hazards'];
  /** What the worst cut leaves, as in "config empty". A safe mode has none. */
  readonly worst?: string;
}

/** Each row costs a verdict, so a page asks for them one by one. */
export function judgeMode(
  engine: Engine,
  program: Program,
  changes: readonly Change[],
  { name, changes: options }: Mode,
): ModeRow {
  const {
    safe,
    hazards,
    breaches: [worst],
  } = judge(engine, program, [...changes, ...options]);
  return { mode: name, safe, hazards, ...(worst && { worst: describeFile(worst.files, worst.file) }) };
}
