import { withChange } from '../../scenario/edit';
import { scenarioOf, type Recipe } from '../../scenario/link';
import { sameScenario, type Scenario } from '../../scenario/scenario';
import type { Case, CaseRow, CaseTable } from './case';
import { KRAUS_CASE } from './kraus';
import { PHILLIPS_CASE } from './phillips';
import { RICHARDS_CASE } from './richards';
import { VAN_MAREN_CASE } from './van-maren';
import { WU_CASE } from './wu';

export const CASES: readonly Case[] = [RICHARDS_CASE, PHILLIPS_CASE, VAN_MAREN_CASE, WU_CASE, KRAUS_CASE];

/** With only those changes that make a difference. */
export function recipeOf({ preset }: CaseTable, { changes }: CaseRow): Recipe {
  return changes.reduce<Recipe>(withChange, { base: preset, changes: [] });
}

export function caseOfPreset(preset: unknown): Case | undefined {
  return CASES.find(({ tables }) => tables.some((table) => table.preset === preset));
}

/** The published run that a scenario is, if it is one. */
export function rowFor(table: CaseTable, scenario: Scenario): CaseRow | undefined {
  return table.rows.find(({ changes }) =>
    sameScenario(scenarioOf({ base: table.preset, changes }), scenario),
  );
}
