/**
 * Says why a cut left a file as it is. It reads only the account of recovery and the cut itself, never the
 * program's calls, so it holds for programs of any shape.
 */
import { brokenBy, filesAtFault } from '../../scenario/crash/expectations';
import { textIn, type Files, type Program } from '../../scenario/crash/language';
import { plural } from '../../scenario/format';
import type { Account, Crashes, Loss, RecoveredInode, Witness } from './types';

const SHOWN_MAX = 24;

export const showText = (text: string): string =>
  `"${text.length > SHOWN_MAX ? `${text.slice(0, SHOWN_MAX)}…` : text}"`;

/** What follows "leaves": "config empty", "config as zeros". */
export function describeFile(files: Files, file: string): string {
  const text = textIn(files, file);
  if (text === undefined) return `no ${file}`;
  if (text === '') return `${file} empty`;
  if (text.includes('?')) return `somebody else’s old data in ${file}`;
  return /^\.+$/.test(text) ? `${file} full of zeros` : `${file} as ${showText(text)}`;
}

interface Evidence {
  readonly file: string;
  readonly account: Account;
  readonly witness: Witness;
  readonly crashes: Crashes;
  /** The blocks of the file that programs could read before the cut, and cannot now. */
  readonly lost: readonly Loss[];
}

const WHERE: Record<Loss['where'], string> = {
  memory: 'was still in memory',
  drive: 'had been sent to the drive, which had not stored it yet',
  medium: 'was on the disk, but nothing that recovery found led to it',
};

/** Where the first lost block was, as the end of a sentence about the data. */
function whereData({ lost: [first], witness }: Evidence): string | undefined {
  if (first?.where === 'drive' && witness.missing.length > 0)
    return 'was still in the drive’s cache, which had stored later writes first';
  return first && WHERE[first.where];
}

const journalled = ({ crashes }: Evidence): boolean =>
  crashes.requests.some(({ blocks }) => blocks.some((block) => block.log));
const saved = (evidence: Evidence): string => (journalled(evidence) ? 'was committed' : 'reached the disk');

/** Why a change to a name or an inode that programs had seen is not there. */
function whyUnsaved(evidence: Evidence): string {
  if (!journalled(evidence)) return 'had not been written to the disk yet';
  const fate = evidence.account.transactions.find((transaction) => transaction.fate !== 'replayed')?.fate;
  if (fate === undefined) return 'was in a transaction that had not been committed yet';
  return `was in a transaction that recovery dropped, for lack of its ${fate === 'no-descriptor' ? 'descriptor' : 'commit block'}`;
}

function whyMissing(evidence: Evidence, existed: boolean): string {
  const { file, account } = evidence;
  const repair = ['skipped-copy', 'dangling-name', 'unattached-inode'].flatMap(
    (kind) => account.repairs.find((one) => one.kind === kind) ?? [],
  );
  if (repair.some(({ kind }) => kind === 'skipped-copy'))
    return `The drive stored a commit block before the copies that it vouches for, so recovery replayed half a transaction and ${file} was lost.`;
  if (repair.some(({ kind }) => kind === 'dangling-name'))
    return `The directory and the inode table reached the disk at different times, so the name ${file} led to no inode and fsck removed it.`;
  const seen = textIn(account.inMemory, file) !== undefined;
  if (existed)
    return `The change that took the name ${file} from the old file ${saved(evidence)}, and ${seen ? `the one that gave it to the new file ${whyUnsaved(evidence)}` : 'no new file had that name yet'}.`;
  return seen
    ? `The name ${file} ${whyUnsaved(evidence)}.`
    : `When the power failed there was no ${file}, not even in memory.`;
}

function whyEmpty(evidence: Evidence): string {
  const { file } = evidence;
  const start = `The inode of ${file} ${saved(evidence)} with a size of 0`;
  if (evidence.lost[0]?.where === 'medium')
    return `${start}. Its data was on the disk, but the new size ${whyUnsaved(evidence)}.`;
  const where = whereData(evidence);
  return where
    ? `${start}, while its data ${where}.`
    : `${start}, before the program had written its contents.`;
}

function whyZeros(evidence: Evidence, inode: RecoveredInode): string {
  const start = `The size of ${evidence.file} ${saved(evidence)}`;
  return inode.extents.some((extent) => extent.unwritten)
    ? `${start} while its blocks were still marked unwritten, and such blocks read as zeros.`
    : `${start} before all of its blocks had a place, and a hole reads as zeros.`;
}

function whyPartial(evidence: Evidence, inode: RecoveredInode): string {
  const { file, account, witness, crashes, lost } = evidence;
  const request = crashes.requests[witness.stored - 1];
  if (witness.torn !== undefined && request?.blocks.some((block) => block.data?.inode === inode.inode))
    return `The power failed in the middle of a write to ${file}: the drive had stored ${witness.torn} of its ${plural(request.blocks.length, 'block')}.`;
  const seen = textIn(account.inMemory, file);
  if (seen === inode.text)
    return `The disk holds ${file} just as the program had it between two of its calls, so nothing was lost, but the work was not finished.`;
  if (seen === undefined) return `The change that took the name ${file} away ${whyUnsaved(evidence)}.`;
  if (lost[0]?.where === 'medium')
    return `The new data of ${file} was on the disk, but the name or the size that leads to it ${whyUnsaved(evidence)}.`;
  const where = whereData(evidence);
  if (!where) return `The latest change to the name or the size of ${file} ${whyUnsaved(evidence)}.`;
  return `${lost.length < seen.length ? 'Part of the' : 'The'} new data of ${file} ${where}.`;
}

/** Why recovery leaves this file as it does after this cut. */
export function reasonAbout(file: string, program: Program, crashes: Crashes, witness: Witness): string {
  const account = crashes.account(witness);
  const evidence = {
    file,
    account,
    witness,
    crashes,
    lost: account.lost.filter((loss) => loss.path === file),
  };
  const inode = account.inodes.find(({ paths }) => paths.includes(file));
  const seen = textIn(account.inMemory, file);
  if (!inode) return whyMissing(evidence, textIn(program.before, file) !== undefined);
  if (inode.text === '' && textIn(program.before, file) !== '') return whyEmpty(evidence);
  if (inode.text.includes('?'))
    return `The inode of ${file} ${saved(evidence)} and points to blocks that still hold old data, because the file’s own data ${whereData(evidence) ?? 'had not been stored'}.`;
  if (Array.from(inode.text).some((letter, block) => letter === '.' && seen?.[block] !== '.'))
    return whyZeros(evidence, inode);
  return whyPartial(evidence, inode);
}

/** The file to blame for a broken expectation: one that differs from what programs saw, if there is one. */
export function culprit(candidates: readonly string[], { files, inMemory }: Account): string {
  return candidates.find((file) => textIn(files, file) !== textIn(inMemory, file)) ?? candidates[0] ?? '';
}

/** The one reason for any cut, such as one that the reader makes, or undefined if it breaks no expectation. */
export function reasonFor(program: Program, crashes: Crashes, witness: Witness): string | undefined {
  const account = crashes.account(witness);
  const [broken] = brokenBy(program, account.files, witness.calls_returned);
  return (
    broken &&
    reasonAbout(culprit(filesAtFault(broken, account.files, program), account), program, crashes, witness)
  );
}
