import { expose } from 'comlink';
import { readTrace, type RealTrace } from '../../analysis/ftrace';

const read = (file: File, onProgress: (bytes: number) => void): Promise<RealTrace> =>
  readTrace(file.name, file.stream(), onProgress);

export type TraceReader = typeof read;

expose(read);
