version: 1
name: writeback-homework
title: When is it on the disk?
text: |
  These questions on the [page cache](#page-cache) of Linux 6.1 follow on from the first five lessons. All but the last
  can be worked out on paper.

draw:
  memory: { from: 400MiB, to: 800MiB, step: 50MiB }
  # Slow enough that a copy lasts until the throttle has learnt the disk's speed, and the level has settled.
  rate: { from: 8MiB/s, to: 16MiB/s, step: 2MiB/s }
  background: { from: 5, to: 12 }
  ratio: { from: 24, to: 40, step: 2 }
  wake: [3s, 4s, 5s]
  expire: [7s, 11s, 13s, 17s, 19s, 22s, 26s]
  # Of the background threshold. The largest is still short of the level at which a writer is slowed.
  share: [0.4, 0.7, 1.2, 1.3]
  # Before the flusher's timer first fires, or long after all has expired.
  cut: [2s, 2.5s, 90s]
  copy: { from: 600MiB, to: 750MiB, step: 50MiB }
  burst: { from: 40MiB, to: 120MiB, step: 8MiB }

# The disk has been in use, so it has the whole of each threshold to itself (min_ratio).
machine:
  kernel: linux-6.1
  duration: 3min
  until: durable
  machine: { dirtyable: $memory }
  sysctls:
    vm.dirty_background_ratio: $background
    vm.dirty_ratio: $ratio
    vm.dirty_writeback_centisecs: $wake
    vm.dirty_expire_centisecs: $expire
  devices:
    - { name: disk, type: fixed, rate: $rate, capacity: 100GiB, min_ratio: 99 }
  tasks:
    - { name: dd, block: 1MiB, size: 1MiB }

parts:
  - id: age
    kind: number
    title: A small file
    points: 2
    # The stage shows the thresholds, so they must not be those of the later parts.
    set: { machine.dirtyable: 64MiB, vm.dirty_background_ratio: 10, vm.dirty_ratio: 20 }
    watch: 2s
    text: |
      On an idle machine, a program writes {dd.size} at time 0 and exits. Its first [dirty](#dirty) page sets the
      [flusher's](#flusher) timer, which then wakes it every {vm.dirty_writeback_centisecs}. Data
      [expires](#expiry) after {vm.dirty_expire_centisecs}, and the disk writes {disk.rate}.

      When is the file [durable](#durable)?
    answer: all_durable_s
    unit: s
    tolerance: 1s
    explain: |
      The data is old enough after {vm.dirty_expire_centisecs}, but nobody looks until the flusher next wakes, at a
      multiple of {vm.dirty_writeback_centisecs}. The kernel's timers run a little late, and the write itself takes
      only {dd.size / disk.rate}.

  - id: cut
    kind: choice
    title: The power fails
    points: 2
    set:
      dd.size: '{$memory * $background / 100 * $share}'
      disk.rate: 5MiB/s
      until: duration
      power_cut: $cut
    text: |
      Another machine has {machine.dirtyable} of memory that may be dirtied, and its
      [background threshold](#background), `vm.dirty_background_ratio`, is {vm.dirty_background_ratio}. Data
      expires after {vm.dirty_expire_centisecs}.

      A program writes {dd.size} at time 0, to a stick that takes {disk.rate}. The power fails at {$cut}. How much of
      the file is [lost](#lost)?
    choices:
      - answer: None of it
        if: lost_bytes = 0
        why: The flusher needs a reason to start, which is age or the threshold, and then the stick needs time.
      - answer: Some of it
        if: lost_bytes / dd.size * safe_bytes > 0
        why: Above the background threshold the flusher starts at once, but the stick needs time.
      - answer: All of it
        if: safe_bytes = 0
        why: Data that is young, and below the background threshold, stays in memory.
    explain: |
      The threshold is {background_bytes@1s}. The cut loses {lost_bytes}, and leaves {safe_bytes}.

  - id: level
    kind: number
    title: A long copy
    points: 2
    set: { dd.size: $copy }
    text: |
      Now `dd` writes {dd.size} as fast as it can. The machine has {machine.dirtyable} that may be dirtied,
      `vm.dirty_background_ratio` is {vm.dirty_background_ratio} and `vm.dirty_ratio` is {vm.dirty_ratio}.

      At first the kernel lets it [run free](#freerun). How much is dirty when `dd` is first made to pause?
    answer: machine.dirtyable * first_pause_dirty_pct
    unit: MiB
    tolerance: 5%
    explain: |
      The thresholds are {background_bytes@1s} and {limit_bytes@1s}, and a writer runs free up to halfway between them,
      which is {freerun_bytes@1s}. Pauses begin long before the [limit](#limit), so that they can be short.

  - id: done
    kind: number
    title: Done, says dd
    points: 2
    set: { dd.size: $copy }
    text: |
      Again `dd` writes {dd.size}, with {machine.dirtyable} that may be dirtied, and thresholds of
      {vm.dirty_background_ratio} and {vm.dirty_ratio}. The [throttle](#throttling) holds the dirty level near its
      [setpoint](#setpoint), which is halfway from the free-run level to the limit. The disk writes {disk.rate} from the
      first moment.

      `dd` calls no fsync(). What speed does it report when it exits?
    answer: dd.mib_s
    unit: MiB/s
    tolerance: 8%
    explain: |
      `dd` exits with about {setpoint_bytes@1s} still in memory, so it has waited only for the rest:
      {dd.size / dd.mib_s} in all. It reports more than the disk can do, and a power cut at that moment would lose what
      is still in memory.

  - id: tune
    kind: goal
    title: Quick saves, small losses
    points: 4
    machine:
      kernel: linux-6.1
      duration: 12s
      machine: { dirtyable: 2GiB }
      devices:
        - { name: disk, type: fixed, rate: 60MiB/s, capacity: 100GiB, min_ratio: 99 }
      tasks:
        - { name: save, block: 1MiB, size: $burst }
        - { name: backup, block: 1MiB, start: 4s }
    text: |
      On another machine, an editor saves {save.size} at time 0, and a backup starts at {backup.start}. The save must
      never be made to pause, but the backup must not put much at risk. Choose the two thresholds.
    goals:
      - Nobody is paused before the backup starts | first_pause_s >= backup.start
      - Never more than {1.4 * save.size} is unsaved | peak_dirty_bytes <= 1.4 * save.size
    open: [vm.dirty_background_bytes, vm.dirty_bytes]
    solution: { vm.dirty_background_bytes: '{0.875 * $burst}', vm.dirty_bytes: '{1.25 * $burst}' }
    explain: |
      The limit bounds what is unsaved, and the save runs free only up to halfway between the two thresholds. So the
      limit must be low, and the background threshold close below it.
