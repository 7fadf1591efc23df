title: Why cache at all
question: Why not write everything at once?
picture: { step: rewrites, at_s: 8 }
label: A toy Linux 6.1 machine with a very slow stick, set up so that only age decides when pages are written.
machine:
  duration: 45s
  machine: { dirtyable: 2MiB }
  sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
  devices:
    - { name: stick, type: fixed, rate: 16KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
  tasks:
    - { name: dd, block: 4KiB, size: 96KiB }

steps:
  - id: through
    title: The safe way
    label: A toy machine whose kernel has no write cache.
    machine:
      kernel: write-through
      duration: 8s
      machine: { dirtyable: 2MiB }
      devices:
        - { name: stick, type: fixed, rate: 16KiB/s, capacity: 1MiB, max_request: 4KiB }
      tasks:
        - { name: dd, block: 4KiB, size: 96KiB }
    runs: { cut: { power_cut: 3.1s } }
    marks: []
    controls: [power_cut]
    text: |
      Dirty pages can be lost, so why have them? This kernel has none. Each write() waits until the stick has the
      page. That is [write-through](#write-through).

      We try it with [dd](#dd), a small program that writes as fast as it is allowed to. It has {dd.size / 4KiB} pages
      to write.
    predict:
      question: How does dd spend its time?
      hide_stage: true
      choices:
        - answer: Mostly working
          if: dd.write_p50_ms < 1ms
          why: Copying a page is very little work. The rest of each call is spent waiting for the stick.
        - answer: Nearly all of it waiting
          if: dd.write_p50_ms > 0.99 * 4KiB / stick.rate
          why: It can go no faster than the stick.
    watch: { to: 0.9 * dd.size / stick.rate, seconds: 6 }
    explain: |
      Each write() takes {dd.write_p50_ms}, and the whole file takes {dd.size / dd.mib_s}.

      In return, success means safe. A power cut can only catch the one page that is on its way, and write() has promised
      nothing about that one yet.
    claims:
      - peak_at_risk_bytes <= 4KiB
      - cut:lost_bytes = 0
      - dd.mib_s ~ stick.rate

  - id: back
    title: The fast way
    runs: { through: { kernel: write-through } }
    marks: []
    text: |
      Now the same dd and the same stick, under Linux. Here write() copies the page into the [page cache](#page-cache)
      and returns. The stick gets it later. That is [write-back](#write-back).

      You will see this one in slow motion.
    predict:
      question: With write-through, dd needed {dd.size / through:dd.mib_s}. How much faster is it now?
      choices:
        - answer: No faster, as the stick is the same
          if: dd.mib_s < 1.5 * through:dd.mib_s
          why: The stick is as slow as before. But dd no longer waits for it.
        - answer: About ten times
          if: dd.mib_s ~ 10 * through:dd.mib_s
          why: Far more. The stick plays no part in these calls at all.
        - answer: More than a thousand times
          if: dd.mib_s > 1000 * through:dd.mib_s
          why: It runs at the speed of memory.
    watch: { to: dd.size / dd.mib_s + 4us, seconds: 6 }
    explain: |
      dd is done after {dd.size / dd.mib_s}, and the stick has not begun. Real devices are much faster than this toy, but
      memory still beats them.

      The work has only been put off. The file is [durable](#durable) at {all_durable_s}. With write-through it was
      durable at {dd.size / through:dd.mib_s}.
    claims:
      - stick.written_bytes@1s = 0
      - all_durable_s > dd.size / through:dd.mib_s

  - id: rewrites
    title: Work that is never done
    label: The same toy Linux machine, with a game in place of dd.
    machine:
      duration: 35s
      machine: { dirtyable: 2MiB }
      sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
      devices:
        - { name: stick, type: fixed, rate: 16KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
      tasks:
        - { name: game, block: 4KiB, file_size: 24KiB, size: 240KiB, think: 0.4s }
    runs: { through: { kernel: write-through, duration: 60s } }
    marks: []
    text: |
      Putting work off has a second benefit.

      A game keeps its state in a file of {game.file_size / 4KiB} pages. It writes the whole file
      {game.size / game.file_size} times over, which makes {game.size / 4KiB} calls of write().
    predict:
      question: How many pages does the stick have to write?
      choices:
        - answer: '{game.file_size / 4KiB}'
          if: device_bytes_written = game.file_size
          why: Only the last version of each page went to the stick.
        - answer: '{game.size / 4KiB}'
          if: device_bytes_written = game.size
          why: That is what write-through does. The cache keeps no list of calls, only the newest contents of each page.
        - answer: None
          if: device_bytes_written = 0
          why: The pages are still dirty when the game stops, so they must be written once.
    watch: { to: all_durable_s + 0.5s, seconds: 12 }
    explain: |
      Writing to a page that is already [dirty](#dirty) just changes it in memory. The cache never held more than
      {peak_dirty_bytes / 4KiB} dirty pages.

      The game wrote {bytes_written}, and the stick only {device_bytes_written}. The longer a page waits, the more
      rewrites it can soak up.
    claims:
      - through:device_bytes_written = game.size
      - peak_dirty_bytes = game.file_size

  - id: trade
    title: Choose your risk
    label: The same toy Linux machine, with a game that never stops.
    machine:
      duration: 60s
      machine: { dirtyable: 2MiB }
      sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
      devices:
        - { name: stick, type: fixed, rate: 16KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
      tasks:
        - { name: game, block: 4KiB, file_size: 24KiB, think: 3s, think_every: 6 }
    runs: { eager: { vm.dirty_expire_centisecs: 0 } }
    marks: []
    controls: [vm.dirty_expire_centisecs]
    text: |
      Now the game keeps going, and saves every {game.think}. Waiting saves the stick work, but whatever waits is [at risk](#at-risk).

      How long the kernel waits is a setting, or [sysctl](#sysctl), called the [expiry](#expiry). It counts in
      hundredths of a second.
    watch: { to: 40s, seconds: 7 }
    explain: |
      With the usual {vm.dirty_expire_centisecs}, the stick writes only {device_bytes_written / 4KiB} pages in a minute.
      But a power cut at the worst moment would undo {oldest_at_risk_s} of play.
    claims:
      - eager:device_bytes_written > 5 * device_bytes_written
      - eager:oldest_at_risk_s < oldest_at_risk_s
    task:
      text: Find an expiry that suits both the player and the stick.
      goals:
        - No change is at risk for more than 20 s | oldest_at_risk_s <= 20s
        - The stick writes at most 24 pages | device_bytes_written / 4KiB <= 24
      hint: Each time the expiry runs out, the stick writes the whole file. Too short is as bad as too long.
      solution: { vm.dirty_expire_centisecs: 1500 }
      after: No setting gives both no risk and no work. Every write cache is a bargain between the two.
