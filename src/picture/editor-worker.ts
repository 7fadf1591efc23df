import { expose } from 'comlink';
import { EDITOR_CAST } from './editor-cast';
import { Studio } from './studio';

expose(new Studio(EDITOR_CAST));
