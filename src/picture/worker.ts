import { expose } from 'comlink';
import { Examiner } from './examiner';
import { CAST } from './stage/cast';

expose(new Examiner(CAST));
