/** A RAM disk is memory, so all of it stands above the durability line, and what it has taken is still at risk. */
import { centre, type Box } from '../draw/pen';
import type { DeviceFigure } from '../stage/figure';
import { bodyIn, drawDeviceLabel } from './device';
import { planMedium } from './medium';

function gridIn(above: Box): Box {
  const { x, y, w, h } = bodyIn(above);
  return { x: x + 8, y: y + 7, w: w - 16, h: h - 14 };
}

export const RAM_DISK: DeviceFigure = {
  need: ({ narrow }) => ({
    volatile: true,
    unstable: false,
    above: narrow ? 110 : 132,
    below: { least: 44 },
  }),
  plan(production, device, ground) {
    const medium = planMedium(production, device, gridIn(ground.above));
    return (moment, scene, { above, below }) => {
      const { sheet, now, trips, blur } = moment;
      drawDeviceLabel(moment, production, scene, above);
      sheet.box(bodyIn(above), 12, { fill: 'panel', stroke: 'outline', width: 2 });
      const at = { x: centre(bodyIn(above)).x, y: below.y + (below.x < above.x ? -15 : 0) };
      const notes = ['A RAM disk is memory: nothing comes down here.', 'Nothing comes down here.', ''];
      sheet.fitted(notes, at, { size: 15, align: 'center', room: bodyIn(above).w });
      const coming = trips.filter(({ arrives }) => now < arrives);
      const cellOf = medium.draw({ ...moment, trips: coming }, gridIn(above));
      sheet.faded(blur, () => {
        for (const { square, arrives } of trips)
          if (now >= arrives && square.stream.device === device)
            sheet.square(cellOf(square), { glyph: moment.scene.cut ? 'lost' : 'dirty' });
      });
      return { medium: cellOf, held: ({ square }) => cellOf(square), heldAs: () => 'dirty' };
    };
  },
};
