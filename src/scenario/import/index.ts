/** Brings a real host's settings and fio's jobs into a scenario, and writes settings out again. */
import { formatCount } from '../format';
import { InputError } from '../input-error';
import { LIMITS } from '../limits';
import { HARDWARE } from '../presets/hardware';
import { readScenario } from '../read';
import { SCENARIO_VERSION, type Scenario } from '../scenario';
import { applyFio } from './apply-fio';
import { applySettings } from './apply-settings';
import { isTranscript } from './conventions';
import { isFio, readFio } from './fio-jobs';
import { play } from './host';
import { readJobs } from './job-commands';
import { linesOf } from './lines';
import { byLine, type Reading } from './reading';
import { splitPaste } from './split';
import { findStatements } from './statements';

export type { LineNote, Reading } from './reading';
export { writeSysctlConf } from './sysctl-conf';
export { SURVEY_COMMAND } from './survey';

/** Reads settings in any of their forms, fio jobs, or both. A bad line gets a note, and the rest is read. */
export function readPasted(text: string): Reading {
  if (text.length > LIMITS.textBytes || new TextEncoder().encode(text).length > LIMITS.textBytes)
    throw new InputError(`The text is over the limit of ${formatCount(LIMITS.textBytes)} bytes.`);
  // Each refused line is an InputError that is caught, and a stack trace costs ten times what the line does.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return read(text);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function read(text: string): Reading {
  const { lines, notes } = linesOf(text);
  const { jobFile, others } = splitPaste(lines);
  // A job file's comments may quote commands. They are root's only where root printed the file.
  const printed = others.some((line) => /^# ?cat /.test(line.text));
  const found = findStatements(others, isTranscript(printed ? others : lines));
  const host = play(found.statements);
  const hasSettings = host.notes.some(({ verdict }) => verdict !== 'ignored');
  // With nothing else in the text, every line is the job file's to judge.
  if (!hasSettings && found.jobs.length === 0 && (jobFile.length > 0 || isFio(lines))) {
    const fio = readFio(lines);
    return { kind: 'fio', ...fio, steps: [], notes: byLine([...notes, ...fio.notes]) };
  }
  const { jobs, ...fio } = readJobs(jobFile, found.jobs);
  return {
    kind: jobs.length > 0 && !hasSettings ? 'fio' : 'settings',
    steps: host.steps,
    jobs,
    result: { ...host.result, ...(jobs.length > 0 ? fio.result : {}) },
    notes: byLine([...notes, ...found.notes, ...host.notes, ...fio.notes]),
  };
}

/** A new scenario with all that was understood, and remarks on what had to give. */
export function applyReading(
  scenario: Scenario,
  reading: Reading,
): { scenario: Scenario; remarks: string[] } {
  if (reading.kind === 'fio') return applyFio(scenario, reading);
  const tuned = applySettings(scenario, reading);
  if (reading.jobs.length === 0) return tuned;
  const loaded = applyFio(tuned.scenario, reading);
  return { ...loaded, remarks: [...tuned.remarks, ...loaded.remarks] };
}

/** A machine with no tasks, for jobs that come without one. */
export function plainMachine(): Scenario {
  return readScenario({
    version: SCENARIO_VERSION,
    title: 'fio jobs',
    kernel: 'linux-6.1',
    machine: { dirtyable: '8GiB', cpus: 4 },
    devices: [{ name: 'disk', ...HARDWARE['hard disk'] }],
    tasks: [],
  });
}

export function fioScenario(reading: Reading): Scenario {
  return applyReading(plainMachine(), reading).scenario;
}
