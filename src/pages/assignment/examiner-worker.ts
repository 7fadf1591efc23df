import { expose } from 'comlink';
import { Examiner } from './examiner';

expose(new Examiner());
