/** Runs the lessons' machines one after another, in a worker that lasts only while there is work for it. */
import { wrap, type Remote } from 'comlink';
import { paletteOf } from '../../picture/draw/palette';
import { Pen } from '../../picture/draw/pen';
import { paintPicture } from '../../picture/easel';
import type { Shape } from '../../picture/stage/shapes';
import type { Studio } from '../../picture/studio';
import EngineWorker from '../../picture/worker?worker&inline';
import { scenarioOf } from '../../scenario/link';
import { findLesson } from '../lessons/catalogue';
import { recipeOf } from '../../analysis/lessons/lesson';

/** The stage that is drawn, before it is made small. Its words would be too small to read, so they are left out. */
const STAGE = { width: 720, height: 450 };

const made = new Map<string, Promise<{ shapes: readonly Shape[]; zoom: number }>>();
let queue: Promise<unknown> = Promise.resolve();
let open: { worker: Worker; studio: Remote<Studio> } | undefined;

async function make(name: string): Promise<{ shapes: readonly Shape[]; zoom: number }> {
  const lesson = findLesson(name);
  const step = lesson?.steps.find(({ id }) => id === lesson.picture?.step);
  if (!lesson?.picture || !step) throw new Error(`The lesson ${name} has no step for its picture.`);
  if (!open) {
    const worker = new EngineWorker();
    open = { worker, studio: wrap<Studio>(worker) };
  }
  const recipe = recipeOf(lesson, step);
  const run = await open.studio.produce(recipe, scenarioOf(recipe));
  const request = {
    ns: Math.round(lesson.picture.at_s * 1e9),
    following: step.follow,
    revealed: step.marks,
    staging: STAGE,
    wordless: true,
  };
  const { shapes = [], zoom = 1 } = (run && (await open.studio.shoot(run.id, request)))?.picture ?? {};
  return { shapes, zoom };
}

function enqueue(name: string): ReturnType<typeof make> {
  const making = queue.then(() => make(name));
  const last = (queue = making.catch(() => undefined));
  void last.then(() => {
    if (queue !== last) return;
    open?.worker.terminate();
    open = undefined;
  });
  made.set(name, making);
  return making;
}

export async function showThumbnail(
  canvas: HTMLCanvasElement,
  name: string,
  signal: AbortSignal,
): Promise<void> {
  const { shapes, zoom } = await (made.get(name) ?? enqueue(name));
  const context = canvas.getContext('2d');
  if (!context || signal.aborted) return;
  const paint = (): void => {
    const density = (canvas.clientWidth * devicePixelRatio) / STAGE.width;
    Object.assign(canvas, { width: STAGE.width * density, height: STAGE.height * density });
    const palette = paletteOf(canvas);
    paintPicture(new Pen(context, palette), shapes, zoom, { ...STAGE, density, palette });
  };
  const [resizing, theming] = [new ResizeObserver(paint), new MutationObserver(paint)];
  resizing.observe(canvas);
  theming.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  signal.addEventListener('abort', () => [resizing, theming].forEach((observer) => observer.disconnect()));
}
