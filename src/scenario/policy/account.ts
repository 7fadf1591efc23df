/** Says in plain words what a policy has done to a run that could not go on. */
import { formatBytes, formatCount, formatNs } from '../format';
import { POLICY_LIMITS } from '../limits';
import { counterIn, type Totals } from '../parts/measures';
import type { Setup } from '../setup';
import { bytecodeOf, type Rule } from './bytecode';

/** As it would stand on one line. */
export const textOfRule = ({ trigger, text }: Rule): string => (trigger ? `${trigger}: ${text}` : text);

function whyUnwritten(rules: readonly Rule[]): string {
  const [first, second] = rules.filter(({ action }) => action === 'write');
  if (!first) return 'The policy has no rule that says “write”.';
  return second
    ? 'None of the policy’s “write” rules sent any of it.'
    : `Its only “write”, on line ${first.line}, sent none of it.`;
}

/** The rule that keeps a writer waiting at the end of the run, if one does. */
export function ruleHolding({ policy = '' }: Setup, report: Totals): string | undefined {
  const rule = bytecodeOf(policy).rules[counterIn(report, 'held_rule') ?? -1];
  return rule && `line ${rule.line}, “${textOfRule(rule)}”`;
}

/** Who is kept waiting at the end of the run, and by what. Undefined if nobody is. */
function accountOfWait(setup: Setup, report: Totals): string | undefined {
  const thread = report.report_thread[counterIn(report, 'held_thread') ?? -1];
  if (!thread) return undefined;
  const who = setup.tasks[thread.task]?.name ?? 'a writer';
  const waited = formatNs(report.run.now_ns - (counterIn(report, 'held_since_ns') ?? 0));
  const rule = ruleHolding(setup, report);
  return rule
    ? `${rule}, has held ${who} for ${waited}`
    : `unsaved data fills all of memory, and ${who} has waited ${waited} for room`;
}

/** It follows "The run stopped at 5 s: ". Undefined unless the policy is to blame. */
export function accountOfStop(setup: Setup, report: Totals): string | undefined {
  const { status, at_risk_bytes } = report.run;
  if (status === 'step_budget')
    return `the “while” on line ${counterIn(report, 'looping_line') ?? 0} goes round and round. One decision may take ${formatCount(POLICY_LIMITS.steps)} steps. Its condition must come to an end by what it sets, or else use “when”.`;
  if (status !== 'never_writes' && status !== 'never_lets_go') return undefined;
  const wait = accountOfWait(setup, report) ?? 'the programs have finished';
  const unsaved = report.report_device.reduce((bytes, device) => bytes + device.unsaved_bytes, 0);
  return unsaved === 0 || at_risk_bytes === 0
    ? `${wait}, although nothing is left to write. The rule does not let go.`
    : `${wait}. Meanwhile ${formatBytes(unsaved)} has lain unwritten. ${whyUnwritten(bytecodeOf(setup.policy ?? '').rules)}`;
}
