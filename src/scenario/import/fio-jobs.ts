/** Reads a fio job file into jobs, with a note for every option. */
import { formatCount } from '../format';
import { InputError, quote } from '../input-error';
import { LIMITS } from '../limits';
import { suggestion } from '../names';
import {
  changeFor,
  DEFAULTS,
  directionOf,
  isMixed,
  makesNoDifference,
  MODELLED,
  type FioJob,
  type Options,
} from './fio-options';
import { afterPrompt, isComment, noteOn, sectionOf, type Line, type LineNote, type Verdict } from './lines';

export interface Option {
  readonly line: Line;
  readonly key: string;
  readonly value: string;
}

export interface Jobs {
  jobs: FioJob[];
  notes: LineNote[];
  /** What `settings --json` prints. */
  result: Record<string, unknown>;
}

interface Section {
  readonly header: Line;
  readonly name: string;
  readonly options: Option[];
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

function optionIn(line: Line): Option {
  const [key = '', ...value] = (line.text.split(/[#;]/, 1)[0] ?? '').split('=');
  return { line, key: key.trim(), value: value.join('=').trim() };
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
    bs_bytes: job.bs[directionOf(job)],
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

/** What a job's options, taken together, ask for in vain. */
function warningsOn(job: Options): string[] {
  const sized = job.size || job.fileSize || job.ioSize || job.calls;
  const deep = job.depth > 1;
  const mixed = isMixed(job);
  return [
    job.timeBased && job.runtime === 0 && 'has time_based but no runtime, so it runs once.',
    !sized && `has no size, so it goes on until ${job.runtime ? 'its runtime' : 'the run'} ends.`,
    job.fsync > 0 && job.fdatasync > 0 && 'has fsync and fdatasync. Only the more frequent is modelled.',
    deep && !job.asynchronous && 'makes one call at a time: iodepth needs an ioengine such as libaio.',
    deep && job.asynchronous && !job.direct && 'makes one call at a time: iodepth needs direct=1.',
    deep &&
      job.asynchronous &&
      job.direct &&
      job.sync &&
      'makes one call at a time: iodepth with sync is not modelled.',
    mixed && job.bs.read !== job.bs.write && 'has two block sizes. Its reads are given that of its writes.',
    mixed &&
      paceOf(job, 'read') > 0 !== paceOf(job, 'write') > 0 &&
      'has a rate for one direction. It keeps its mix here, where fio lets the other run free.',
  ].filter((warning) => warning !== false);
}

/** The jobs of one paste, which may come from several runs of fio and dd. */
export class JobList {
  private readonly notes: LineNote[] = [];
  private readonly jobs: FioJob[] = [];
  private readonly ignored = new Set<string>();
  private globals = DEFAULTS;
  private waitsForEarlier = false;

  /** What follows is another run, with defaults of its own. */
  beginRun(afterEarlier: boolean): void {
    this.globals = DEFAULTS;
    this.waitsForEarlier = afterEarlier;
  }

  note(line: Line, verdict: Verdict, note: string): void {
    this.notes.push(noteOn(line, verdict, note));
  }

  /** It is named under `ignored_options`. */
  leaveOut(option: string): void {
    this.ignored.add(option);
  }

  /** On a command line the header and the options share a line, which gets one word of approval. */
  addSection({ header, name, options }: Section): void {
    const job = { ...this.globals, name };
    for (const option of options) {
      if (this.apply(option, job) && option.line !== header)
        this.note(option.line, 'understood', `${option.key} is modelled.`);
    }
    if (name.startsWith('global')) {
      this.globals = job;
      if (sectionOf(header.text) !== undefined)
        this.note(header, 'understood', 'Defaults for the jobs below.');
    } else this.addJob(header, job);
  }

  addJob(header: Line, options: Options): void {
    if (this.jobs.length >= LIMITS.tasks) {
      this.note(header, 'refused', `The limit is ${formatCount(LIMITS.tasks)} jobs.`);
      return;
    }
    const last = this.jobs.at(-1);
    const stonewall = options.stonewall || this.waitsForEarlier;
    const timeBased = options.timeBased && options.runtime > 0;
    this.waitsForEarlier = false;
    this.jobs.push({ ...options, stonewall, timeBased, phase: last ? last.phase + Number(stonewall) : 0 });
    this.note(header, 'understood', `A job: ${options.rw}.`);
    for (const warning of warningsOn(options))
      this.note(header, 'warning', `${quote(options.name)} ${warning}`);
  }

  addFile(lines: readonly Line[]): void {
    const sections: Section[] = [];
    for (const line of lines) {
      const name = sectionOf(line.text);
      const section = sections.at(-1);
      const option = optionIn(line);
      if (name !== undefined) sections.push({ header: line, name, options: [] });
      else if (isComment(line.text)) continue;
      else if (afterPrompt(line.text) !== undefined) this.note(line, 'ignored', 'A command.');
      else if (line.text.startsWith('['))
        this.note(line, 'refused', `${quote(line.text)} is not a whole [header].`);
      else if (section) section.options.push(option);
      else if (MODELLED.includes(option.key))
        this.note(line, 'refused', `${option.key}: an option needs a [job] or [global] above it.`);
      else this.note(line, 'warning', 'Not read: it comes before the first section.');
    }
    const before = this.jobs.length;
    for (const section of sections) {
      // In a file, kb_base governs its whole section, wherever it stands.
      section.options.sort((a, b) => Number(b.key === 'kb_base') - Number(a.key === 'kb_base'));
      this.addSection(section);
    }
    const [first] = sections;
    if (first && this.jobs.length === before)
      this.note(first.header, 'refused', 'There is no job, only [global].');
  }

  finish(): Jobs {
    const { jobs, notes } = this;
    const names = jobs.map(({ name }) => name);
    let earlier: string[] = [];
    const summaries = jobs.map((job, index) => {
      if (job.stonewall) earlier = names.slice(0, index);
      return summary(job, earlier);
    });
    return { jobs, notes, result: { jobs: summaries, ignored_options: [...this.ignored] } };
  }

  /** True if the model follows all of it. Otherwise it gets a note. */
  private apply({ line, key, value }: Option, job: Options): boolean {
    try {
      const { caveat, ...change } = changeFor(key, value, job) ?? {};
      Object.assign(job, change);
      if (!MODELLED.includes(key) || makesNoDifference(key, value)) this.unmodelled(line, key, value);
      else if (caveat === undefined) return true;
      else {
        this.leaveOut(`${key}=${value}`);
        this.note(line, 'warning', `${key} = ${quote(value)}: ${caveat}`);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.note(line, 'refused', `${key}: ${error.message}`);
    }
    return false;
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
      this.note(line, 'warning', `${quote(key)} is not an option of fio.`);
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

export function readFio(lines: readonly Line[]): Jobs {
  const list = new JobList();
  list.addFile(lines);
  return list.finish();
}
