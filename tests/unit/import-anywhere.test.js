import { describe, expect, test } from 'vitest';
import { parseChange } from '../../src/scenario/changes';
import { applyReading, readPasted, writeSysctlConf } from '../../src/scenario/import';
import { scenarioOf } from '../../src/scenario/link';

const GiB = 2 ** 30;
const scenario = (...sets) => scenarioOf({ base: 'throttle', changes: sets.map(parseChange) });
const applied = (text, ...sets) => applyReading(scenario(...sets), readPasted(text));
const linesWith = (text, verdict) =>
  readPasted(text).notes.flatMap((note) => (note.verdict === verdict ? [note.line] : []));
/** Without the twins that a write zeroes, and without `vm.dirty_`. */
const values = (text) =>
  Object.fromEntries(
    Object.entries(readPasted(text).result)
      .filter(([, value]) => value !== 0)
      .map(([name, value]) => [name.replace('vm.dirty_', ''), value]),
  );
const clean = (text, want) => {
  expect(values(text)).toEqual(want);
  expect(readPasted(text).notes.filter(({ verdict }) => /refused|warning/.test(verdict))).toEqual([]);
};

test.each([
  'pat@tumble:~> ',
  'pat@tumble ~/src (main)> ',
  '➜  ~ ',
  '➜  notes git:(main) ✗ ',
  '└─$ ',
  'λ ',
  'PS C:\\Users\\pat> wsl ',
  '[12:01:07] db-2 ~ » ',
  '(venv) [pat@db ~]$ sudo ',
  '/ # ',
  'db-2 /etc # ',
  '>> $ ',
  '> > root@db:~# ',
])('the prompt %j', (prompt) => {
  const quoting = /^[> ]*/.exec(prompt)[0];
  clean(`${prompt}cat /proc/sys/vm/dirty_ratio\n${quoting}7`, { ratio: 7 });
  clean(`${prompt}sysctl -n vm.dirty_ratio\n${quoting}7`, { ratio: 7 });
  clean(`${prompt}sysctl -w vm.dirty_ratio=7\n${quoting}vm.dirty_ratio = 7`, { ratio: 7 });
  clean(`${prompt}echo 7 | sudo tee /proc/sys/vm/dirty_ratio\n${quoting}7`, { ratio: 7 });
});

test.each([
  '$ ssh db-2 cat /proc/sys/vm/dirty_ratio\n7',
  '$ kubectl exec -it pod -- sysctl vm.dirty_ratio\nvm.dirty_ratio = 7',
  '> vm.dirty_ratio = 7',
  '| $ cat /proc/sys/vm/dirty_ratio\n| 7',
  '/proc/sys/vm/dirty_ratio 7',
  'vm.swappiness:\n  value: 1\nvm.dirty_ratio:\n  value: 7\nnet.core.somaxconn:\n  value: 9',
  '"vm.dirty_ratio" = 7;\n/*\n"vm.dirty_ratio" = 5;\n*/',
  'max_bytes: 100\nscheduler: none\nvm.dirty_ratio: !!int 7',
  '`vm.dirty_ratio = 7`',
  '* **vm.dirty_ratio**: 7',
  '1. `vm.dirty_ratio` = `7`',
  '| `vm.dirty_ratio` | 7 |',
  '<tr><td>vm.dirty_ratio</td><td>7</td></tr>',
  '```\nvm.dirty_ratio=7\n```',
  'I set vm.dirty_ratio to 7.',
  'I’ve run `echo 7 > /proc/sys/vm/dirty_ratio` and it helped',
  "I've tried sysctl -w vm.dirty_ratio=7, with no luck",
  'vm.dirty_ratio: 20 -> 7',
  '-vm.dirty_ratio = 20\n+vm.dirty_ratio = 7',
  '    12\tvm.dirty_ratio = 7',
  'db-2: vm.dirty_ratio = 7',
  'vm.dirty_ratio,7',
  'vm.dirty_ratio: "7" # not vm.dirty_bytes: 9000',
  "- vm.dirty_ratio='7'",
  'vm_dirty_ratio: 7',
  'vm:\n  dirty_ratio: "7"',
  '{"vm.swappiness":1,"vm.dirty_ratio":"7"}',
  '{"conf": "vm.swappiness=1\\nvm.dirty_ratio=7\\n"}',
  '[settings.kernel.sysctl]\n"vm.dirty_ratio" = "7"',
  'boot.kernel.sysctl."vm.dirty_ratio" = lib.mkForce 7;',
  'sysctl = {\n  vm.dirty_ratio = 7;\n};',
  '{\n  // "vm.dirty_bytes": 9000,\n  "vm.dirty_ratio": 7\n}',
  "sysctl { 'vm.dirty_ratio': value => '7' }",
  "sysctl { 'vm.dirty_ratio':\n  ensure => present,\n  value  => '7',\n}",
  "sysctl::value { 'vm.dirty_ratio': value => 7 }",
  "$knobs = { 'vm.dirty_ratio' => { 'value' => 7 } }",
  "sysctl 'vm.dirty_ratio' do\n  value 7\nend",
  "sysctl_param 'vm.dirty_ratio' do\n  value '7'\n  action :apply\nend",
  "default['sysctl']['params']['vm']['dirty_ratio'] = 7",
  "node.default['sysctl']['vm.dirty_ratio'] = 7",
  'vm.dirty_ratio:\n  sysctl.present:\n    - value: 7',
  'cap:\n  sysctl.present:\n    - name: vm.dirty_ratio\n    - value: 7',
  'cap:\n  sysctl.present:\n    - value: 7\n    - name: vm.dirty_ratio',
  'linux_node_config {\n  sysctls = {\n    "vm.dirty_ratio" = "7"\n  }\n}',
  'sysctl {\n  value = "7"\n  name  = "vm.dirty_ratio"\n}',
  '[Unit]\nDescription=Less unsaved data\n[Service]\nType=oneshot\nExecStart=/sbin/sysctl -w vm.dirty_ratio=7',
  "[Service]\nExecStartPre=-/bin/sh -c 'echo 7 > /proc/sys/vm/dirty_ratio'",
  'w /proc/sys/vm/dirty_ratio - - - - 7',
  'write /proc/sys/vm/dirty_ratio 7',
  '@reboot root echo 7 > /proc/sys/vm/dirty_ratio',
  'FROM debian\nRUN echo "vm.dirty_ratio=7" >> /etc/sysctl.conf',
  'RUN apt-get update \\\n && sysctl -w vm.dirty_ratio=7',
  'CMD ["sysctl", "-w", "vm.dirty_ratio=7"]',
  'docker run --sysctl vm.dirty_ratio=7 debian',
  'BOOT_IMAGE=/vmlinuz ro sysctl.vm.dirty_ratio=7 quiet',
  'GRUB_CMDLINE_LINUX="quiet sysctl.vm.dirty_ratio=7"',
  'sudo grubby --update-kernel=ALL --args="sysctl.vm/dirty_ratio=7"',
  '[bootloader]\ncmdline=sysctl.vm.dirty_ratio=7',
  '#cloud-config\nruncmd:\n  - [ sysctl, -w, vm.dirty_ratio=7 ]',
  '#cloud-config\nbootcmd:\n  - echo 7 > /proc/sys/vm/dirty_ratio',
  '#cloud-config\nwrite_files:\n  - path: /etc/sysctl.d/9.conf\n    content: |\n      vm.dirty_ratio = 7',
  'echo "vm.swappiness=1\nvm.dirty_ratio=7" >> /etc/sysctl.conf',
  '- name: Set vm.dirty_ratio\n  sysctl:\n    value: "7"\n    name: vm.dirty_ratio',
  '- name: Set vm.dirty_ratio to 7%\n  sysctl: name=vm.dirty_ratio state=present value=7',
  '- name: tune\n  ansible.posix.sysctl:\n    value: 7\n    reload: true\n    name: vm.dirty_ratio',
  '- copy:\n    dest: /proc/sys/vm/dirty_ratio\n    content: "7"',
  'ansible all -m sysctl -a "name=vm.dirty_ratio value=7"',
  'env:\n- name: LEVEL\n  value: "3"\nsysctls:\n- name: vm.dirty_ratio\n  value: "7"',
  'sysctls:\n- value: "1"\n  name: vm.swappiness\n- value: "7"\n  name: vm.dirty_ratio\n- value: "2"\n  name: a.b',
  'args: ["-c", "echo \\"7\\" > /proc/sys/vm/dirty_ratio"]',
  '[variables]\nshare = 7\n[sysctl]\nvm.dirty_ratio = ${share}',
  '[mine]\ntype=vm\ndirty_ratio=7',
  '[sysctl]\nvm.dirty_ratio=<7',
])('%j sets a ratio of 7', (text) => clean(text, { ratio: 7 }));

test.each([
  'loop:\n  - { name: vm.dirty_ratio, value: 7 }\n  - { value: "3", name: "vm.dirty_background_ratio" }',
  '- sysctl:\n    name: "{{ item.key }}"\n    value: "{{ item.value }}"\n  with_dict:\n    vm.dirty_ratio: 7\n    vm.dirty_background_ratio: 3',
  'with_items:\n  - key: vm.dirty_ratio\n    val: 7\n  - val: 3\n    key: vm.dirty_background_ratio',
  '[{"value":"7","name":"vm.dirty_ratio"},{"value":"1","name":"vm.swappiness"},{"name":"vm.dirty_background_ratio","value":"3"}]',
  '[\n {\n  "value": "7",\n  "name": "vm.dirty_ratio"\n },\n {\n  "value": 3,\n  "name": "vm.dirty_background_ratio"\n }\n]',
  '["sysctl -w vm.dirty_ratio=7", "echo 3 > /proc/sys/vm/dirty_background_ratio"]',
  'command: ["sh", "-c", "sysctl -w vm.dirty_ratio=7 vm.dirty_background_ratio=3"]',
  'tuning: {\n  vm.dirty_ratio: 7,\n  vm.dirty_background_ratio: 3\n}',
  'echo 7 > /proc/sys/vm/dirty_ratio; docker run --sysctl vm.dirty_background_ratio=3 debian',
  'vm.*ground_ratio = 3\nvm.dirty_ratio = 7',
  'sysctl.vm.dirty_ratio=7 sysctl.vm.dirty_background_ratio=3',
  'vm.dirty_ratio = 7\nvm.dirty_*ratio = 3',
  'vm.dirty_ratio: 7, vm.dirty_background_ratio: 3',
])('%j sets ratios of 7 and 3', (text) => clean(text, { ratio: 7, background_ratio: 3 }));

test.each([
  '"vm.dirty_bytes" = 64 * 1024 * 1024;',
  'vm.dirty_bytes: "{{ 64 * 1024 * 1024 }}"',
  "default['vm.dirty_bytes'] = 67_108_864",
  '[vm]\ndirty_bytes=>67108864',
])('%j sets 64 MiB', (text) => clean(text, { bytes: 2 ** 26 }));

test.each([
  ['vm.dirty_bytes: "64M"', /unit suffix/],
  ['{ "vm.dirty_ratio" = 101; }', /maximum of 100/],
  ['- name: vm.dirty_ration\n  value: 7', /no such setting/],
  ['"vm.dirty_bytes": 16,777,216', /not a number/],
  ['vm.dirty_ratio = 7;', /not a number/],
  ['echo fast > /sys/block/sda/queue/scheduler', /"fast" is not none/],
])('%j is refused', (text, cause) => {
  const { result, notes } = readPasted(text);
  expect(result).toEqual({});
  expect(notes.find(({ verdict }) => verdict === 'refused').note).toMatch(cause);
});

test.each([
  ['vm.dirty_ratio: "{{ share }}"', 1, {}],
  ['- name: vm.dirty_ratio\n  state: absent\n- name: vm.swappiness\n  value: 1', 1, {}],
  ['"vm.dirty_ratio" = if small then 5 else 9;', 1, {}],
  ['RUN sysctl -w vm.dirty_ratio=${SHARE}', 1, {}],
  ['assert vm.dirty_ratio == 7', 1, {}],
  ['vmDirtyRatio: 7', 1, {}],
  ['[sysctl]\nvm.dirty_ratio=${f:exec:share}', 2, {}],
  ['cap() {\n  echo $1 > /proc/sys/vm/dirty_ratio\n}', 2, {}],
  ['| vm.dirty_ratio | 7 | 9 |', 1, { ratio: 7 }],
  ['vm.dirty_ratio=7 vm.dirty_background_ratio=3', 1, { ratio: 7 }],
  ['[ "$KIND" = ssd ] && sysctl -w vm.dirty_ratio=7', 1, { ratio: 7 }],
  ['if on_ac; then sysctl -w vm.dirty_ratio=7; else sysctl -w vm.dirty_ratio=9; fi', 1, { ratio: 7 }],
  ['case $KIND in\nssd) echo 7 > /proc/sys/vm/dirty_ratio;;\nesac', 2, { ratio: 7 }],
  ['R=7\nif big; then\nR=7\nfi\nsysctl -w vm.dirty_ratio=$R', 5, { ratio: 7 }],
  [
    'cap()\n{\nsysctl -w vm.dirty_ratio=7\n}\nsysctl -w vm.dirty_background_ratio=3',
    3,
    { ratio: 7, background_ratio: 3 },
  ],
  [
    '{% if db %}\nvm.dirty_ratio = 7\n{% endif %}\nvm.dirty_background_ratio = 3',
    2,
    { ratio: 7, background_ratio: 3 },
  ],
  ["if $facts['virtual'] {\n  sysctl { 'vm.dirty_ratio': value => 7 }\n}", 2, { ratio: 7 }],
  ['boot.kernel.sysctl = lib.mkIf small {\n  "vm.dirty_ratio" = 7;\n};', 2, { ratio: 7 }],
  ["sysctl 'vm.dirty_ratio' do\n  value 7\n  only_if { db? }\nend", 1, { ratio: 7 }],
  [
    '- sysctl:\n    name: vm.dirty_ratio\n    value: 7\n  when: db\n- sysctl: name=vm.dirty_background_ratio value=3',
    2,
    { ratio: 7, background_ratio: 3 },
  ],
  ['[Unit]\nConditionACPower=false\n[Service]\nExecStart=sysctl vm.dirty_ratio=7', 4, { ratio: 7 }],
  ['[sysctl]\nvm.dirty_ratio=7\n[arm]\ntype=sysctl\nvm.dirty_ratio=60\nuname_regex=aarch64', 5, { ratio: 7 }],
  [
    'ACTION=="add", KERNEL=="sd[a-z]", ATTR{queue/scheduler}="bfq", ATTR{bdi/max_ratio}="1"',
    1,
    { '/sys/block/*/queue/scheduler': 'bfq', '/sys/block/*/bdi/max_ratio': 1 },
  ],
  [
    'SUBSYSTEM=="block", RUN+="/bin/sh -c \'echo 1 > /sys/block/%k/bdi/strict_limit\'"',
    1,
    { '/sys/block/%k/bdi/strict_limit': 1 },
  ],
])('%j gets a warning on line %i', (text, line, want) => {
  expect(values(text)).toEqual(want);
  expect(linesWith(text, 'refused')).toEqual([]);
  expect(linesWith(text, 'warning')).toEqual([line]);
});

test('of two branches the first is taken, and both are named', () => {
  const text = 'if spins; then\n  sysctl -w vm.dirty_ratio=6\nelse\n  sysctl -w vm.dirty_bytes=90000\nfi';
  expect(values(text)).toEqual({ ratio: 6 });
  expect(linesWith(text, 'warning')).toEqual([2, 4]);
});

test('a byte limit of 0 beside its ratio is a listing, in any order, unless a comment makes it a file', () => {
  const text = 'vm.dirty_ratio = 30\nvm.dirty_bytes = 0\nvm.dirty_expire_centisecs = 200';
  clean(text, { ratio: 30, expire_centisecs: 200 });
  clean('{"vm.dirty_bytes": "0", "vm.dirty_ratio": "30"}', { ratio: 30 });
  expect(linesWith(`# mine\n${text}`, 'refused')).toEqual([3]);
});

test('a glob sets what it matches, less the names that are excepted', () => {
  clean('vm.dirty_*_centisecs = 100', { expire_centisecs: 100, writeback_centisecs: 100 });
  clean('vm.dirty_*_centisecs = 100\n-vm.dirty_expire_centisecs', { writeback_centisecs: 100 });
});

test('tuned’s => only raises, on the host and in the scenario', () => {
  expect(values('[sysctl]\nvm.dirty_ratio=>40')).toEqual({ ratio: 40 });
  const text = '[sysctl]\nvm.dirty_ratio=>10';
  expect(values(text)).toEqual({});
  expect(applied(text, 'vm.dirty_ratio=5').scenario.sysctls['vm.dirty_ratio']).toBe(10);
  expect(applied(text, 'vm.dirty_ratio=15').scenario.sysctls['vm.dirty_ratio']).toBe(15);
});

describe('free', () => {
  const NEW = 'total used free shared buff/cache available';
  const row = (unit, ...gib) => `Mem: ${gib.map((each) => Math.round((each * GiB) / unit)).join('  ')}`;
  const dirtyable = (text) => readPasted(text).result.dirtyable_bytes / GiB;

  test.each([
    ['', 2 ** 10],
    ['-b', 1],
    ['--bytes', 1],
    ['-k', 2 ** 10],
    ['-m', 2 ** 20],
    ['-tm', 2 ** 20],
    ['-g -s 5', 2 ** 30],
    ['--mebi', 2 ** 20],
    ['--gibi', 2 ** 30],
    ['--kilo', 1e3],
    ['--mega', 1e6],
    ['-m --si', 1e6],
  ])('free %s', (options, unit) => {
    const text = `$ free ${options}\n${NEW}\n${row(unit, 64, 20, 4, 2, 40, 41)}\nSwap: 0 0 0`;
    expect(dirtyable(text)).toBeCloseTo(42, 2);
    expect(linesWith(text, 'warning')).toEqual([]);
  });

  test.each([
    `${NEW}\nMem: 64Gi 20Gi 4.0Gi 2.0Gi 40Gi 41Gi\nSwap: 0B 0B 0B`,
    '# free -h\ngesamt benutzt frei gemns. Puffer/Cache verfügbar\nSpeicher: 64Gi 20Gi 3,5Gi 1,5Gi 40Gi 41Gi',
    '$ free -gw\ntotal used free shared buffers cache available\nMem: 64 20 4 2 1 39 41',
    '$ free -g\ntotal used free shared buffers cached\nMem: 64 60 4 2 1 39\n-/+ buffers/cache: 20 44',
    '➜  ~ free -g\ntotal used free shared buff/cache available\nMem: 64 20 4 2 40 41',
  ])('%j', (text) => {
    expect(dirtyable(text)).toBe(42);
    expect(linesWith(text, 'warning')).toEqual([]);
  });

  test('without its command, the unit is a guess and says so', () => {
    const text = `${NEW}\n${row(2 ** 20, 64, 20, 4, 2, 40, 41)}`;
    expect(dirtyable(text)).toBe(42);
    expect(linesWith(text, 'warning')).toEqual([2]);
  });
});

describe('a device’s files', () => {
  const device = (text, ...sets) => applied(text, ...sets).scenario.devices[0];
  const QUEUE = { queue_slots: 32, max_request: 1310720, read_ahead: 4194304 };
  const listing = ['max_sectors_kb:1280', 'nr_requests:32', 'read_ahead_kb:4096', 'write_cache:write back'];
  const under = (directory, lines) => lines.map((line) => directory + line).join('\n');

  test.each([
    under('/sys/block/sda/queue/', listing),
    `/sys/block/loop0/queue/nr_requests:128\n${under('/sys/block/nvme0n1/queue/', listing)}`,
    `$ cd /sys/block/sda/queue\n$ grep . *\n${under('', listing)}`,
    '$ cat /sys/block/sda/queue/{max_sectors_kb,nr_requests,read_ahead_kb}\n1280\n32\n4096',
    'block/sda/queue/max_sectors_kb = 1280\nblock/sda/queue/nr_requests = 32\n[disk]\nreadahead=>4096',
    'for d in /sys/block/sd*; do\necho 1280 > $d/queue/max_sectors_kb; echo 32 > $d/queue/nr_requests\necho 4096 > $d/bdi/read_ahead_kb\ndone',
  ])('%j', (text) => {
    expect(device(text)).toMatchObject(QUEUE);
    expect(linesWith(text, 'warning')).toEqual([]);
  });

  test.each([
    ['/sys/block/sda/queue/scheduler:[none] mq-deadline', 'none'],
    ['$ cat /sys/block/sda/queue/scheduler\n[mq-deadline] none', 'mq-deadline'],
    ['$ cat /sys/block/sda/queue/scheduler\n[none]', 'none'],
    ['echo bfq > /sys/block/sda/queue/scheduler', 'bfq', 'mq-deadline'],
    ['echo kyber > /sys/block/sda/queue/scheduler', 'kyber', 'none'],
    ['echo noop > /sys/block/sda/queue/scheduler', 'noop', 'fifo'],
    ['echo cfq > /sys/block/sda/queue/scheduler', 'cfq', 'sorted'],
  ])('%j', (text, name, nearest = name) => {
    clean(text, { '/sys/block/sda/queue/scheduler': name });
    expect(device(text, 'disk.scheduler=fifo').scheduler).toBe(nearest);
  });

  test('a FUSE mount’s bdi is not the disk', () => {
    const { scenario: got, remarks } = applied(
      under('/sys/class/bdi/', ['0:52/max_ratio:1', '0:52/strict_limit:1', '8:0/max_ratio:100']),
    );
    expect(got.devices[0]).toMatchObject({ max_ratio: 100, strictlimit: false });
    expect(remarks.join()).toMatch(/FUSE/);
  });

  test('max_bytes is a share of the limit at the time of the write', () => {
    const text = 'echo 25165824 > /sys/block/sdc/bdi/max_bytes';
    clean(text, { '/sys/block/sdc/bdi/max_bytes': 25165824 });
    expect(device(`${text}\nsysctl vm.dirty_bytes=50331648`, 'vm.dirty_bytes=96MiB').max_ratio).toBe(25);
  });

  test('of a share that is listed three ways, the finest counts', () => {
    const lines = ['max_bytes:123456', 'max_ratio_fine:29999', 'max_ratio:2'];
    expect(device(under('/sys/class/bdi/8:16/', lines)).max_ratio).toBe(2.9999);
  });

  test('half a percent stays half a percent, and is rounded up for a kernel that cannot take it', () => {
    const lines = ['max_ratio:0', 'max_ratio_fine:5000'];
    const { scenario: got } = applied(under('/sys/class/bdi/8:16/', lines));
    expect(got.devices[0].max_ratio).toBe(0.5);
    expect(writeSysctlConf(got)).toMatch(/echo 1 > .*max_ratio\n.*rounded up/);
  });

  test('the export for 6.1 does not write strict_limit, which came with 6.2', () => {
    const text = writeSysctlConf(scenario('disk.strictlimit=1', 'disk.max_ratio=2'));
    expect(text).toMatch(/echo 2 > .*max_ratio[^]*Linux 6\.2/);
    expect(text).not.toMatch(/> .*strict_limit/);
  });
});

describe('settings and jobs in one paste', () => {
  const JOB = '[global]\nbs=1m\n[log]\nrw=write\nsize=8m';

  test.each([
    `vm.dirty_ratio = 7\n${JOB}`,
    `${JOB}\nvm.dirty_ratio = 7`,
    `$ cat job.fio\n${JOB}\n$ cat /proc/sys/vm/dirty_ratio\n7`,
    `[main]\nsummary=x\n[vm]\ndirty_ratio=7\n${JOB}`,
    `${JOB}\n[sysctl]\nvm.dirty_ratio=7`,
    `sysctl -w vm.dirty_ratio=7\ncat > job.fio <<EOF\n${JOB}\nEOF\nfio job.fio`,
    `> ${`vm.dirty_ratio = 7\n${JOB}`.replaceAll('\n', '\n> ')}`,
  ])('%j', (text) => {
    const { sysctls, tasks } = applied(text).scenario;
    expect(sysctls['vm.dirty_ratio']).toBe(7);
    expect(tasks).toMatchObject([{ type: 'write', block: 2 ** 20, size: 2 ** 23 }]);
    expect([...linesWith(text, 'warning'), ...linesWith(text, 'refused')]).toEqual([]);
  });
});

describe('a dd or fio command is a job', () => {
  const DD = 'dd if=/dev/zero of=/mnt/probe bs=4M count=2 conv=fdatasync';
  const FIO = 'fio --name=probe --rw=write --bs=4m --size=8m --end_fsync=1';
  const WANT = { rw: 'write', bs_bytes: 2 ** 22, size_bytes: 2 ** 23, end_fsync: true };

  test.each([
    (command) => command,
    (command) => `$ ${command}\n2+0 records in\n8388608 bytes (8.4 MB, 8.0 MiB) copied, 0.5 s, 16 MB/s`,
    (command) => `# ${command}`,
    (command) => `➜  ~ sudo ${command}`,
    (command) => `pat@tumble:~> time sudo -u pat ionice -c 2 ${command} 2>&1 | tail -1`,
    (command) => `sync; /usr/bin/time -p ${command}; sync`,
    (command) => `$ time (${command} && sync)`,
    (command) => `$ sudo sh -c "${command}"`,
    (command) => `> $ ${command.replaceAll(' ', ' \\\n>     ')}`,
    (command) => `I ran \`${command}\` and it hung.`,
  ])('in form %#', (form) => {
    for (const text of [form(DD), form(FIO)]) {
      expect(readPasted(text)).toMatchObject({ kind: 'fio', result: { jobs: [WANT] } });
      expect([...linesWith(text, 'warning'), ...linesWith(text, 'refused')]).toEqual([]);
    }
  });

  test('beside settings, and beside another in the background', () => {
    const { result } = readPasted(`sysctl -w vm.dirty_ratio=7\n${DD} &\n${FIO}\n${DD}`);
    expect(result['vm.dirty_ratio']).toBe(7);
    expect(result.jobs.map((job) => job.waits_for.length)).toEqual([0, 0, 2]);
  });

  test('but not in a job file’s comment, nor in a sentence', () => {
    const { result } = readPasted(`# sysctl -w vm.dirty_ratio=7\n# ${DD}\n[log]\nrw=write\nsize=1m`);
    expect(result).toEqual({ jobs: [expect.objectContaining({ name: 'log' })], ignored_options: [] });
    expect(readPasted('dd is slow\nfio says so too').jobs).toEqual([]);
  });
});
