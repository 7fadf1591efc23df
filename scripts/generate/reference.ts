/** Writes the reference page of the settings. */
import { genericName, SCOPES, settingsIn, type Scope, type Setting } from '../../src/scenario/settings';
import { describeAllowed, writeValue } from '../../src/scenario/values';

const TITLES: Record<Scope, string> = {
  run: 'The run',
  machine: 'The machine',
  sysctl: 'Sysctls',
  fs: 'The file system',
  device: 'Devices',
  group: 'Groups',
  task: 'Tasks',
};

function row(setting: Setting): string {
  const usual = setting.unit === 'device' ? 'the first' : writeValue(setting, setting.default, ' ');
  const notes = [
    setting.knownAs && `Known as \`${setting.knownAs}\`.`,
    setting.kernels && `Only ${setting.kernels.join(', ')}.`,
    setting.types && `Only type ${setting.types.join(', ')}.`,
    setting.when && `Only ${setting.when.key} ${setting.when.among.join(', ')}.`,
    setting.live && 'Live.',
  ].filter(Boolean);
  const cells = [
    `\`${genericName(setting)}\``,
    setting.provenance
      ? `${usual} (${setting.fittedTo ? `fitted to ${setting.fittedTo}` : setting.provenance})`
      : usual,
    describeAllowed(setting),
    [`${setting.label}.`, setting.help, ...notes].join(' '),
  ];
  return `| ${cells.join(' | ').replaceAll('\n', '; ')} |`;
}

export function settingsPage(): string {
  const sections = SCOPES.map((scope) =>
    [
      `## ${TITLES[scope]}`,
      '',
      '| Name | Default | Takes | Meaning |',
      '|---|---|---|---|',
      ...settingsIn(scope).map(row),
    ].join('\n'),
  );
  return `${[
    '<!-- Generated from src/scenario/parts by `npm run generate`. Edit that, not this. -->\n# Settings',
    'A name is the same in a slider, a link and `--set`. A timed event can change those marked *live*. The default of a cost is\n' +
      'marked *published*, *derived*, *fitted* or *assumed*. [Scenarios and links](scenarios.md) has the units.',
    ...sections,
  ].join('\n\n')}\n`;
}
