/** The layout of a record that crosses between C and TypeScript. Every field is a 64-bit integer; -1 means "none". */

/** Each field is an `int`, or names the enumeration that it is a member of. */
export type Layout = Readonly<Record<string, string>>;
export type Layouts = Readonly<Record<string, Layout>>;

export const int = 'int';
export const cause = {
  rule: 'rule',
  cause_actor: int,
  cause_object: int,
  cause_value: int,
  cause_limit: int,
} as const;

/** `ahead` is how many requests that came earlier are still queued or in service. A write of no bytes is a flush or a trim. */
export const request = {
  device: int,
  id: int,
  op: 'op',
  sector: int,
  bytes: int,
  ...cause,
  task: int,
  ahead: int,
  in_drive: int,
  idle: int,
  kind: 'buffer_kind',
  file: int,
  copy: int,
  first_block: int,
  blocks: int,
  queued_ns: int,
  started_ns: int,
  seek_end_ns: int,
  transfer_ns: int,
  ends_ns: int,
} as const;

export const habit = { ...cause, began_ns: int, ended_ns: int, lately_ns: int, usual_ns: int } as const;
