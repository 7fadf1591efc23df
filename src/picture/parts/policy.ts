/** A kernel that follows the reader's policy. Its causes are the policy's own lines. */
import type { Run } from '../../analysis/computed-run';
import { formatBytes, formatNs } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { readPolicy } from '../../scenario/policy';
import { textOfRule } from '../../scenario/policy/account';
import type { Rule } from '../../scenario/policy/bytecode';
import { formatValue } from '../../scenario/policy/language';
import { deviceNumbered, type Scene } from '../scene';
import { say, term, type Sentence } from '../words/sentence';
import { toFlusher } from './linux';
import { staying, toWrites, type Occasion, type Part, type Telling } from './part';

const rulesOf = ({ scenario }: Run): readonly Rule[] =>
  kernelOf(scenario).has('policy') ? readPolicy(scenario.policy ?? '', 'policy').rules : [];

/** A caption has room for so much of a rule. */
const QUOTE_MAX = 56;

function quoted(rule: Rule): Sentence {
  const verb = rule.trigger ? `${rule.trigger}: ${rule.action}` : rule.action;
  const text =
    [textOfRule(rule), `${verb} …`].find(({ length }) => length <= QUOTE_MAX) ?? `${rule.action} …`;
  return say`${term(`line ${rule.line}`)} says “${text}”`;
}

function tellRule({ run, value, limit }: Occasion): Telling {
  const rule = rulesOf(run)[limit];
  if (!rule) return { because: say`the policy says so` };
  const { gauge } = rule;
  return {
    because: quoted(rule),
    gist: quoted(rule),
    note: gauge && `${gauge.name} was ${formatValue(gauge.kind, value)} when it fired`,
  };
}

/** The rule whose data the device is busy with, in the scene's span. */
function ruleAtWork({ view, run, nowNs, spanNs }: Scene, device: number): Rule | undefined {
  const rules = rulesOf(run);
  const row = view.view_rule.find(
    (other) =>
      other.device === device &&
      rules[other.number]?.action === 'write' &&
      (other.at_work > 0 || (other.latest_ns >= 0 && nowNs - other.latest_ns < spanNs)),
  );
  return rules[row?.number ?? -1];
}

export const policy = {
  causes: {
    policy_write: {
      glyph: 'dirty',
      brief: 'follows the policy',
      settings: ['policy'],
      tell: tellRule,
      onward: toWrites,
    },
    policy_pause: {
      glyph: 'paused',
      brief: 'is paused by the policy',
      settings: ['policy'],
      tell: tellRule,
      // A writer may well be paused while nothing at all is being written.
      onward: (scene, spell, device) => (device?.writing ? toFlusher(scene, spell, device) : {}),
    },
  },
  lingering: ({ run, view, nowNs }, { row }) => {
    if (!kernelOf(run.scenario).has('policy')) return undefined;
    const writes = rulesOf(run).some(({ action }) => action === 'write');
    const sinceNs = view.machine.at_risk_since_ns;
    return staying(
      writes ? say`no rule says to write it yet` : say`the policy has no rule that writes`,
      `${formatBytes(row.unsaved_bytes)}${sinceNs < 0 ? '' : `, for up to ${formatNs(nowNs - sinceNs)}`}`,
      'policy',
    );
  },
  daemonNote: (scene, { thread }) => {
    const { run } = scene;
    if (!kernelOf(run.scenario).has('policy') || thread.role !== 'flusher') return undefined;
    const rule = ruleAtWork(scene, thread.device);
    if (rule) return `writes by line ${rule.line}`;
    return deviceNumbered(scene, thread.device)?.row.unsaved_bytes ? 'waits for a rule' : undefined;
  },
} satisfies Part;
