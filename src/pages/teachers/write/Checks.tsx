/** How the checks stand, and each thing that they have found. */
import type { ReactNode } from 'react';
import { describeSample, type Work } from '../../../analysis/documents/examine';
import { isError } from '../../../analysis/documents/finding';
import { ITEM_OF, LIST_OF, type Kind } from '../../../analysis/documents/kind';
import type { Placed } from '../../../analysis/documents/source';
import { plural } from '../../../scenario/format';
import type { Checks } from './use-checks';

const LISTED = 50;

function heldIn(work: Work | undefined): string {
  const steps = work?.kind === 'lesson' ? work.lesson.steps : [];
  const counts = {
    claim: steps.flatMap(({ claims }) => claims).length,
    prediction: steps.filter(({ predict }) => predict).length,
    task: steps.filter(({ task }) => task).length,
  };
  const held = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []));
  return held.length > 0 ? `The engine bears out ${new Intl.ListFormat('en-GB').format(held)}.` : '';
}

export function Standing({ kind, checks }: { readonly kind: Kind; readonly checks: Checks }): ReactNode {
  const { work, findings, busy, done, total, sample } = checks;
  const errors = findings.filter(isError).length;
  const state = busy ? 'busy' : errors > 0 ? 'failed' : 'passed';
  const outcome = sample ? describeSample(sample) : errors > 0 ? '' : heldIn(work);
  return (
    <p className="standing" data-state={state}>
      <i aria-hidden>{{ busy: '…', failed: '✕', passed: '✓' }[state]}</i>
      <span role="status" aria-label="Checks" aria-busy={busy}>
        <b>
          {{ busy: 'Checking…', failed: `${plural(errors, 'problem')}.`, passed: 'All checks pass.' }[state]}
        </b>{' '}
        {busy
          ? done < total && `${done} of ${plural(total, kind === 'lesson' ? 'step' : 'variant')}`
          : outcome}
      </span>
    </p>
  );
}

interface Props {
  readonly kind: Kind;
  readonly findings: readonly Placed[];
  readonly onPick: (finding: Placed) => void;
}

export function Findings({ kind, findings, onPick }: Props): ReactNode {
  if (findings.length === 0) return null;
  const worstFirst = [...findings.filter(isError), ...findings.filter((finding) => !isError(finding))];
  return (
    <ul className="findings" aria-label="What the checks found">
      {worstFirst.slice(0, LISTED).map((finding, key) => {
        const [list, index] = finding.path;
        const item =
          list === LIST_OF[kind] && typeof index === 'number' ? `${ITEM_OF[kind]} ${index + 1}, ` : '';
        return (
          <li key={key} data-severity={finding.severity ?? 'error'}>
            <button onClick={() => onPick(finding)}>
              <b>
                {!isError(finding) && 'Advice, '}
                {item}line {finding.line}:
              </b>{' '}
              {finding.problem}
            </button>
          </li>
        );
      })}
      {findings.length > LISTED && <li>And {findings.length - LISTED} more.</li>}
    </ul>
  );
}
