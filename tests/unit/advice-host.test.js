/** The survey command, the machine that is made from its output, and the commands that are taken away. */
import { execSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { candidatesFor } from '../../src/analysis/advice/cures';
import { fieldsIn, formOf } from '../../src/analysis/advice/fields';
import { readStallLink, writeStallLink } from '../../src/analysis/advice/inquiry';
import { patientOf } from '../../src/analysis/advice/patient';
import { waysTo } from '../../src/analysis/advice/take-away';
import { parseChange } from '../../src/scenario/changes';
import { SURVEY_COMMAND } from '../../src/scenario/import';
import { slotsOf } from '../../src/scenario/names';

const HOST = readFileSync('tests/fixtures/hosts/postgres-on-lvm.txt', 'utf8');
const patient = (paste, ...answers) => patientOf({ paste, answers: answers.map(parseChange) });
const valuesOf = (of) =>
  Object.fromEntries(fieldsIn(formOf(of)).map(({ name, value, origin }) => [name, `${value}, ${origin}`]));
const cureOf = (of, id) => candidatesFor(of).candidates.find((cure) => cure.id === id);
const ways = (of, id) => waysTo(of, cureOf(of, id).scenario);

describe('the form', () => {
  test('has the disk under the database’s volume, its mount and the cgroups', () => {
    const of = patient(HOST, 'disk.rate=80', 'disk.max_request=256');
    expect(valuesOf(of)).toMatchObject({
      mount: '/var/lib/postgresql, assumed',
      drive: 'hard-disk, pasted',
      kernel: 'linux-6.12, pasted',
      'machine.dirtyable': '12 GiB, pasted',
      'vm.dirty_ratio': '25, pasted',
      'fs.commit_interval': '10 s, pasted',
      'disk.rate': '80 MiB/s, typed',
      'disk.queue_slots': '128, pasted',
      'disk.max_request': '256 KiB, typed',
      'disk.queue_depth': '32, pasted',
      'disk.wbt_latency': '75 ms, pasted',
      'db-cgroup.memory_max': '8 GiB, pasted',
      'backup-cgroup.memory_max': '12 GiB, pasted',
      'backup-cgroup.io_max_write': '200 MiB/s, pasted',
      'db.block': '8 KiB, assumed',
    });
    expect(of).toMatchObject({ remarks: [], doubts: [], host: { disks: ['sda'], volume: 'dm-0' } });
    expect(Object.keys(valuesOf(of))).toEqual(
      expect.arrayContaining(slotsOf(of.scenario).map(({ name }) => name)),
    );
  });

  test('is the same from a terminal, a mail or Windows', () => {
    const clean = patient(HOST);
    for (const text of [
      `ann@db:~$ ${SURVEY_COMMAND}\n${HOST}ann@db:~$ `,
      HOST.replace(/^/gm, '> '),
      `\ufeff${HOST.replaceAll('\n', '\r\n')}`,
    ])
      expect(patient(text)).toEqual(clean);
  });

  test.each([
    ['hard-disk', 'mq-deadline', 64, 0.075],
    ['sata-ssd', 'mq-deadline', 64, 0.002],
    ['nvme', 'none', 1023, 0.002],
    ['virtual-disk', 'none', 256, 0.075],
    ['cloud-volume', 'none', 256, 0.075],
    ['usb-stick', 'mq-deadline', 2, 0.075],
  ])('gives a %s the queue that Linux does', (drive, scheduler, queue_slots, wbt_latency) => {
    expect(patient('', `drive=${drive}`).scenario.devices[0]).toMatchObject({
      scheduler,
      queue_slots,
      wbt_latency,
    });
  });

  test('follows the mount, and says what was run in place of another file system or kernel', () => {
    const stick = patient(HOST, 'symptom=end');
    expect(valuesOf(stick)).toMatchObject({
      mount: '/media/My Stick, assumed',
      drive: 'usb-stick, pasted',
      'disk.queue_slots': '2, pasted',
    });
    for (const [type, name] of [
      ['xfs', 'XFS'],
      ['btrfs', 'btrfs'],
      ['zfs', 'ZFS'],
    ])
      expect(patient(HOST.replace('ext4 /dev/mapper', `${type} /dev/mapper`)).remarks).toEqual([
        expect.stringContaining(`is on ${name}, which is not modelled. We ran ext4 instead.`),
      ]);
    expect(patient(HOST.replace('6.12.38', '5.15.0')).remarks[0]).toMatch(/5\.15\.0.*Linux 6\.12/);
  });

  test('says when a part of the output is missing, and takes no other disk for the missing one', () => {
    const lines = HOST.split('\n');
    for (const part of [lines.slice(5), lines.slice(0, -3)])
      expect(patient(part.join('\n')).remarks).toEqual([expect.stringMatching(/^Only a part/)]);
    const half = patient(HOST.slice(0, HOST.indexOf('/sys/devices/pci0000:00/0000:00:17')));
    expect(half.remarks[1]).toMatch(/disk under .var.lib.postgresql is not in the paste/);
    expect(half.host.disks).toEqual(['sdX']);
  });

  test('does not put a lone copy in the backup’s cgroup', () => {
    expect(patient(HOST, 'symptom=end').scenario.groups ?? []).toEqual([]);
  });

  test('takes a fio or dd line for either workload, and a file of jobs for both', () => {
    const own = patient(
      '',
      'victim_job=fio --name=wal --rw=write --bs=2300 --size=22m --fdatasync=1',
      'bulk_job=dd if=/dev/zero of=big bs=4M count=100',
    );
    expect(valuesOf(own)).toMatchObject({
      'db.block': '2300 B, pasted',
      'db.think': '0, pasted',
      'backup.size': '400 MiB, pasted',
      'backup.finish': 'fsync, assumed',
    });
    const { roles, problems } = patient(
      HOST + readFileSync('tests/fixtures/inputs/backup-beside-database.fio', 'utf8'),
    );
    expect(problems.size).toBe(0);
    expect(roles).toMatchObject({ bulk: 'backup', symptom: 'commits' });
  });

  test.each([
    ['', 'disk.rate=fast', 'disk.rate', /"fast".*a speed/],
    ['', 'drive=floppy', 'drive', /"floppy".*hard-disk/],
    ['', 'bulk_job=tar cf x', 'bulk_job', /no fio job or dd command/],
    ['vm.dirty_ratio = lots', 'seed=1', 'paste', /^Line 1: vm.dirty_ratio/],
    ['Dear all, my server is slow.', 'seed=1', 'paste', /Nothing in this text/],
    [SURVEY_COMMAND, 'seed=1', 'paste', /the command itself/],
  ])('names what it refuses: %#', (paste, answer, name, message) => {
    expect([...patient(paste, answer).problems]).toEqual([[name, expect.stringMatching(message)]]);
  });

  test('gives a typed scheduler its own slots, and no more than the depth if there is none', () => {
    expect(valuesOf(patient(HOST, 'disk.scheduler=none'))['disk.queue_slots']).toBe('32, assumed');
    expect(
      patient(HOST, 'disk.scheduler=none', 'disk.queue_slots=33').problems.get('disk.queue_slots'),
    ).toMatch(/\(33\).*depth \(32\)/);
  });

  test('is kept whole in a link', () => {
    const link = {
      paste: HOST,
      answers: ['mount=/media/My Stick', 'bulk_job=dd of=a&b bs=1M'].map(parseChange),
      lab: { base: 'usb-stick', changes: [parseChange('stick.rate=2MiB/s')] },
      advise: true,
      watch: 'pace',
    };
    expect(readStallLink(new URLSearchParams(writeStallLink(link).split('?')[1]))).toEqual(link);
  });
});

describe('what is taken away', () => {
  const host = patient(HOST);

  test('holds only what changes, and its undo', () => {
    expect(ways(host, 'write-sooner')[0]).toEqual({
      label: 'Now',
      commands: ['sudo sysctl -w vm.dirty_background_bytes=15728640'],
      undo: ['sudo sysctl -w vm.dirty_background_ratio=10'],
    });
    expect(ways(host, 'scheduler')[0]).toMatchObject({
      commands: ['echo none | sudo tee /sys/block/sda/queue/scheduler'],
      undo: [
        'echo mq-deadline | sudo tee /sys/block/sda/queue/scheduler',
        'echo 128 | sudo tee /sys/block/sda/queue/nr_requests',
      ],
    });
    expect(ways(host, 'io-max')[0]).toMatchObject({
      commands: [
        'sudo systemctl set-property nightly-backup.service IOWriteBandwidthMax="/dev/mapper/vg-pg 115343360"',
      ],
      undo: [
        'sudo systemctl set-property nightly-backup.service IOWriteBandwidthMax="/dev/mapper/vg-pg 209715200"',
      ],
    });
    expect(ways(host, 'more-memory')[0].commands).toEqual([
      'sudo systemctl set-property postgresql.service MemoryMax=12884901888',
    ]);
    expect(ways(patient(''), 'memory-max')[1].undo).toEqual([
      'sudo systemctl set-property backup.service MemoryMax=infinity',
    ]);
    expect(ways(patient(''), 'short-queue')[0].note).toMatch(/in place of sdX.*we assumed/);
  });

  test('leaves a limit that is a parent’s with the parent', () => {
    expect(ways(host, 'memory-max')[0].undo).toEqual([
      'sudo systemctl set-property nightly-backup.service MemoryMax=infinity',
    ]);
    expect(cureOf(patient(HOST.replace('12884901888', '4294967296')), 'more-memory')).toBeUndefined();
  });

  test('in a container, is for the host, and may move the backup out', () => {
    const inside = patient(
      HOST.replace(/(\/sys\/fs\/cgroup\/.*\n)+/, '/sys/fs/cgroup/memory.max:536870912\n'),
    );
    expect(inside.remarks).toEqual([expect.stringContaining('inside a container')]);
    expect(new Set(cureOf(inside, 'own-cgroup').scenario.tasks.map(({ group }) => group)).size).toBe(2);
    expect(ways(inside, 'own-cgroup')[0].commands).toEqual(['sudo systemd-run --scope YOUR_COMMAND']);
    expect(ways(inside, 'memory-max')[1].undo[0]).toMatch(/backup.service MemoryMax=infinity/);
    expect(cureOf(host, 'own-cgroup')).toBeUndefined();
  });

  test('is nothing that the file system would ignore', () => {
    const on = (mounted) =>
      patient(HOST.replace('254:0 / /var', '0:51 / /var').replace('ext4 /dev/mapper/vg-pg', mounted));
    const nfs = on('nfs4 filer:/pg');
    expect(JSON.stringify(candidatesFor(nfs).candidates.map(({ id }) => ways(nfs, id)))).not.toMatch(
      /\/sys\/block|\/dev\/sd/,
    );
    expect(cureOf(on('zfs tank/pg'), 'direct')).toBeUndefined();
    expect(cureOf(on('btrfs /dev/mapper/vg-pg'), 'device-share')).toBeUndefined();
  });

  test('is nothing that the host would refuse', () => {
    const nvme = patient(HOST, 'mount=/');
    expect(cureOf(nvme, 'long-queue')).toBeUndefined();
    expect(cureOf(nvme, 'shallow-drive')).toBeUndefined();
    expect(
      cureOf(patient(HOST.replace('nr_requests:1023', 'nr_requests:512'), 'mount=/'), 'long-queue').title,
    ).toMatch(/1023/);
    // Writing 2 would give 4.
    const stick = patient(HOST, 'mount=/media/My Stick');
    expect(ways(stick, 'long-queue')[0].undo.join()).not.toContain('nr_requests');
    const reasons = (of) =>
      candidatesFor(of)
        .untried.map(({ reason }) => reason)
        .join();
    expect(reasons(stick)).toMatch(/without wbt/);
    expect(reasons(patient(HOST.replace('cgroup2 cgroup2 rw', 'cgroup cgroup rw,blkio')))).toMatch(
      /cgroup v1/,
    );
    expect(reasons(patient(HOST.replace('6.12.38', '6.1.0')))).toMatch(/strict_limit needs/);
  });
});

describe.runIf(process.platform === 'linux')('in a shell', () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'host-')));
  afterAll(() => rmSync(root, { recursive: true }));

  function place(path, text) {
    mkdirSync(dirname(root + path), { recursive: true });
    writeFileSync(root + path, text, { flag: 'a' });
  }

  // Folders in a kernel's place, with the files that the fixture shows.
  place('/etc/sysctl.d/90-writeback.conf', 'vm.swappiness=1\n');
  place('/etc/udev/rules.d/90-writeback.rules', '');
  mkdirSync(`${root}/sys/block`, { recursive: true });
  for (const line of HOST.trim().split('\n')) {
    const [, path, text] = /^(\/[^:]*):(.*)$/.exec(line) ?? [];
    if (line.startsWith('/sys/devices')) {
      mkdirSync(root + line, { recursive: true });
      symlinkSync(root + line, `${root}/sys/block/${basename(line)}`);
    } else if (line.startsWith('/')) place(path ?? line, path ? `${text}\n` : '');
    else place(/^\d/.test(line) ? '/proc/self/mountinfo' : '/proc/meminfo', `${line}\n`);
  }

  /** sysctl zeroes a setting's twin and refuses 0 bytes, as the kernel does. */
  const shell = (lines) =>
    execSync(
      `set -e; sudo() { "$@"; }
      sysctl() {
        name=\${2%=*}; file=${root}/proc/sys/vm/\${name#vm.}
        case $2 in *_bytes=0) exit 1;; *_bytes=*) echo 0 > \${file%bytes}ratio;; *_ratio=*) echo 0 > \${file%ratio}bytes;; esac
        echo \${2#*=} > $file
      }
      ${lines.join('\n').replace(/ \/(?=(?:etc|proc|sys)\/)/g, ` ${root}/`)}`,
      { encoding: 'utf8' },
    ).replaceAll(root, '');
  const surveyed = () => patient(shell([SURVEY_COMMAND]));
  const tuning = ({ sysctls, devices: [disk] }) => ({ ...sysctls, ...disk, async_depth: 0 });

  test('the command describes this very machine, without root', () => {
    const output = execSync(SURVEY_COMMAND, {
      encoding: 'utf8',
      cwd: '/',
      ...(process.getuid() === 0 && { uid: 65534, gid: 65534 }),
    });
    const real = patient(output);
    expect(real.problems).toEqual(new Map());
    expect(real.doubts).toEqual([]);
    expect(readFileSync('/proc/sys/kernel/osrelease', 'utf8')).toContain(real.host.release);
    expect(valuesOf(real)).toMatchObject({
      'vm.dirty_ratio': `${readFileSync('/proc/sys/vm/dirty_ratio', 'utf8').trim()}, pasted`,
      'machine.dirtyable': expect.stringMatching(/pasted$/),
    });
    const [disk] = real.host.disks;
    if (output.includes(`/sys/block/${disk}/queue/nr_requests`))
      expect(real.scenario.devices[0].queue_slots).toBe(
        Math.min(readFileSync(`/sys/block/${disk}/queue/nr_requests`, 'utf8'), 4096),
      );
  });

  test('the command prints all that the fixture shows', () => {
    const lines = (text) =>
      text
        .trim()
        .split('\n')
        .filter((line) => !line.startsWith('CPU'))
        .sort();
    expect(lines(shell([SURVEY_COMMAND]))).toEqual(lines(HOST));
  });

  test.each([
    'lower-limit',
    'lower-ratios',
    'expire-sooner',
    'short-queue',
    'small-requests',
    'shallow-drive',
    'wbt',
  ])('the commands of %s give the machine that was run, and their undo takes it back', (id) => {
    const before = patient(HOST);
    const [now, kept] = ways(before, id);
    shell(now.commands);
    expect(tuning(surveyed().scenario)).toEqual(tuning(cureOf(before, id).scenario));
    shell(now.undo);
    expect(tuning(surveyed().scenario)).toEqual(tuning(before.scenario));
    const files = 'cat /etc/sysctl.d/* /etc/udev/rules.d/*';
    shell(kept.commands);
    expect(shell([files]).trim().split('\n')).toHaveLength(1 + kept.commands.length);
    expect(shell([...kept.undo, files])).toBe('vm.swappiness=1\n');
  });
});
