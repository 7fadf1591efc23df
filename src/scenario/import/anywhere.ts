/**
 * The general rule, for lines of no form that a kernel, sysctl or shell would read as they stand: a known name
 * followed by a number is a setting, whatever surrounds it. So is a name with a `value` in the same record.
 */
import { evaluate } from './arithmetic';
import {
  BDFLUSH,
  canonical,
  DEVICE_FILE,
  DIRTY_KNOBS,
  FREEBSD_KNOBS,
  isKnob,
  isMisspelt,
  SCHEDULERS,
} from './knobs';
import { withoutComment, type Line } from './lines';

export interface Found {
  readonly line: Line;
  readonly name: string;
  /** Left out if the name stands without one. */
  value?: string;
  /** Why the value may not be the one that was meant. */
  caveat?: string;
}

const SHORT = [...DIRTY_KNOBS.keys()].map((name) => name.slice('vm.'.length)).join('|');
const NAME = [
  String.raw`\bvm[./](?:\w{0,30}dirty\w*|bdflush\b)`,
  String.raw`(?:(?<![\w$])|(?<=vm_))(?:${SHORT})\b`,
  String.raw`(?:(?:/sys/)?\b(?:block|class)/(?:[^ /"'=]{1,40}/)?)?\b${DEVICE_FILE}\b`,
  String.raw`\b(?:${FREEBSD_KNOBS.join('|').replaceAll('.', '\\.')})\b`,
].join('|');
const VALUE_KEY = String.raw`\b(?:\w{0,20}[vV]alue|val|v|content|setting)\b["']?(?= ?[:=] ?[^ |]| \W?\d)`;
const OTHER_NAME = String.raw`\b(?:vm|kernel|net|fs)\.\w[\w.]*|\b(?:name|key)\W{1,6}(?![\w./]{0,12}?(?:${NAME}))[\w.-]+(?=["',]|$| \w+=)`;
/** A known name, the key of a value, some other name, and the end or the start of a record. */
const TOKEN = new RegExp(String.raw`(${NAME})|(${VALUE_KEY})|(${OTHER_NAME})|(\}|^end$)|\{|:$`, 'g');
/** Punctuation, and the few words that may stand between a name and its number. */
const LINK =
  /^(?:\}(?==))?(?:[ "'`“”‘’()[\]{:,|*\\→]|=>|->|=(?!=)|- |(?<=["'])>|(?:lib\.)?mk(?:Force|Default)|toString|!!\w+|&\w+ |(to|is|of|at) )*/;
const NUMBER = /^[-+]?\d(?:\w|[.,]\d)*%?(?![\w>])/;
const SUM = /^\w+(?: ?(?:\*\*?|<<|[+/]| - ) ?\(?\w+)+/;
const SCHEDULER = new RegExp(String.raw`^(?:[\w-]+ )*\[[\w-]+\]|^(?:${[...SCHEDULERS.keys()].join('|')})\b`);

/** The value at the start of `text`, which follows the name or the key of its value. */
function valueFor(name: string, text: string): Pick<Found, 'value' | 'caveat'> {
  const [link = '', word] = LINK.exec(text) ?? [];
  const rest = text.slice(link.length);
  if (name.endsWith('/scheduler')) return { value: SCHEDULER.exec(rest)?.[0] };
  if (name === BDFLUSH) return { value: /^\d+(?: \d+)*/.exec(rest)?.[0] };
  const [number] = NUMBER.exec(rest) ?? [];
  if (number === undefined) return {};
  const [sum] = SUM.exec(rest) ?? [];
  if (sum) return { value: evaluate(sum.replaceAll('_', ''))?.toString() };
  // A sentence may say 10% where a file may not.
  if (word && !/^\d+%?$/.test(number)) return {};
  const after = rest.slice(number.length);
  const changed = /^\W{0,3}(?:->|→| to )\W{0,3}(\d+)\b/.exec(after)?.[1];
  const value = changed ?? number.replace(word ? '%' : /(?<=\d)_(?=\d)/g, '');
  return !changed && /^(?:[ |,"'`*]*\d| ?[*+/-] ?[\w($]|-\d| [kmgt]i?b?\b)(?!\w*\.\w)/i.test(after)
    ? { value, caveat: 'More follows this number, and only the number is read.' }
    : { value };
}

/** Reads line after line, since a name and its value may stand on different ones, in either order. */
export class NameFinder {
  /** A name that waits for its value; `other` if it is not one of ours. */
  private name: Found | 'other' | undefined;
  /** What follows the key of a value that waits for its name. */
  private value: string | undefined;
  private afterItem = false;

  /** A name found without a value may get one from a later line. */
  namesIn(line: Line, typed: string): Found[] {
    const text = withoutComment(typed).replace(/\\[nt]|<\/?\w+>/g, ' ');
    // A list's next item is another record, except in Salt, which gives each key an item.
    if (/^- (?!value:)/.test(text) && !(this.value && this.afterItem)) this.name = this.value = undefined;
    this.afterItem = /^- value:/.test(text);
    const found: Found[] = [];
    for (const { 0: token, 1: known, 2: key, 3: other, 4: closing, index } of text.matchAll(TOKEN)) {
      const rest = text.slice(index + token.length, index + token.length + 200);
      if (known) found.push(...this.named(line, known, text.slice(0, index), rest));
      else if (key) this.pair(this.name, rest);
      else if (other) this.pair('other', this.value);
      else {
        this.value = undefined;
        if (closing ?? this.name === 'other') this.name = undefined;
      }
    }
    return found;
  }

  private named(line: Line, known: string, before: string, rest: string): Found[] {
    const name = canonical(known.startsWith('dirty') ? `vm.${known}` : known);
    if (!isKnob(name) && !isMisspelt(name)) return [];
    const found = { line, name, ...valueFor(name, rest) };
    // A name among words is spoken of, as in a task's title, and one in a template is a variable.
    const spoken = /(?:\w |\{\{ ?\w*)$/.test(before.slice(-40)) && !/\bsysctl $/.test(before.slice(-8));
    // A name that heads a block has its value inside.
    const heads = /^["']?(?::| do\b| ?=?>? ?\{)/.test(rest);
    if (found.value === undefined && !spoken) this.pair(found, heads ? undefined : this.value);
    return [found];
  }

  private pair(name: Found | 'other' | undefined, value: string | undefined): void {
    const whole = name !== undefined && value !== undefined;
    if (whole && name !== 'other') Object.assign(name, valueFor(name.name, value));
    [this.name, this.value] = whole ? [] : [name, value];
  }
}
