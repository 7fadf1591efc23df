/** A second, plain model of the textbook's policy, written apart from the engine. Undefined if the device fills. */
export function textbookCounts(
  { mode, blocks, pages_per_block: size, gc_high_blocks, gc_low_blocks },
  commands,
) {
  const counts = { erases: 0, programs: 0, reads: 0, gc_pages_copied: 0 };
  const flash = Array.from({ length: blocks }, () => ({ state: 'never erased', pages: [] }));
  const map = new Map();
  let [current, scanStart] = [0, 0];
  const from = (first) => flash.map((_, step) => (first + step) % blocks);
  const inUse = () => flash.filter(({ state }) => state === 'in use').length;

  function erase(block) {
    counts.erases++;
    flash[block] = { state: 'erased', pages: [] };
  }

  function append(page) {
    if (flash[current].state !== 'in use' || flash[current].pages.length === size) {
      current = from(current).find((block) => flash[block].state !== 'in use');
      if (current === undefined) return false;
      if (flash[current].state === 'never erased') erase(current);
      flash[current].state = 'in use';
    }
    map.set(page, current * size + flash[current].pages.push(page) - 1);
    counts.programs++;
    return true;
  }

  function rewrite(page) {
    const block = Math.floor(page / size);
    const { pages } = flash[block];
    erase(block);
    flash[block].pages = [...new Set([...pages, page])];
    counts.reads += pages.length;
    counts.programs += flash[block].pages.length;
    map.set(page, page);
    return true;
  }

  function clean() {
    for (const block of from(scanStart)) {
      const live = flash[block].pages.filter((page, offset) => map.get(page) === block * size + offset);
      if (block === current || flash[block].state === 'erased' || live.length === size) continue;
      if (!live.every(append)) return false;
      counts.reads += live.length;
      counts.gc_pages_copied += live.length;
      erase(block);
      if (inUse() > gc_low_blocks) continue;
      scanStart = block;
      break;
    }
    return true;
  }

  for (const command of commands.split(',')) {
    const page = parseInt(command.slice(1));
    if (command[0] === 'r') counts.reads += map.has(page);
    if (command[0] === 't') map.delete(page);
    if (command[0] === 'w' && !(mode === 'log' ? append : rewrite)(page)) return undefined;
    if (mode === 'log' && inUse() >= gc_high_blocks && !clean()) return undefined;
  }
  return counts;
}
