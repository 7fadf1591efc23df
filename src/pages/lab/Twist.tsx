/** An investigation's famous change as one button, with what it does to the figure that matters. */
import { useState, type ReactNode } from 'react';
import { caseOfPreset } from '../../analysis/cases';
import { changesOf } from '../../analysis/cases/case';
import { useLab, useLabState } from '../../lab/hooks';
import { leadTo } from '../../scenario/changes';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { findSlot, requireSlot, valueIn } from '../../scenario/names';
import { findPreset, type Preset } from '../../scenario/presets';
import { writeValue } from '../../scenario/values';
import { formatFigure } from '../cases/figures';

function Headline({ preset }: { readonly preset: Preset }): ReactNode {
  const run = useLabState((state) => state.run);
  const previous = useLabState((state) => state.previous);
  const columns = caseOfPreset(preset.name)
    ?.tables.filter((table) => table.preset === preset.name)
    .flatMap((table) => Object.entries(table.columns));
  const [metric, heading] = columns?.find(([name]) => name === preset.twist?.metric) ?? columns?.[0] ?? [];
  // A heading such as "Copy, s" ends with its unit.
  const [, what = heading, unit = ''] = /^(.*), (%|[mµ]?s|[KM]iB\/s)$/.exec(heading ?? '') ?? [];
  // A run that was cut short has no figure to set beside a whole one.
  const [before, now] = [previous, run === previous ? undefined : run].map(
    (of) => metric && of?.report.run.status === 'ended' && formatFigure(of.metrics[metric], metric),
  );
  return (
    <p className="consequence" role="status">
      {now && (
        <>
          {what}: {before && before !== now && `${before} → `}
          <b>{unit === '%' ? `${now}%` : `${now} ${unit}`}</b>
        </>
      )}
    </p>
  );
}

export function Twist(): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const preset = findPreset(useLabState((state) => state.recipe.base));
  const [refusal, setRefusal] = useState<{ message: string; of: object }>();
  const changes = changesOf(preset?.twist?.set ?? {});
  if (!preset?.twist || !changes.every(({ name }) => findSlot(scenario, name))) return null;
  const made = leadTo(scenario, changes, scenario);
  const press = (): void => {
    const back = changes.map(({ name }) => {
      const slot = requireSlot(preset.scenario, name);
      return { name, value: writeValue(slot.setting, valueIn(slot)) };
    });
    const result = attempt(() => editor.twist(made ? back : changes));
    if (result instanceof InputError) setRefusal({ message: result.message, of: scenario });
  };
  return (
    <div className="twist">
      <button className={made ? undefined : 'filled'} onClick={press}>
        {made ? preset.twist.back : preset.twist.label}
      </button>
      {refusal?.of === scenario ? (
        <p className="refusal" role="alert">
          {refusal.message}
        </p>
      ) : (
        <Headline preset={preset} />
      )}
    </div>
  );
}
