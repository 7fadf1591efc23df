import { expose } from 'comlink';
import { Judge } from './judge';

expose(new Judge());
