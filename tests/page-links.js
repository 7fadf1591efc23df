/** The links to pages other than the lab, and to the lab's tabs: one of each form, and what the page reads from it. */
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { readStallLink, writeStallLink } from '../src/analysis/advice/inquiry';
import { patientOf } from '../src/analysis/advice/patient';
import { exerciseOf } from '../src/analysis/assignments/exercise';
import * as links from '../src/analysis/assignments/links';
import { shippedAssignments } from '../src/analysis/assignments/shipped';
import { assignmentInText } from '../src/analysis/assignments/source';
import { MODES } from '../src/analysis/crash/modes';
import { readLessonLink, writeLessonLink } from '../src/analysis/lessons/link';
import { playable } from '../src/analysis/lessons/playable';
import { HEATS, findHeat, scenarioOfHeat } from '../src/analysis/race/heats';
import { readPolicyLink, writePolicyLink } from '../src/analysis/race/link';
import { routeAt } from '../src/app/routes';
import { placeIn, practiceIn } from '../src/pages/assignment/address';
import { changesOf, readCrashLink, writeCrashLink } from '../src/pages/crash/link';
import { LESSONS, WALKS, findLesson } from '../src/pages/lessons/catalogue';
import { srcIn } from '../src/pages/use-fetched';
import { EXAMPLES } from '../src/scenario/crash/examples';
import { readProgram } from '../src/scenario/crash/program';
import { parseLink } from '../src/scenario/link';
import { findSlot, valueIn } from '../src/scenario/names';
import { SHIPPED } from '../src/scenario/policy/shipped';

// The desk's drafts listen for other tabs and the theme asks the system, and Node has neither.
globalThis.addEventListener ??= () => {};
globalThis.matchMedia ??= () => ({ matches: false });
const { textFor } = await import('../src/pages/teachers/starts');
const { shippedOffers } = await import('../src/pages/teachers/marking/offers');
const { session, visit } = await import('../src/pages/teachers/marking/session');
const { TABS } = await import('../src/pages/lab/Drawer');

const file = (path) => readFileSync(path, 'utf8');

/** A teacher's site, which here has the files of this project. */
const SITE = 'https://example.org/';
const fetched = (src) => file(src.replace(SITE, ''));

/** `form` names a link whose own text would change with the file that it packs. */
export function pageLinks() {
  const own = assignmentInText(file('tests/fixtures/assignment.yaml'));
  const padding = '# A comment that makes the text too long to stand in a link as it is.\n'.repeat(10);
  const [paste, answers] = [
    file('tests/fixtures/hosts/postgres-on-lvm.txt'),
    [{ name: 'disk.rate', value: '75' }],
  ];
  const packed = {
    'a long crash program': writeCrashLink({
      text: `${padding}write a "AB"\nfsync a`,
      mode: 'defaults',
      t: 1,
    }),
    'a long policy': writePolicyLink({ text: `${padding}every 5s: write` }),
    'a pasted host': writeStallLink({ paste, answers, advise: true, watch: 'short-queue' }),
    'a teacher’s lesson': writeLessonLink(parse(file('content/starts/lesson.yaml'), { merge: true })),
    'a teacher’s assignment': links.writeStudentLink(own),
    'a teacher’s assignment for one student': `${links.writeStudentLink(own, 'Zoë.k')}&part=left`,
    'marking a teacher’s assignment': `#/teachers/mark?link=${encodeURIComponent(links.writeStudentLink(own))}`,
    'a hand-in': links.writeHandIn(own, 'ada', { wait: '24 s', long: 'A' }),
  };
  const plain = [
    ...EXAMPLES.map(({ name }) => `#/crash?v=1&example=${name}`),
    ...MODES.map(({ name }) => `#/crash?v=1&program=write+a+%22A%22&mode=${encodeURIComponent(name)}`),
    '#/crash?v=1&example=rename&mode=noauto_da_alloc&busy=later&cut=12.5&worst=1',
    ...SHIPPED.map(({ name }) => `#/policy?v=1&from=${name}`),
    ...HEATS.map(
      ({ name }) => `#/policy?v=1&policy=every+5s%3A+write&workload=${name}&watch=early-flush&t=3`,
    ),
    '#/stall?v=1&drive=nvme&disk.rate=900MiB/s&backup.size=2GiB&advise=1',
    '#/stall?v=1&lab=preset%3Ddatabase-backup%26duration%3D14s&victim=db&advise=1',
    ...[...LESSONS, ...WALKS].map(({ name }) => `#/lesson/${name}`),
    ...shippedAssignments().map((one) => links.writeStudentLink(one, 'ada')),
    '#/assignment/crash-homework?v=1&practice=7&end=1',
    `#/lesson?v=1&src=${encodeURIComponent(`${SITE}content/starts/lesson.yaml`)}`,
    `#/assignment?v=1&src=${SITE}tests/fixtures/assignment.yaml&id=ada&part=left`,
    ...TABS.map(({ name }) => `#/lab?v=1&preset=throttle&details=${name}`),
    ...shippedOffers().map(({ key }) => `#/teachers/mark?${key}`),
    '#/teachers/write?new=lesson&from=fsync',
    '#/teachers/write?new=assignment&from=ssd-homework',
    `#/teachers/write?new=lesson&lab=${encodeURIComponent('#/lab?v=1&preset=usb-stick&vm.dirty_bytes=16MiB')}`,
  ];
  return [
    ...plain.map((link) => ({ link })),
    ...Object.entries(packed).map(([form, link]) => ({ form, link })),
  ];
}

/** Comments may be reworded. */
const code = (text) =>
  text
    .replace(/#.*/g, '')
    .trim()
    .split(/\s*\n\s*/);

/** Lists are objects here, so that a later release may add to them. */
const present = (names) => Object.fromEntries(names.map((name) => [name, true]));

function marked(query) {
  session.setState(session.getInitialState(), true);
  visit(query.toString(), shippedOffers());
  const { setup, problem = null } = session.getState();
  return { problem, offer: setup.offer.key, kind: setup.offer.homework.kind };
}

const READERS = {
  lab: ({ link }) => ({ tab: TABS.find(({ name }) => name === parseLink(link).details).name }),
  crash({ query }) {
    const { text, problem = null, ...rest } = readCrashLink(query);
    readProgram(text);
    const settings = Object.fromEntries(changesOf(rest.mode).map(({ name, value }) => [name, value]));
    return { program: code(text), problem, settings, ...rest };
  },
  policy({ query }) {
    const { text, problem = null, ...rest } = readPolicyLink(query);
    const { tasks } = scenarioOfHeat(findHeat(rest.workload), text);
    return { policy: code(text), problem, tasks: tasks.map(({ name }) => name), ...rest };
  },
  stall({ query }) {
    const { advise, watch, ...inquiry } = readStallLink(query);
    const { scenario, origins, questions, problems, roles } = patientOf(inquiry);
    const given = [...origins].filter(([name, origin]) => origin !== 'assumed' && findSlot(scenario, name));
    return {
      ...{ advise, watch, roles, lab: inquiry.lab, problems: [...problems.values()] },
      answers: Object.fromEntries(questions.map(({ name, value }) => [name, value])),
      values: Object.fromEntries(given.map(([name]) => [name, valueIn(findSlot(scenario, name))])),
    };
  },
  lesson({ name, query }) {
    const src = srcIn(query);
    const inFile = src && playable(src, parse(fetched(src), { merge: true })).lesson;
    const lesson = inFile ?? (name ? findLesson(name) : readLessonLink(query));
    const steps = present(lesson.steps.flatMap(({ id, formerly = [] }) => [id, ...formerly]));
    return { name: lesson.name, steps };
  },
  assignment({ link, query }) {
    const { id, ...named } = links.readStudentLink(link);
    const [src, practice] = [srcIn(query), practiceIn(query)];
    const assignment = src ? assignmentInText(fetched(src)) : links.assignmentOf(named);
    const { drawn } = exerciseOf(assignment, id ? { id } : { practice: practice ?? 1 });
    return { id, practice, ...placeIn(query), parts: assignment.parts.map((part) => part.id), drawn };
  },
  'hand-in'({ link }) {
    const { name, id, digest, answers } = links.readHandIn(link);
    return { name, id, answers, current: digest === exerciseOf(links.assignmentInLink(link), { id }).digest };
  },
  async teachers({ name, query }) {
    if (name === 'mark') return marked(query);
    const { steps, parts, machine, set } = parse(await textFor(query), { merge: true });
    return query.has('lab')
      ? { machine, set: { ...set, ...steps[0].set } }
      : { ids: present((steps ?? parts).map(({ id }) => id)) };
  },
};

/** Throws if the site has no such page, or the page refuses the link. */
export async function readByPage(link) {
  const { page, ...props } = routeAt(link);
  return READERS[page]({ link, ...props });
}
