/** All that a person has told us, and its link: `#/stall?v=1&drive=nvme&disk.rate=900MiB/s&host=…&advise=1`. */
import type { Change, Recipe } from '../../scenario/changes';
import { requireAtMost } from '../../scenario/check';
import { LIMITS } from '../../scenario/limits';
import { checkVersion, LINK_VERSION, parseLink, writeLink } from '../../scenario/link';
import { packText, unpackText } from '../../scenario/pack';

export interface Inquiry {
  /** The output of the survey command, or any other settings and jobs. */
  readonly paste: string;
  /** What was typed or chosen, in order. A name is a setting's, or one of the form's own questions. */
  readonly answers: readonly Change[];
  /** A scenario that was sent from the lab takes the place of the assumed machine. */
  readonly lab?: Recipe;
}

export interface StallLink extends Inquiry {
  /** Whether the advice is shown, and the cure that is on the stage. */
  readonly advise?: boolean;
  readonly watch?: string;
}

const ROUTE = '#/stall';
const OWN_KEYS = ['v', 'host', 'lab', 'advise', 'watch'];
const ANSWERS_MAX = 400;

export const NO_INQUIRY: Inquiry = { paste: '', answers: [] };

export const isStallLink = (address: string): boolean => /#\/stall\/?(?:\?|$)/.test(address);

export function readStallLink(query: URLSearchParams): StallLink {
  requireAtMost('characters in a link', query.toString().length, LIMITS.textBytes);
  checkVersion(query.get('v') ?? String(LINK_VERSION));
  const [host, lab] = [query.get('host'), query.get('lab')];
  const answers = [...new Map(query)].filter(([name]) => ![...OWN_KEYS, 'theme'].includes(name));
  requireAtMost('answers in a link', answers.length, ANSWERS_MAX);
  const sent = lab === null ? undefined : parseLink(`#/lab?${lab}`);
  return {
    paste: host === null ? '' : unpackText(host, 'pasted text', (text) => text),
    answers: answers.map(([name, value]) => ({ name, value })),
    ...(sent && { lab: { base: sent.base, changes: sent.changes } }),
    advise: query.get('advise') === '1',
    watch: query.get('watch') ?? undefined,
  };
}

/** The fragment, from its `#` on. */
export function writeStallLink({ paste, answers, lab, advise, watch }: StallLink): string {
  const query = new URLSearchParams(answers.map(({ name, value }) => [name, value]));
  if (lab) query.set('lab', writeLink({ base: lab.base, changes: lab.changes }).replace(/^.*?&/, ''));
  if (paste !== '') query.set('host', packText(paste));
  if (advise) query.set('advise', '1');
  if (advise && watch) query.set('watch', watch);
  const text = query.toString().replaceAll('%2F', '/');
  return text === '' ? ROUTE : `${ROUTE}?v=${LINK_VERSION}&${text}`;
}
