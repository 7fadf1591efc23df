title: Throttling
question: Does more memory make it faster?
picture: { step: setpoint, at_s: 40 }
label: A toy Linux 6.1 machine with a very slow stick. dd is slowed down too, so that you can see the cache fill.
machine:
  machine: { dirtyable: 2MiB, cpus: 1 }
  sysctls: { vm.dirty_ratio: 30 }
  devices:
    - {
        name: stick,
        type: fixed,
        rate: 32KiB/s,
        capacity: 1GiB,
        max_request: 16KiB,
        queue_slots: 8,
        min_ratio: 99,
      }
  tasks:
    - { name: dd, block: 4KiB, pace: 96KiB/s }

steps:
  - id: limit
    title: Faster than the stick
    set: { duration: 25s }
    marks: [background, limit]
    text: |
      [dd](#dd) writes {dd.pace}, and never stops. The stick takes only {stick.rate}. The flusher does its best, but the
      cache keeps filling.

      So there is a second line: the [limit](#limit). Here it is {vm.dirty_ratio} of memory.
    predict:
      question: What happens to dd when the unsaved pages reach the limit?
      choices:
        - answer: Its write() fails with an error
          if: bytes_written@25s = bytes_written@20s
          why: A full cache is no error. Every call succeeds, but some take longer.
        - answer: It is slowed to the speed of the stick
          if: bytes_written@25s / 10s - bytes_written@15s / 10s ~ stick.rate
          why: Pages can come in only as fast as others leave.
        - answer: Nothing, but the oldest pages are thrown away
          if: pause_count = 0
          why: The kernel never drops a dirty page to make room. It is the only copy.
    watch: { to: 15s, seconds: 12 }
    explain: |
      The kernel puts dd to sleep inside write(), again and again, until the stick has made room. That is
      [throttling](#throttling).

      dd is told nothing. It only finds that a call which took microseconds can now hold many pauses, and
      take up to {longest_write_ms}.
    claims:
      - dd.write_p50_ms < 1ms
      - level_bytes@15s ~ limit_bytes@15s

  - id: setpoint
    title: Braking in good time
    set: { duration: 2min }
    marks: [background, freerun, setpoint, limit]
    text: |
      Stopping dead is rough, so Linux tries to brake earlier. Above the [free-run mark](#freerun) it gives dd short
      pauses. The higher the level, the harder it brakes. It aims for the [setpoint](#setpoint).

      To do that, it must first learn how slow this stick is. We let the same run go on.
    predict:
      question: The level comes down from the limit to the setpoint. How fast does dd write then?
      choices:
        - answer: Faster than at the limit
          if: bytes_written@120s / 40s - bytes_written@80s / 40s > 1.1 * stick.rate
          why: Then the level would rise again. It stays put only if pages come in as fast as they leave.
        - answer: Slower than at the limit
          if: bytes_written@120s / 40s - bytes_written@80s / 40s < 0.9 * stick.rate
          why: Only while the level is falling. It stays put when pages come in as fast as they leave.
        - answer: Just as fast
          if: bytes_written@120s / 40s - bytes_written@80s / 40s ~ stick.rate
          why: At any steady level, dd goes at the speed of the stick.
    watch: { from: 15s, to: 78s, seconds: 11 }
    explain: |
      Braking changes how dd waits, and not how much. At the limit, one write() took up to {longest_write_ms}. Near the
      setpoint, no wait is longer than {settled_stall_max_ms}.

      The cache stays nearly full. It holds {level_bytes@78s / stick.rate} of work for the stick.
    claims:
      - level_bytes@15s > 0.95 * limit_bytes@15s
      - level_bytes@78s ~ setpoint_bytes@78s
      - settled_stall_max_ms < 0.5 * longest_write_ms

  - id: bigger
    title: Buy more memory
    set: { machine.dirtyable: 4MiB, dd.size: 1280KiB, duration: 50s }
    runs: { small: { machine.dirtyable: 2MiB } }
    marks: [background, freerun, limit]
    text: |
      dd has a file of {dd.size} to write. On the machine so far, it is done after {dd.size / small:dd.mib_s}, and the
      file is [durable](#durable) at {small:all_durable_s}.

      This machine has twice the memory, so every line is twice as high.
    predict:
      question: When is the file durable now?
      choices:
        - answer: In about half the time
          if: all_durable_s < 0.7 * small:all_durable_s
          why: dd does finish sooner. But every page still has to pass through the same stick.
        - answer: A little sooner
          if: all_durable_s ~ 0.8 * small:all_durable_s
          why: The stick was already busy nearly all the time. Memory can do nothing to hurry it.
        - answer: No sooner
          if: all_durable_s >= small:all_durable_s
          why: It is even a little later, as the flusher starts later.
    watch: { to: dd.size / dd.mib_s + 0.5s, seconds: 8 }
    explain: |
      dd is done after {dd.size / dd.mib_s}, which looks like a gain. But look at what it leaves behind. The file is
      durable only at {all_durable_s}.

      A bigger cache does not make the device faster. It puts more [at risk](#at-risk): up to {peak_at_risk_bytes},
      against {small:peak_at_risk_bytes}.
    claims:
      - dd.mib_s > 1.3 * small:dd.mib_s
      - all_durable_s > small:all_durable_s
      - limit_bytes@0s ~ 2 * small:limit_bytes@0s
      - dd.size / stick.rate ~ small:all_durable_s
      - peak_at_risk_bytes > small:peak_at_risk_bytes

  - id: eject
    title: Eject the stick
    label: The same toy machine. An editor saves first, and then dd writes and ejects the stick.
    machine:
      duration: 2min
      until: done
      linger: 1s
      machine: { dirtyable: 2MiB, cpus: 1 }
      sysctls: { vm.dirty_ratio: 50, vm.dirty_background_ratio: 5 }
      devices:
        - {
            name: stick,
            type: fixed,
            rate: 32KiB/s,
            capacity: 1GiB,
            max_request: 16KiB,
            queue_slots: 8,
            min_ratio: 99,
          }
      tasks:
        - { name: editor, block: 160KiB, size: 160KiB, start: 1s }
        - { name: dd, block: 4KiB, size: 1280KiB, pace: 128KiB/s, start: 8s, finish: unmount }
    marks: [background, freerun, limit]
    controls: [vm.dirty_ratio]
    text: |
      A cache is good for bursts. An editor saves {editor.size} in one call, and never waits.

      Then dd writes a long file, and ejects the stick. To eject, or [unmount](#unmount), is to wait until nothing is
      unsaved.
    watch: { to: 19s, seconds: 8 }
    explain: dd has written its last page. Now it must wait {dd.unmount_max_ms} in all for the stick to catch up.
    claims:
      - editor.write_max_ms < 1ms
      - bytes_written@19s = editor.size + dd.size
      - level_bytes@19s > 0
      - solution:all_durable_s ~ all_durable_s
    task:
      text: Move the limit, so that ejecting is quicker and the editor still does not wait.
      goals:
        - Ejecting takes at most 12 s | dd.unmount_max_ms <= 12s
        - The editor's save takes at most 10 ms | editor.write_max_ms <= 10ms
      hint: The wait is what is unsaved, divided by the speed of the stick. Lower the limit, but leave room for the editor's {editor.size} under the [free-run mark](#freerun).
      solution: { vm.dirty_ratio: 15 }
      after: The stick finishes at the same moment as before. But now dd's progress is close to the truth.
