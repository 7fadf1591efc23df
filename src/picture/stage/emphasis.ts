/** Marks on a finished picture what the user is pointing out. */
import { around, bottom, centre, right } from '../draw/pen';
import type { Selection } from '../frame';
import type { Sheet } from './sheet';
import type { Emphasis } from './solo';

const identityOf = (selection: Selection): string =>
  selection.kind === 'request' ? String(selection.request.id) : JSON.stringify({ ...selection, atNs: 0 });

export function emphasise(sheet: Sheet, { inspected, spot }: Emphasis): void {
  const identity = inspected && identityOf(inspected);
  for (const { box, choice } of inspected ? sheet.targets : [])
    if (choice.inspected && identityOf(choice.inspected) === identity)
      sheet.box(around(centre(box), box.w + 8, box.h + 8), 7, { stroke: 'text', width: 2.5, dash: [5, 3] });
  const place = spot && sheet.places[spot];
  if (!place) return;
  const lit = around(centre(place), place.w + 14, place.h + 14);
  const outside = `M0 0H${sheet.width}V${sheet.height}H0zM${lit.x} ${lit.y}V${bottom(lit)}H${right(lit)}V${lit.y}z`;
  sheet.path(outside, { fill: 'page', alpha: 0.66 });
  sheet.box(lit, 6, { stroke: 'text', width: 2.5 });
}
