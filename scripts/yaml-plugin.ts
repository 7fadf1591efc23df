import type { Plugin } from 'vite';
import { parse } from 'yaml';

/** A lesson without its machines and prose, which is all that the home page needs. */
function outline({ title, question, case: name, era, steps }: Record<string, unknown>): object {
  const brief = (steps as Record<string, unknown>[] | undefined)?.map(({ id, task }) => ({
    id,
    task: task && {},
  }));
  return { title, question, case: name, era, steps: brief };
}

/** Reads content files while building, so that the page needs no YAML parser. */
export const yaml = (): Plugin => ({
  name: 'yaml',
  transform(text, path) {
    if (!/\.yaml(\?outline)?$/.test(path)) return null;
    const data = parse(text, { merge: true }) as Record<string, unknown>;
    const code = `export default ${JSON.stringify(path.endsWith('?outline') ? outline(data) : data)}`;
    return { code, map: null, moduleType: 'js' };
  },
});
