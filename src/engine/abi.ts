/** The records and enumerations that cross between C and TypeScript, as src/scenario/parts/ declares them. */
import codes from '../scenario/parts/codes.json';
import { REPORT, VIEW, type EnumName, type Member } from '../scenario/parts/declared';
import { ROWS } from '../scenario/parts/totals';

export { REPORT, ROWS, VIEW, type EnumName, type Member };
export type Layout = Readonly<Record<string, 'int' | EnumName>>;

/** A member's place is its number in the engine. */
export const MEMBERS = codes as unknown as { readonly [E in EnumName]: readonly Member<E>[] };

/** In the engine's output each of these records follows its place in this object. */
export const TABLES = { ...VIEW, ...REPORT } satisfies Record<string, Layout>;

export type Decoded<L> = { readonly [F in keyof L]: L[F] extends EnumName ? Member<L[F]> : number };
type Lists<T> = { readonly [N in keyof T]: readonly Decoded<T[N]>[] };

export type Row<N extends keyof typeof TABLES> = Decoded<(typeof TABLES)[N]>;
export type TraceRecord = Decoded<typeof ROWS.trace_record>;
export type TraceKind = Member<'trace_kind'>;
export type View = Lists<typeof VIEW> & { readonly machine: Row<'view_machine'> };
export type Report = Lists<typeof REPORT> & { readonly run: Row<'report_run'> };
