/** Carries a host's settings over to a scenario, as far as the model has a place for them. */
import { assign } from '../assign';
import { settle } from '../check';
import { formatBytes, plural } from '../format';
import { findSlot } from '../names';
import type { Scenario } from '../scenario';
import { FREEBSD, isNumeric, LINUX, LINUX_2_4, type KernelName } from '../settings';
import { writeValue } from '../values';
import {
  BDFLUSH,
  BDFLUSH_SLOTS,
  bdiFile,
  DIRTY_KNOBS,
  DIRTYABLE_PARTS,
  FREEBSD_KNOBS,
  JIFFIES_PER_SECOND,
} from './knobs';
import type { Reading, Step } from './reading';

const RENAMED = new Map([
  ['kern.filedelay', 'fs.sync_interval'],
  ['kern.nbuf', 'machine.nbuf'],
]);

/** The first of each family is the one to switch to. */
function familyOf({ name }: Step): readonly KernelName[] {
  return name === BDFLUSH ? LINUX_2_4 : FREEBSD_KNOBS.includes(name) ? FREEBSD : LINUX;
}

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
    const bdi = this.chooseBdi();
    const shown = new Set(steps.filter((step) => step.shown).map(({ name }) => name));
    for (const { name, values, shown: isState } of steps) {
      const [value = 0] = values;
      const { device, file } = bdiFile(name) ?? {};
      if (name === BDFLUSH) this.bdflush(values);
      else if (file && device === bdi)
        this.put(`${this.scenario.devices[0]?.name ?? ''}.${file.replace('strict_', 'strict')}`, value, name);
      else if (file) continue;
      else if (isState && DIRTY_KNOBS.get(name)?.twin) this.twinState(name, value, shown);
      else this.put(RENAMED.get(name) ?? name, value, name);
    }
    if (shown.has('vfs.hidirtybuffers')) this.sizeBuffers();
    this.machine();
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
    const held = exact ? value : Math.min(Math.max(value, setting.min), setting.max);
    if (held !== value)
      this.remarks.add(
        `${knownAs} is outside the model’s range, so ${name} is ${writeValue(setting, held, ' ')}.`,
      );
    assign(this.scenario, name, held);
  }

  private chooseKernel(): void {
    const { scenario } = this;
    const families = this.reading.steps.map(familyOf);
    const kernel = families.at(-1)?.[0];
    if (!kernel || families.some((family) => family.includes(scenario.kernel))) return;
    this.remarks.add(`These settings are for another kernel, so ${scenario.kernel} gives way to ${kernel}.`);
    assign(scenario, 'kernel', kernel);
    const kept = scenario.events.filter((event) => event.type !== 'set' || findSlot(scenario, event.name));
    const dropped = scenario.events.length - kept.length;
    if (dropped > 0)
      this.remarks.add(`Dropped ${plural(dropped, 'timed change')} that ${kernel} cannot take.`);
    scenario.events = kept;
  }

  /** Of several backing devices, the first that someone has tuned. */
  private chooseBdi(): string | undefined {
    const files = this.reading.steps.flatMap(({ name, values }) => {
      const { device, file } = bdiFile(name) ?? {};
      return device ? [{ device, tuned: values[0] !== (file === 'max_ratio' ? 100 : 0) }] : [];
    });
    const chosen = (files.find(({ tuned }) => tuned) ?? files[0])?.device;
    const others = new Set(files.map(({ device }) => device)).size - 1;
    if (chosen && LINUX.includes(this.scenario.kernel))
      this.remarks.add(
        `The values of ${chosen} go to the device ${this.scenario.devices[0]?.name ?? ''}.${others > 0 ? ` Those of ${plural(others, 'other device')} are left out.` : ''}`,
      );
    return chosen;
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
      this.remarks.add(`Dirtyable memory is ${formatBytes(dirtyable)}: ${DIRTYABLE_PARTS.join(' + ')}.`);
    } else if (typeof total === 'number') {
      this.remarks.add(
        `Total memory (${formatBytes(total)}) does not say how much may be dirty, so machine.dirtyable stays. On Linux, paste ${DIRTYABLE_PARTS.join(', ')} too.`,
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
