/** The whole language at a glance. */
import type { ReactNode } from 'react';
import {
  ACTIONS,
  DEFINITIONS,
  GAUGES,
  PICKS,
  TRIGGERS,
  UNTIL,
  type Phrase,
} from '../../scenario/policy/language';

const examples = (...lists: (readonly Phrase[])[]): [string, string][] =>
  lists.flat().map(({ example, help }) => [example, help]);

const SECTIONS: readonly [title: string, rows: [string, string][]][] = [
  ['When', examples(TRIGGERS)],
  ['What to do', examples(ACTIONS, UNTIL, Object.values(PICKS))],
  ['What a rule can see', Object.entries(GAUGES).map(([name, { help }]) => [name, help])],
  ['Names of your own', examples(DEFINITIONS)],
];

export function Vocabulary(): ReactNode {
  return (
    <div className="vocabulary">
      {SECTIONS.map(([title, rows]) => (
        <div key={title}>
          <b>{title}</b>
          <dl>
            {rows.map(([words, help]) => (
              <div key={words}>
                <dt>
                  <code>{words}</code>
                </dt>
                <dd>{help}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
      <p>
        Values have units, as in <code>16MiB</code>, <code>200ms</code> and <code>5MiB/s</code>. Beside a
        size, <code>20%</code> is a share of memory. Calculate with <code>+ - * /</code>, <code>min()</code>{' '}
        and <code>max()</code>, and join conditions with <code>and</code>, <code>or</code> and{' '}
        <code>not</code>.
      </p>
    </div>
  );
}
