title: Who writes, when
question: Is it all safe after 30 seconds?
picture: { step: background, at_s: 9.5 }
label: A toy Linux 6.1 machine with a very slow stick, set up to keep the rules simple. The last step shows the defaults.
machine:
  duration: 70s
  machine: { dirtyable: 2MiB }
  sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
  devices:
    - { name: stick, type: fixed, rate: 64KiB/s, capacity: 1MiB, max_request: 64KiB, min_ratio: 99 }
  tasks:
    - { name: logger, block: 4KiB, think: 1s }

steps:
  - id: age
    title: The first reason is age
    marks: []
    controls: [vm.dirty_expire_centisecs, vm.dirty_writeback_centisecs]
    text: |
      A logger adds one page to its file every {logger.think}. It never writes to the stick itself. The
      [flusher](#flusher) does that.

      The flusher wakes every {vm.dirty_writeback_centisecs}. It looks for data that has been dirty for longer than the
      [expiry](#expiry), which is {vm.dirty_expire_centisecs}.
    predict:
      question: The first page has just grown old enough. What does the flusher send?
      choices:
        - answer: Only the oldest page or two
          if: stick.written_bytes@34s <= 8KiB
          why: Linux does not know the age of a page. It only notes when each file first became dirty.
        - answer: The whole file, young pages too
          if: stick.written_bytes@34s >= bytes_written@30s
          why: Age belongs to the file, and counts from its first dirty page.
    watch: { to: 31.2s, seconds: 10 }
    explain: |
      All {stick.written_bytes@34s / 4KiB} pages go together. Neighbours share a [request](#request), so the stick gets
      only {stick.writes@34s} of those. The next write() starts the file's clock again.
    task:
      text: Make the log much safer, without pestering the stick.
      goals:
        - No page is at risk for more than 4 s | oldest_at_risk_s <= 4s
        - The stick gets at most 30 requests | device_writes <= 30
      hint: A file that has expired still waits for the flusher to wake. You need both sliders.
      solution: { vm.dirty_expire_centisecs: 200, vm.dirty_writeback_centisecs: 100 }
      after: A page waits for the expiry, then for the next wake-up, and then for the stick.

  - id: background
    title: The second reason is amount
    projector_chart: true
    set: { logger.think: 0.15s, vm.dirty_background_ratio: 12, duration: 30s }
    marks: [background]
    controls: [vm.dirty_background_ratio]
    text: |
      Now the logger is much busier. Waiting {vm.dirty_expire_centisecs} would pile up a lot of dirty pages.

      So the kernel also watches the amount. The line across the cache is the [background threshold](#background). Here
      it is {vm.dirty_background_ratio} of memory, or {background_bytes@0s / 4KiB} pages.
    predict:
      question: What happens when the dirty pages rise above the line?
      choices:
        - answer: The logger has to wait
          if: pause_count > 0
          why: This line holds nobody back. It only calls the flusher.
        - answer: Nothing, until they are old enough
          if: stick.written_bytes@29s = 0
          why: Either reason is enough. Above the line, age no longer counts.
        - answer: The flusher starts, and the logger carries on
          if: stick.written_bytes@12s > 0
          why: The writing happens in the background, hence the name.
    watch: { to: 10.2s, seconds: 9 }
    explain: |
      The kernel checks the level every few pages. Soon after it passed the line, the flusher was woken and sent the
      file out. The logger noticed nothing: its slowest write() took {logger.write_max_ms}.
    invite: Move the threshold, and watch the teeth in the chart change size.
    runs: { lower: { vm.dirty_background_ratio: 6 } }
    claims:
      - peak_dirty_bytes > background_bytes@0s
      - oldest_at_risk_s < vm.dirty_expire_centisecs
      - logger.write_max_ms < 1ms
      - lower:peak_dirty_bytes < 0.7 * peak_dirty_bytes

  - id: no-bound
    title: Thirty seconds is no promise
    set:
      {
        logger.think: 0.02s,
        logger.size: 400KiB,
        stick.rate: 8KiB/s,
        stick.max_request: 16KiB,
        duration: 90s,
      }
    marks: []
    controls: [power_cut]
    text: |
      People often say that Linux loses at most {vm.dirty_expire_centisecs} of data.

      The logger writes a burst of {logger.size / 4KiB} pages and stops. That is too few to call the flusher. The
      stick is a slower one, and needs {4KiB / stick.rate} for each page.
    predict:
      question: A whole minute after the start, is the burst safe?
      choices:
        - answer: Yes, long since
          if: at_risk_bytes@60s = 0
          why: The expiry says when the writing starts. It says nothing of when it ends.
        - answer: Only part of it
          if: at_risk_bytes@60s > 0
          why: The flusher started on time, but the stick is still at work.
    watch: { to: 60s, seconds: 12 }
    explain: |
      {at_risk_bytes@60s / 4KiB} pages are still in the [queue](#queue). The last of them will have been
      [at risk](#at-risk) for {oldest_at_risk_s}.

      The real wait is the expiry, plus up to one sleep of the flusher, plus the time that the device needs for all that
      is ahead. No timer limits that last part.
    claims:
      - peak_dirty_bytes < background_bytes@0s
      - stick.written_bytes@30s = 0
      - stick.written_bytes@60s > 0
      - oldest_at_risk_s > 2 * vm.dirty_expire_centisecs

  - id: idle
    title: What Linux 6.1 really does
    label: A toy Linux 6.1 machine with the kernel's own defaults. The stick has been idle.
    machine:
      duration: 40s
      machine: { dirtyable: 2MiB }
      devices:
        - { name: stick, type: fixed, rate: 16KiB/s, capacity: 1MiB, max_request: 4KiB }
      tasks:
        - { name: editor, block: 4KiB, size: 40KiB, think: 0.2s }
    runs:
      kept: { stick.min_ratio: 99 }
      patient: { vm.dirty_expire_centisecs: 6000 }
    marks: [background]
    controls: [vm.dirty_expire_centisecs, vm.dirty_writeback_centisecs]
    text: |
      Our toy machines so far were set up to keep the rules simple. This one has the kernel's defaults.

      An editor saves {editor.size / 4KiB} pages to a stick that has been idle. That is far below the
      [background threshold](#background), and the expiry is {vm.dirty_expire_centisecs}.
    predict:
      question: When does the flusher send them?
      choices:
        - answer: The first time it wakes
          if: stick.written_bytes@6s > 0
          why: The pages were neither old nor many, and still they went.
        - answer: When they expire
          if: stick.written_bytes@29s = 0
          why: That is what the two rules suggest, and what most people expect. There is a twist in the second rule.
    watch: { to: 6.2s, seconds: 7 }
    explain: |
      Each device gets a [share](#share) of the threshold, by how much it has written lately. In Linux 6.1 and 6.12, an
      idle device's share fades to nothing. So one dirty page is already too many, as the flusher finds when it wakes.

      Recordings of a real Linux 6.1 show the same. The earlier machines pinned the share, with a setting called `min_ratio`.
    claims:
      - peak_dirty_bytes < 0.25 * background_bytes@0s
      - stick.written_bytes@5s = 0
      - kept:stick.written_bytes@30s = 0
      - patient:all_durable_s = all_durable_s
    task:
      text: Let the stick rest for longer. Of the expiry and the wake-up, only one has any say.
      goals:
        - The stick writes nothing in the first 12 s | stick.written_bytes@12s = 0
        - The file is durable within 20 s | all_durable_s <= 20s
      hint: The pages leave at the first wake-up, whatever their age. So move the wake-up.
      solution: { vm.dirty_writeback_centisecs: 1500 }
      after: In Linux 6.1 and 6.12, the wake-up decides when an idle device is written to. So data can be safe well before the expiry, or long after it. Other versions may differ.
