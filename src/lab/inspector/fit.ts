/** With too little room "why" keeps every link. It gives up its spacing, then its notes, and then its size. */
const SAVINGS = ['spacing', 'notes', 'size'];

/** With `onward` it takes back nothing that it has given up, so that the text does not flicker during playback. */
export function fit(section: HTMLElement, onward: boolean): void {
  if (!onward) section.dataset.without = '';
  for (const saving of SAVINGS) {
    if (section.scrollHeight <= section.clientHeight) return;
    const without = section.dataset.without ?? '';
    if (!without.includes(saving)) section.dataset.without = `${without} ${saving}`;
  }
}
