/** Plays pasted statements on a host that starts at Linux's defaults, and says what became of each. */
import { formatBytes, formatSeconds } from '../format';
import { InputError, quote } from '../input-error';
import { suggestion } from '../names';
import { KiB } from '../settings';
import {
  BDFLUSH,
  CPU_COUNTS,
  DIRTY_KNOBS,
  DIRTYABLE_PARTS,
  FREE,
  isKnob,
  isMisspelt,
  MEMINFO_LINES,
  readKnob,
  SCHEDULERS,
} from './knobs';
import { noteOn } from './lines';
import { isWithin, type LineNote, type Step, type Verdict } from './reading';
import type { Statement } from './statements';

type Outcome = [Verdict, string];

function described(name: string, value: number): string {
  if (value >= KiB && /_bytes$|space$/.test(name)) return `${value} (${formatBytes(value)})`;
  return value > 0 && name.endsWith('_centisecs')
    ? `${value} (${formatSeconds(value / 100)})`
    : String(value);
}

class Host {
  readonly result: Record<string, number | number[] | string> = {};
  readonly steps: Step[] = [];
  /** Unlike the result, this includes what the text leaves at its default. */
  private readonly state = new Map([...DIRTY_KNOBS].map(([name, setting]) => [name, setting.default]));

  take(statement: Statement): Outcome {
    const { line, name, value, shown, fault, denied, optional, wrapped } = statement;
    const condition = shown ? undefined : statement.condition;
    if (!isKnob(name) && !isMisspelt(name)) return ['ignored', 'Not a setting that the model uses.'];
    if (denied) return ['warning', `${name} keeps its value: the host denied this write.`];
    if ((wrapped ?? condition) && /[$`{<]/.test(value))
      return ['warning', `Not used: ${name} is ${quote(value)}, which cannot be worked out here.`];
    const depends = condition && `It depends on line ${condition}, which is not followed.`;
    if (depends && (name in this.result || (DIRTY_KNOBS.get(name)?.twin?.key ?? '') in this.result))
      return ['warning', `Not used: ${name} keeps its earlier value. ${depends}`];
    try {
      if (isMisspelt(name))
        throw new InputError(
          `${quote(name)}: there is no such setting.${suggestion(name, [...DIRTY_KNOBS.keys()])}`,
        );
      if (fault) throw new InputError(`${name}: ${fault}`);
      const [verdict, note] = this.accept(statement);
      const lost = line.marked && !shown && !wrapped && /^[^ =]+ ?=/.test(line.text);
      const mark = lost && 'It follows a byte order mark, so a real sysctl would lose this line.';
      const doubts = [statement.caveat, depends, mark].filter(Boolean);
      return doubts.length > 0 ? ['warning', [note, ...doubts].join(' ')] : [verdict, note];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return optional
        ? ['ignored', `${error.message} The leading “-” lets this fail.`]
        : ['refused', error.message];
    }
  }

  private accept({ name, value: text, shown, bound }: Statement): Outcome {
    if (name === FREE) return this.free(text);
    const values = readKnob(name, text, shown);
    const [value = 0] = values;
    if (MEMINFO_LINES.includes(name)) return this.meminfo(name, value, text);
    if (name === 'hw.physmem') return this.meminfo('MemTotal', value / KiB, '');
    if (CPU_COUNTS.includes(name)) {
      this.result.cpus = value;
      return ['understood', `The CPU count is ${value}.`];
    }
    if (!shown) this.requireOrderedShares(name, value);
    this.steps.push({ name, values, shown, bound });
    const verb = shown ? 'is' : bound ? `becomes ${bound}` : 'becomes';
    if (isWithin(this.state.get(name), bound, value))
      return ['understood', `${name} is ${bound ?? ''} ${value} already.`];
    if (name.endsWith('/scheduler')) {
      this.result[name] = [...SCHEDULERS.keys()][value] ?? '';
      return ['understood', `${name} ${verb} ${this.result[name]}.`];
    }
    if (name === BDFLUSH) {
      this.result[name] = [...values, ...[this.result[name] ?? []].flat().slice(values.length).map(Number)];
      return ['understood', `${name} ${verb} ${values.join(' ')}.`];
    }
    const said = `${name} ${verb} ${described(name, value)}.`;
    const changed = this.state.get(name) !== value;
    this.set(name, value);
    const { twin, unit } = DIRTY_KNOBS.get(name) ?? {};
    if (!twin) {
      if (name === 'vm.dirty_writeback_centisecs' && value === 0)
        return ['understood', `${said} That stops periodic writeback.`];
      return ['understood', said];
    }
    if (shown) {
      if (value !== 0) this.state.set(twin.key, 0);
      return ['understood', value === 0 ? `${name} is 0, so not in use.` : said];
    }
    if (!changed && twin.zeroed === 'on-change') return ['understood', `${name} is ${value} already.`];
    const displaced = this.state.get(twin.key) !== 0;
    this.set(twin.key, 0);
    if (value === 0) return ['warning', `${said} ${twin.key} is now 0 too, so the threshold is zero.`];
    if (unit === 'bytes' && /^\d+ [kmgt]i?b?$/i.test(text))
      return ['warning', `${said} The kernel drops the unit after the blank.`];
    return ['understood', displaced ? `${said} That zeroes ${twin.key}.` : said];
  }

  private set(name: string, value: number): void {
    this.state.set(name, value);
    this.result[name] = value;
  }

  private requireOrderedShares(name: string, value: number): void {
    const [, device = '', file] = /^(.*)\/(m.._ratio)$/.exec(name) ?? [];
    const [min = 0, max = 100] = ['min_ratio', 'max_ratio'].map((bound) =>
      bound === file ? value : this.state.get(`${device}/${bound}`),
    );
    if (file && min > max)
      throw new InputError(`${name}: min_ratio (${min}) cannot be above max_ratio (${max}).`);
  }

  /** /proc/meminfo knows better, if the text has that too. */
  private free(text: string): Outcome {
    const [total = 0, dirtyable = 0] = text.split(' ').map(Number);
    if (!DIRTYABLE_PARTS.every((part) => this.state.has(part)))
      Object.assign(this.result, { MemTotal_bytes: total, dirtyable_bytes: dirtyable });
    return [
      'understood',
      `Of ${formatBytes(total)}, about ${formatBytes(dirtyable)} is dirtyable: free and cached, less shared.`,
    ];
  }

  private meminfo(name: string, kib: number, text: string): Outcome {
    if (!/^(?:\d+(?: kB)?)?$/i.test(text))
      throw new InputError(`${name}: ${quote(text)} is not a whole number of kB, as /proc/meminfo gives it.`);
    const bytes = kib * KiB;
    if (name === 'MemTotal') {
      this.result.MemTotal_bytes = bytes;
      return ['understood', `The machine has ${formatBytes(bytes)}. The ratios apply to less than that.`];
    }
    this.state.set(name, bytes);
    if (DIRTYABLE_PARTS.every((part) => this.state.has(part)))
      this.result.dirtyable_bytes = DIRTYABLE_PARTS.reduce(
        (sum, part) => sum + (this.state.get(part) ?? 0),
        0,
      );
    return ['understood', `${formatBytes(bytes)} towards dirtyable memory.`];
  }
}

export function play(statements: readonly Statement[]): {
  result: Record<string, unknown>;
  steps: Step[];
  notes: LineNote[];
} {
  const host = new Host();
  const notes = statements.map((statement) => noteOn(statement.line, ...host.take(statement)));
  return { result: host.result, steps: host.steps, notes };
}
