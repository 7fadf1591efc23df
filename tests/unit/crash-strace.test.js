import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { checkProgram, readProgram } from '../../src/scenario/crash/program';
import { straceCommand } from '../../src/scenario/crash/strace';
import { rounds } from './arbitraries';

const fixture = (name) => readFileSync(`tests/fixtures/straces/${name}.txt`, 'utf8');
const callsOf = (trace) =>
  readProgram(trace)
    .text.replace(/ +# line \d+/g, '')
    .trim()
    .split('\n')
    .join('; ');
const notesOf = (trace) =>
  readProgram(trace)
    .notes.map(({ kind, line, text }) => `${kind} ${line}: ${text}`)
    .join('\n');

/** Creates f as descriptor 3. */
const NEW = 'openat(AT_FDCWD, "f", O_RDWR|O_CREAT|O_EXCL, 0600) = 3';
const BLOCK = 'write(3, ""..., 4096) = 4096';
const lines = (...all) => all.join('\n');

test.each([
  ['python-open-w', 'given config "A"; truncate config; write config "B"; close config'],
  [
    'sed-in-place',
    'given config "A"; create sedETnKpq; write sedETnKpq "B"; close sedETnKpq; rename sedETnKpq config',
  ],
  [
    'python-replace-fsync',
    'write config.tmp "C"; fsync config.tmp; close config.tmp; rename config.tmp config; fsync .',
  ],
  [
    'vim-write',
    'rename config config~; create config; truncate config; write config "B"; fsync config; close config; unlink config~',
  ],
  [
    'sqlite-commit',
    'fdatasync data.db-journal; write data.db "G" at 0; write data.db "H" at 1; fdatasync data.db',
  ],
])('%s', (name, calls) => expect(callsOf(fixture(name))).toContain(calls));

describe('the forms of a line', () => {
  const plain = [NEW, BLOCK, 'fsync(3) = 0', '+++ exited with 0 +++'];
  const SAME = 'create f; write f "A"; fsync f; close f';

  test.each([
    '',
    '812   ',
    '[pid   812] ',
    '812<my app> ',
    '10:00:01 ',
    '812 10:00:01.000200 ',
    '1700000000.000200 ',
    '     0.000200 ',
    '812 10:00:01.1 (+     0.000200) ',
    '[ 257] [00007f5decf61000] ',
    'trace.812:',
  ])('after %j', (prefix) => expect(callsOf(lines(...plain.map((line) => prefix + line)))).toBe(SAME));

  test.each([
    ['with durations and CRLF', plain.map((line) => line.replace(/= \d+$/, '$& <0.000020>')).join('\r\n')],
    ['in colour', lines(...plain.map((line) => `\x1b[33m${line}\x1b[0m`))],
    ['with numbers for flags', lines('openat(-100, "f", 0xc2, 0600) = 3', ...plain.slice(1))],
    [
      'with data that looks like a call',
      lines(NEW, 'write(3, "a\\") = 9, <x> (\\\\"..., 4096) = 4096', ...plain.slice(2)),
    ],
    [
      'among failures, signals and output',
      lines(
        '$ strace app',
        NEW,
        '--- SIGCHLD {si_signo=SIGCHLD} ---',
        'write(3, "", 9) = -1 ENOSPC (No space left on device)',
        'write(1, "hi\\n", 3hi',
        ') = 3',
        'fsync(3) = ? ERESTARTSYS (To be restarted)',
        ...plain.slice(1),
      ),
    ],
    [
      'cut in two by another thread',
      lines(
        `1 ${NEW}`,
        '1 write(3, ""..., 4096 <unfinished ...>',
        '2 write(9<TCP:[10.0.0.1:5->10.0.0.2:6]>, "", 1) = 1',
        '1 <... write resumed>) = 4096',
        '1 fsync(3) = 0',
        '1 close(3) = 0',
      ),
    ],
  ])('%s', (_, trace) => {
    expect(callsOf(trace)).toBe(SAME);
    expect(notesOf(trace)).toBe('');
  });

  test('names are unescaped, and are relative to where the program began', () => {
    const trace = lines(
      'mkdirat(AT_FDCWD</a\\76b>, "/a>b/caf\\303\\251 \\"x\\"", 0777) = 0',
      'mkdir("/\\x62", 0777) = 0',
    );
    expect(callsOf(trace)).toBe('mkdir "café %22x%22"; mkdir /b');
  });
});

describe('descriptors', () => {
  const after = (...more) =>
    callsOf(lines(...[NEW, ...more].map((line) => (/^\d/.test(line) ? line : `1 ${line}`)))).replace(
      'create f; ',
      '',
    );
  const fork = (flags) => `clone(child_stack=NULL, flags=${flags}, child_tidptr=0x7f) = 2`;

  test.each([
    'dup(3) = 7',
    'dup2(3, 7) = 7',
    'dup3(3, 7, O_CLOEXEC) = 7',
    'fcntl(3, F_DUPFD_CLOEXEC, 7) = 7',
  ])('%s shares the offset, and the last close counts', (dup) => {
    expect(after(dup, BLOCK, 'close(3) = 0', 'write(7, "", 1) = 1', 'close(7) = 0')).toBe(
      'write f "A"; write f "B"; close f',
    );
  });

  test.each([
    ['a forked child closes its own copy', [fork('SIGCHLD'), '2 close(3) = 0', BLOCK], 'write f "A"'],
    [
      'a thread closes the shared one',
      [fork('CLONE_FILES|CLONE_THREAD'), '2 close(3) = 0', BLOCK],
      'close f',
    ],
    [
      'a child runs before its fork returns',
      ['vfork( <unfinished ...>', `2 ${BLOCK}`, '<... vfork resumed>) = 2'],
      'write f "A"',
    ],
    ['exec keeps a descriptor', ['execve("/bin/x", [], 0x1) = 0', BLOCK], 'write f "A"'],
    [
      'unless it is marked',
      ['fcntl(3, F_SETFD, FD_CLOEXEC) = 0', 'execve("/bin/x", [], 0x1) = 0', 'sync() = 0'],
      'close f; sync',
    ],
    [
      'exit_group ends every thread',
      [
        'clone3({flags=CLONE_FILES|CLONE_THREAD, stack=0x1} => {parent_tid=[2]}, 88) = 2',
        '2 exit_group(0) = ?',
        'sync() = 0',
      ],
      'close f; sync',
    ],
    [
      'a child’s chdir is its own',
      [
        'mkdir("d", 0777) = 0',
        fork('SIGCHLD'),
        '2 chdir("d") = 0',
        '2 mkdir("x", 0777) = 0',
        'mkdir("y", 0777) = 0',
      ],
      'mkdir d; mkdir d/x; mkdir y',
    ],
    [
      'a directory’s descriptor follows its rename',
      [
        'mkdir("d", 0777) = 0',
        'open("d", O_RDONLY) = 4',
        'rename("d", "e") = 0',
        'renameat(AT_FDCWD, "f", 4, "g") = 0',
        BLOCK,
        'fsync(4) = 0',
      ],
      'mkdir d; rename d e; rename f e/g; write e/g "A"; fsync e',
    ],
    ['writes to a removed file are dropped', ['unlinkat(AT_FDCWD, "f", 0) = 0', BLOCK], 'unlink f'],
    [
      'lseek, pwrite and writev',
      ['lseek(3, 8192, SEEK_SET) = 8192', 'pwrite64(3, "", 1, 0) = 1', 'writev(3, [...], 2) = 4097'],
      'write f "A"; write f "BB" at 2',
    ],
    [
      'O_APPEND overrides pwrite',
      [BLOCK, 'fcntl(3, F_SETFL, O_RDWR|O_APPEND) = 0', 'pwrite64(3, "", 1, 0) = 1'],
      'write f "A"; write f "B"',
    ],
    ['O_SYNC', ['open("f", O_WRONLY|O_SYNC) = 4', 'write(4, "", 1) = 1'], 'write f "A"; fsync f'],
    [
      'copy_file_range and sendfile',
      ['copy_file_range(9, NULL, 3, [4096], 1, 0) = 1', 'sendfile(3, 9, NULL, 1) = 1'],
      'write f "A" at 1; write f "B" at 0',
    ],
    ['ftruncate to any length', ['ftruncate(3, 8193) = 0'], 'truncate f to 3'],
    [
      'a long write is shortened',
      ['write(3, "", 1073741824) = 1073741824', BLOCK],
      'write f "AAA"; write f "B"',
    ],
  ])('%s', (_, more, calls) => expect(after(...more)).toBe(calls));

  test('an append starts from the size that a stat shows', () => {
    const trace = lines(
      'open("log", O_WRONLY|O_CREAT|O_APPEND, 0666) = 3',
      'fstat(3, {st_mode=S_IFREG|0644, st_size=8192, ...}) = 0',
      BLOCK,
    );
    expect(callsOf(trace)).toBe('given log "AA"; write log "B"');
  });

  test('the older calls, which take no directory', () => {
    const trace = lines(
      'stat("f", 0x7f) = -1 ENOENT (No such file or directory)',
      'creat("f", 0666) = 3',
      'lstat("g", {st_mode=S_IFREG|0644, st_size=4097, ...}) = 0',
      'truncate("g", 10) = 0',
      'link("f", "h") = 0',
    );
    expect(callsOf(trace)).toBe('given g "AA"; create f; truncate g to 1; link f h');
  });

  test('O_TMPFILE counts only if it gets a name', () => {
    const start = ['open(".", O_RDWR|O_TMPFILE, 0600) = 3', BLOCK];
    expect(callsOf(lines(...start))).toBe('');
    const named = lines(
      ...start,
      'linkat(AT_FDCWD, "/proc/self/fd/3", AT_FDCWD, "f", AT_SYMLINK_FOLLOW) = 0',
    );
    expect(readProgram(named).after).toEqual({ f: 'A' });
  });

  test('-y makes up for an open that the trace has missed', () => {
    expect(callsOf(lines('write(5</srv/log>, "", 1) = 1', 'write(1</srv/out>, "", 1) = 1'))).toBe(
      'given /srv/log "A"; write /srv/log "B"',
    );
  });
});

test.each([
  ['mmap(NULL, 4096, PROT_READ|PROT_WRITE, MAP_SHARED, 3, 0) = 0x7f00', 'f is mapped for writing with mmap'],
  ['io_uring_enter(4, 1, 0, 0, NULL, 8) = 1', 'The program uses io_uring'],
  ['ioctl(3, BTRFS_IOC_CLONE or FICLONE, 4) = 0', 'f is changed through a reflink'],
  ['fallocate(3, FALLOC_FL_KEEP_SIZE|FALLOC_FL_PUNCH_HOLE, 0, 1) = 0', 'f is changed through fallocate'],
  ['write(8, "", 1) = 1', 'Descriptor 8 is used'],
  ['symlink("f", "g") = 0', 'The symbolic link g'],
  ['fork() = 77', 'The program starts processes or threads that the trace leaves out'],
  ['write(3, "", 1', 'A call of write is cut off'],
])('%s is named as not followed', (line, note) =>
  expect(notesOf(lines(NEW, line))).toContain(`not-followed 2: ${note}`),
);

test('a trace past a limit is refused at its own line', () => {
  expect(() => readProgram(lines('getpid() = 1', NEW, ...Array(3000).fill('fsync(3) = 0')))).toThrow(
    /^Line 2502, .*limit of 2,500 calls/,
  );
});

test('a damaged trace is still read', () => {
  const real = ['vim-write', 'sqlite-commit', 'python-replace-fsync'].map((name) =>
    fixture(name).split('\n').slice(-50),
  );
  const paths = fc.constantFrom(
    'a',
    'b',
    'a/b',
    'b/../a',
    '.',
    '..',
    '/',
    '/srv',
    '/srv/app/config',
    '/dev/x',
    '/proc/self/fd/3',
  );
  const made = fc
    .tuple(
      fc.constantFrom(
        'rename(A, B) = 0',
        'link(A, B) = 0',
        'unlink(A) = 0',
        'mkdir(A, 0) = 0',
        'rmdir(A) = 0',
        'chdir(A) = 0',
        'symlink(A, B) = 0',
        'creat(A, 0) = 3',
        'open(A, O_RDWR|O_CREAT|O_EXCL) = 3',
        'truncate(A, 99999999) = 0',
        'fork() = 9',
      ),
      paths,
      paths,
    )
    .map(([call, a, b]) => call.replace('A', `"${a}"`).replace(/\bB\b/, `"${b}"`));
  const line = fc.oneof(
    made,
    fc.constantFrom(...real.flat()),
    fc
      .tuple(fc.constantFrom(...real.flat()), fc.nat(120), fc.string())
      .map(([old, at, put]) => old.slice(0, at) + put),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...real),
      fc.array(fc.tuple(fc.nat(50), fc.nat(2), line), { maxLength: 8 }),
      (trace, edits) => {
        const damaged = edits.reduce((all, [at, count, put]) => all.toSpliced(at, count, put), trace);
        const { program, errors } = checkProgram(damaged.join('\n'));
        // Calls that contradict each other are refused, at a line of the trace.
        if (program) expect(program.calls.length).toBeLessThan(3 * damaged.length);
        else expect(errors[0].line).toBeLessThanOrEqual(damaged.length);
      },
    ),
    rounds(500),
  );
});

describe.runIf(spawnSync('strace', ['-o', '/dev/null', 'true']).status === 0)('the real strace', () => {
  const top = mkdtempSync(join(tmpdir(), 'strace-'));
  afterAll(() => rmSync(top, { recursive: true }));
  const SAVE = `sh -c 'set -C; echo new > tmp; sync tmp; (cd sub && mv ../config old); mv tmp config; echo done'`;
  const CALLS =
    'given sub/; given config "A"; create tmp; write tmp "B"; close tmp; fsync tmp; rename config sub/old; rename tmp config';

  test.each([
    straceCommand(SAVE),
    `strace -f -tt -T -yy -o trace.txt ${SAVE}`,
    `strace -f -y ${SAVE} > /dev/null 2> trace.txt`,
    `strace -ff -y -o trace ${SAVE}`,
    `strace -ff -y -ttt -xx -o trace ${SAVE}`,
  ])('%s', (command) => {
    const cwd = mkdtempSync(join(top, 'run-'));
    mkdirSync(join(cwd, 'sub'));
    writeFileSync(join(cwd, 'config'), 'old\n');
    expect(spawnSync('sh', ['-c', command], { cwd }).status).toBe(0);
    const traces = readdirSync(cwd)
      .filter((name) => name.startsWith('trace.'))
      .sort();
    expect(callsOf(traces.map((name) => readFileSync(join(cwd, name), 'utf8')).join(''))).toBe(CALLS);
  });
});
