/** The address of `#/policy`: the reader's policy, and the run that is on the stage. docs/policy.md lists its keys. */
import { LINK_VERSION, writeSeconds } from '../../scenario/link';
import { unpackText } from '../../scenario/pack';
import { SHIPPED } from '../../scenario/policy/shipped';
import { LenientQuery, pairOfText } from '../../scenario/query';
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

/** Whatever can be read of a link is kept. `problem` says what could not. One without a policy has `otherwise`. */
export function readPolicyLink(
  query: URLSearchParams,
  otherwise = FIRST_POLICY,
): PolicyLink & { readonly problem?: string } {
  const keys = new LenientQuery(query);
  const text =
    keys.read('policy', String) ??
    keys.read('z', (word) => unpackText(word, 'policy', String)) ??
    keys.named('from', SHIPPED)?.text ??
    otherwise;
  const workload = keys.named('workload', HEATS)?.name ?? FIRST_WORKLOAD;
  const watch = keys.named('watch', SHIPPED)?.name;
  const t = keys.read('t', (moment) => readMoment('t', moment));
  return { text: text.replace(/\r\n?/g, '\n'), workload, watch, t, problem: keys.problem };
}

function policyPair(text: string): [string, string] {
  const shipped = SHIPPED.find((policy) => policy.text === text);
  return shipped ? ['from', shipped.name] : pairOfText('policy', text);
}

/** The fragment, from its `#` on. */
export function writePolicyLink({
  text,
  workload = FIRST_WORKLOAD,
  watch,
  t,
}: Pick<PolicyLink, 'text'> & Partial<PolicyLink>): string {
  const query = new URLSearchParams([['v', String(LINK_VERSION)], policyPair(text), ['workload', workload]]);
  if (watch) query.set('watch', watch);
  if (t !== undefined) query.set('t', writeSeconds(t));
  return `#/policy?${query.toString()}`;
}
