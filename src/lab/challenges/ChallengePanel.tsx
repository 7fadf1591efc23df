/** In place of the settings: a challenge's goals, the sliders that it leaves open, and the link to hand in. */
import { useMemo, type ReactNode } from 'react';
import { asksAboutCuts } from '../../analysis/formula';
import { Sliders } from '../controls/Sliders';
import { Inspector } from '../inspector/Inspector';
import { useLab, useLabState } from '../hooks';
import { useJudged, useMeasured } from '../use-measured';
import type { Challenge } from '../../scenario/challenge';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { scenarioOf } from '../../scenario/link';
import { urlOf } from '../share/address';
import { CopyBox } from '../share/CopyBox';
import { Goals } from './Goals';
import { standingOf } from './standing';

export function ChallengePanel({ challenge }: { readonly challenge: Challenge }): ReactNode {
  const { editor } = useLab();
  const run = useLabState((state) => state.run);
  const recipe = useLabState((state) => state.recipe);
  const crashing = asksAboutCuts(challenge.goals);
  const [start] = useMeasured(
    useMemo(() => [scenarioOf(challenge.start)], [challenge]),
    crashing,
  );
  const own = useJudged(run, crashing);
  const current = useLabState((state) => own?.scenario === state.scenario);
  const finished = run?.report.run.status === 'ended' || run?.report.run.status === 'power_cut';
  const standing = useMemo(() => {
    const series = start?.series;
    return own && series && attempt(() => standingOf(challenge, { ...start, series }, own, finished));
  }, [challenge, start, own, finished]);
  return (
    <aside className="side tool challenge" aria-label="Challenge">
      <header>
        <h2>Challenge</h2>
        <button className="quiet" onClick={() => editor.reset()}>
          Start again
        </button>
      </header>
      {challenge.brief && <p className="brief">{challenge.brief}</p>}
      {standing instanceof InputError ? (
        <p className="refusal" role="alert">
          A goal of this challenge cannot be read. {standing.message}
        </p>
      ) : (
        standing && (
          <>
            <Goals goals={standing.goals} />
            <p role="status">
              <b>{current ? standing.words : 'Working it out…'}</b>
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
