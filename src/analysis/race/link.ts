/** The address of `#/policy`: the reader's policy, and the run that is on the stage. docs/policy.md lists its keys. */
import { attempt } from '../../scenario/edit';
import { oneOf } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LINK_VERSION, checkVersion, writeSeconds } from '../../scenario/link';
import { packText, unpackText } from '../../scenario/pack';
import { SHIPPED, findShipped } from '../../scenario/policy/shipped';
import { readMoment } from '../../scenario/values';
import { HEATS } from './heats';

export interface PolicyLink {
  readonly text: string;
  readonly workload: string;
  /** The shipped policy that is on the stage, in place of the reader's. */
  readonly watch?: string;
  /** The playhead, in seconds. */
  readonly t?: number;
}

/** What the page opens with. It leaves much to be done. */
export const FIRST_POLICY = `# When should the kernel write?
when dirty > 25%: write everything

# And when should a writer wait?
when unsaved > 50%:
  pause until unsaved < 25%`;

const FIRST_WORKLOAD = 'scatter';

/** A longer policy is compressed. */
const READABLE_LETTERS = 600;

/** Whatever can be read of a link is kept. `problem` says what could not. One without a policy has `otherwise`. */
export function readPolicyLink(
  query: URLSearchParams,
  otherwise = FIRST_POLICY,
): PolicyLink & { readonly problem?: string } {
  let problem: string | undefined;
  function read<T>(key: string, reader: (value: string) => T): T | undefined {
    const given = query.get(key);
    const value = given === null ? undefined : attempt(() => reader(given));
    if (!(value instanceof InputError)) return value;
    problem ??= value.message;
    return undefined;
  }
  const named = (key: string, list: readonly { name: string }[]): string | undefined =>
    read(key, (given) => {
      const names = list.map(({ name }) => name);
      if (names.includes(given)) return given;
      throw new InputError(`${key} cannot be ${quote(given)}. It takes ${oneOf(names)}.`);
    });
  read('v', checkVersion);
  const text =
    read('policy', String) ??
    read('z', (word) => unpackText(word, 'policy', String)) ??
    findShipped(named('from', SHIPPED))?.text ??
    otherwise;
  const [workload = FIRST_WORKLOAD, watch] = [named('workload', HEATS), named('watch', SHIPPED)];
  const t = read('t', (moment) => readMoment('t', moment));
  return { text: text.replace(/\r\n?/g, '\n'), workload, watch, t, problem };
}

function pairsOfText(text: string): [string, string][] {
  const shipped = SHIPPED.find((policy) => policy.text === text);
  if (shipped) return [['from', shipped.name]];
  return [text.length <= READABLE_LETTERS ? ['policy', text] : ['z', packText(text)]];
}

/** The fragment, from its `#` on. */
export function writePolicyLink({
  text,
  workload = FIRST_WORKLOAD,
  watch,
  t,
}: Pick<PolicyLink, 'text'> & Partial<PolicyLink>): string {
  const query = new URLSearchParams([
    ['v', String(LINK_VERSION)],
    ...pairsOfText(text),
    ['workload', workload],
  ]);
  if (watch) query.set('watch', watch);
  if (t !== undefined) query.set('t', writeSeconds(t));
  return `#/policy?${query.toString()}`;
}
