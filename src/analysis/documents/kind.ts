/** Tells a lesson from an assignment, and both from other files, even if their YAML has faults. */
export type Kind = 'lesson' | 'assignment';

const hasKey = (text: string, key: string): boolean =>
  new RegExp(`^${key}[ \\t]*:|"${key}"\\s*:\\s*\\[|^[ \\t]+${key}:[ \\t\\r]*$`, 'm').test(text);

export const kindOfText = (text: string): Kind | undefined =>
  hasKey(text, 'parts') ? 'assignment' : hasKey(text, 'steps') ? 'lesson' : undefined;

export const NEITHER = 'is neither a lesson, which has “steps:”, nor an assignment, which has “parts:”.';

/** The key of its list, and what an item of that is called. */
export const LIST_OF = { lesson: 'steps', assignment: 'parts' } as const;
export const ITEM_OF = { lesson: 'step', assignment: 'part' } as const;
