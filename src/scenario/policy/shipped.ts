/** The policies that come with the race. Each retells an idea in a few lines, and is no copy of a kernel. */

export interface Policy {
  readonly name: string;
  readonly title: string;
  /** For a narrow column. */
  readonly brief: string;
  readonly text: string;
}

export const SHIPPED: readonly Policy[] = [
  {
    name: 'write-through',
    title: 'Write-through',
    brief: 'Through',
    text: `# Nothing may wait in memory.
while dirty > 0: write

# So write() returns only when it is saved.
while this_file > 0: pause`,
  },
  {
    name: 'thirty-second-sync',
    title: 'The 30-second sync',
    brief: '30 s sync',
    text: `# Early Unix: a daemon syncs twice a minute.
every 30s: write everything by file

# In between, only a full cache writes.
while dirty > 90%: write oldest first`,
  },
  {
    name: 'high-and-low-marks',
    title: 'High and low marks',
    brief: 'Marks',
    text: `# Let it pile up, then clear it in one sweep.
let high = 50% of memory
let low = 20% of memory

when dirty > high:
  write by place until dirty < low

# Writers that outrun the sweep stop dead.
when unsaved > 70%:
  pause until unsaved < high`,
  },
  {
    name: 'early-flush',
    title: 'Phillips’s early flush',
    brief: 'Phillips',
    text: `# An idle disk is a wasted disk.
remember speed = 1MiB/s
remember before = 0B
let lately = (completed - before) / 100ms
let goal = speed * 150ms

every 100ms:
  # Only a busy disk shows all it can do.
  when queued > 0 or lately > speed:
    set speed = (3 * speed + lately) / 4
  set before = completed
  # Keep it fed until the next look.
  when queued < goal and syncers = 0:
    write goal - queued oldest first

# Under load, the usual limits take over.
while dirty > 30%: write oldest first
while unsaved > 60%: pause`,
  },
  {
    name: 'proportional-pause',
    title: 'Wu’s proportional pause',
    brief: 'Wu',
    text: `# Many short pauses, and no long one.
while dirty > 10% or age > 30s:
  write by file

let goal = 30% of memory
let limit = 40% of memory
let share = completed / busy / writers

# 1 at the goal, and 0 at the limit.
let room = (limit - unsaved) / (limit - goal)

while unsaved >= limit: pause
when unsaved > 20%:
  pause min(this_write / (share * room), 200ms)`,
  },
];

export const findShipped = (name: unknown): Policy | undefined =>
  SHIPPED.find((policy) => policy.name === name);
