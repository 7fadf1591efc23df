/** Turns an inquiry into the scenario that is run. The kind of device comes first, then the paste, then what was typed. */
import { withoutPart } from '../../scenario/build';
import { formatCount } from '../../scenario/format';
import { groupsOf } from '../../scenario/groups';
import { applyReading, readPasted, type LineNote, type Reading } from '../../scenario/import';
import { deviceFile } from '../../scenario/import/knobs';
import { readSurvey, type Disk, type Mount, type Survey } from '../../scenario/import/survey';
import { InputError } from '../../scenario/input-error';
import { scenarioOf } from '../../scenario/link';
import { kernelOf, partsOfDevice } from '../../scenario/parts';
import '../../scenario/policy';
import { findPreset } from '../../scenario/presets';
import { readScenario } from '../../scenario/read';
import type { Part, Scenario } from '../../scenario/scenario';
import { requireAtMost } from '../../scenario/check';
import { LIMITS } from '../../scenario/limits';
import { Draft } from './draft';
import { DRIVES, usualSlots, type Drive, type DriveName } from './drives';
import * as hosts from './host';
import type { Host } from './host';
import type { Inquiry } from './inquiry';
import { deviceOf, likeliestRoles, tasksWithFiles } from './roles';
import { symptomOf, SYMPTOMS, type Symptom, type SymptomName } from './symptoms';
import { addWorkloads, sizeWorkloads } from './workloads';

/** Who is watched in a run, by their names, and for what. */
export interface Roles {
  readonly symptom: SymptomName;
  readonly victim: string;
  readonly bulk: string;
}

export interface Patient extends Pick<
  Draft,
  'origins' | 'usual' | 'questions' | 'problems' | 'remarks' | 'notes'
> {
  /** What is run, and the same with the cgroups that have no limits, which the form shows so that some can be typed. */
  readonly scenario: Scenario;
  readonly editable: Scenario;
  readonly roles: Roles;
  readonly host: Host;
  /** The pasted lines that were refused or warned about. */
  readonly doubts: readonly LineNote[];
}

const DISK = 'disk';
const ROLE_QUESTIONS = ['victim', 'bulk', 'symptom'];
const NO_CGROUP = 'none';
const CUT_SHORT =
  'Only a part of the command’s output was pasted, and what is missing is assumed. Copy it from “osrelease” to “End of survey”.';
const IN_CONTAINER =
  'The command was run inside a container. Commands with sudo are for its host, and change that for every container.';
const NOTHING_KNOWN =
  'Nothing in this text is a setting that we know. Paste what the command prints, or nothing at all.';
const OTHER_KERNEL =
  'This kernel lacks the settings of today’s Linux, so only changes to programs and devices are tried. Try its own settings in the lab.';
export const GROUP_LIMITS = ['memory_max', 'io_max_write', 'io_max_write_iops'];

const choicesOf = <K extends string, V>(table: Record<K, V>, label: (entry: V) => string): [K, string][] =>
  (Object.keys(table) as K[]).map((key) => [key, label(table[key])]);

const askSymptom = (draft: Draft, guess: SymptomName): SymptomName =>
  draft.ask(
    'symptom',
    'What do you see?',
    guess,
    choicesOf<SymptomName, Symptom>(SYMPTOMS, ({ complaint }) => complaint),
  );

const bareMachine = (drive: Drive, writesBack: boolean): Scenario =>
  readScenario({
    version: 1,
    title: 'My machine',
    kernel: 'linux-6.12',
    duration: '24h',
    until: 'done',
    machine: { dirtyable: '8GiB' },
    fs: { type: 'ext4' },
    devices: [{ name: DISK, capacity: '4TiB', ...drive.settings, ...(writesBack && drive.cache) }],
    tasks: [],
  });

interface Place {
  readonly mount?: Mount;
  readonly volume?: Disk;
  /** The first is the one that is run. */
  readonly disks: readonly Disk[];
}

function askPlace(draft: Draft, survey: Survey): Place {
  const guess = hosts.likeliestMount(survey, draft.answerTo('symptom') === 'end');
  const mounts = survey.mounts.map(({ path, type }) => [path, `${path} (${type})`] as const);
  const path =
    guess &&
    draft.ask('mount', 'Where the data is', guess.path, mounts, mounts.length > 1 ? 'assumed' : 'pasted');
  const mount = survey.mounts.find((other) => other.path === path);
  const volume = mount && hosts.volumeOf(survey, mount);
  const under = volume ? hosts.disksUnder(survey, volume) : [];
  if (under.length > 0) return { mount, volume, disks: under };
  if (hosts.isRemote(mount)) return { mount, disks: [] };
  // The command shows what each disk holds. So these are other disks, and no command may name them.
  const lost = mount?.source.startsWith('/dev/') && !mount.source.startsWith('/dev/loop');
  const disks = survey.disks.filter((disk) => hosts.hasQueue(disk) && !(lost && disk.bus));
  if (lost && disks.length === 0)
    draft.remarks.push(`The disk under ${mount?.path ?? ''} is not in the paste, so we assumed one.`);
  const names = disks.map(({ name }) => [name, name] as const);
  const name =
    disks[0] &&
    draft.ask('device', 'The disk', disks[0].name, names, names.length > 1 ? 'assumed' : 'pasted');
  return { mount, disks: disks.filter((disk) => disk.name === name) };
}

function applyPaste(draft: Draft, reading: Reading): void {
  const { scenario, remarks } = applyReading(draft.scenario, { ...reading, kind: 'settings', jobs: [] });
  draft.scenario = scenario;
  draft.notes.push(...remarks.filter((remark) => !/^(?:The values of|Dirtyable memory is \d)/.test(remark)));
  for (const { name } of reading.steps) {
    const key = deviceFile(name)?.key;
    draft.mark(key ? `${scenario.devices[0]?.name ?? ''}.${key}` : name, 'pasted');
  }
  if ('dirtyable_bytes' in reading.result) draft.mark('machine.dirtyable', 'pasted');
  if ('cpus' in reading.result) draft.mark('machine.cpus', 'pasted');
}

/** Each program gets a group, so that limits can be typed. Gives the host's cgroups that those stand for. */
function addCgroups(draft: Draft, survey: Survey, { volume, disks }: Place): Host['cgroups'] {
  const roles = likeliestRoles(draft.scenario);
  if (!roles || !kernelOf(draft.scenario).has('cgroups')) return {};
  const choices = [
    [NO_CGROUP, 'One with no limits'] as const,
    ...survey.cgroups.map(({ path }) => [path, path] as const),
  ];
  const members = [...new Set([roles.bulk, roles.victim])].map((task, index) => {
    const role = roles.bulk === roles.victim ? 'lone' : index === 0 ? 'bulk' : 'victim';
    const guess = hosts.likeliestCgroup(survey, role)?.path ?? NO_CGROUP;
    const question = index === 0 ? 'bulk_cgroup' : 'victim_cgroup';
    const path = choices.length > 1 && draft.ask(question, `The cgroup of ${task.name}`, guess, choices);
    return {
      task: task.name,
      group: `${task.name.slice(0, 24)}-cgroup`,
      cgroup: survey.cgroups.find((other) => other.path === path),
    };
  });
  const [first, second] = members;
  if (first?.cgroup && first.cgroup === second?.cgroup) first.group = second.group = 'cgroup';
  draft.scenario = readScenario({
    ...draft.scenario,
    groups: [...new Set(members.map(({ group }) => group))].map((name) => ({ name })),
    tasks: draft.scenario.tasks.map((task) => ({
      ...task,
      group: members.find((member) => member.task === task.name)?.group ?? task.group,
    })),
  });
  const numbers = [volume, ...disks].flatMap((disk) => disk?.files.get('dev') ?? []);
  for (const { group, cgroup } of members)
    if (cgroup) draft.paste(group, hosts.limitsOf(hosts.lineOf(survey, cgroup), numbers));
  const [bulk, victim] = [first?.cgroup === second?.cgroup ? undefined : first, second ?? first].map(
    (member) => member?.cgroup && hosts.confinementOf(survey, member.cgroup, numbers),
  );
  return { bulk, victim };
}

/** `asked` is the symptom, if that has decided the workloads. Otherwise it follows from the victim. */
function askRoles(draft: Draft, asked: SymptomName | undefined, followed?: string): Roles {
  const likely = likeliestRoles(draft.scenario);
  if (!likely) throw new InputError('No task of this scenario reads or writes, so nothing in it can stall.');
  if (asked) {
    const { victim, bulk }: Symptom = SYMPTOMS[asked];
    return { symptom: asked, victim: (victim ?? bulk).name, bulk: bulk.name };
  }
  const tasks = tasksWithFiles(draft.scenario);
  const names = tasks.map(({ name }) => [name, name] as const);
  const victim = draft.ask(
    'victim',
    'Who suffers',
    tasks.find(({ name }) => name === followed)?.name ?? likely.victim.name,
    names,
    'assumed',
  );
  const bulk = draft.ask('bulk', 'Who writes the most', likely.bulk.name, names, 'assumed');
  return { victim, bulk, symptom: askSymptom(draft, symptomOf(taskNamed(draft.scenario, victim))) };
}

export const taskNamed = ({ tasks }: Scenario, name: string): Part =>
  tasks.find((task) => task.name === name) as Part;

export const isScheduled = (device: Part): boolean => !partsOfDevice(device).has('arrival-order');

/** Fills in what follows from the drive's depth and the scheduler, and refuses a queue that no host can have. */
function settleQueue(
  draft: Draft,
  drive: Drive,
  shownTags: number | undefined,
  shownScheduler: unknown,
): number {
  const device = (): Part => draft.scenario.devices[0] as Part;
  const [slots, depth] = [`${DISK}.queue_slots`, `${DISK}.queue_depth`];
  const scheduled = isScheduled(device());
  // Choosing a scheduler resets nr_requests.
  if (draft.origins.get(slots) === 'pasted' && device().scheduler !== shownScheduler)
    draft.mark(slots, 'assumed');
  // With no scheduler, a host's nr_requests is its depth unless somebody has lowered it.
  if (!scheduled && draft.origins.get(slots) === 'pasted')
    draft.assume(DISK, { queue_depth: Number(device().queue_slots) });
  const tags = Math.max(shownTags ?? 0, Number(device().queue_depth) || Number(device().queue_slots));
  draft.assume(DISK, {
    queue_slots: Math.min(usualSlots(scheduled, tags), 4096),
    wbt_depth: drive.scsi ? 0 : Math.min(usualSlots(scheduled, tags), 4096),
  });
  if (
    !scheduled &&
    Number(device().queue_slots) > tags &&
    [slots, depth].some((name) => draft.origins.get(name) === 'typed')
  )
    draft.problems.set(
      draft.origins.get(slots) === 'typed' ? slots : depth,
      `With no scheduler, nr_requests (${String(device().queue_slots)}) cannot be more than the drive’s depth (${formatCount(tags)}).`,
    );
  return tags;
}

const patientFrom = (draft: Draft, roles: Roles, host: Host, doubts: readonly LineNote[]): Patient => {
  const { scenario, origins, usual, questions, problems, remarks, notes } = draft;
  const idle =
    usual === 'lab' ? [] : groupsOf(scenario).filter((group) => !GROUP_LIMITS.some((key) => group[key]));
  const run = idle.reduce((sofar, { name }) => withoutPart(sofar, 'groups', name), scenario);
  return {
    scenario: run,
    editable: scenario,
    origins,
    usual,
    questions,
    problems,
    remarks,
    notes,
    roles,
    host,
    doubts,
  };
};

function fromHost({ paste, answers }: Inquiry): Patient {
  requireAtMost('characters in pasted text', paste.length, LIMITS.textBytes);
  const survey = readSurvey(paste);
  const draft = new Draft(bareMachine(DRIVES['hard-disk'], true), answers, 'assumed');
  if (survey.cutShort) draft.remarks.push(CUT_SHORT);
  if (hosts.isInContainer(survey)) draft.remarks.push(IN_CONTAINER);
  const place = askPlace(draft, survey);
  const [disk] = place.disks;
  const reading = readPasted(survey.restFor(disk?.name));
  if (
    paste.trim() !== '' &&
    !disk &&
    !place.mount &&
    !survey.release &&
    !reading.notes.some(({ verdict }) => verdict === 'understood') &&
    reading.steps.length + reading.jobs.length === 0
  )
    draft.problems.set(
      'paste',
      paste.includes('/proc/self/mountinfo')
        ? 'This is the command itself. Run it on the machine, and paste what it prints.'
        : NOTHING_KNOWN,
    );
  const refused = reading.notes.find(({ verdict }) => verdict === 'refused');
  if (refused) draft.problems.set('paste', `Line ${refused.line}: ${refused.note}`);

  const shown = disk && hosts.kindOf(disk);
  const kinds = choicesOf<DriveName, Drive>(DRIVES, ({ label }) => label);
  const drive: Drive =
    DRIVES[draft.ask('drive', 'Kind of device', shown ?? 'hard-disk', kinds, shown ? 'pasted' : 'assumed')];
  draft.scenario = bareMachine(drive, disk?.files.get('queue/write_cache') !== 'write through');
  if (disk) draft.paste(DISK, hosts.queueSettingsOf(disk));
  if (place.mount) draft.paste('fs', hosts.fsSettingsOf(place.mount));
  if (/^6\.12(?!\d)/.test(survey.release ?? '')) draft.mark('kernel', 'pasted');
  applyPaste(draft, reading);
  const shownScheduler = draft.scenario.devices[0]?.scheduler;

  const asked = reading.jobs.length > 0 ? undefined : askSymptom(draft, 'commits');
  addWorkloads(draft, SYMPTOMS[asked ?? 'commits'], reading);
  const cgroups = addCgroups(draft, survey, place);
  draft.applyAnswers(asked ? [] : ROLE_QUESTIONS);
  const roles = askRoles(draft, asked);
  const tags = settleQueue(draft, drive, disk && hosts.tagsOf(disk), shownScheduler);
  sizeWorkloads(
    draft,
    SYMPTOMS[roles.symptom],
    taskNamed(draft.scenario, roles.victim),
    taskNamed(draft.scenario, roles.bulk),
  );

  const disks = disk ? place.disks.map(({ name }) => name) : [drive.placeholder];
  const host: Host = {
    disks,
    volume: place.volume?.name ?? disks[0] ?? '',
    mapperName: /^\w[\w.+-]*$/.exec(place.volume?.files.get('dm/name') ?? '')?.[0],
    mount: place.mount,
    release: survey.release,
    tags,
    ...(disk && draft.origins.get(`${DISK}.scheduler`) === 'pasted' && hosts.schedulersOf(disk)),
    hasDepthFile: disk?.bus ? disk.files.has('device/queue_depth') : drive.scsi,
    hasWbt: !disk || hosts.hasWbt(disk),
    cgroupVersion: survey.cgroupVersion,
    cgroups,
  };
  draft.remarks.push(...hosts.standInsFor(host));
  return patientFrom(
    draft,
    roles,
    host,
    reading.notes.filter(({ verdict }) => verdict === 'warning'),
  );
}

function fromLab({ answers }: Inquiry, lab: NonNullable<Inquiry['lab']>): Patient {
  const draft = new Draft(scenarioOf(lab), answers, 'lab');
  draft.applyAnswers(ROLE_QUESTIONS);
  const roles = askRoles(draft, undefined, findPreset(lab.base)?.follow);
  if (!kernelOf(draft.scenario).has('dirty-sysctls')) draft.remarks.push(OTHER_KERNEL);
  const device = deviceOf(draft.scenario, taskNamed(draft.scenario, roles.bulk));
  const tags = Number(device.queue_depth) || Number(device.queue_slots);
  const host = {
    disks: ['sdX'],
    volume: 'sdX',
    tags,
    hasDepthFile: Boolean(device.queue_depth),
    cgroups: {},
    hasWbt: true,
  };
  return patientFrom(draft, roles, host, []);
}

/** A refused answer is left out and listed under `problems`. It throws only if there is no machine to speak of. */
export const patientOf = (inquiry: Inquiry): Patient =>
  inquiry.lab ? fromLab(inquiry, inquiry.lab) : fromHost(inquiry);

/** Whether a text says anything of a host or its jobs, even wrongly. */
export const tellsOfHost = (paste: string): boolean =>
  paste.trim() !== '' && patientOf({ paste, answers: [] }).problems.get('paste') !== NOTHING_KNOWN;
