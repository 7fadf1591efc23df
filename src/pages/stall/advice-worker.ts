import { expose } from 'comlink';
import { runTrial, type Order, type Trial } from '../../analysis/advice/trial';
import { Engine } from '../../engine/engine';
import '../../scenario/policy';

const engine = Engine.create();

const tester = { run: async (order: Order): Promise<Trial> => runTrial(await engine, order) };

export type Tester = typeof tester;

expose(tester);
