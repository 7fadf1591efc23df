/** Which lines of a policy are at work in a frame, and what each has done so far. */
import type { Row, View } from '../../engine/abi';
import { formatBytes, formatNs } from '../../scenario/format';
import type { Bytecode } from '../../scenario/policy/bytecode';
import { formatValue } from '../../scenario/policy/language';
import type { LineMark } from '../code/language';

const TONES = { write: 'writing', pause: 'waiting', set: undefined } as const;

/** Pauses come first, since a line has one colour and they are what the writer feels. */
const RANKS = { pause: 0, write: 1, set: 2 };

/** A rule that was at work within the last `spanNs` is still lit, so that a short pause can be seen. */
export function lightsOf({ rules, variables }: Bytecode, view: View, spanNs: number): LineMark[] {
  const isLit = ({ at_work, latest_ns }: Row<'view_rule'>): boolean =>
    at_work > 0 || (latest_ns >= 0 && view.machine.now_ns - latest_ns < spanNs);
  const states = rules
    .map((rule, number) => {
      const rows = view.view_rule.filter((row) => row.number === number);
      return { ...rule, lit: rows.some(isLit), total: rows.reduce((sum, row) => sum + row.total, 0) };
    })
    .sort((a, b) => RANKS[a.action] - RANKS[b.action]);
  const lines = new Set([...rules.flatMap((rule) => rule.lines), ...variables.map(({ line }) => line)]);
  return [...lines]
    .sort((a, b) => a - b)
    .map((line) => {
      const lit = states.find((rule) => rule.lit && rule.lines.includes(line));
      const totals = states
        .filter((rule) => rule.line === line && rule.total > 0)
        .map(({ action, total }) => (action === 'write' ? formatBytes(total) : formatNs(total)));
      // Each device has its own variables. These are the first one's.
      const values = variables.flatMap(({ kind, line: own }, number) => {
        const row = own === line && view.view_variable.find((other) => other.number === number);
        return row ? [`now ${formatValue(kind, row.value)}`] : [];
      });
      return {
        line,
        running: lit !== undefined,
        tone: lit && TONES[lit.action],
        took: [...totals, ...values].join(', '),
      };
    });
}
