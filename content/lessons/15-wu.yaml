title: The wall and the slope
question: Why does dd ignore Ctrl-C for seconds?
case: wu-2011
era: Linux 3.0, 2011
picture: { step: fixes, at_s: 30 }
machine: wu-2011
label: The post does not describe its hardware, so this machine is assumed. Trust the direction of an effect more than its size.

steps:
  - id: symptom
    title: It will not die
    machine: wu-2011-ctrl-c
    text: |
      In August 2011, Wu Fengguang posted a new way to slow down heavy writers in Linux. Among his complaints about the
      old way was one that anybody could try.

      On Linux 3.0, four copies of [dd](#dd) are writing to a slow [stick](#device). After 30 seconds you lose patience
      and press Ctrl-C.
    predict:
      question: How long until the last dd has gone?
      choices:
        - answer: An instant
          if: dd.kill_ms < 100ms
          why: A signal takes effect when the program leaves the kernel. These are in no hurry to leave.
        - answer: A few seconds
          if: dd.kill_ms ~ 2.5s
          why: Each is stuck inside write(), in a wait that a signal cannot end.
        - answer: Until all their data is on the stick
          if: dd.kill_ms > level_bytes@30s / stick.rate / 2
          why: That would take {level_bytes@30s / stick.rate}. A program may exit and leave its dirty pages behind.
    watch: { from: 28s, to: 32.5s, seconds: 8 }
    explain: |
      The last one will go after {dd.kill_ms} in the simulation. Wu speaks of a couple of seconds or more.

      Ctrl-C only made the trouble visible. One of these [write()](#write) calls is held for {stall_max_ms}, and all it
      had to do was copy {dd.block}. What goes on in there?
    claims:
      - dd.kill_ms >= 2s
      - stall_max_ms > 10s

  - id: hunt
    title: Who is writing?
    machine: wu-2011-seeks
    set: { dd.count: 10, duration: 30s }
    runs: { alone: { dd.count: 1 }, roomy: { disk.scheduler: sorted, disk.queue_slots: 128 } }
    text: |
      A second clue came from Dave Chinner: with many writers, the disk itself gets slower.

      Here are {dd.count} dd on a hard disk with a very short [queue](#queue). One dd alone would get
      {alone:disk_mib_s}. Watch where the requests come from.
    predict:
      question: Who sends most of the dirty pages to the disk?
      hide_stage: true
      choices:
        - answer: The flusher
          if: foreground_pct < 40%
          why: That is its job. But here it is only one of many that compete for the queue.
        - answer: The flusher and the writers, half each
          if: foreground_pct ~ 50%
          why: There is one flusher, and there are {dd.count} writers.
        - answer: The writers themselves
          if: foreground_pct > 80%
          why: They send {foreground_pct} of it, from inside write().
    watch: { from: 19s, to: 20s, seconds: 8 }
    explain: |
      In Linux 3.0, a writer that passes the [limit](#limit) is put to work on its own file. Their requests mingle, the
      head [seeks](#seek) from file to file, and over the whole run the disk delivers {disk_mib_s}.

      A long, sorted queue hides that: the model then gives {roomy:disk_mib_s}. Yet a writer still stalls for
      {roomy:stall_max_ms}. There must be something deeper.
    claims:
      - disk_mib_s < alone:disk_mib_s / 2
      - seeks_per_gib > 10 * roomy:seeks_per_gib
      - roomy:disk_mib_s ~ alone:disk_mib_s
      - roomy:stall_max_ms > 10s

  - id: cause
    title: A wall
    set: { kernel: linux-3.0, duration: 60s }
    runs: { alone: { dd.count: 1 } }
    panel: lanes
    text: |
      Take the seeks away altogether. This [device](#device) writes a steady {disk.rate} in any order, and {dd.count} dd
      share it. Each writes {dd.block} at a time, so with fair turns a call would take
      {dd.count * dd.block / disk.rate}.
    predict:
      question: How long is the longest stall?
      choices:
        - answer: Many seconds
          if: stall_max_ms > 5s
          why: Nothing sets a bound on it.
        - answer: About a second
          if: stall_max_ms ~ 1s
          why: That would be so if the writers took turns. Nothing here makes them.
        - answer: About one fair turn
          if: stall_max_ms ~ dd.count * dd.block / disk.rate
          why: That needs a kernel that works out each writer's fair speed. This one does not know the speed of the disk.
    watch: { to: 8s, seconds: 8 }
    explain: |
      The longest of the run is {stall_max_ms}. Writers run at full speed into a wall at {first_pause_dirty_pct} of memory, and stay
      there until enough has been written. **The wait ends on I/O, and not on a clock.**

      Wu gives 20% as the level for one dd. Our ten settle at {mean_dirty_pct}, but one alone settles at
      {alone:mean_dirty_pct}, because a lone writer's own limit sinks by an eighth.
    claims:
      - first_pause_dirty_pct ~ 20%
      - mean_dirty_pct ~ 20%
      - alone:mean_dirty_pct < 18%
      - disk_mib_s ~ disk.rate

  - id: fixes
    title: A slope
    set: { duration: 60s }
    runs: { before: { kernel: linux-3.0 } }
    panel: controller
    text: |
      Wu's patch splits the two jobs. Only the [flusher](#flusher) writes. A writer only [sleeps](#throttling), for a time
      that is worked out in advance.

      The kernel measures the disk's speed and shares it among the writers. It lets them go faster when the dirty level is
      low, and slower when it is high.
    predict:
      question: Background writing starts at 10% of memory, and the limit is 20%. Where does the level settle?
      choices:
        - answer: At 10%
          if: mean_dirty_pct ~ 10%
          why: The flusher starts there, but nobody is slowed, so the level goes on rising.
        - answer: A little under the limit
          if: mean_dirty_pct < 19%
          why: That leaves room to lean on the writers harder before anyone has to stop.
        - answer: At the limit, as before
          if: mean_dirty_pct >= 19%
          why: It does overshoot to there at first, while the kernel learns each writer's share. Then it comes down.
    watch: { to: 45s, seconds: 10 }
    explain: |
      Pauses begin at {first_pause_dirty_pct}, and the level settles at the [setpoint](#setpoint), {mean_dirty_pct}. Wu
      published 15% and 17.5%.

      The longest stall falls from {before:stall_max_ms} to {stall_max_ms}, which is the cap that he set. The disk writes
      just as much as before. The writers wait as long in all, but in small and even pieces.
    claims:
      - first_pause_dirty_pct ~ 15%
      - mean_dirty_pct ~ 17.5%
      - mean_dirty_pct > 17%
      - stall_max_ms ~ 200ms
      - disk_mib_s ~ before:disk_mib_s
      - bytes_written ~ before:bytes_written
      - foreground_pct = 0
      - level_bytes@2s ~ limit_bytes@2s

  - id: retrial
    title: Back to the scene
    machine: wu-2011-seeks
    set: { dd.count: 10, duration: 30s }
    controls: [kernel]
    text: |
      Here is the thrashing disk again, under Linux 3.0. If the theory is right, one change of kernel should cure both the
      [seeks](#seek) and the stalls.
    invite: Press Play to watch the head of the disk.
    claims:
      - solution:disk_mib_s > 42 / 38 * disk_mib_s
      - solution:seeks_per_gib < seeks_per_gib / 10
    task:
      text: Find a kernel that does.
      goals:
        - The writers send nothing themselves | foreground_pct = 0
        - The disk keeps 90% of its speed | disk_mib_s >= 0.9 * disk.rate
        - No stall is over a quarter of a second | stall_max_ms <= 250ms
      hint: Linux 3.1 is not enough. The patch as posted is linux-ioless-2011, and it went into 3.2.
      solution: { kernel: linux-ioless-2011 }
      after: >-
        With the patch, the simulated disk goes from {start:disk_mib_s} to {solution:disk_mib_s}. Wu's own test of 100 dd
        gained much less, from 38 to 42 MB/s. Our short queue exaggerates the effect.

  - id: righi
    title: A loose end
    machine: wu-2011-righi
    set: { duration: 5s }
    panel: lanes
    controls: [kernel]
    text: |
      Andrea Righi tried the patch on the day that it was posted, with the [limit](#limit) turned down to
      {vm.dirty_bytes}. He traced the pauses of one writer. Wu had aimed for about 10 ms, and no less than 4.
    predict:
      question: How long are the pauses under so low a limit?
      hide_stage: true
      choices:
        - answer: 2 ms or less
          if: pause_p50_ms <= 2ms
          why: With so little room, the kernel checks after every few pages. A few pages earn only a tiny pause.
        - answer: About 10 ms
          if: pause_p50_ms ~ 10ms
          why: That was the aim. But the limit decides how often a writer is checked, and nothing enforces a shortest pause.
        - answer: The full 200 ms
          if: pause_p50_ms ~ 200ms
          why: A low limit does not slow the disk. The writer's fair speed is the same as ever.
    watch: { from: 3s, to: 3.05s, seconds: 6 }
    explain: |
      The simulated writer goes to sleep {pause_count} times in {elapsed_s}, and each costs a trip through the scheduler.
      Righi's trace shows the same pauses of 0 to 2 ms. After a minute his grew much longer. Ours do too, but only after
      three, in [a run of the whole benchmark](#/lab?v=1&preset=wu-2011-iozone).
    claims:
      - short_pause_pct > 99%
      - solution:pause_count < pause_count / 5
    task:
      text: Find a kernel in which this has been mended.
      goals:
        - No pause is 2 ms or less | short_pause_pct = 0
        - The writer is still throttled | pause_count > 0
      hint: A shortest pause was added after Linux 3.2.
      solution: { kernel: linux-6.1 }
      after: >-
        Linux 6.1 lets the writer go further between pauses, and its median is {solution:pause_p50_ms}. It is Wu's
        design still. [See the whole case](#/case/wu-2011).
