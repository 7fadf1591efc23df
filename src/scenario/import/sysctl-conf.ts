/** Writes a scenario's settings as a sysctl.conf that its kernel accepts. */
import { kernelOf } from '../parts';
import type { Scenario, Values } from '../scenario';
import { PPM_PER_PERCENT } from '../settings';
import { BDFLUSH, BDFLUSH_SLOTS, DIRTY_KNOBS, JIFFIES_PER_SECOND } from './knobs';

/** For the numbers that the model lacks: a stock kernel's, since some may not be 0. */
const STOCK_BDFLUSH = [30, 64, 64, 256, 500, 3000, 60, 0, 0];

function dirtyLines(sysctls: Values): string[] {
  return [...DIRTY_KNOBS].flatMap(([name, { twin, unit }]) => {
    const line = `${name} = ${String(sysctls[name])}`;
    if (!twin || sysctls[name] !== 0) return [line];
    if (unit === 'bytes' || sysctls[twin.key] !== 0) return [];
    return twin.zeroed === 'always'
      ? [line]
      : [`# Only a change of ${name} clears ${twin.key}.`, `${name} = 1`, line];
  });
}

/** A bdi has had min_ratio and max_ratio since 2.6.26. strict_limit and the finer files came with 6.2. */
function hasFineFiles(kernel: string): boolean {
  const [major = 0, minor = 0] = /^linux-(\d+)\.(\d+)/.exec(kernel)?.slice(1).map(Number) ?? [];
  return major > 6 || (major === 6 && minor >= 2);
}

function bdiLines({ devices, kernel }: Scenario): string[] {
  return devices.flatMap(({ name, min_ratio, max_ratio, strictlimit }) => {
    const fine = hasFineFiles(kernel);
    const share = (file: string, percent: number): [string, number] =>
      fine && !Number.isInteger(percent)
        ? [`${file}_fine`, Math.round(percent * PPM_PER_PERCENT)]
        : [file, Math.ceil(percent)];
    const writes = [
      ...(max_ratio === 100 ? [] : [share('max_ratio', Number(max_ratio))]),
      ...(min_ratio === 0 ? [] : [share('min_ratio', Number(min_ratio))]),
      ...(strictlimit && fine ? [['strict_limit', 1]] : []),
    ].map(([file, value]) => `# echo ${String(value)} > /sys/class/bdi/MAJOR:MINOR/${String(file)}`);
    const rounded = !fine && [min_ratio, max_ratio].some((percent) => !Number.isInteger(percent));
    const how = `# For ${name}, run these as root, with the numbers that lsblk gives the whole device:`;
    const lacking = `# ${name} has a strict limit, which ${kernel} has no file to set. The file came with Linux 6.2.`;
    return [
      ...(writes.length > 0 ? ['', how, ...writes] : []),
      ...(rounded ? [`# ${kernel} takes whole percentages, so the share is rounded up.`] : []),
      ...(strictlimit && !fine ? ['', lacking] : []),
    ];
  });
}

function bdflushLine(sysctls: Values): string {
  const numbers = BDFLUSH_SLOTS.map((slot, index) => {
    const value = sysctls[`${BDFLUSH}.${slot}`];
    const timed = slot === 'interval' || slot === 'age_buffer';
    return value === undefined
      ? STOCK_BDFLUSH[index]
      : Math.round(Number(value) * (timed ? JIFFIES_PER_SECOND : 1));
  });
  return `${BDFLUSH} = ${numbers.join(' ')}`;
}

function freebsdLines({ sysctls, fs }: Scenario): string[] {
  const delay = Math.round(Number(fs.sync_interval));
  return [
    ...Object.entries(sysctls).map(([name, value]) => `${name}=${String(value)}`),
    delay > 0 ? `kern.filedelay=${delay}` : '# The syncer is off in this scenario. No sysctl does that.',
  ];
}

function linesFor(scenario: Scenario): string[] {
  const { sysctls } = scenario;
  const { has } = kernelOf(scenario);
  if (has('dirty-sysctls')) return [...dirtyLines(sysctls), ...bdiLines(scenario)];
  if (has('bdflush-sysctl')) return [bdflushLine(sysctls)];
  return has('vfs-sysctls') ? freebsdLines(scenario) : ['# This kernel has no sysctls.'];
}

export function writeSysctlConf(scenario: Scenario): string {
  const title = scenario.title.replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ').trim();
  const timed = scenario.events.some((event) => event.type === 'set');
  return [
    `# Writeback Lab: ${title} (${scenario.kernel})`,
    ...(timed ? ['# These are the values at the start. Timed changes are left out.'] : []),
    ...linesFor(scenario),
    '',
  ].join('\n');
}
