/** The two kinds of link that are handed in: to the lab for a challenge, and an assignment's own. */
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { LINK_START, REMNANT, linksIn, requireWhole, withoutMarkup } from './find-links';

/** Why a student has nothing that can be marked. */
export interface Lack {
  readonly result: 'missing' | 'unreadable';
  readonly problem: string;
}

export interface LinkForm {
  /** What such a link leads to, and the sign that it is known by. */
  readonly noun: string;
  readonly sign: string;
  readonly start: RegExp;
  /** The fragments of those in a text, each once. */
  readonly linksIn: (text: string) => string[];
  /** Those among all of a student's that are meant to be marked. */
  readonly meant: (links: readonly string[]) => readonly string[];
  /** What a text without a link has in its place, if anything. */
  readonly trace: (text: string) => string | undefined;
}

export const LAB_LINKS: LinkForm = {
  noun: 'link to a scenario',
  sign: '#/lab?',
  start: LINK_START,
  linksIn,
  meant: (links) => links,
  trace: (text) =>
    REMNANT.test(text) && !LINK_START.test(text)
      ? 'It has a part of a link, without the “#/lab?” that starts one.'
      : undefined,
};

const START = /#\/(?:hand-in|assignment)\//;
const SIGNS = /^#[\w/?=&%-]*/;
const WHOLE = /^#\/hand-in\/[\w/?=&-]*?&sum=[\da-f]{12}/;

/** A hand-in ends in a checksum, so the gaps that mail and editors leave in one can safely be closed. */
function handInsIn(text: string): string[] {
  if (!text.includes('#')) return [];
  const found = withoutMarkup(text)
    .split(/"|(?=https?:\/\/|#\/)/)
    .filter((piece) => piece.search(START) === 0)
    .flatMap((piece) => (WHOLE.exec(piece.replace(/[\s>]+/g, '')) ?? SIGNS.exec(piece))?.[0] ?? []);
  return [...new Set(found)];
}

export const HAND_IN_LINKS: LinkForm = {
  noun: 'hand-in of an assignment',
  sign: '#/hand-in/',
  start: START,
  linksIn: handInsIn,
  // Beside a hand-in may stand the start of it, as its label, and the link that the student was given.
  meant: (links) =>
    [WHOLE, /^#\/hand-in/]
      .map((form) => links.filter((link) => form.test(link)))
      .find((some) => some.length > 0) ?? links.slice(0, 1),
  trace(text) {
    if (/&(?:amp;)?(?:h|sum)=/.test(text))
      return 'It has a part of a hand-in, without the “#/hand-in/” that starts one.';
    if (text.includes('#/assignment?')) return 'It is the link to the assignment, and not a hand-in.';
    return /#\/(?:lab|crash)\?/.test(text) ? 'It is a link to one run, and not the hand-in.' : undefined;
  },
};

/** The one link to mark. `texts` are all that the student gave, and `advice` says what to do about several links. */
export function linkToMark(
  form: LinkForm,
  links: readonly string[],
  texts: readonly string[],
  advice: string,
): string | Lack {
  const [link, ...more] = form.meant(links);
  if (link === undefined) {
    const problem = texts.map(form.trace).find(Boolean);
    return problem
      ? { result: 'unreadable', problem }
      : { result: 'missing', problem: `It has no link with “${form.sign}” in it.` };
  }
  const whole = attempt(() => requireWhole(link));
  if (whole instanceof InputError) return { result: 'unreadable', problem: whole.message };
  if (more.length === 0) return link;
  return { result: 'unreadable', problem: `It has ${more.length + 1} different links. ${advice}` };
}
