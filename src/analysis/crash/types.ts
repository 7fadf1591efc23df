/** What is known of a program's crashes. states.ts finds it. */
import type { Member } from '../../engine/abi';

/** By path, in order of path. One letter is one block: “.” is zeros, and “?” what an unused block held. Directories are left out. */
export type Files = Readonly<Record<string, string>>;

/** One block that was sent to the drive. */
export interface Block {
  /** Where it was written, in blocks from the start of the device. */
  readonly place: number;
  /** What it is, or is a copy of. A descriptor, a commit block and the journal's superblock are `journal`. */
  readonly kind: Member<'buffer_kind'>;
  /** For metadata, the version of the file system that it shows. For data, how often that block had been written to. */
  readonly version: number;
  /** For data: its file's place in `Script.inodes`, its place in that file, and its letter. */
  readonly data?: { readonly inode: number; readonly block: number; readonly letter: string };
  /** For a block of the log. `home` is where a copy belongs, and a descriptor has `copies` after it. */
  readonly log?: {
    readonly sequence: number;
    readonly transaction: number;
    readonly role: Member<'log_role'>;
    readonly home: number;
    readonly copies: number;
  };
}

/** A write or a flush. A flush has no blocks. */
export interface Request {
  /** When the drive said that it was done. */
  readonly done_s: number;
  readonly fua: boolean;
  readonly blocks: readonly Block[];
}

/** One cut, told fully enough to be recovered again. Requests are known by their places in `Crashes.requests`. */
export interface Witness {
  readonly at_s: number;
  /** How many of `Script.steps` had returned. */
  readonly calls_returned: number;
  /** The requests before this one had been stored, but for those in `missing`. No later one had. */
  readonly stored: number;
  readonly missing: readonly number[];
  /** Of the last of them, only so many blocks had been stored. */
  readonly torn?: number;
}

/** What the drive has to do for a state to be left: store whole writes in order, store them in any order, or store part of one. */
export type Way = 'in-order' | 'reordered' | 'torn';

/** A state, and one way to it. A state that can come about in several ways is listed once for each. */
export interface State {
  readonly files: Files;
  readonly way: Way;
  /** The first and the last cut that leave it in this way. To ask "can it be left once line N has returned?", look at the last. */
  readonly first: Witness;
  readonly last: Witness;
}

export interface Moment {
  readonly from_s: number;
  readonly calls_returned: number;
  readonly files: Files;
  readonly witness: Witness;
}

/** An inode as recovery leaves it. */
export interface RecoveredInode {
  /** Its number on the disk, and its place in `Script.inodes`. */
  readonly number: number;
  readonly inode: number;
  readonly directory: boolean;
  /** It has none if fsck has moved it to lost+found. */
  readonly paths: readonly string[];
  readonly extents: readonly { first: number; blocks: number; place: number; unwritten: boolean }[];
  /** What reading it gives. Its size in blocks is the length of this. */
  readonly text: string;
}

/** Something that fsck had to mend. `text` says it in a sentence. */
export interface Repair {
  readonly kind:
    | 'skipped-copy'
    | 'dangling-name'
    | 'empty-directory-block'
    | 'unattached-inode'
    | 'link-count'
    | 'shared-blocks'
    | 'block-bitmap'
    | 'inode-bitmap'
    | 'checksum';
  readonly text: string;
}

/** A block that programs could read before the cut, and cannot after it. */
export interface Loss {
  readonly path: string;
  readonly block: number;
  readonly letter: string;
  /** It had not left memory, the drive had not stored it, or it is on the medium and nothing leads to it. */
  readonly where: 'memory' | 'drive' | 'medium';
}

/** What happens after one cut, step by step. */
export interface Account {
  /** What programs saw once the calls that had returned were done, and what of that is gone. */
  readonly inMemory: Files;
  readonly lost: readonly Loss[];
  /** The transactions of which the log has any block, in order. `copies` are those of its blocks that are there. */
  readonly transactions: readonly {
    readonly transaction: number;
    readonly fate: 'replayed' | 'no-descriptor' | 'no-commit-block' | 'after-a-gap';
    readonly copies: readonly Block[];
  }[];
  readonly repairs: readonly Repair[];
  readonly inodes: readonly RecoveredInode[];
  readonly files: Files;
}

export interface Crashes {
  /** What a cut leaves from each moment on, if the drive stores each write as it completes. */
  readonly timeline: readonly Moment[];
  /** Further states, if it has stored any subset of the writes since its last flush; and further ones still, if part of a write. */
  readonly also_when_reordered: readonly Files[];
  readonly also_when_torn: readonly Files[];
  /** Whether fsck ever has more to mend than the free counts. */
  readonly repair_in_order: boolean;
  readonly repair_when_reordered: boolean;
  /** All of those states with their witnesses. Equal states share one `files` object. */
  readonly states: readonly State[];
  /** False if too many writes lay between two flushes for every subset to be tried. */
  readonly exhaustive: boolean;
  /** When each of `Script.steps` began and returned, all that the drive was asked, and when the run ended. */
  readonly calls_s: readonly (readonly [began: number, returned: number])[];
  readonly requests: readonly Request[];
  readonly end_s: number;
  /** The cut at a moment, with the drive storing in order. */
  cutAt(seconds: number): Witness;
  account(witness: Witness): Account;
}
