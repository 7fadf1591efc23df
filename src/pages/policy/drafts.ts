/** The policies that the reader has typed, kept in the browser, the latest first. */
import * as z from 'zod/mini';
import { FIRST_POLICY } from '../../analysis/race/link';
import { recall, remember } from '../../lab/preferences';
import { SHIPPED } from '../../scenario/policy/shipped';

const KEY = 'policies';
const DRAFTS_MAX = 12;

export function savedDrafts(): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(recall(KEY) ?? ''));
  } catch {
    return [];
  }
}

const isOwn = (text: string): boolean =>
  text.trim() !== '' && text !== FIRST_POLICY && !SHIPPED.some((policy) => policy.text === text);

/** It takes the place of the draft that it was typed from. It starts from what is stored, as another tab may have added some. */
export function keepDraft(text: string, typedFrom?: string): void {
  const others = savedDrafts().filter((draft) => draft !== text && draft !== typedFrom);
  remember(KEY, JSON.stringify([text, ...others].filter(isOwn).slice(0, DRAFTS_MAX)));
}

/** Whether most of a text is gone at a stroke, as by pasting over it. Then it is worth keeping as a draft of its own. */
export function isReplaced(before: string, after: string): boolean {
  const lines = before.split('\n').filter((line) => line.trim() !== '');
  const lost = lines.filter((line) => !after.includes(line)).length;
  return lost > 1 && lost > lines.length / 2;
}

/** Its first rule, or else its first line. */
export function titleOfDraft(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return (lines.find((line) => !/^\s*(#|let |remember )/.test(line)) ?? lines[0] ?? '').trim().slice(0, 44);
}
