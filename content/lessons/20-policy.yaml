title: Build a flusher
question: Could you decide better than the kernel?
picture: { step: brake, at_s: 9 }
label: A toy machine with a slow disk. Its kernel does only what the policy says.
machine:
  kernel: policy
  duration: 30s
  machine: { dirtyable: 512KiB }
  devices:
    - { name: disk, type: fixed, rate: 64KiB/s, capacity: 1GiB, max_request: 16KiB, queue_slots: 4 }
  tasks:
    - { name: editor, block: 32KiB, file_size: 32KiB, pace: 32KiB/s }

steps:
  - id: one-line
    title: A single line
    set:
      policy: 'while dirty > 0: write'
    controls: [policy]
    text: |
      This kernel has a [cache](#page-cache) and a [flusher](#flusher), but no opinions. A *policy* makes its decisions,
      and you will write that.

      It begins as one line: while anything is [dirty](#dirty), write it. An editor saves the same
      {editor.file_size} once a second.
    predict:
      question: How much of what the editor saves does the disk have to write?
      choices:
        - answer: Every save
          if: device_bytes_written ~ bytes_written
          why: Each save has left before the next one comes.
        - answer: About half
          if: device_bytes_written ~ 0.5 * bytes_written
          why: A save can replace another only while that still waits in memory. This policy lets nothing wait.
        - answer: Only the last save
          if: device_bytes_written < 0.1 * bytes_written
          why: The kernel cannot know which save will be the last.
    watch: { to: 6.8s, seconds: 9 }
    explain: |
      The line lights up whenever it is at work. Little is [at risk](#at-risk), but the disk writes
      {device_bytes_written} in this run, for a file of {editor.file_size}.

      A rule can also see `age`: how long the oldest dirty data has waited.
    claims:
      - oldest_at_risk_s < 1s
    task:
      text: Change the line, so that saves can replace each other in memory.
      goals:
        - The disk writes at most a third of the saves | device_bytes_written <= bytes_written / 3
        - Nothing is at risk for more than 6 s | oldest_at_risk_s <= 6s
      hint: Put `age > 4s` in place of `dirty > 0`. The machine runs again when you stop typing.
      solution:
        policy: 'while age > 4s: write'
      after: Linux has this very rule. Its age is 30 s.

  - id: level
    title: A second line
    machine:
      kernel: policy
      duration: 20s
      machine: { dirtyable: 512KiB }
      devices:
        - { name: disk, type: fixed, rate: 64KiB/s, capacity: 1GiB, max_request: 16KiB, queue_slots: 4 }
      tasks:
        - { name: dd, block: 8KiB, size: 640KiB, pace: 192KiB/s }
    set:
      policy: 'while age > 4s: write'
    controls: [policy]
    text: |
      Now [dd](#dd) writes {dd.size} in a burst. The cache holds only {machine.dirtyable}, and the policy looks only at
      age.
    predict:
      question: What is the disk doing when the cache is full?
      choices:
        - answer: Writing as fast as it can
          if: disk.written_bytes@3.5s > 0
          why: A real kernel would be. But this one does only what its policy says.
        - answer: Nothing
          if: disk.written_bytes@3.5s = 0
          why: No data is old enough yet, and no rule looks at how much there is.
    watch: { to: 3.8s, seconds: 8 }
    explain: |
      dd waits {longest_write_ms} for room, beside a disk that has nothing to do.

      A rule can compare `dirty` with a size, such as `64KiB`, or with a share of memory, such as `50%`.
    claims:
      - level_bytes@3.5s = machine.dirtyable
      - longest_write_ms > 1s
      - solution:disk.written_bytes@2s > 0
    task:
      text: Add a line that starts the disk before the cache is full.
      goals:
        - dd never waits | longest_write_ms <= 10ms
        - All is saved within 12 s | all_durable_s <= 12s
      hint: 'Keep the first line. Under it, try `while dirty > 50%: write`, and then a lower share.'
      solution:
        policy: |
          while age > 4s: write
          while dirty > 10%: write
      after: Your line is drawn across the cache. Linux calls it the [background threshold](#background).

  - id: brake
    title: A brake
    machine:
      kernel: policy
      duration: 24s
      machine: { dirtyable: 512KiB }
      devices:
        - { name: disk, type: fixed, rate: 64KiB/s, capacity: 1GiB, max_request: 16KiB, queue_slots: 4 }
      tasks:
        - { name: dd, block: 8KiB, think: 40ms }
    set:
      policy: |
        while age > 4s: write
        while dirty > 10%: write
    controls: [policy]
    text: |
      This dd never stops, and it is three times as fast as the disk. No rule about writing can help, since the disk is
      already doing all it can.
    watch: { to: 7s, seconds: 8 }
    explain: |
      All of memory is [at risk](#at-risk). To keep some of it free, the policy must hold the writer back. The word for
      that is `pause`.

      `unsaved` counts what is dirty, and also what is on its way to the disk.
    claims:
      - peak_dirty_bytes = machine.dirtyable
      - dd.block / dd.think ~ 3 * disk.rate
      - disk.busy_pct > 95%
    task:
      text: Add a line that makes dd wait, without leaving the disk idle.
      goals:
        - At most half of memory is unsaved | peak_dirty_bytes <= 0.5 * machine.dirtyable
        - The disk is busy at least 90% of the time | disk.busy_pct >= 90%
      hint: 'Try `when unsaved > 45%: pause until unsaved < 25%`.'
      solution:
        policy: |
          while age > 4s: write
          while dirty > 10%: write
          when unsaved > 45%: pause until unsaved < 25%
      after: That is [throttling](#throttling).

  - id: gently
    title: Brake gently
    machine:
      kernel: policy
      duration: 24s
      machine: { dirtyable: 512KiB }
      devices:
        - { name: disk, type: fixed, rate: 64KiB/s, capacity: 1GiB, max_request: 16KiB, queue_slots: 4 }
      tasks:
        - { name: dd, block: 8KiB, think: 40ms }
    set:
      policy: |
        while age > 4s: write
        while dirty > 10%: write
        when unsaved > 45%: pause until unsaved < 25%
    controls: [policy]
    text: |
      This brake stops dd dead at one mark, and lets it go at another. To a person at the keyboard, the program freezes.
    watch: { to: 8s, seconds: 10 }
    explain: |
      One write() takes up to {longest_write_ms}. Yet dd need only wait as long as the disk takes over what dd has just
      written.

      A rule knows that amount as `this_write`. It can work out the disk's speed too: `completed / busy`.
    claims:
      - longest_write_ms > 1.5s
      - solution:bytes_written ~ bytes_written
    task:
      text: Change the third line, so that dd gets many short pauses in place of a few long ones.
      goals:
        - No write() takes more than 200 ms | longest_write_ms <= 200ms
        - At most half of memory is unsaved | peak_dirty_bytes <= 0.5 * machine.dirtyable
        - The disk is busy at least 90% of the time | disk.busy_pct >= 90%
      hint: 'A size divided by a speed is a time: `pause this_write / (completed / busy)`.'
      solution:
        policy: |
          while age > 4s: write
          while dirty > 10%: write
          when unsaved > 40%: pause this_write / (completed / busy)
      after: dd gets as much done as before, and never freezes. Wu Fengguang brought this idea to Linux in 2011.

  - id: order
    title: What to pick
    label: A toy machine with a spinning disk, whose head is slow to move.
    machine:
      kernel: policy
      duration: 60s
      until: durable
      linger: 1s
      machine: { dirtyable: 512KiB }
      devices:
        - {
            name: disk,
            type: disk,
            rate: 256KiB/s,
            capacity: 2MiB,
            seek_min: 20ms,
            seek_max: 400ms,
            max_request: 16KiB,
            queue_slots: 2,
          }
      tasks:
        - { name: download, block: 8KiB, size: 1MiB, file_size: 1MiB, pattern: shuffled, think: 20ms }
    set:
      policy: |
        while age > 4s: write
        while dirty > 30%: write
        when unsaved > 40%: pause this_write / (completed / busy)
    controls: [policy]
    text: |
      A download fills its file in random order, on a spinning disk. So far, `write` has always taken the oldest data
      first.
    predict:
      question: What does the disk spend most of its time on?
      choices:
        - answer: Writing
          if: download.size / disk.rate > 0.5 * all_durable_s
          why: The writing alone would take only {download.size / disk.rate}.
        - answer: Moving its head
          if: download.size / disk.rate <= 0.5 * all_durable_s
          why: The oldest piece may lie anywhere, so nearly every piece costs a [seek](#seek).
    watch: { to: 6s, seconds: 9 }
    explain: |
      The file is safe after {all_durable_s}. A `write` can also pick `by file`, or `by place`, which sweeps across the disk.
    claims:
      - disk.busy_pct > 70%
      - solution:all_durable_s < all_durable_s
    task:
      text: Change what the policy picks, so that the head has less far to go.
      goals:
        - The file is safe a quarter sooner | all_durable_s <= 0.75 * start:all_durable_s
        - At most half of memory is unsaved | peak_dirty_bytes <= 0.5 * machine.dirtyable
      hint: Put `by place` after each `write`.
      solution:
        policy: |
          while age > 4s: write by place
          while dirty > 30%: write by place
          when unsaved > 40%: pause this_write / (completed / busy)
      after: |
        You have built a flusher: when to write, what to pick, and who waits. Now
        [race one like it against five classics](#/policy?policy=while+age+%3E+4s%3A+write+by+place%0Awhile+dirty+%3E+30%25%3A+write+by+place%0Awhen+unsaved+%3E+40%25%3A+pause+this_write+%2F+%28completed+%2F+busy%29).
