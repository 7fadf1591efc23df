title: Tune a server
question: Why does the backup stall the database?
picture: { step: stall, at_s: 10 }
label: A Linux 6.1 server with one hard disk, whose long queue is served in order of arrival. Its speeds are assumed.
machine:
  duration: 30s
  machine: { dirtyable: 8GiB }
  devices:
    - {
        name: disk,
        type: disk,
        rate: 100MiB/s,
        capacity: 2TiB,
        scheduler: fifo,
        queue_slots: 256,
        max_request: 1MiB,
      }
  tasks:
    - { name: db, block: 8KiB, file_size: 16MiB, fsync_every: 1, think: 200ms }
    - { name: report, block: 200MiB, size: 200MiB, start: 1s, count: 0 }
    - { name: backup, block: 8MiB, size: 1.5GiB, start: 6s, pace: 400MiB/s, finish: fsync }

steps:
  - id: stall
    title: The nightly stall
    follow: db
    runs: { alone: { backup.count: 0 } }
    text: |
      This machine is full size, so one square stands for many pages.

      A database, db, saves each small change with write() and [fsync()](#fsync). That is a [commit](#commit), and it takes
      {alone:db.fsync_p50_ms}. Then a backup writes {backup.size} to another file on the same disk.
    predict:
      question: How long does the slowest commit take during the backup?
      choices:
        - answer: No longer, as fsync() is about one file
          if: db.fsync_max_ms < 1.5 * alone:db.fsync_max_ms
          why: fsync() sends only its own file. But that request joins the same queue as all the others.
        - answer: About twice as long, as two share the disk
          if: db.fsync_max_ms ~ 2 * alone:db.fsync_max_ms
          why: They do not take turns. The database has one request in the queue, and the backup has hundreds.
        - answer: Over a hundred times as long
          if: db.fsync_max_ms > 100 * alone:db.fsync_p50_ms
          why: One small request waits behind hundreds of large ones.
    watch: { to: 13s, seconds: 11 }
    explain: |
      The backup left up to {peak_dirty_bytes} unsaved, and the flusher filled the [queue](#queue) with it. A commit has to
      wait for all that is ahead. The slowest of the run takes {db.fsync_max_ms}.

      The usual thresholds are shares of memory. They take no notice of how slow the disk is.
    claims:
      - db.fsync_max_ms ~ disk.queue_slots * disk.max_request / disk.rate

  - id: limit
    title: Think in seconds
    follow: db
    set: { vm.dirty_background_bytes: 16MiB }
    runs: { usual: { vm.dirty_background_ratio: 10 } }
    controls: [vm.dirty_bytes]
    text: |
      A common tip is to start writing sooner. So we lower the [background threshold](#background) from
      {usual:background_bytes@0s} to {vm.dirty_background_bytes}.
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
      The worst commit still takes {db.fsync_max_ms}. The backup was [throttled](#throttling), but only above the
      [free-run mark](#freerun) of {freerun_bytes@0s}. That is far more than it takes to fill the queue.

      To keep the pile small, it must be throttled much sooner. That takes a lower [limit](#limit).
    claims:
      - backup.pace > disk.rate
      - pause_count > 0
      - freerun_bytes@0s > 3 * disk.queue_slots * disk.max_request
    task:
      text: Set the limit in bytes. The disk writes {disk.rate}.
      goals:
        - No commit takes more than 0.5 s | db.fsync_max_ms <= 0.5s
        - The backup keeps 85% of its speed | backup.mib_s >= 0.85 * start:backup.mib_s
      hint: How much can the disk write in half a second? Allow no more than that to be unsaved.
      solution: { vm.dirty_bytes: 40MiB }
      after: The backup hardly suffers, because the disk set its speed all along. A limit is best thought of as seconds of work for the device.

  - id: price
    title: Somebody pays
    follow: report
    set: { report.count: 1, vm.dirty_background_bytes: 16MiB, vm.dirty_bytes: 40MiB }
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
    watch: { to: 2.4s, seconds: 6 }
    explain: |
      The [limit](#limit) is for the whole machine. The report is [throttled](#throttling) just like the backup, and its
      write() takes {report.write_max_ms}.

      A small cache keeps waits for the disk short. A large one soaks up bursts. This setting alone cannot give you both.
    claims:
      - report.start + report.write_max_ms < backup.start
      - db.fsync_max_ms <= 0.5s
      - usual:db.fsync_max_ms > 1s

  - id: tune
    title: Please everyone
    follow: db
    set: { report.count: 1 }
    controls: [vm.dirty_bytes, disk.queue_slots]
    text: |
      The server is back on its usual settings, and it is yours.

      You may change one more thing: how many requests the [queue](#queue) holds. Pages that find no room there wait in the
      cache, where they are in nobody's way.
    watch: { to: 13s, seconds: 6 }
    explain: The report is quick again, but a commit takes up to {db.fsync_max_ms}. And at the worst moment, a power cut would take {peak_at_risk_bytes}.
    task:
      text: Meet all four demands at once.
      goals:
        - No commit takes more than 0.5 s | db.fsync_max_ms <= 0.5s
        - The report is saved within 0.2 s | report.write_max_ms <= 0.2s
        - At most 600 MiB is ever at risk | peak_at_risk_bytes <= 600MiB
        - The backup keeps 85% of its speed | backup.mib_s >= 0.85 * start:backup.mib_s
      hint: The queue sets how long a commit waits. The limit caps what is at risk. The report must fit under the [free-run mark](#freerun).
      solution: { vm.dirty_bytes: 512MiB, disk.queue_slots: 32 }
      after: A roomy cache, and a short queue. A real Linux can also keep the queue short by itself, with a feature called wbt that this model leaves out.
