title: Lose at most five seconds
machine:
  duration: 45s
  machine: { dirtyable: 2GiB }
  devices:
    - { name: disk, type: disk, rate: 60MiB/s, capacity: 500GiB }
  tasks:
    - { name: game, block: 128KiB, pattern: random, file_size: 128MiB, compute: 4ms }
brief: >-
  A game server keeps its world in one file, and changes it all over the place. The power here is shaky, and the players
  hate to lose their progress. They hate a slow game too.
goals:
  - A power cut loses at most 5 s of changes | oldest_at_risk_s <= 5s
  - The game keeps 80% of its speed | game.mib_s >= 0.8 * start:game.mib_s
open: [game.fsync_every, vm.dirty_expire_centisecs, vm.dirty_bytes]
