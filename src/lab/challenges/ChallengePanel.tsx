/** In place of the settings: a challenge's goals, the sliders that it leaves open, and the link to hand in. */
import { useMemo, type ReactNode } from 'react';
import { judgeGoal, lockedChanges } from '../../analysis/goals';
import { Sliders } from '../controls/Sliders';
import { Inspector } from '../inspector/Inspector';
import { useLab, useLabState } from '../hooks';
import { useMeasured } from '../use-measured';
import type { Challenge } from '../../scenario/challenge';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { scenarioOf } from '../../scenario/link';
import { urlOf } from '../share/address';
import { CopyBox } from '../share/CopyBox';
import { Goals } from './Goals';

export function ChallengePanel({ challenge }: { readonly challenge: Challenge }): ReactNode {
  const { editor } = useLab();
  const run = useLabState((state) => state.run);
  const recipe = useLabState((state) => state.recipe);
  const [start] = useMeasured(useMemo(() => [scenarioOf(challenge.start)], [challenge]));
  const goals =
    run &&
    start &&
    attempt(() =>
      challenge.goals.map((goal) =>
        judgeGoal(goal, (name) => (name === '' ? run : name === 'start' ? start : undefined)),
      ),
    );
  const locked = useMemo(() => lockedChanges(challenge, scenarioOf(recipe)), [challenge, recipe]);
  const finished = run?.report.run.status === 'ended' || run?.report.run.status === 'power_cut';
  return (
    <aside className="tool challenge" aria-label="Challenge">
      <header>
        <h2>Challenge</h2>
        <button className="quiet" onClick={() => editor.reset()}>
          Start again
        </button>
      </header>
      {challenge.brief && <p>{challenge.brief}</p>}
      {goals instanceof InputError ? (
        <p className="refusal" role="alert">
          A goal of this challenge cannot be read. {goals.message}
        </p>
      ) : (
        goals && (
          <>
            <Goals goals={goals} />
            <p role="status">
              <b>
                {locked.length > 0
                  ? `This will not pass: ${locked.join(', ')} may not be changed.`
                  : finished && goals.every(({ met }) => met)
                    ? 'All goals are met.'
                    : `${goals.filter(({ met }) => met).length} of ${goals.length} goals met.`}
              </b>
            </p>
          </>
        )
      )}
      <Sliders names={challenge.open} />
      <h3>Hand in this link</h3>
      <CopyBox label="Link to hand in" text={urlOf({ ...recipe, challenge })} />
      <Inspector />
    </aside>
  );
}
