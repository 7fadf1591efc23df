/** The sample of an assignment: what each variant drew, and its answers. */
import type { ReactNode } from 'react';
import type { Trial } from '../../../analysis/assignments/sample';

const SHOWN = 40;
const brief = (text: string): string => (text.length > SHOWN ? `${text.slice(0, SHOWN)}…` : text);

export function Variants({
  trials,
  onPick,
}: {
  readonly trials: readonly Trial[];
  readonly onPick: (id: string) => void;
}): ReactNode {
  const parts = Math.max(...trials.map(({ answers }) => answers.length));
  return (
    <details className="variants">
      <summary>The variants and their answers</summary>
      <div className="scroller">
        <table>
          <thead>
            <tr>
              <th>Variant</th>
              {Array.from({ length: parts }, (_, part) => (
                <th key={part}>Part {part + 1}</th>
              ))}
              <th>Drawn</th>
            </tr>
          </thead>
          <tbody>
            {trials.map(({ id, answers, drawn, faults }) => (
              <tr key={id}>
                <th scope="row">
                  <button className="quiet" aria-label={`Preview ${id}`} onClick={() => onPick(id)}>
                    {id}
                  </button>
                </th>
                {Array.from({ length: parts }, (_, part) => {
                  const fault = faults.find(({ path: [list, index] }) => list !== 'parts' || index === part);
                  return (
                    <td key={part} title={fault?.problem ?? answers[part]}>
                      {fault ? <b>✕ {brief(fault.problem)}</b> : brief(answers[part] ?? '')}
                    </td>
                  );
                })}
                <td>
                  {Object.entries(drawn)
                    .map(([name, value]) => `${name} ${brief(value)}`)
                    .join(', ')}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}
