/** Results, settings and terms by their plain names, as the options of menus. */
import { useMemo, type ReactNode } from 'react';
import type { Drawn } from '../../../../analysis/assignments/draws';
import type { Named, Vocabulary } from '../../../../analysis/documents/vocabulary';
import { GLOSSARY } from '../../../lessons/catalogue';
import type { Options } from './context';

/** The moment at which a sampled result is first offered. */
export const FIRST_MOMENT = '@5s';

const group = (label: string, items: readonly Named[], valueOf = (name: string): string => name): ReactNode =>
  items.length > 0 && (
    <optgroup label={label}>
      {items.map(({ name, label: words, now }) => (
        <option key={name} value={valueOf(name)}>
          {words}
          {now && now.length < 30 && ` (${now})`}
        </option>
      ))}
    </optgroup>
  );

export function useOptions({ results, moments, sampled, settings }: Vocabulary, drawn: Drawn): Options {
  return useMemo(() => {
    const numeric = settings.filter(({ setting }) => setting && 'min' in setting);
    const terms = Array.from(GLOSSARY, ([id, { name }]) => ({ name: `[${name}](#${id})`, label: name }));
    const draws = Object.entries(drawn).map(([name, now]) => ({ name: `$${name}`, label: `$${name}`, now }));
    return {
      results: (
        <>
          {group('Of the whole run', results)}
          {group('At a moment', sampled, (name) => `${name}@`)}
          {group('Settings', numeric)}
        </>
      ),
      moments: group('Moments of the run', moments),
      settings: settings.map(({ name, label }) => (
        <option key={name} value={name}>
          {label} ({name})
        </option>
      )),
      inserts: (
        <>
          {group('A drawn value', draws)}
          {group('A result', results, (name) => `{${name}}`)}
          {group('A result at a moment', sampled, (name) => `{${name}${FIRST_MOMENT}}`)}
          {group('A setting', numeric, (name) => `{${name}}`)}
          {group(
            'A term of the glossary',
            terms.sort((a, b) => a.label.localeCompare(b.label, 'en')),
          )}
        </>
      ),
    };
  }, [results, moments, sampled, settings, drawn]);
}
