title: The idle disk
question: Why does data wait beside an idle disk?
case: phillips-2001
era: Linux 2.4, 2001
picture: { step: fixes, at_s: 0.65 }
machine: phillips-2001
label: A model of a laptop with Linux 2.4.5. The post has few measurements, so figures are simulated unless they are called his.

steps:
  - id: symptom
    title: Nothing happens
    set: { early_flush: 'off' }
    text: |
      In July 2001, Daniel Phillips wrote to the linux-kernel list about disk time that goes to waste.

      Here is the kind of thing he meant. A program writes {burst.size} and stops. The data now lies in
      [dirty](#dirty) [buffers](#buffer). Nobody else wants the [disk](#device), which could save it all in
      {burst.size / disk.rate}.
    predict:
      question: When is the data safe?
      choices:
        - answer: Within 2 seconds
          if: all_durable_s <= 2s
          why: The disk could do that, if anybody asked it to.
        - answer: Within 10 seconds
          if: all_durable_s ~ 6s
          why: The flusher does wake every {vm.bdflush.interval}. It looks, and goes back to sleep.
        - answer: After more than half a minute
          if: all_durable_s > 30s
          why: For nearly all of that time the disk does nothing.
    watch: { from: 0.06s, to: all_durable_s, seconds: 10 }
    explain: |
      The data is [at risk](#at-risk) for {all_durable_s}, and the disk is busy for {disk.busy_pct} of the run.

      No program had to wait, so nobody would complain until the power failed. But a disk's idle seconds cannot be saved
      up for later. What is the kernel waiting for?
    claims:
      - disk.busy_pct < 5%
      - longest_write_ms < 1ms
      - disk.written_bytes@30s = 0

  - id: hunt
    title: Is the disk to blame?
    set: { early_flush: 'off', disk.rate: 160MiB/s }
    runs: { slow: { disk.rate: 16384000 } }
    controls: [vm.bdflush.age_buffer, vm.bdflush.interval]
    text: |
      Rule out the hardware first. This machine has a [disk](#device) that is ten times as fast.

      Watch the [flusher](#flusher), which in this kernel is called kupdate.
    predict:
      question: The wait was {slow:all_durable_s}. What is it now?
      choices:
        - answer: Almost the same
          if: all_durable_s ~ slow:all_durable_s
          why: Only the last second had anything to do with the disk.
        - answer: About half
          if: all_durable_s ~ slow:all_durable_s / 2
          why: A faster disk shortens the writing, which was a tiny part of the wait.
        - answer: About a tenth
          if: all_durable_s ~ slow:all_durable_s / 10
          why: That would be so if the disk had been working all along. It was idle.
    watch: { from: 18s, to: 34s, seconds: 7 }
    explain: |
      It will take {all_durable_s}. kupdate wakes every {vm.bdflush.interval} and writes the buffers that are older than
      {vm.bdflush.age_buffer}. These just miss one round, and go in the next.

      The other trigger is too much dirty data, and {burst.size} is not enough. Neither rule asks whether the disk is free.
    claims:
      - disk.rate ~ 10 * slow:disk.rate
      - disk.written_bytes@34s = 0
      - slow:all_durable_s - all_durable_s < 1.1s
      - peak_dirty_bytes < vm.bdflush.nfract * machine.dirtyable
    task:
      text: Prove that the clock is to blame, by changing only kupdate's two times.
      goals:
        - All is safe within 3 s | all_durable_s <= 3s
      hint: A buffer has to be old enough, and then kupdate has to wake. Shorten both.
      solution: { vm.bdflush.age_buffer: 1s, vm.bdflush.interval: 1s }
      after: So why not leave it like that? Because of what a flush does to everyone else.

  - id: cause
    title: A flusher that cannot see
    machine: phillips-2001-reader
    set: { early_flush: 'off', reader.start: 35.01s }
    runs: { idle: { reader.start: 20s } }
    follow: reader
    text: |
      This time the program has dirtied {scatter.size / 4KiB} blocks all over the disk, so each needs a
      [seek](#seek). They are about to come of age.

      Just after kupdate starts on them, another program needs to read one block. On an idle disk that takes
      {idle:reader.read_max_ms}.
    predict:
      question: How long does the read take?
      choices:
        - answer: About twice that
          if: reader.read_max_ms ~ 2 * idle:reader.read_max_ms
          why: It would, if there were only one write ahead of it.
        - answer: Over a hundred times that
          if: reader.read_max_ms > 100 * idle:reader.read_max_ms
          why: It joins the back of a full queue.
        - answer: No longer
          if: reader.read_max_ms ~ idle:reader.read_max_ms
          why: This queue gives a read no special treatment.
    watch: { from: 34.9s, to: 35.5s, seconds: 8 }
    explain: |
      The read is still waiting, and will take {reader.read_max_ms}. kupdate fills all {disk.queue_slots} slots of the [queue](#queue) without
      knowing how long they will take. (Our queue is first come, first served. The real one sorted, and might be kinder.)

      Both faults have one cause: the flusher knows nothing of the disk. It cannot tell when there is time to spare, or
      how much.
    claims:
      - reader.read_max_ms ~ disk.queue_slots * idle:reader.read_max_ms

  - id: fixes
    title: Measure the disk
    set: { early_flush: as-intended }
    runs: { posted: { early_flush: as-posted }, stock: { early_flush: 'off' } }
    text: |
      Phillips's patch makes kupdate look ten times a second. It counts what the disk has completed, and keeps an
      estimate of its speed. If nobody else is using the disk, it fills the [queue](#queue) with one and a half times
      what should be done by the next look.

      Here is the first burst again. The estimate, which is the solid line, starts far too low, at 5,000 KiB/s.
    predict:
      question: The disk can do {disk.rate / 1KiB/s} KiB/s. Where does the estimate end up?
      choices:
        - answer: Where it started
          if: bandwidth_estimate_kib_s ~ 5000KiB/s
          why: It would, if kupdate asked for just the estimate. The extra half lets the disk show that it can do more.
        - answer: Half as high again as the disk's speed
          if: bandwidth_estimate_kib_s ~ 1.5 * disk.rate
          why: kupdate may ask for that much, but it counts only what the disk completes.
        - answer: At the disk's speed
          if: bandwidth_estimate_kib_s ~ disk.rate
          why: Each round that goes well raises it, until the queue no longer runs dry.
    watch: { from: 0.06s, to: 0.85s, seconds: 16 }
    explain: |
      The estimate is still climbing, and will end at {bandwidth_estimate_kib_s / 1KiB/s} KiB/s. The data will be safe after
      {all_durable_s} instead of {stock:all_durable_s}.

      That is the patch as we think it was meant. As posted, it mistakes its own writes for somebody else's and sits out
      every second round, so it needs {posted:all_durable_s}.
    claims:
      - bandwidth_sectors * 512B / 0.1s = 5000KiB/s
      - posted:all_durable_s > 1.3 * all_durable_s

  - id: stale
    title: Yesterday's speed
    machine: phillips-2001-reader
    runs: { known: { bandwidth_sectors: 160, bandwidth_sample: 160 } }
    follow: reader
    controls: [estimator, bandwidth_sectors]
    text: |
      Phillips saw the weak spot himself. His estimate swung by a factor of 20 to 40, because a disk that has to
      [seek](#seek) is so much slower. Our disk is built to his example of 20.

      Here the patch has just learnt the speed of writes in order. Now come the scattered blocks, and the one small read.
    predict:
      question: With a true estimate, the read would take {known:reader.read_max_ms}. And with this one?
      choices:
        - answer: Several times as long
          if: reader.read_max_ms > 3 * known:reader.read_max_ms
          why: The flush was sized for a disk twenty times as fast.
        - answer: The same, since the estimate adapts
          if: reader.read_max_ms ~ known:reader.read_max_ms
          why: It does adapt, but afterwards. What is in the queue cannot be taken back.
    watch: { from: 0.06s, to: 0.6s, seconds: 8 }
    explain: |
      The read will take {reader.read_max_ms}, and only the size of the [queue](#queue) keeps it from being worse. The
      stall is back, and this time for a flush that was not yet due.

      His post also weighs a simpler way: let the administrator supply the figure.
    claims:
      - bandwidth_swing >= 20
      - bandwidth_swing <= 40
      - bandwidth_sectors = 20 * known:bandwidth_sectors
      - reader.read_max_ms ~ disk.queue_slots * 5ms
    task:
      text: Be that administrator. Choose a manual estimate that protects the reader and still keeps the disk at work.
      goals:
        - The read takes at most 200 ms | reader.read_max_ms <= 200ms
        - All is safe within 12 s | all_durable_s <= 12s
      hint: The estimate is in sectors of 512 bytes for each tenth of a second. The disk manages 20 scattered blocks of 4 KiB in that time.
      solution: { estimator: manual, bandwidth_sectors: 160 }
      after: >-
        That suits scattered writes, and is far too timid for a file written in order. No one number describes a disk.
        Ten years on, [Wu's throttle](#/lesson/wu) also rests on measuring it. [See the whole
        case](#/case/phillips-2001).
