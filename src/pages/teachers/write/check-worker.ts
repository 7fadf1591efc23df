import { expose } from 'comlink';
import { giveTo, type Given, type Giving } from '../../../analysis/assignments/class-links';
import { Checker, type Job, type Result } from '../../../analysis/documents/examine';
import { Engine } from '../../../engine/engine';

const created = Engine.create();
const checker = created.then((engine) => new Checker(engine));
const offered = {
  run: async (job: Job): Promise<Result> => (await checker).run(job),
  give: async (giving: Giving, id: string | undefined, withKey: boolean): Promise<Given> =>
    giveTo(giving, id, withKey ? await created : undefined),
};

export type Checking = typeof offered;

expose(offered);
