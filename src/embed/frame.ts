/** Inside an iframe: one figure that follows the address, and answers the page around it. */
import * as z from 'zod/mini';
import { conformingTo } from '../scenario/json';
import { EVENTS, WritebackLab } from './element';

const VERSION = 1;
/** These are no figures, so the frame goes on to the site itself. */
const WHOLE_PAGE = /^#\/(?:lesson|assignment|hand-in)(?:[/?]|$)/;

const word = z.string().check(z.maxLength(200));
const envelope = z.object({
  writebackLab: z.unknown(),
  id: z.optional(z.union([word, z.number()])),
});
const message = z.intersection(
  z.object({ writebackLab: z.literal(VERSION) }),
  z.discriminatedUnion(
    'command',
    [
      z.object({
        command: z.literal('set'),
        name: word,
        value: z.union([z.string(), z.number(), z.boolean()]),
      }),
      z.object({ command: z.literal('seek'), t: z.union([z.string(), z.number()]) }),
      z.object({
        command: z.literal('step'),
        by: z.optional(word),
        back: z.optional(z.boolean()),
      }),
      z.object({ command: z.enum(['play', 'pause', 'metrics', 'state', 'caption', 'drawn']) }),
    ],
    'expected set, seek, step, play, pause, metrics, state, caption or drawn',
  ),
);

async function obey(figure: WritebackLab, data: unknown): Promise<unknown> {
  const order = conformingTo(message, data, 'The message');
  if (order.command === 'set') return figure.set(order.name, order.value);
  if (order.command === 'step') return figure.step(order.by, order.back);
  return order.command === 'seek' ? figure.seek(order.t) : figure[order.command]();
}

export function fillFrame(figure: WritebackLab): void {
  // Nothing here is secret, and a sandboxed parent has no origin to name.
  const post = (data: object): void => window.parent.postMessage({ writebackLab: VERSION, ...data }, '*');
  const follow = (): void => {
    if (WHOLE_PAGE.test(location.hash)) location.replace(WritebackLab.home + location.hash);
    else figure.setAttribute('link', location.hash);
  };
  window.addEventListener('hashchange', follow);
  follow();
  document.querySelector('main')?.append(figure);
  if (window.parent === window) return;
  for (const event of EVENTS)
    figure.addEventListener(event, (happened) =>
      post({ event, detail: (happened as CustomEvent<unknown>).detail }),
    );
  window.addEventListener('message', ({ source, data }: MessageEvent<unknown>) => {
    const { writebackLab, id } = envelope.safeParse(data).data ?? {};
    if (source !== window.parent || writebackLab === undefined) return;
    obey(figure, data).then(
      (result) => post({ id, result: result ?? null }),
      (error: unknown) => post({ id, error: (error as Error).message }),
    );
  });
  post({ event: 'ready' });
}
