import { expose } from 'comlink';
import { Checker, type Job, type Result } from '../../../analysis/documents/examine';
import { Engine } from '../../../engine/engine';

const checker = Engine.create().then((engine) => new Checker(engine));
const offered = { run: async (job: Job): Promise<Result> => (await checker).run(job) };

export type Checking = typeof offered;

expose(offered);
