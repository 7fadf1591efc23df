/** Whatever our parsers are given, they give a result or an InputError. `FUZZ=50` runs longer, with a new seed. */
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { judge } from '../../src/analysis/crash/verdict';
import { completionsIn } from '../../src/analysis/documents/complete';
import { edited, valueAt } from '../../src/analysis/documents/edit';
import { readWork, reportOn } from '../../src/analysis/documents/examine';
import { LIST_OF, kindOfText } from '../../src/analysis/documents/kind';
import { readSource } from '../../src/analysis/documents/source';
import { drawnIn, scenarioAt, vocabularyOf } from '../../src/analysis/documents/vocabulary';
import { readLessonLink, writeLessonLink } from '../../src/analysis/lessons/link';
import { exerciseOf } from '../../src/analysis/assignments/exercise';
import { assignmentInLink, writeHandIn, writeStudentLink } from '../../src/analysis/assignments/links';
import { markPart } from '../../src/analysis/assignments/marking';
import { readRoster } from '../../src/analysis/assignments/roster';
import { Runner } from '../../src/analysis/assignments/runner';
import { assignmentInText } from '../../src/analysis/assignments/source';
import { formOf } from '../../src/analysis/advice/fields';
import { readStallLink, writeStallLink } from '../../src/analysis/advice/inquiry';
import { patientOf } from '../../src/analysis/advice/patient';
import { evaluate, namesIn } from '../../src/analysis/formula';
import { formatQuantity } from '../../src/analysis/metric-format';
import { readTrace } from '../../src/analysis/ftrace';
import { judgeGoal, lockedChanges, progressOf } from '../../src/analysis/goals';
import { readUploads } from '../../src/analysis/marking/dropped';
import { FORM_NAMES, writeGradebook } from '../../src/analysis/marking/gradebooks';
import { readHandIns } from '../../src/analysis/marking/hand-ins';
import { HAND_IN_LINKS } from '../../src/analysis/marking/link-forms';
import { linksToMark, reviewOf } from '../../src/analysis/marking/review';
import { classOf } from '../../src/analysis/marking/students';
import { uploadOf } from '../../src/analysis/marking/upload';
import { readPolicyLink, writePolicyLink } from '../../src/analysis/race/link';

import { Engine } from '../../src/engine/engine';
import { compile } from '../../src/engine/orders';
import { readCrashLink, writeCrashLink } from '../../src/pages/crash/link';
import { briefly } from '../../src/scenario/build';
import { EXAMPLES } from '../../src/scenario/crash/examples';
import { readProgram } from '../../src/scenario/crash/program';
import { attempt, salvage } from '../../src/scenario/edit';
import { applyReading, readPasted } from '../../src/scenario/import';
import { InputError } from '../../src/scenario/input-error';
import { parseJson } from '../../src/scenario/json';
import { decodeText } from '../../src/scenario/text';
import { checkLink, parseLink, scenarioOf, writeLink } from '../../src/scenario/link';
import { compilePolicy } from '../../src/scenario/policy';
import { completionsAt } from '../../src/scenario/policy/complete';
import { GAUGES, KEYWORDS } from '../../src/scenario/policy/language';
import { SHIPPED } from '../../src/scenario/policy/shipped';
import { PRESETS } from '../../src/scenario/presets';
import { readScenario } from '../../src/scenario/read';
import { scenarioForExt4Setup } from '../../src/scenario/recordings/ext4-machine';
import { readExt4Setup } from '../../src/scenario/recordings/ext4-setup';
import { ext4SetupNamed } from '../../src/scenario/recordings/setups';
import { readScript } from '../../src/scenario/script';
import { SETTINGS } from '../../src/scenario/settings';
import pasted from '../fixtures/inputs/expected.json';
import released from '../fixtures/released-links.json';
import { canvasGradebook, moodleText, moodleWorksheet, zipOf } from '../platforms';
import { rounds } from './arbitraries';
import { engine, resultsOf, scenario } from './lab';

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

const AWKWARD = [
  ...'"\'`,;:=&#%?@|<>()[]{}$*/\\-. \t\r\n\0\ufeff\u2028\ud800',
  ...['', '0', '-1', '0.5', '1e999', '1e-99', 'NaN', '9'.repeat(30), 'null', '%00', '%ff', '1PiB', '24h'],
  ...['__proto__', 'constructor', 'toString', 'length', 'name', 'events', 'machine'],
];
const wordsOf = (text) => text.match(/[\w.-]+|[^]/g) ?? [];

/** A sample with a few of its words dropped, or replaced by awkward ones or those of other samples. */
function mangled(samples, more = []) {
  const word = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.constantFrom(...new Set([...samples.flatMap(wordsOf), ...more])),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(1, 1, 1, 0, 2, 40), word), {
    maxLength: 3,
  });
  return fc
    .tuple(fc.constantFrom(...samples), edits)
    .map(([sample, all]) =>
      all
        .reduce(
          (words, [at, cut, put]) => words.toSpliced(at % (words.length + 1), cut, put),
          wordsOf(sample),
        )
        .join(''),
    );
}

/** Some inputs must be taken and some refused, or the round has tried too little. */
async function fuzz(inputs, runs, parse) {
  const outcomes = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await parse(input);
      outcomes.add('taken');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).not.toContain('[object Object]');
      outcomes.add('refused');
    }
  });
  await fc.assert(property, rounds(runs));
  expect([...outcomes].sort()).toEqual(['refused', 'taken']);
}

/** What is taken must be whole: it can be saved, read again and handed to the engine. */
function expectSound(taken) {
  expect(attempt(() => readScenario(JSON.parse(JSON.stringify(taken))))).toEqual(taken);
  compile(taken);
}

const LINKS = released.map(({ link }) => link).filter((link) => link.split('&').length > 2);
const KEYS = SETTINGS.flatMap(({ key }) => [key, `disk.${key}`, `dd.${key}`]);
const CHALLENGE = parseLink(LINKS.find((link) => link.includes('goal='))).challenge;

test('links', () =>
  fuzz(mangled(LINKS, KEYS), 300, (text) => {
    expect(attempt(() => scenarioOf(salvage(text)))).not.toBeInstanceOf(InputError);
    const link = checkLink(parseLink(text));
    expectSound(scenarioOf(link));
    expect(attempt(() => checkLink(parseLink(writeLink(link))))).not.toBeInstanceOf(InputError);
    expect(attempt(() => lockedChanges(CHALLENGE, scenarioOf(link)))).toBeInstanceOf(Array);
  }));

function examine(inquiry) {
  const patient = patientOf(inquiry);
  formOf(patient);
  expectSound(patient.scenario);
  expect([...patient.host.disks, patient.host.volume].join('')).toMatch(/^[\w-]+$/);
  for (const problem of patient.problems.values()) throw new InputError(problem);
}

test('what the survey command prints', () =>
  fuzz(mangled([fixture('hosts/postgres-on-lvm.txt'), 'vm.dirty_ratio = 5']), 60, (paste) =>
    examine({ paste, answers: [] }),
  ));

test('links to advice', () => {
  const answers = [
    { name: 'drive', value: 'nvme' },
    { name: 'disk.rate', value: '90' },
  ];
  const links = [
    { paste: 'vm.dirty_ratio = 5', answers },
    { paste: '', answers: answers.slice(1), lab: { base: 'throttle', changes: [] } },
  ];
  const queries = links.map((link) => writeStallLink(link).split('?')[1]);
  return fuzz(mangled(queries, KEYS), 80, (query) => examine(readStallLink(new URLSearchParams(query))));
});

const TIMED = scenario('throttle', 'vm.dirty_ratio@1=5', 'dd.signal@2=kill', 'power_cut=3s');
const FILES = [TIMED, ...PRESETS.map((preset) => preset.scenario)].map((whole) =>
  JSON.stringify(briefly(whole)),
);

test('scenario files, as text', () =>
  fuzz(mangled(FILES, KEYS), 800, (text) =>
    expectSound(readScenario(parseJson(decodeText(Buffer.from(text)), 'The file'))),
  ));

test('set-ups of recordings on ext4', () => {
  const samples = ['container-io-max', 'reader-beside-bulk-deadline', 'commits-beside-bulk-nodelalloc'].map(
    (name) => JSON.stringify(ext4SetupNamed(name)),
  );
  return fuzz(mangled(samples), 400, (text) =>
    expectSound(scenarioForExt4Setup(readExt4Setup(parseJson(text, 'The set-up')))),
  );
});

function placesIn(json) {
  const places = [];
  const data = JSON.parse(json, function note(key, item) {
    if (key !== '') places.push([this, key]);
    return item;
  });
  return { data, places };
}

test('an object that cannot be made text is refused in place of every value', () => {
  const { data, places } = placesIn(JSON.stringify(TIMED));
  for (const [owner, key] of places) {
    const value = owner[key];
    owner[key] = { toString: 0 };
    expect(() => readScenario(data), key).toThrow(InputError);
    owner[key] = value;
  }
});

test('scenarios packed in a link, with any value in any place', () => {
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(...AWKWARD),
    fc.constantFrom({ toString: 0 }, [[]]),
  );
  const keys = fc.option(fc.constantFrom('kernel', 'type', ...AWKWARD), { freq: 2 });
  const files = fc.oneof(fc.constant(FILES[0]), fc.constantFrom(...FILES));
  return fuzz(fc.tuple(files, fc.noBias(fc.nat()), keys, values), 800, ([file, at, newKey, value]) => {
    const { data, places } = placesIn(file);
    const [owner, key] = places[at % places.length];
    Object.defineProperty(owner, Array.isArray(owner) ? key : (newKey ?? key), { value, enumerable: true });
    const packed = deflateRawSync(JSON.stringify(data)).toString('base64url');
    expectSound(scenarioOf(parseLink(`#/lab?v=1&s=${packed}`)));
  });
});

test('pasted settings and fio jobs, under any kernel', () => {
  const texts = mangled(Object.keys(pasted).map((name) => fixture(`inputs/${name}`)));
  const bases = ['throttle', 'kraus-2012-flash', 'phillips-2001', 'camera'].map((name) => scenario(name));
  return fuzz(fc.tuple(texts, fc.constantFrom(...bases)), 400, ([text, base]) =>
    expectSound(applyReading(base, readPasted(decodeText(Buffer.from(text)))).scenario),
  );
});

test('ftrace text, plain or gzipped and damaged', () => {
  const lines = fixture('trace-excerpt.txt').split('\n');
  const samples = ['global_dirty_state', 'balance_dirty_pages'].map((event) =>
    lines
      .filter((line) => line.includes(event))
      .slice(0, 2)
      .join('\n'),
  );
  return fuzz(fc.tuple(mangled(samples), fc.boolean(), fc.nat(2000)), 300, async ([text, gzipped, flip]) => {
    const bytes = (gzipped ? gzipSync(text) : Buffer.from(text)).map((byte, at) =>
      at === flip ? ~byte : byte,
    );
    const { level, limit, rateLimit, pauses, durationS } = await readTrace(
      'trace',
      new Blob([bytes]).stream(),
    );
    const numbers = [level, limit, rateLimit, pauses].flatMap(({ t, value }) => [...t, ...value]);
    expect([durationS, ...numbers].filter((number) => !Number.isFinite(number))).toEqual([]);
  });
});

test('scripts', () => {
  const samples = [
    'write a 16KiB at 4KiB; fsync()\nsleep 2ms, read a 1MiB, unlink a, sync',
    'w0:a,w1:,,r0,t1',
  ];
  return fuzz(mangled(samples), 1000, (text) => {
    const numbers = readScript(text).steps.flatMap(({ file, offset, amount }) => [file, offset, amount]);
    expect(numbers.filter((number) => !Number.isSafeInteger(number) || number < 0)).toEqual([]);
  });
});

test('formulas and goals', () => {
  const run = resultsOf(scenario('throttle', 'duration=1s'));
  const runs = (name) => (name === '' || name === 'start' ? run : undefined);
  const samples = [
    'Quick | dd.mib_s >= 80% * start:dd.mib_s',
    'level_bytes@0.5s / disk.rate - 2 s ~ elapsed_s + 1ms',
  ];
  return fuzz(mangled(samples, KEYS), 1500, (text) => {
    namesIn(text);
    attempt(() => formatQuantity(evaluate(text.split('~')[0], runs)));
    expect(progressOf(judgeGoal(text, runs))).not.toMatch(/NaN|undefined/);
  });
});

test('a class, from its files and its list to its gradebooks', async () => {
  const link = 'https://example.org/#/hand-in/x?v=1&h=AAA&sum=0123456789ab';
  const people = [
    [11, 'A B', 'a@example.org', link],
    [12, 'C', 'c@example.org'],
  ];
  const tables = [
    moodleWorksheet(people),
    canvasGradebook('X', [['B, A', 11, 's1', 'a']]),
    `id,name,link\ns1,A B,${link}`,
  ];
  const scheme = { kind: 'assignment', title: 'X', max: 2, parts: [], headings: [] };
  const mark = { result: 'pass', points: 2, id: 's1', parts: [], cells: [] };
  const marked = (handIns, list) => {
    const group = classOf(handIns, list, HAND_IN_LINKS);
    const review = reviewOf(scheme, group, new Map(linksToMark(group).map((one) => [one, mark])));
    expect(new Set(group.rows.map(({ cells }) => cells.length))).toEqual(new Set([group.headings.length]));
    for (const form of FORM_NAMES) attempt(() => writeGradebook(form, review));
  };
  await fuzz(fc.tuple(mangled(tables), mangled(tables)), 400, ([text, list]) =>
    marked({ name: 'It', text }, { name: 'The list', text: list }),
  );
  const zip = zipOf({ ...moodleText('A B', 11, link), ...moodleText('C', 12, link) });
  await fuzz(fc.tuple(fc.noBias(fc.nat(zip.length - 1)), fc.nat(255)), 200, async ([at, byte]) => {
    const { folder } = await readUploads([
      uploadOf('a.zip', new Blob([Uint8Array.from(zip).with(at, byte)])),
    ]);
    marked(folder);
  });
});

test('tables of hand-ins', () => {
  const link = 'https://example.org/#/lab?v=1&open=seed,kernel&my:seed=2';
  const samples = [
    link,
    `Name,Link\r\n"A, ""B""",${link}\r\nC,\r\n`,
    `sep=;\nA;"<a href=""${link}"">it</a>";7\nB\t${link}`,
  ];
  return fuzz(mangled(samples), 1500, (text) => {
    const { headings, rows } = readHandIns(text, 'The table');
    expect(new Set(rows.map(({ cells }) => cells.length))).toEqual(new Set([headings.length]));
  });
});

const STARTS = ['lesson', 'assignment'].map((kind) => readFileSync(`content/starts/${kind}.yaml`, 'utf8'));
const YAML_SIGNS = ['&a ', '*a', '<<: ', '!!binary ', '? ', '\n---\n', '\n  - ', '|'];

test('lessons and assignments, as the desk reads, completes and edits them', () =>
  fuzz(fc.tuple(mangled(STARTS, YAML_SIGNS), fc.nat(1200)), 200, ([text, cursor]) => {
    const { data, tree, place } = readSource(text);
    const kind = kindOfText(text) ?? 'lesson';
    completionsIn(
      text,
      Math.min(cursor, text.length),
      vocabularyOf(scenarioAt(kind, data, 0)),
      drawnIn(data),
    );
    if (!tree) throw new InputError('It is not YAML.');
    const path = [LIST_OF[kind], 0, 'set', 'seed'];
    expect(valueAt(readSource(edited(text, [{ path, value: 7 }])).data, path)).toBe(7);
    const { work, faults } = readWork(data);
    for (const { line, problem } of [...faults, ...(work ? reportOn(work, []).findings : [])].map(place)) {
      expect(line).toBeLessThanOrEqual(text.split('\n').length);
      expect(problem).not.toContain('[object Object]');
    }
    if (work?.kind === 'lesson') readLessonLink(new URLSearchParams(writeLessonLink(data).split('?')[1]));
  }));

const SHIPPED_WORK = ['lessons', 'assignments'].map((kind) =>
  readdirSync(`content/${kind}`).map((name) =>
    JSON.stringify(readSource(readFileSync(`content/${kind}/${name}`, 'utf8')).data),
  ),
);

/** A file's data, with one value dropped, mangled, or replaced by another of the file's or by any at all. */
const withOneChange = (files) =>
  fc.constantFrom(...files).chain((file) => {
    const values = placesIn(file).places.map(([owner, key]) => owner[key]);
    return fc.noBias(fc.nat(values.length - 1)).chain((at) =>
      fc
        .oneof(
          mangled([typeof values[at] === 'object' ? '1' : String(values[at])]),
          fc.constantFrom(...values),
          fc.constantFrom(undefined, 0, -1, 0.5, 1e300, [], {}, ...AWKWARD),
          fc.jsonValue({ maxDepth: 2 }),
        )
        .map((value) => {
          const { data, places } = placesIn(file);
          const [owner, key] = places[at];
          owner[key] = value;
          return JSON.stringify(data);
        }),
    );
  });

test('the course’s lessons, with any value in any place, in a link', () =>
  fuzz(withOneChange(SHIPPED_WORK[0]), 40, (json) =>
    readLessonLink(new URLSearchParams(writeLessonLink(JSON.parse(json)).split('?')[1])),
  ));

test('the course’s assignments, with any value in any place', () =>
  fuzz(withOneChange(SHIPPED_WORK[1]), 25, (json) => {
    const assignment = assignmentInText(json);
    expect(attempt(() => assignmentInLink(writeStudentLink(assignment)))).toEqual(assignment);
    exerciseOf(assignment, { id: 'ada' });
  }));

/** What is taken must be a program in its own right, which the engine runs to the files that it should leave. */
function expectRuns(program) {
  if (program.calls.length === 0) return;
  expect(attempt(() => readProgram(program.text).after)).toEqual(program.after);
  expect(judge(engine, program).states.timeline.at(-1).files).toEqual(program.after);
}

const PROGRAMS = EXAMPLES.map(({ text }) => text.replace(/ *#.*/g, '').trim());

test('crash programs, as far as their verdict', () =>
  fuzz(mangled(PROGRAMS), 100, (text) => expectRuns(readProgram(text))));

test('straces, with the words of their calls changed', () => {
  // Without the lines that load the program, a change is likely to hit a call that matters.
  const traces = readdirSync('tests/fixtures/straces')
    .filter((name) => name.endsWith('.txt'))
    .map((name) =>
      fixture(`straces/${name}`).replace(/^.*(\/(usr|lib|etc|proc|sys)\b|mmap|ENOENT).*\n/gm, ''),
    );
  const short = 'creat("f", 0644) = 3\npwrite64(3, ""..., 4096, 8192) = 4096\nrename("f", "g") = 0';
  return fuzz(fc.oneof(mangled(traces), mangled([short])), 60, (text) => expectRuns(readProgram(text)));
});

test('a link to a crash always opens', () => {
  const links = [PROGRAMS[0], EXAMPLES[1].text, PROGRAMS.join('\n')].map(
    (text) =>
      writeCrashLink({ text, mode: 'defaults', busy: 'later', t: 1.5, cut: true, worst: 2 }).split('?')[1],
  );
  return fuzz(mangled(links), 300, (query) => {
    const { text, t, problem } = readCrashLink(new URLSearchParams(query));
    expect([typeof text, Number.isFinite(t ?? 0)]).toEqual(['string', true]);
    if (problem) throw new InputError(problem);
  });
});

const POLICIES = SHIPPED.map(({ text }) => text);

test('a policy has faults on its own lines, or else the engine accepts its bytecode and runs it', () =>
  fuzz(mangled(POLICIES, [...KEYWORDS, ...Object.keys(GAUGES)]), 400, (text) => {
    for (const { line } of compilePolicy(text).faults)
      expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    expect(completionsAt(text, text.length >> 1).from).toBeLessThanOrEqual(text.length >> 1);
    const sets = ['kernel=policy', 'duration=0.3s', 'machine.dirtyable=16MiB', 'event_budget=5000'];
    expect(resultsOf(scenario('throttle', ...sets, `policy=${text}`)).metrics.elapsed_s).toBeLessThan(1);
  }));

test('a link to a policy always opens', () => {
  const links = [POLICIES[0], 'write', POLICIES.join('\n')].map((text) =>
    writePolicyLink({ text, t: 1 }).slice(9),
  );
  return fuzz(mangled(links), 300, (query) => {
    const { text, problem } = readPolicyLink(new URLSearchParams(query));
    expect(text).toBeTypeOf('string');
    if (problem) throw new InputError(problem);
  });
});

const HOMEWORK = fixture('assignment.yaml');

test('assignments', () =>
  fuzz(mangled([HOMEWORK], ['with', 'items', 'letters', 'repeat', '$$', '$size']), 80, (text) => {
    const assignment = assignmentInText(text);
    expect(attempt(() => assignmentInLink(writeStudentLink(assignment)))).toEqual(assignment);
    exerciseOf(assignment, { id: 'ada' });
  }));

test('links to an assignment, and hand-ins', () => {
  const assignment = assignmentInText(HOMEWORK);
  const samples = [writeStudentLink(assignment, 'ada'), writeHandIn(assignment, 'ada', { wait: '3 s' })];
  return fuzz(mangled(samples), 150, (text) => expect(assignmentInLink(text)).toEqual(assignment));
});

test('answers to each kind of part', async () => {
  const runner = new Runner(await Engine.create());
  for (const posed of exerciseOf(assignmentInText(HOMEWORK), { id: 'ada' }).parts) {
    const property = fc.property(mangled([posed.solve(runner).answer]), (answer) => {
      expect(markPart(runner, posed, answer).problem).toBeUndefined();
    });
    fc.assert(property, rounds(40));
  }
});

test('rosters', () =>
  fuzz(
    mangled(['id\n1', 'Name,ID\r\n"A, ""B""",007\r\nC,\r\n', 'Class;\nlogin;mail\na;a@b.c']),
    500,
    (text) => {
      const { headings, students } = readRoster(text, 'The roster');
      expect(new Set(students.map(({ cells }) => cells.length))).toEqual(new Set([headings.length]));
    },
  ));
