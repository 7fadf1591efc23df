/**
 * Turns `fio …` and `dd …` commands into jobs. Call readJobs() once for a paste, with the lines of its
 * job file, if it has one, and its commands. It gives what readFio() gives for a file alone.
 *
 * As in a shell, each command begins when those before it have ended, unless the last was put in the
 * background. The job file counts as one more, at the place where it stands.
 */
import { quote } from '../input-error';
import { addDd } from './dd-command';
import { JobList, type Jobs, type Option } from './fio-jobs';
import { MODELLED } from './fio-options';
import type { Line } from './lines';

export interface JobCommand {
  readonly line: Line;
  /** `fio` or `dd`, and then its arguments: unquoted, expanded and without redirections. */
  readonly words: readonly string[];
  /** It ended in `&`. */
  readonly background?: boolean;
}

/** fio's own options, which say how it reports and not what a job does. */
const ABOUT_REPORTS =
  /^(?:output(?:-format)?|minimal|(?:append-)?terse(?:-version)?|eta(?:-\w+)?|status-interval|bandwidth-log|debug|alloc-size|max-jobs|warnings-fatal|aux-path|readonly)$/;
/** These take a value only after `=`. */
const SWITCHES =
  /^(?:time_based|stonewall|wait_for_previous|norandommap|thread|new_group|group_reporting|exitall|\w+_buffers|minimal|readonly)$/;

/** fio takes any beginning of an option's name that is not ambiguous. */
function inFull(key: string): string {
  const [only, second] = MODELLED.filter((name) => name.startsWith(key));
  return key.length > 3 && only !== undefined && second === undefined ? only : key;
}

/** An option has one dash or two, and its value after `=` or in the next word. */
function fioArguments({ line, words }: JobCommand): { options: Option[]; files: string[] } {
  const options: Option[] = [];
  const files: string[] = [];
  let wanting: string | undefined;
  for (const word of words.slice(1)) {
    const [, name, value] = /^--?([a-z][\w-]*)(?:=(.*))?$/is.exec(word) ?? [];
    if (name !== undefined) {
      const key = inFull(name);
      options.push({ line, key, value: value ?? '' });
      wanting = value === undefined && !SWITCHES.test(key) ? key : undefined;
    } else if (wanting === undefined) files.push(word);
    else {
      options.splice(-1, 1, { line, key: wanting, value: word });
      wanting = undefined;
    }
  }
  return { options, files };
}

const namesAJob = (command: JobCommand): boolean =>
  command.words[0] === 'dd' || fioArguments(command).options.some(({ key }) => key === 'name');

/** Each `--name` begins a section. What comes before the first is global. */
function addFio(list: JobList, command: JobCommand, hasJobFile: boolean): void {
  const { line } = command;
  const { options, files } = fioArguments(command);
  let section = { header: line, name: 'global', options: [] as Option[] };
  for (const option of options) {
    if (option.key === 'name') {
      list.addSection(section);
      section = { header: line, name: option.value, options: [] };
    } else if (option.key === 'section')
      list.note(line, 'warning', '--section is not followed: every job that is pasted runs.');
    else if (!ABOUT_REPORTS.test(option.key)) section.options.push(option);
  }
  list.addSection(section);
  const [file] = files;
  if (hasJobFile) list.note(line, 'understood', 'It runs the job file.');
  else if (file !== undefined)
    list.note(line, 'warning', `The jobs in ${quote(file)} are missing. Paste that file too.`);
  else if (!namesAJob(command)) list.note(line, 'warning', 'There is no job: fio needs a --name for each.');
}

export function readJobs(jobFile: readonly Line[], commands: readonly JobCommand[]): Jobs {
  const list = new JobList();
  const [firstLine] = jobFile;
  // A fio command with no job of its own is what runs the file, and its options are defaults there.
  const runner = firstLine && commands.find((command) => !namesAJob(command));
  const fileRun = runner ?? (firstLine && { line: firstLine, words: ['fio'] });
  const runs: JobCommand[] = fileRun && !runner ? [...commands, fileRun] : [...commands];
  let background = false;
  for (const run of runs.sort((a, b) => a.line.number - b.line.number)) {
    list.beginRun(!background);
    if (run.words[0] === 'dd') addDd(list, run.line, run.words.slice(1));
    else if (run !== fileRun || runner) addFio(list, run, run === runner);
    if (run === fileRun) list.addFile(jobFile);
    background = run.background ?? false;
  }
  return list.finish();
}
