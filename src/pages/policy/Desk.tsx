/** The side of the page on which the reader writes. */
import { useState, type ReactNode } from 'react';
import { FIRST_POLICY } from '../../analysis/race/link';
import { useLabState } from '../../lab/hooks';
import { Inspector } from '../../lab/inspector/Inspector';
import { PolicyBox } from '../../lab/policy/PolicyBox';
import { Vocabulary } from '../../lab/policy/Vocabulary';
import { Tabs } from '../../lab/widgets/Tabs';
import { SHIPPED, findShipped } from '../../scenario/policy/shipped';
import { savedDrafts, titleOfDraft } from './drafts';
import { usePaddock, usePolicy } from './hooks';
import { Verdict } from './Verdict';

const STARTS = [
  ['The first example', FIRST_POLICY],
  ['A blank page', ''],
] as const;

const TABS = [
  ['why', 'Why'],
  ['words', 'The language'],
] as const;

/** An option's value is a shipped policy's name, or `=` and a text. */
function Chooser(): ReactNode {
  const paddock = usePaddock();
  const { watch, workload, text } = usePolicy((state) => state);
  const drafts = savedDrafts().filter((draft) => draft !== text);
  const options = (texts: readonly (readonly [string, string])[]): ReactNode =>
    texts.map(([title, other]) => (
      <option key={other} value={`=${other}`}>
        {title}
      </option>
    ));
  return (
    <select
      aria-label="Policy"
      value={watch ?? ''}
      onChange={({ target: { value } }) =>
        value.startsWith('=') ? paddock.load(value.slice(1)) : paddock.show(workload, value || undefined)
      }
    >
      <option value="">Your own</option>
      <optgroup label="Shipped">
        {SHIPPED.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </optgroup>
      <optgroup label="Start again from">{options(STARTS)}</optgroup>
      {drafts.length > 0 && (
        <optgroup label="Your earlier drafts">
          {options(drafts.map((draft) => [titleOfDraft(draft), draft]))}
        </optgroup>
      )}
    </select>
  );
}

export function Desk(): ReactNode {
  const paddock = usePaddock();
  const text = usePolicy((state) => findShipped(state.watch)?.text ?? state.text);
  return (
    <section className="writing" aria-label="The policy">
      <div className="row">
        <h2>The policy</h2>
        <Chooser />
      </div>
      <PolicyBox label="Your policy" text={text} onType={(typed) => paddock.type(typed)} />
      <Verdict />
    </section>
  );
}

/** Whatever is picked on the stage brings "Why" to the front. */
export function Notes(): ReactNode {
  const inspected = useLabState((state) => state.inspected);
  const [chosen, setChosen] = useState({ tab: 'why', inspected });
  const tab = inspected && inspected !== chosen.inspected ? 'why' : chosen.tab;
  return (
    <div className="policy-notes">
      <Tabs
        label="Beside the policy"
        tabs={TABS}
        value={tab}
        onChange={(other) => setChosen({ tab: other, inspected })}
        beside={<a href="#/lesson/policy">Learn it in a lesson</a>}
      >
        {tab === 'why' ? <Inspector /> : <Vocabulary />}
      </Tabs>
    </div>
  );
}
