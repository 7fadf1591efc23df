/** Words for buffers, clusters and the reasons for which they are sent out. */
import { MEMBERS, type Member, type Row } from '../../engine/abi';
import type { DeviceScene } from '../scene';
import { say, term, type Sentence } from './sentence';

export const KIND_NAMES: Record<Member<'buffer_kind'>, string> = {
  data: 'data',
  index: 'an index block',
  superblock: 'the superblock',
  bitmap: 'the bitmap',
  journal: 'a block of the journal',
  inode: 'the inode',
};

export function blockRange(first: number, count: number): string {
  return count === 1 ? `block ${first}` : `blocks ${first}–${first + count - 1}`;
}

export function requestName({ kind, first_block, blocks, bytes }: Row<'view_request'>): string {
  return bytes === 0
    ? 'emptying the cache'
    : kind === 'data'
      ? blockRange(first_block, blocks)
      : KIND_NAMES[kind];
}

export function waitsForBuffer({ rule, cause_object }: Row<'view_thread'>): boolean {
  return rule === 'lock_held' && MEMBERS.lock_class[cause_object] === 'buffer_lock';
}

export function wantedBuffer({ wanted, wanted_block }: Row<'view_vnode'>): Sentence {
  return [
    term(
      wanted === 'data'
        ? `block ${wanted_block}`
        : wanted === 'index'
          ? 'its index block'
          : KIND_NAMES[wanted],
    ),
  ];
}

/** The request that carries the buffer which a file's writer wants. */
export function requestFor(
  { requests }: DeviceScene,
  { wanted, wanted_block }: Row<'view_vnode'>,
): Row<'view_request'> | undefined {
  return requests.find(
    ({ op, kind, first_block, blocks }) =>
      op === 'write' && kind === wanted && wanted_block >= first_block && wanted_block < first_block + blocks,
  );
}

/** It follows "sent". */
export function whySent(rule: Member<'rule'>): Sentence {
  const reasons: Partial<Record<Member<'rule'>, string>> = {
    cluster_left: 'because the next block did not continue its cluster',
    cluster_full: 'because its cluster was full',
    no_clustering: 'because the mount has no clustering',
    sync_mount: 'because the mount is synchronous',
    over_file_thresh: 'because the file is over vfs.dirtybufthresh',
    over_high: 'because the count is at vfs.hidirtybuffers',
    over_low: 'by bufdaemon',
    no_buffers: 'because buffers ran out',
    expired: 'by the syncer',
  };
  return say`${reasons[rule] ?? 'on request'}`;
}
