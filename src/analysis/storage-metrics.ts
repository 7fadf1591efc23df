/** Metrics of what is at risk, and of an SSD's flash. */
import type { Report } from '../engine/abi';
import { headColumn, type Series } from '../engine/series';
import type { Scenario } from '../scenario/scenario';
import { sum, type Entry } from './post-metrics';

function riskMetrics({ run }: Report, series: Series): Entry[] {
  const most = (field: 'at_risk_bytes' | 'risk_age_ns'): number =>
    Math.max(...Array.from({ length: series.length }, (_, row) => headColumn(series, field)(row)));
  return [
    ['peak_at_risk_bytes', most('at_risk_bytes')],
    ['oldest_at_risk_s', most('risk_age_ns') / 1e9],
    ['safe_bytes', run.safe_bytes],
  ];
}

function flashMetrics({ devices }: Scenario, { report_device }: Report): Entry[] {
  if (!devices.some(({ type }) => type === 'ssd')) return [];
  const total = (field: 'erases' | 'programs' | 'flash_reads' | 'copied_pages' | 'host_pages'): number =>
    sum(report_device, (device) => device[field]);
  return [
    ['erases', total('erases')],
    ['programs', total('programs')],
    ['reads', total('flash_reads')],
    ['gc_pages_copied', total('copied_pages')],
    ['write_amplification', total('host_pages') > 0 ? total('programs') / total('host_pages') : undefined],
    ['most_erases', Math.max(...report_device.map((device) => device.most_erases))],
  ];
}

export function storageMetrics(scenario: Scenario, report: Report, series: Series): Entry[] {
  return [...riskMetrics(report, series), ...flashMetrics(scenario, report)];
}
