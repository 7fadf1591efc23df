/** What threads are called, and which are worth showing. */
import type { Row } from '../engine/abi';
import type { Run } from '../lab/state';

/** "dd", or "dd#3" if it has several copies. */
export function nameOfCopy({ scenario }: Run, task: number, copy: number): string {
  const settings = scenario.tasks[task];
  return settings?.count === 1 ? settings.name : `${settings?.name ?? 'task'}#${copy + 1}`;
}

/** The letter by which a task is known on the stage. */
export function initialOf(name: string): string {
  return name.length <= 2 ? name : name.slice(0, 1).toUpperCase();
}

/** False for a daemon of Linux 2.4 that writes nothing in the whole run. */
export function hasPart({ report, scenario }: Run, { role }: Row<'view_thread'>): boolean {
  if (role !== 'bdflush' && role !== 'kswapd' && role !== 'kupdate') return true;
  const waking = role === 'kupdate' && scenario.sysctls['vm.bdflush.interval'] !== 0;
  return waking || report.report_daemon.some((daemon) => daemon.role === role && daemon.write_requests > 0);
}
