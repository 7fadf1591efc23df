title: A noisy neighbour
question: Does a container protect a database from the one next door?
picture: { step: own-marks, at_s: 6 }
label: Linux 6.12 with ext4, on one disk of 20 MiB/s like that of the recordings. Each program has a container of its own.
machine:
  kernel: linux-6.12
  duration: 20s
  machine: { dirtyable: 512MiB, group_stats_interval: 100ms }
  fs: { type: ext4 }
  devices:
    - name: disk
      type: fixed
      rate: 20MiB/s
      capacity: 16GiB
      latency: 500us
      flush_latency: 2ms
      max_request: 256KiB
      scheduler: none
      queue_depth: 16
      queue_slots: 16
  groups: [{ name: shop }, { name: batch }]
  tasks:
    - { name: db, group: shop, block: 8KiB, fsync_every: 1, sync_call: fdatasync, think: 100ms, start: 3s }
    - { name: backup, group: batch, block: 1MiB, think: 15ms }

steps:
  - id: own-marks
    title: A cache of its own
    machine: container
    label: Linux 6.12 with ext4. The program app is in a container, and host is not.
    set: { duration: 10s }
    follow: app
    marks: [background, freerun, limit]
    controls: [box.memory_max]
    text: |
      A container is a few programs in a [cgroup](#cgroup), for which the kernel keeps separate accounts. Here app is in
      the group box, which has a [memory limit](#memory-max) of {box.memory_max}.

      The machine has {machine.dirtyable}, and begins to [pause](#throttling) writers when {freerun_bytes@0s} is unsaved.
    predict:
      question: How much can app leave unsaved before it is paused?
      hide_stage: true
      choices:
        - answer: As much as any other program
          if: first_pause_dirty_pct * machine.dirtyable ~ freerun_bytes@0s
          why: The machine’s thresholds do hold for app. But its group has thresholds too, and those come first.
        - answer: All of its container’s memory
          if: first_pause_dirty_pct * machine.dirtyable ~ box.memory_max
          why: Unsaved pages cannot be dropped, so the kernel steps in long before they fill the group.
        - answer: A small part of its container’s memory
          if: first_pause_dirty_pct * machine.dirtyable < 0.25 * box.memory_max
          why: The group gets the same percentages as the machine, but of its own memory.
    watch: { to: 6.2s, seconds: 14 }
    explain: |
      In box, pauses begin at {0.15 * box.memory_max}. The program host, outside it, writes {host.size} and is never paused.

      So a group has its own part of the [page cache](#page-cache), its own marks and its own [flusher](#flusher). That
      looks like a good fence.
    claims:
      - box.freerun_bytes@1s ~ 0.15 * box.memory_max
      - host.write_max_ms < 10ms
      - host.size > box.limit_bytes@9s

  - id: next-door
    title: The container next door
    follow: db
    runs: { alone: { backup.count: 0 } }
    text: |
      Now a database, db, is in the group shop. Each [commit](#commit) adds {db.block} to its log and waits until that is
      [durable](#durable). On a quiet machine this takes {alone:db.fsync_p50_ms}.

      Next door, in the group batch, a backup writes as fast as it is allowed to.
    predict:
      question: How long does a typical commit take now?
      choices:
        - answer: No longer, as it has its own container
          if: db.fsync_p50_ms < 1.5 * alone:db.fsync_p50_ms
          why: The groups divide the memory. They still share the disk, its queue and its journal.
        - answer: Twice as long, as two share the disk
          if: db.fsync_p50_ms ~ 2 * alone:db.fsync_p50_ms
          why: They do not take turns. The backup keeps the queue full, and db joins at the back.
        - answer: About a hundred times as long, or more
          if: db.fsync_p50_ms > 100 * alone:db.fsync_p50_ms
          why: A commit is several small requests, one after another, and each waits behind the backup’s large ones.
    watch: { from: 3s, to: 6s, seconds: 12 }
    explain: |
      It takes {db.fsync_p50_ms}, though shop never has more than {shop.peak_dirty_bytes} unsaved.

      The backup keeps {disk.queue_slots * disk.max_request} in the [queue](#queue), which is
      {disk.queue_slots * disk.max_request / disk.rate} of work for the disk. And a commit makes four trips through that
      queue: for its data, for the [journal](#journal), for a [flush](#flush), and for the [commit block](#commit-block).
    claims:
      - db.write_p50_ms < 1ms
      - db.fsync_p50_ms > 2 * disk.queue_slots * disk.max_request / disk.rate
      - db.fsync_p50_ms < 5 * disk.queue_slots * disk.max_request / disk.rate

  - id: dirty-limit
    title: The usual advice
    follow: db
    set: { vm.dirty_bytes: 16MiB }
    runs:
      usual: { vm.dirty_ratio: 20 }
      small: { vm.dirty_ratio: 20, batch.memory_max: 64MiB }
      tiny: { vm.dirty_bytes: 1MiB }
    controls: [vm.dirty_bytes, batch.memory_max]
    text: |
      The backup had up to {usual:batch.peak_dirty_bytes} unsaved. The usual advice is to allow less, so we lower the
      [limit](#limit) to {vm.dirty_bytes}.
    predict:
      question: The pile is now about a sixth as high. What happens to a commit?
      choices:
        - answer: It takes about a sixth as long
          if: db.fsync_p50_ms < 0.3 * usual:db.fsync_p50_ms
          why: It would, if a commit had to wait for the whole pile. It waits only for what is in the queue.
        - answer: It takes as long as before
          if: db.fsync_p50_ms ~ usual:db.fsync_p50_ms
          why: A small pile is still enough to keep the queue full.
    watch: { from: 3s, to: 6s, seconds: 9 }
    explain: |
      It takes {db.fsync_p50_ms}, against {usual:db.fsync_p50_ms}. A [memory limit](#memory-max) of
      {small:batch.memory_max} on batch is one more way to a smaller pile, and still leaves {small:db.fsync_p50_ms}.

      The limit helps only once it is too small to fill the queue. At {tiny:vm.dirty_bytes} a commit takes
      {tiny:db.fsync_p50_ms}. But that holds for every writer on the machine, and the disk is then often idle.
    claims:
      - batch.peak_dirty_bytes ~ usual:batch.peak_dirty_bytes / 6
      - small:batch.mean_dirty_bytes < 0.5 * usual:batch.mean_dirty_bytes
      - small:db.fsync_p50_ms > 0.6 * usual:db.fsync_p50_ms
      - tiny:vm.dirty_bytes < disk.queue_slots * disk.max_request
      - tiny:db.fsync_p50_ms < 0.2 * usual:db.fsync_p50_ms
      - tiny:disk.busy_pct < 85%

  - id: io-max
    title: A gate before the queue
    follow: db
    set: { batch.io_max_write: 8MiB/s }
    runs: { usual: { batch.io_max_write: 0 }, alone: { backup.count: 0 } }
    controls: [batch.io_max_write]
    text: |
      A group can also have a limit on writing, [io.max](#io-max). We put the dirty limit back, and let the writes of batch
      into the [queue](#queue) at only {batch.io_max_write}. The disk could take {disk.rate}.
    predict:
      question: What happens to a typical commit?
      choices:
        - answer: Nothing, as the pile is as high as ever
          if: db.fsync_p50_ms ~ usual:db.fsync_p50_ms
          why: The pile is indeed as high as ever. But it now waits before the queue, where it is in nobody’s way.
        - answer: It takes about half as long
          if: db.fsync_p50_ms ~ 0.45 * usual:db.fsync_p50_ms
          why: A queue that is fed more slowly than it drains does not just get shorter. Most of the time it is empty.
        - answer: It is as quick as with no backup
          if: db.fsync_p50_ms < 1.5 * alone:db.fsync_p50_ms
          why: The disk is now faster than the gate, so most commits find the queue empty.
    watch: { from: 4s, to: 8s, seconds: 10 }
    explain: |
      A typical commit takes {db.fsync_p50_ms} again, with {batch.mean_dirty_bytes} unsaved next door. The queue was the
      trouble all along, and not the pile.

      Yet the slowest commit still takes {db.fsync_max_ms}. The [flusher](#flusher) sends several MiB in one piece, and the
      gate lets each piece through whole. An unlucky commit arrives just behind one.
    claims:
      - batch.mean_dirty_bytes ~ usual:batch.mean_dirty_bytes
      - db.fsync_max_ms > 30 * db.fsync_p50_ms

  - id: good-neighbour
    title: A good neighbour
    follow: db
    set: { batch.io_max_write: 8MiB/s }
    controls: [batch.io_max_write, backup.o_direct]
    text: |
      To cure the slowest commit too, there must never be much ahead of it in the [queue](#queue). So the backup has to
      send little at a time. With O_DIRECT a program goes past the cache, and waits for each write() before it makes the
      next.
    watch: { from: 4s, to: 7s, seconds: 6 }
    explain: As it stands, the slowest commit takes {db.fsync_max_ms}, and the disk writes {disk_mib_s}.
    task:
      text: Make every commit quick, and let the backup go faster too.
      goals:
        - A typical commit takes at most 10 ms | db.fsync_p50_ms <= 10ms
        - The slowest takes at most 150 ms | db.fsync_max_ms <= 150ms
        - The disk writes at least 10 MiB/s | disk_mib_s >= 10MiB/s
      hint: Keep the gate, but open it a little wider. Then make the pieces that pass it small.
      solution: { batch.io_max_write: 12MiB/s, backup.o_direct: true }
      after: The gate keeps the queue mostly empty, and no commit finds much in it. Neither cure is a limit on memory.
