/** All that the parts declare, put together, with its static types. */
import { ALL_PARTS } from '.';
import type { Meanings, Tracepoint } from './declaration';
import type { REGISTRY } from './registry';

type Within<P> = P | (P extends { readonly shares: readonly (infer Shared)[] } ? Within<Shared> : never);
type Declared = Within<(typeof REGISTRY)[keyof typeof REGISTRY][number]>;

type Intersection<U> = (U extends unknown ? (member: U) => void : never) extends (all: infer I) => void
  ? I
  : never;
type Under<P, Key extends string> = P extends Readonly<Record<Key, infer Value>> ? Value : never;

/** What all parts declare under one key, as one object. */
type Merged<Key extends string> = Intersection<Under<Declared, Key>>;

export type KernelName = (typeof REGISTRY.kernel)[number]['name'];

type Enums = Merged<'enums'> & {
  rule: Merged<'causes'>;
  trace_kind: Merged<'events'>;
  tracepoint: Merged<'tracepoints'>;
};
export type EnumName = keyof Enums;
export type Member<E extends EnumName> = keyof Enums[E] & string;

/** Refuses a name that is declared twice. */
export function merge<T>(declared: readonly Readonly<Record<string, T>>[]): Record<string, T> {
  const entries = declared.flatMap((own) => Object.entries(own));
  const seen = new Set<string>();
  const twice = entries.find(([name]) => seen.has(name) || !seen.add(name));
  if (twice) throw new Error(`Two parts declare ${twice[0]}. Declare it once, in something that both share.`);
  return Object.fromEntries(entries);
}

export const VIEW = merge(ALL_PARTS.all('view')) as Merged<'view'>;
export const REPORT = merge(ALL_PARTS.all('report')) as Merged<'report'>;
export const TRACEPOINTS = merge(ALL_PARTS.all('tracepoints')) as Record<Member<'tracepoint'>, Tracepoint>;

const enums: Readonly<Record<string, Meanings>>[] = [
  ...ALL_PARTS.all('enums'),
  ...ALL_PARTS.all('causes').map((rule) => ({ rule })),
  ...ALL_PARTS.all('events').map((trace_kind) => ({ trace_kind })),
  ...Object.entries(TRACEPOINTS).map(([name, { meaning }]) => ({ tracepoint: { [name]: meaning } })),
];

/** The enumerations that C and TypeScript share, with what each member means. */
export const ENUMS = Object.fromEntries(
  [...new Set(enums.flatMap(Object.keys))].map((name) => [name, merge(enums.map((own) => own[name] ?? {}))]),
) as { readonly [E in EnumName]: Readonly<Record<Member<E>, string>> };
