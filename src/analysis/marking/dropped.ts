/** Reads what a teacher drops: tables, and folders or zips of the students' own files. */
import { decodeHTMLStrict } from 'entities';
import { requireAtMost } from '../../scenario/check';
import { attempt } from '../../scenario/edit';
import { formatCount } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { decodeText } from '../../scenario/text';
import { ownerOn, plainOwner, platformOfFiles, sharedDepth, type Owner, type Platform } from './file-names';
import { MARKING_LIMITS } from './limits';
import { groupBy, type TableText } from './table';
import { baseName, type Upload } from './upload';
import { filesInZip } from './zip';

export interface Submission extends Owner {
  readonly files: readonly string[];
  /** Of those that were read. */
  readonly texts: readonly string[];
  /** Why the others were not. */
  readonly unread: readonly string[];
}

export interface Folder {
  readonly name: string;
  readonly platform?: Platform;
  readonly submissions: readonly Submission[];
  /** Files that are no student's. */
  readonly strays: readonly string[];
}

export interface Dropped {
  readonly folder?: Folder;
  readonly tables: readonly TableText[];
}

/** What file managers and editors leave behind. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)/i;
const TABLE = /\.[ct]sv$/i;
const ZIP = /\.zip$/i;
const WORKBOOK = /\.(?:xls[xm]?|ods|numbers)$/i;
const DOCUMENT = /\.(?:docx|odt)$/i;
const NOT_TEXT = /\.(?:pdf|png|jpe?g|gif|heic|webp|mp4|mov|zip|gz|tgz|7z|rar|doc|pages|pptx?)$/i;
/** Where a word processor keeps the words, and the addresses of their links. */
const DOCUMENT_TEXT = /\/(?:word\/document\.xml|word\/_rels\/document\.xml\.rels|content\.xml)$/;

const nameOf = ({ path }: Upload): string => (path === '-' ? 'Standard input' : quote(baseName(path)));

/** The folder or the zip that they all came in. */
function nameOfAll(files: readonly Upload[]): string {
  const [top, ...others] = new Set(files.map(({ path }) => path.split('/')[0]));
  return top === undefined || others.length > 0 ? 'The folder' : quote(top);
}

function requireSmall(upload: Upload, limit: number): void {
  if (upload.size > limit)
    throw new InputError(`${nameOf(upload)} is over the limit of ${formatCount(limit)} bytes.`);
}

async function textOf(upload: Upload, limit: number): Promise<string> {
  requireSmall(upload, limit);
  const bytes = new Uint8Array(await (await upload.open()).arrayBuffer());
  const text = attempt(() => decodeText(bytes));
  if (text instanceof InputError) throw new InputError(`${nameOf(upload)} was not read. ${text.message}`);
  return text;
}

/** A word processor cuts a line into runs wherever it likes, so only paragraphs and links part the text. */
async function textOfDocument(upload: Upload): Promise<string> {
  requireSmall(upload, MARKING_LIMITS.documentBytes);
  const parts = (await filesInZip(upload)).filter(({ path }) => DOCUMENT_TEXT.test(path)).slice(0, 2);
  const xml = await Promise.all(parts.map((part) => textOf(part, MARKING_LIMITS.textBytes)));
  return xml.join('\n').replace(/<[^<>]*>/g, (tag) => {
    const address = /\s(?:Target|xlink:href)=("[^"]*")/.exec(tag)?.[1];
    return address ?? (/^<\/?(?:w|text):(?:p|br|line-break)\b/.test(tag) ? '\n' : '');
  });
}

const isOpened = ({ path, size }: Upload): boolean =>
  !NOT_TEXT.test(path) &&
  !WORKBOOK.test(path) &&
  size <= (DOCUMENT.test(path) ? MARKING_LIMITS.documentBytes : MARKING_LIMITS.textBytes);

/** One student's bad file is that student's problem, and does not keep the others from being marked. */
async function submitted(upload: Upload): Promise<string | InputError> {
  if (NOT_TEXT.test(upload.path) || WORKBOOK.test(upload.path))
    return new InputError(`${nameOf(upload)} is not text, so look for the link yourself.`);
  try {
    return await (DOCUMENT.test(upload.path)
      ? textOfDocument(upload)
      : textOf(upload, MARKING_LIMITS.textBytes));
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Canvas runs a name together in a file's name, but has it whole after the assignment's in the page that it wraps around a text. */
const nameInCanvasPage = (texts: readonly string[]): string | undefined =>
  texts
    .map((text) => /<title>([^<]{1,500})<\/title>\s*<\/head>\s*<body>\s*<h1>\1</.exec(text)?.[1])
    .map((title) => title && decodeHTMLStrict(title).split(/[:：]/).at(-1)?.trim())
    .find(Boolean);

async function readFolder(
  files: readonly Upload[],
  platform: Platform | undefined,
  onProgress?: (done: number, total: number) => void,
): Promise<Folder> {
  const depth = sharedDepth(files.map(({ path }) => path));
  const ownerOf = ({ path }: Upload): Owner | undefined =>
    platform ? ownerOn(platform, path) : plainOwner(path, depth);
  const students = groupBy(files, (file) => ownerOf(file)?.key);
  requireAtMost('students', students.size, LIMITS.handIns);
  let bytes = files.filter(isOpened).reduce((sum, { size }) => sum + size, 0);
  const submissions: Submission[] = [];
  for (const [key, own] of students) {
    onProgress?.(submissions.length, students.size);
    const read: (string | InputError)[] = [];
    for (const file of own) {
      requireAtMost('bytes of submitted text', bytes, MARKING_LIMITS.totalBytes);
      const text = await submitted(file);
      if (DOCUMENT.test(file.path) && typeof text === 'string') bytes += text.length;
      read.push(text);
    }
    const texts = read.filter((text) => typeof text === 'string');
    const [owner] = own.map(ownerOf);
    submissions.push({
      ...{ key, texts, late: owner?.late },
      name: (platform === 'canvas' ? nameInCanvasPage(texts) : undefined) ?? owner?.name ?? '',
      files: own.map(({ path }) => baseName(path)),
      unread: read.filter((text) => text instanceof InputError).map(({ message }) => message),
    });
  }
  const order = new Intl.Collator('en', { numeric: true });
  return {
    platform,
    name: nameOfAll(files),
    submissions: submissions.sort((a, b) => order.compare(a.name, b.name) || order.compare(a.key, b.key)),
    strays: files.filter((file) => !ownerOf(file)).map(({ path }) => baseName(path)),
  };
}

export async function readTable(upload: Upload): Promise<TableText> {
  const start = await (await upload.open()).slice(0, 4).text();
  if (WORKBOOK.test(upload.path) || start === 'PK\x03\x04')
    throw new InputError(`${nameOf(upload)} is a workbook or a zip file. Save it as CSV, in UTF-8.`);
  if (NOT_TEXT.test(upload.path))
    throw new InputError(`${nameOf(upload)} is not a CSV file, a folder or a zip file.`);
  return { name: nameOf(upload), text: await textOf(upload, LIMITS.handInBytes) };
}

/** The teacher has picked it by itself, so its name is theirs, even if it looks like a platform's. */
const isLoose = ({ path }: Upload): boolean => !path.includes('/');

/** A zip within a zip, or one that a student gave to a platform, stays shut. */
async function unpacked(uploads: readonly Upload[]): Promise<Upload[]> {
  const platform = platformOfFiles(uploads.map(({ path }) => path));
  let files: Upload[] = [];
  for (const upload of uploads) {
    const opens = ZIP.test(upload.path) && (isLoose(upload) || !(platform && ownerOn(platform, upload.path)));
    if (opens) files = files.concat(await filesInZip(upload));
    else files.push(upload);
    requireAtMost('files', files.length, MARKING_LIMITS.files);
  }
  return files;
}

/** A table of hand-ins, and a class list. */
const TABLES_MAX = 2;

/** A CSV file is a table, unless it stands among the students' own files. So is any one file that comes alone. */
export async function readUploads(
  uploads: readonly Upload[],
  onProgress?: (done: number, total: number) => void,
): Promise<Dropped> {
  requireAtMost('files', uploads.length, MARKING_LIMITS.files);
  const [first] = uploads;

  const tidy = (all: readonly Upload[]): Upload[] =>
    all.filter(({ path }) => !LITTER.test(path.replace(/^[^/]*/, '')));
  const files = tidy(await unpacked(tidy(uploads)));
  if (!first || files.length === 0) throw new InputError(`${nameOfAll(uploads)} holds no files.`);
  if (files.length === 1 && isLoose(first) && files[0] === first) return { tables: [await readTable(first)] };

  const isOwnTable = (file: Upload): boolean => isLoose(file) && TABLE.test(file.path);
  const platform = platformOfFiles(files.filter((file) => !isOwnTable(file)).map(({ path }) => path));
  const others = files.map(({ path }) => path).filter((path) => !TABLE.test(path));
  const depth = others.length > 0 ? sharedDepth(others) : Infinity;
  const standsApart = ({ path }: Upload): boolean =>
    TABLE.test(path) && (platform ? !ownerOn(platform, path) : path.split('/').length <= depth + 1);
  const candidates = files.filter((file) => isOwnTable(file) || standsApart(file));
  const tables = new Map<Upload, TableText>();
  for (const upload of candidates.length > TABLES_MAX ? [] : candidates) {
    requireSmall(upload, LIMITS.handInBytes);
    const table = await readTable(upload);
    // A student may have saved one link as CSV.
    if (/[\r\n]/.test(table.text.trim())) tables.set(upload, table);
  }
  const own = files.filter((file) => !tables.has(file));
  return {
    tables: [...tables.values()],
    folder: own.length > 0 ? await readFolder(own, platform, onProgress) : undefined,
  };
}
