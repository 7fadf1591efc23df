import { expose } from 'comlink';
import { CAST } from './stage/cast';
import { Studio } from './studio';

expose(new Studio(CAST));
