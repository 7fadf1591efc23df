/** Flush policies, for the code editor. */
import { completionsAt } from '../../scenario/policy/complete';
import { ACTIONS, DEFINITIONS, TRIGGERS, UNTIL } from '../../scenario/policy/language';
import type { Language } from './language';

const BOLD = [TRIGGERS, ACTIONS, DEFINITIONS, UNTIL].flat().map(({ label }) => label);

export const POLICY_LANGUAGE: Language = {
  complete: completionsAt,
  words: new RegExp(`(?<remark>#.*)|\\b(?:${BOLD.join('|')})\\b`, 'gi'),
  placeholder: 'when dirty > 20%: write',
  opensBlock: /^[^#]*:\s*$/,
};
