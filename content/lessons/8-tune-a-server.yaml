title: Tune a server
question: Why does the backup stall the database?
picture: { step: stall, at_s: 10 }
label: Linux 6.12 with ext4 and one hard disk, whose queue is served in order of arrival. Its speeds are assumed.
machine:
  kernel: linux-6.12
  duration: 30s
  machine: { dirtyable: 8GiB }
  fs: { type: ext4 }
  devices:
    - name: disk
      type: disk
      rate: 100MiB/s
      capacity: 2TiB
      scheduler: none
      queue_depth: 64
      queue_slots: 64
      max_request: 1MiB
  tasks:
    - { name: db, block: 8KiB, fsync_every: 1, think: 200ms }
    - { name: report, block: 200MiB, size: 200MiB, start: 1s, count: 0 }
    - { name: backup, block: 8MiB, size: 1.5GiB, start: 6s, pace: 400MiB/s, finish: fsync }

steps:
  - id: stall
    title: The nightly stall
    follow: db
    runs: { alone: { backup.count: 0 } }
    text: |
      This machine is full size, so one square stands for many pages.

      A database, db, adds each small change to its log with write() and [fsync()](#fsync). That is a [commit](#commit), and it
      takes {alone:db.fsync_p50_ms}. Then a backup writes {backup.size} to another file on the same disk.
    predict:
      question: How long does the slowest commit take during the backup?
      choices:
        - answer: No longer, as fsync() is about one file
          if: db.fsync_max_ms < 1.5 * alone:db.fsync_max_ms
          why: fsync() sends only its own file. But its requests join the same queue as all the others.
        - answer: About twice as long, as two share the disk
          if: db.fsync_max_ms ~ 2 * alone:db.fsync_max_ms
          why: They do not take turns. The database has one request in the queue, and the backup has dozens.
        - answer: Over a hundred times as long
          if: db.fsync_max_ms > 100 * alone:db.fsync_p50_ms
          why: Each of its small requests waits behind dozens of large ones.
    watch: { to: 13s, seconds: 11 }
    explain: |
      The flusher keeps the [queue](#queue) full, and that is {disk.queue_slots * disk.max_request / disk.rate} of work for the disk.

      A commit has to get through it more than once: first its data, then the [journal](#journal) that records the longer file,
      and then the [commit block](#commit-block). The slowest of the run takes {db.fsync_max_ms}.
    claims:
      - db.fsync_max_ms > 2 * disk.queue_slots * disk.max_request / disk.rate
      - db.fsync_max_ms < 4 * disk.queue_slots * disk.max_request / disk.rate

  - id: limit
    title: Shrink the pile
    follow: db
    set: { vm.dirty_background_bytes: 16MiB }
    runs: { usual: { vm.dirty_background_ratio: 10 }, lower: { vm.dirty_bytes: 256MiB } }
    controls: [vm.dirty_bytes]
    text: |
      The backup left up to {usual:peak_dirty_bytes} unsaved, and that pile looks guilty. A common tip is to start writing
      sooner. So we lower the [background threshold](#background) from {usual:background_bytes@0s} to {vm.dirty_background_bytes}.
    predict:
      question: Does that cure the stall?
      choices:
        - answer: Yes, the pages no longer pile up
          if: db.fsync_max_ms < 0.5 * usual:db.fsync_max_ms
          why: The flusher starts sooner, but the backup is still faster than the disk. So the pages pile up all the same.
        - answer: No, it is as bad as before
          if: db.fsync_max_ms ~ usual:db.fsync_max_ms
          why: The backup is still faster than the disk, and the queue is full long before it is slowed.
    watch: { from: 5s, to: 12s, seconds: 7 }
    explain: |
      The worst commit still takes {db.fsync_max_ms}. The next tip is a lower [limit](#limit), and {lower:vm.dirty_bytes} does
      shrink the pile. Yet the worst commit then takes {lower:db.fsync_max_ms}.

      A commit does not wait for the pile. It waits for the [queue](#queue), and {disk.queue_slots * disk.max_request} fills that.
    claims:
      - backup.pace > disk.rate
      - lower:peak_dirty_bytes < 0.4 * peak_dirty_bytes
      - lower:db.fsync_max_ms ~ db.fsync_max_ms
    task:
      text: Set the limit in bytes. The disk writes {disk.rate}.
      goals:
        - No commit takes more than 0.5 s | db.fsync_max_ms <= 0.5s
        - The backup keeps 85% of its speed | backup.mib_s >= 0.85 * start:backup.mib_s
      hint: The limit must leave too little unsaved to fill the queue. Try half of what the queue holds.
      solution: { vm.dirty_bytes: 32MiB }
      after: The limit helps only once it is so small that it starves the queue. That is far below what is usually advised.

  - id: price
    title: Somebody pays
    follow: report
    set: { report.count: 1, vm.dirty_background_bytes: 16MiB, vm.dirty_bytes: 32MiB }
    runs: { usual: { vm.dirty_ratio: 20, vm.dirty_background_ratio: 10 } }
    text: |
      The limit is now {vm.dirty_bytes}, and the database is happy.

      But the server also makes reports. Each is {report.size}, saved with one write() while a user waits. With the usual
      settings, that took {usual:report.write_max_ms}.
    predict:
      question: The backup has not begun yet. How long does the report take now?
      choices:
        - answer: Over ten times as long
          if: report.write_max_ms > 10 * usual:report.write_max_ms
          why: It no longer fits in the cache.
        - answer: The same, since the disk is free
          if: report.write_max_ms ~ usual:report.write_max_ms
          why: Before, it went at the speed of memory. Even a free disk is much slower than that.
    watch: { to: 3.4s, seconds: 6 }
    explain: |
      The [limit](#limit) is for the whole machine. The report is [throttled](#throttling) just like the backup, and its
      write() takes {report.write_max_ms}.

      A tiny cache keeps the queue short. A large one soaks up bursts. This setting alone cannot give you both.
    claims:
      - report.start + report.write_max_ms < 3.4s
      - db.fsync_max_ms <= 0.5s
      - usual:db.fsync_max_ms > 1s

  - id: wbt
    title: The kernel’s own guard
    follow: db
    set: { disk.wbt_latency: 75ms }
    runs: { usual: { disk.wbt_latency: 0 }, tight: { disk.wbt_latency: 5ms } }
    controls: [disk.wbt_latency]
    text: |
      Back to the usual limit. Linux has a gate before the queue, called [wbt](#wbt). It lets fewer writes in whenever the disk
      answers too slowly.

      It has been off so far. Now it aims at {disk.wbt_latency}, as it does by default on a hard disk.
    predict:
      question: How long does the slowest commit take now?
      choices:
        - answer: About as long as its aim
          if: db.fsync_max_ms < 2 * disk.wbt_latency
          why: That is its aim for reads. This database only writes, so wbt sees nothing slow.
        - answer: Over ten times its aim
          if: db.fsync_max_ms > 10 * disk.wbt_latency
          why: wbt times only reads. With none to time, it soon lets dozens of writes in.
    watch: { from: 5s, to: 13s, seconds: 8 }
    explain: |
      It takes {db.fsync_max_ms}, against {usual:db.fsync_max_ms}. The gate keeps part of the [queue](#queue) free, which helps a little.

      But wbt is there to protect reads, and never times a commit. Aiming at {tight:disk.wbt_latency} leaves {tight:db.fsync_max_ms}.
    claims:
      - db.fsync_max_ms < 0.9 * usual:db.fsync_max_ms
      - tight:db.fsync_max_ms > 0.9 * db.fsync_max_ms

  - id: everyone
    formerly: [tune]
    title: Please everyone
    follow: db
    set: { report.count: 1 }
    runs: { short: { disk.queue_slots: 8 } }
    controls: [disk.queue_slots, backup.fsync_every, backup.o_direct]
    text: |
      The server is back as it began, and it is yours. You may shorten the [queue](#queue), or change the backup itself.

      It can call [fsync()](#fsync) as it goes, or write with O_DIRECT, which bypasses the cache. Either way it waits for its own
      writes before it makes more.
    watch: { to: 13s, seconds: 6 }
    explain: The report is quick again, but a commit takes up to {db.fsync_max_ms}. And at the worst moment, a power cut would take {peak_at_risk_bytes}.
    claims:
      - short:db.fsync_max_ms < 0.4 * db.fsync_max_ms
      - short:peak_at_risk_bytes > 600MiB
    task:
      text: Meet all four demands at once.
      goals:
        - No commit takes more than 0.5 s | db.fsync_max_ms <= 0.5s
        - The report is saved within 0.2 s | report.write_max_ms <= 0.2s
        - At most 600 MiB is ever at risk | peak_at_risk_bytes <= 600MiB
        - The backup keeps 85% of its speed | backup.mib_s >= 0.85 * start:backup.mib_s
      hint: A short queue helps the commits, but leaves the pile. Only the backup needs to be held back, so have it sync every few writes.
      solution: { backup.fsync_every: 4 }
      after: The best cure was in the program that caused the stall. [My writes stall](#/stall) tries all of these, and more, on a machine of your own.
