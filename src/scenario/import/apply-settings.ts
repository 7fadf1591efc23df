/** Carries a host's settings over to a scenario, as far as the model has a place for them. */
import { assign } from '../assign';
import { settle } from '../check';
import { formatBytes, plural } from '../format';
import { findSlot } from '../names';
import { kernelOf, namesOf, type Feature } from '../parts';
import type { Scenario } from '../scenario';
import { isNumeric, type NumberSetting, USUAL_KERNEL } from '../settings';
import { writeValue } from '../values';
import {
  BDFLUSH,
  BDFLUSH_SLOTS,
  deviceFile,
  DIRTY_KNOBS,
  DIRTYABLE_PARTS,
  FREEBSD_KNOBS,
  JIFFIES_PER_SECOND,
  SCHEDULERS,
} from './knobs';
import { stepsOfOneDevice } from './one-device';
import { isWithin, type Reading, type Step } from './reading';

const RENAMED = new Map([
  ['kern.filedelay', 'fs.sync_interval'],
  ['kern.nbuf', 'machine.nbuf'],
]);

/** What a kernel must have, to take this step. */
function neededFor({ name }: Step): Feature {
  return name === BDFLUSH ? 'bdflush-sysctl' : FREEBSD_KNOBS.includes(name) ? 'vfs-sysctls' : 'dirty-sysctls';
}

function nearestTo(
  value: number,
  { unit, min, max, fine, multipleOf = fine ? 1e-4 : 1 }: NumberSetting,
): number {
  // A share that is small is still not none.
  const stepped =
    unit === 'seconds' ? value : (Math.round(value / multipleOf) || Math.sign(value)) * multipleOf;
  return Math.min(Math.max(fine ? Number(stepped.toFixed(4)) : stepped, min), max);
}

const dirtyLimitOf = ({ sysctls, machine }: Scenario): number =>
  Number(sysctls['vm.dirty_bytes']) || (Number(machine.dirtyable) * Number(sysctls['vm.dirty_ratio'])) / 100;

class Transfer {
  readonly remarks = new Set<string>();
  private readonly unplaced = new Set<string>();

  constructor(
    private readonly scenario: Scenario,
    private readonly reading: Reading,
  ) {}

  run(): void {
    const { steps } = this.reading;
    this.chooseKernel();
    const { taken, remarks } = stepsOfOneDevice(steps, this.scenario.devices[0]?.name ?? '');
    if (kernelOf(this.scenario).has('dirty-sysctls')) for (const remark of remarks) this.remarks.add(remark);
    this.machine();
    const shown = new Set(steps.filter((step) => step.shown).map(({ name }) => name));
    for (const step of taken) {
      const { name, values, bound } = step;
      const [value = 0] = values;
      if (name === BDFLUSH) this.bdflush(values);
      else if (deviceFile(name)) this.device(step);
      else if (step.shown && DIRTY_KNOBS.get(name)?.twin) this.twinState(name, value, shown);
      else if (!isWithin(this.scenario.sysctls[name], bound, value))
        this.put(RENAMED.get(name) ?? name, value, name);
    }
    if (shown.has('vfs.hidirtybuffers')) this.sizeBuffers();
    if (this.unplaced.size > 0)
      this.remarks.add(
        `Read, but with no counterpart in the model of ${this.scenario.kernel}: ${[...this.unplaced].join(', ')}.`,
      );
  }

  /** A value outside the model's range becomes the nearest within it. */
  private put(name: string, value: number, knownAs = name): void {
    const setting = findSlot(this.scenario, name)?.setting;
    if (!setting) {
      this.unplaced.add(knownAs);
      return;
    }
    const exact = !isNumeric(setting) || (value === 0 && setting.zero);
    const held = exact ? value : nearestTo(value, setting);
    if (Math.abs(held - value) > 1e-4)
      this.remarks.add(
        `${knownAs} is outside the model’s range, so ${name} is ${writeValue(setting, held, ' ')}.`,
      );
    assign(this.scenario, name, held);
  }

  private chooseKernel(): void {
    const { scenario } = this;
    const needs = [...new Set(this.reading.steps.map(neededFor).reverse())];
    const fitting = namesOf('kernel', ({ has }) => needs.slice(0, 1).some(has));
    const kernel = fitting.find((name) => name === USUAL_KERNEL) ?? fitting[0];
    if (!kernel || needs.some(kernelOf(scenario).has)) return;
    this.remarks.add(`These settings are for another kernel, so ${scenario.kernel} gives way to ${kernel}.`);
    assign(scenario, 'kernel', kernel);
    const kept = scenario.events.filter((event) => event.type !== 'set' || findSlot(scenario, event.name));
    const dropped = scenario.events.length - kept.length;
    if (dropped > 0)
      this.remarks.add(`Dropped ${plural(dropped, 'timed change')} that ${kernel} cannot take.`);
    scenario.events = kept;
  }

  private device({ name, values: [value = 0], bound }: Step): void {
    const [device] = this.scenario.devices;
    const { key = '', scale = 1 } = deviceFile(name) ?? {};
    const target = `${device?.name ?? ''}.${key}`;
    if (key === 'scheduler') {
      const [given = '', nearest = ''] = [...SCHEDULERS][value] ?? [];
      if (!findSlot(this.scenario, target)) this.unplaced.add(name);
      else {
        assign(this.scenario, target, nearest);
        if (nearest !== given) this.remarks.add(`The model’s nearest scheduler to ${given} is ${nearest}.`);
      }
      return;
    }
    // The kernel keeps bytes as a share of the dirty limit at the time of the write.
    const amount = scale === 'bytes' ? (100 * value) / (dirtyLimitOf(this.scenario) || 1) : value * scale;
    if (!isWithin(device?.[key], bound, amount)) this.put(target, amount, name);
    if (scale === 'bytes' && device?.[key] !== undefined)
      this.remarks.add(
        `${name} is kept as a share of the dirty limit, so ${target} is ${String(device[key])}%.`,
      );
  }

  /** In a listing, 0 says only that the other of the pair is in use. */
  private twinState(name: string, value: number, shown: ReadonlySet<string>): void {
    const { sysctls } = this.scenario;
    const { result } = this.reading;
    const twin = DIRTY_KNOBS.get(name)?.twin?.key ?? '';
    if (!(name in sysctls)) this.unplaced.add(name);
    else if (value !== 0 && name.endsWith('_ratio') && result[name] && result[twin])
      this.remarks.add(`The listing has both ${name} and ${twin}, which no host shows. The bytes are used.`);
    else if (value !== 0) Object.assign(sysctls, { [name]: value, [twin]: 0 });
    else if (shown.has(twin)) sysctls[name] = 0;
    else if (sysctls[name] !== 0 && !(twin in result))
      this.remarks.add(
        `${name} is not in use on that host, but ${twin} is not shown. Both are left as they were.`,
      );
  }

  private bdflush(values: readonly number[]): void {
    values.forEach((value, index) => {
      const slot = BDFLUSH_SLOTS[index];
      const timed = slot === 'interval' || slot === 'age_buffer';
      if (slot) this.put(`${BDFLUSH}.${slot}`, timed ? value / JIFFIES_PER_SECOND : value);
      else if (index === 7 && value !== 0)
        this.unplaced.add('the level at which bdflush stops (its eighth number)');
    });
  }

  /** FreeBSD sizes these together at boot, so a listing of one implies the rest. */
  private sizeBuffers(): void {
    const { sysctls } = this.scenario;
    const { result } = this.reading;
    const high = Number(sysctls['vfs.hidirtybuffers']);
    if (Number.isNaN(high)) return;
    const scale = high / Number(result['vfs.hidirtybuffers']);
    const implied = {
      'kern.nbuf': (high - 20) * 4,
      'vfs.lodirtybuffers': Math.floor(high / 2),
      'vfs.dirtybufthresh': Math.floor((high * 9) / 10),
    };
    for (const [name, value] of Object.entries(implied)) {
      if (name in result && scale >= 1) continue;
      this.put(RENAMED.get(name) ?? name, value, name);
      this.remarks.add(`${RENAMED.get(name) ?? name} is sized from vfs.hidirtybuffers, as at boot.`);
    }
  }

  private machine(): void {
    const { cpus, dirtyable_bytes: dirtyable, MemTotal_bytes: total } = this.reading.result;
    if (typeof cpus === 'number') this.put('machine.cpus', cpus, 'The CPU count');
    if (typeof dirtyable === 'number') {
      this.put('machine.dirtyable', dirtyable, 'Dirtyable memory');
      this.remarks.add(`Dirtyable memory is ${formatBytes(dirtyable)}: what is free, and the file cache.`);
    } else if (typeof total === 'number') {
      this.remarks.add(
        `Total memory (${formatBytes(total)}) does not say how much may be dirty, so machine.dirtyable stays. On Linux, paste ${DIRTYABLE_PARTS.join(', ')} too, or the output of free.`,
      );
    }
  }
}

export function applySettings(base: Scenario, reading: Reading): { scenario: Scenario; remarks: string[] } {
  const scenario = structuredClone(base);
  const transfer = new Transfer(scenario, reading);
  transfer.run();
  return { scenario: settle(scenario), remarks: [...transfer.remarks] };
}
