/** What a key and its value mean within a section of a tuned profile. */
import { LIMITS } from '../limits';
import { usualPath } from './knobs';
import type { Step } from './reading';

interface Meaning {
  readonly name: string;
  readonly value: string;
  readonly bound?: Step['bound'];
  /** It calls one of tuned's functions, or has a variable from elsewhere. */
  readonly wrapped?: true;
}

const DISK_FILES = new Map([
  ['readahead', 'read_ahead_kb'],
  ['elevator', 'scheduler'],
]);

export class Profile {
  /** Its name, or the plugin that its `type` names. Outside any section, nothing here applies. */
  section: string | undefined;
  private readonly variables = new Map<string, string>();

  read(key: string, given: string): Meaning {
    if (this.section === undefined) return { name: key, value: given };
    const expanded = given
      .replace(/\$\{(\w+)\}/g, (typed, name: string) => this.variables.get(name) ?? typed)
      .slice(0, LIMITS.pastedLineLength);
    const [, sign, rest = ''] = /^([<>])? ?(.*)$/.exec(expanded.replace(/^(["'])([^"']*)\1/, '$2')) ?? [];
    const more = {
      bound: sign === undefined ? undefined : sign === '>' ? 'at least' : 'at most',
      wrapped: /\$\{|\{\{/.test(rest) || undefined,
    } as const;
    if (this.section === 'variables') this.variables.set(key, rest.slice(0, 200));
    else if (key === 'type') this.section = rest;
    const file = this.section === 'disk' ? DISK_FILES.get(key) : undefined;
    const sectors = /^(\d+) ?s/.exec(rest)?.[1];
    if (file) return { name: usualPath(file), value: sectors ? String(Number(sectors) >> 1) : rest, ...more };
    if (this.section !== 'vm' || key.includes('.')) return { name: key, value: rest, ...more };
    const share = key.endsWith('_bytes') ? /^(\d+) ?%/.exec(rest)?.[1] : undefined;
    return { name: `vm.${share ? key.replace(/bytes$/, 'ratio') : key}`, value: share ?? rest, ...more };
  }
}
