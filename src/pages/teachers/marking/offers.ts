/** The homework that can be chosen by name, and which of it some hand-ins are for. */
import { useMemo } from 'react';
import type { Assignment } from '../../../analysis/assignments/assignment';
import { writeStudentLink } from '../../../analysis/assignments/links';
import { shippedAssignments } from '../../../analysis/assignments/shipped';
import { assignmentInText } from '../../../analysis/assignments/source';
import { ofAssignment, type Homework } from '../../../analysis/marking/homework';
import type { Sources } from '../../../analysis/marking/students';
import { attempt } from '../../../scenario/edit';
import { InputError } from '../../../scenario/input-error';
import { CHALLENGES } from '../challenges';
import { useDrafts, type Draft } from '../drafts';

export interface Offer {
  /** `assignment=NAME`, as the page's address names it. */
  readonly key: string;
  readonly shelf: string;
  readonly homework: Homework;
  /** What each of its hand-ins has in it. */
  readonly sign?: string;
}

/** A hand-in carries the whole of an assignment that does not ship, and is known by that. */
function offerOf(assignment: Assignment, key: string, shelf: string): Offer {
  const packed = /&z=([\w-]+)/.exec(writeStudentLink(assignment))?.[1];
  return {
    key,
    shelf,
    homework: ofAssignment(assignment),
    sign: packed ?? `#/hand-in/${assignment.name}?v=1&h=`,
  };
}

export const shippedOffers = (): Offer[] => [
  ...shippedAssignments().map((one) => offerOf(one, `assignment=${one.name}`, 'Assignments')),
  ...CHALLENGES.map((challenge) => ({
    key: `challenge=${challenge.name}`,
    shelf: 'Challenges',
    homework: { kind: 'challenge', title: challenge.title, challenge } as const,
    sign: `seal=${challenge.seal}`,
  })),
];

const LINK = /#\/(?:hand-in\/|lab\?)/g;

/** The one that most of the links are for. One student's wrong link must not choose it for the class. */
export function recognise(
  handIns: NonNullable<Sources['handIns']>,
  offers: readonly Offer[],
): Offer | undefined {
  const texts = 'text' in handIns ? [handIns.text] : handIns.submissions.flatMap((one) => one.texts);
  const text = texts.join('\n').replaceAll('&amp;', '&');
  const links = text.match(LINK)?.length ?? 0;
  return offers.find(({ sign }) => sign !== undefined && 2 * (text.split(sign).length - 1) > links);
}

/** A draft that has a fault cannot have been set as it stands. */
const draftOffers = (drafts: readonly Draft[]): Offer[] =>
  drafts.flatMap(({ id, kind, text }) => {
    const assignment = kind === 'assignment' && attempt(() => assignmentInText(text));
    return !assignment || assignment instanceof InputError
      ? []
      : offerOf(assignment, `draft=${id}`, 'Your drafts');
  });

export function useOffers(): readonly Offer[] {
  const drafts = useDrafts();
  return useMemo(() => [...draftOffers(drafts), ...shippedOffers()], [drafts]);
}
