/** Reads a fio job file into jobs, with a note for every option. */
import { formatCount } from '../format';
import { InputError, quote } from '../input-error';
import { LIMITS } from '../limits';
import { suggestion } from '../names';
import { changeFor, DEFAULTS, makesNoDifference, MODELLED, onlyReads, type Options } from './fio-options';
import { afterPrompt, isComment, noteOn, sectionOf, type Line, type LineNote, type Verdict } from './lines';

export interface FioJob extends Options {
  /** How many stonewalls stand before it. */
  readonly phase: number;
}

interface Section {
  readonly header: Line;
  readonly name: string;
  readonly lines: Line[];
}

/** fio's files and tuned's profiles are both INI. */
export function isFio(lines: readonly Line[]): boolean {
  const sections = lines.flatMap(({ text }) => sectionOf(text) ?? []);
  const has = (form: RegExp): boolean => lines.some(({ text }) => form.test(text));
  if (sections.length === 0 || !has(/^(?:\w+ ?=|stonewall|time_based)/)) return false;
  if (has(/^(?:rw|readwrite|bs|blocksize|size|ioengine|numjobs|filename) ?=/)) return true;
  const tuned = sections.some((name) => /^(?:main|vm|sysctl|sysfs|cpu|disk)$/.test(name));
  return !tuned && !has(/^[^#;]*(?:vm[./]|vfs\.|MemTotal|bdi\/)/);
}

function optionIn({ text }: Line): [key: string, value: string] {
  const [key = '', ...value] = (text.split(/[#;]/, 1)[0] ?? '').split('=');
  return [key.trim(), value.join('=').trim()];
}

/** The rate that a job is held to, in bytes a second, or 0. */
export function paceOf(job: Options, direction: 'read' | 'write'): number {
  return job.rate[direction] || job.iops[direction] * job.bs[direction];
}

function summary(job: FioJob, waitsFor: readonly string[]): Record<string, unknown> {
  return {
    name: job.name,
    rw: job.rw,
    numjobs: job.numjobs,
    bs_bytes: onlyReads(job.rw) ? job.bs.read : job.bs.write,
    size_bytes: job.size || job.fileSize || null,
    direct: job.direct,
    fsync_every_writes: job.fsync,
    fdatasync_every_writes: job.fdatasync,
    end_fsync: job.endFsync,
    write_rate_bytes_per_s: paceOf(job, 'write') || null,
    runtime_s: job.runtime || null,
    time_based: job.timeBased,
    startdelay_s: job.startDelay,
    thinktime_s: job.thinkTime,
    thinktime_blocks: job.thinkBlocks,
    waits_for: waitsFor,
  };
}

class JobFile {
  readonly notes: LineNote[] = [];
  readonly jobs: FioJob[] = [];
  readonly ignored = new Set<string>();
  private globals = DEFAULTS;

  note(line: Line, verdict: Verdict, note: string): void {
    this.notes.push(noteOn(line, verdict, note));
  }

  read({ header, name, lines }: Section): void {
    const options = { ...this.globals, name };
    // kb_base governs its whole section, wherever it stands.
    const isBase = (line: Line): boolean => optionIn(line)[0] === 'kb_base';
    for (const line of [...lines.filter(isBase), ...lines.filter((line) => !isBase(line))])
      this.option(line, options);
    if (name === 'global') {
      this.globals = options;
      this.note(header, 'understood', 'Defaults for the jobs below.');
    } else if (this.jobs.length < LIMITS.tasks) this.addJob(header, options);
    else this.note(header, 'refused', `The limit is ${formatCount(LIMITS.tasks)} jobs.`);
  }

  private addJob(header: Line, options: Options): void {
    const last = this.jobs.at(-1);
    const timeBased = options.timeBased && options.runtime > 0;
    this.jobs.push({ ...options, timeBased, phase: last ? last.phase + Number(options.stonewall) : 0 });
    this.note(header, 'understood', `A job: ${options.rw}.`);
    const warn = (note: string): void => this.note(header, 'warning', `${quote(options.name)} ${note}`);
    if (timeBased !== options.timeBased) warn('has time_based but no runtime, so it runs once.');
    if (!(options.size || options.fileSize || options.ioSize))
      warn(`has no size, so it goes on until ${options.runtime ? 'its runtime' : 'the run'} ends.`);
    if (options.fsync && options.fdatasync)
      warn('has fsync and fdatasync. Only the more frequent is modelled.');
  }

  private option(line: Line, options: Options): void {
    const [key, value] = optionIn(line);
    try {
      const { caveat, ...change } = changeFor(key, value, options) ?? {};
      Object.assign(options, change);
      if (!MODELLED.includes(key)) this.unmodelled(line, key, value);
      else if (caveat === undefined) this.note(line, 'understood', `${key} is modelled.`);
      else {
        this.ignored.add(`${key}=${value}`);
        this.note(line, 'warning', `${key} = ${quote(value)}: ${caveat}`);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.note(line, 'refused', `${key}: ${error.message}`);
    }
  }

  private unmodelled(line: Line, key: string, value: string): void {
    if (key.startsWith('include ')) {
      this.ignored.add('include');
      this.note(
        line,
        'warning',
        'include: the options of the other file are missing. Paste them in its place.',
      );
    } else if (!/^\w{1,64}$/.test(key)) {
      this.note(
        line,
        'warning',
        `${quote(key)} is not an option of fio. Settings are read apart from job files.`,
      );
    } else {
      this.ignored.add(key);
      if (makesNoDifference(key, value))
        this.note(line, 'ignored', `${key} makes no difference to the model.`);
      else {
        const near = MODELLED.filter(
          (known) => Math.abs(known.length - key.length) < 2 && known[0] === key[0],
        );
        this.note(
          line,
          'warning',
          `${key} is not modelled.${key === 'filename' ? ' Each job has its own file.' : suggestion(key, near)}`,
        );
      }
    }
  }
}

export function readFio(lines: readonly Line[]): {
  jobs: FioJob[];
  notes: LineNote[];
  result: Record<string, unknown>;
} {
  const file = new JobFile();
  const sections: Section[] = [];
  for (const line of lines) {
    const name = sectionOf(line.text);
    const section = sections.at(-1);
    if (name !== undefined) sections.push({ header: line, name, lines: [] });
    else if (isComment(line.text)) continue;
    else if (afterPrompt(line.text) !== undefined) file.note(line, 'ignored', 'A command.');
    else if (line.text.startsWith('['))
      file.note(line, 'refused', `${quote(line.text)} is not a whole [header].`);
    else if (section) section.lines.push(line);
    else if (MODELLED.includes(optionIn(line)[0]))
      file.note(line, 'refused', `${optionIn(line)[0]}: an option needs a [job] or [global] above it.`);
    else file.note(line, 'warning', 'Not read: it comes before the first section.');
  }
  for (const section of sections) file.read(section);
  const { jobs, notes } = file;
  const [first] = sections;
  if (first && jobs.length === 0) file.note(first.header, 'refused', 'There is no job, only [global].');
  const names = jobs.map(({ name }) => name);
  let earlier: string[] = [];
  const summaries = jobs.map((job, index) => {
    if (job.stonewall) earlier = names.slice(0, index);
    return summary(job, earlier);
  });
  return { jobs, notes, result: { jobs: summaries, ignored_options: [...file.ignored] } };
}
