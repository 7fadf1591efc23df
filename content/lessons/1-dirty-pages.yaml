title: Dirty pages
question: write() has returned. Is the data safe?
picture: { step: wait, at_s: 33.0 }
label: A toy Linux 6.1 machine with a very slow stick, set up so that only age decides when pages are written.
machine:
  duration: 45s
  machine: { dirtyable: 2MiB }
  sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
  devices:
    - { name: stick, type: fixed, rate: 6KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
  tasks:
    - { name: editor, block: 4KiB, size: 40KiB, think: 0.5s, start: 1s }

steps:
  - id: cut
    title: A save, and a power cut
    set: { power_cut: 10s }
    marks: []
    text: |
      An editor saves a file of {editor.size} to a USB stick. It hands the file to the [kernel](#kernel) in pieces of
      {editor.block}, with one call of [write()](#write) for each. Every call reports success.

      A piece of that size is a [page](#page). In the picture, one square is one page.
    predict:
      question: A few seconds after the last call, the power fails. How many of the {editor.size / 4KiB} pages are lost?
      choices:
        - answer: None
          if: lost_bytes = 0
          why: Success from write() only means that the kernel has a copy in memory. It promises nothing about the stick.
        - answer: Only the last one
          if: lost_bytes = 4KiB
          why: That would be so if each page left for the stick as soon as it was written. The kernel is in no such hurry.
        - answer: All of them
          if: lost_bytes = editor.size
          why: None of them had even set out for the stick.
    watch: { to: 10s, seconds: 8 }
    explain: |
      Each write() took {editor.write_max_ms}, because all it did was copy the page into the [page cache](#page-cache),
      which is memory. A page that has changed there, but not on the [device](#device), is [dirty](#dirty).

      A power cut wipes all that is above the thick line. So {lost_bytes} was [lost](#lost).
    claims:
      - device_writes = 0
      - bytes_written = editor.size

  - id: read-back
    title: But I can read it back
    label: The same toy machine. The editor makes the calls in its list.
    machine:
      duration: 20s
      machine: { dirtyable: 2MiB }
      sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
      devices:
        - { name: stick, type: fixed, rate: 6KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
      tasks:
        - name: editor
          type: script
          start: 1s
          think: 2s
          commands: write essay 40KiB, close essay, read essay 40KiB at 0
    marks: []
    controls: [power_cut]
    text: |
      A more careful editor writes the file and closes it. Then it reads the whole file back, to check. Every byte is
      there.
    predict:
      question: Where did those bytes come from?
      choices:
        - answer: From the stick
          if: stick.read_bytes@8s > 0
          why: The stick was never asked. The kernel answers a read from memory whenever it has the page there.
        - answer: From memory
          if: stick.read_bytes@8s = 0
          why: The read was answered from the page cache, so the check proved nothing about the stick.
    watch: { to: 8s, seconds: 8 }
    explain: |
      Every program sees the [dirty](#dirty) pages as if they were the file. So saved and unsaved data look exactly
      alike. On a local device, closing the file does not save it, and neither does quitting.

      All {at_risk_bytes@8s} is still [at risk](#at-risk).
    invite: Press **Cut power** and see.
    claims:
      - editor.read_count = 1
      - editor.close_count = 1
      - at_risk_bytes@20s = bytes_written

  - id: wait
    title: Leave the power on
    marks: []
    text: |
      Back to the first editor. This time nobody pulls the plug.

      The kernel has a helper, the [flusher](#flusher), whose job is to send dirty pages to the device. This stick needs
      {editor.size / stick.rate} to write them all.
    predict:
      question: The machine has nothing else to do. When is the whole file safe?
      choices:
        - answer: As soon as the stick can manage it
          if: all_durable_s <= 30s
          why: An idle stick is no reason for the flusher to start. It woke several times, and left the pages where they were.
        - answer: After more than half a minute
          if: all_durable_s > 30s
          why: The flusher woke several times, and left the pages where they were.
        - answer: Never, unless a program asks
          if: at_risk_bytes@45s > 0
          why: Nobody has to ask. The kernel saves dirty pages by itself, but it takes its time.
    watch: { to: all_durable_s + 0.5s, seconds: 16 }
    explain: |
      The flusher waited until the file had been dirty for {vm.dirty_expire_centisecs}. Then it put the pages in the
      [queue](#queue), where they count as [being written](#written).

      One by one they crossed the line and became [durable](#durable), the last at {all_durable_s}. The copies that stay
      in memory are now [clean](#clean).
    claims:
      - stick.written_bytes@30s = 0
      - device_bytes_written = editor.size

  - id: half
    title: Half a file
    projector_chart: true
    marks: []
    controls: [power_cut]
    text: |
      A file does not become safe all at once. It becomes safe page by page.
    watch: { to: 20s, seconds: 4 }
    explain: So far a power cut would take the whole file. Later it would take nothing. There is a time in between.
    invite: The chart under the picture shows how much is unsaved at each moment. Click on it to go to that moment.
    claims:
      - at_risk_bytes@20s = editor.size
      - at_risk_bytes@45s = 0
    task:
      text: Pick your moment to cut the power, so that the file is torn in two.
      goals:
        - At least 3 pages survive | safe_bytes / 4KiB >= 3
        - At least 3 pages are lost | lost_bytes / 4KiB >= 3
      hint: Press **Cut power** while the pages are [being written](#written), halfway down the slope in the chart. **Start again** brings the power back.
      solution: { power_cut: 35.3s }
      after: Part of the new file is on the stick, and part is not. That is why careful programs keep the old file until the new one is safe.
