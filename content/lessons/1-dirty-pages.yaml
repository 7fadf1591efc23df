title: Dirty pages
question: write() has returned. Is the data safe?
picture:
  - [dirty, dirty, dirty, dirty, free, free]
  - [dirty, dirty, dirty, dirty, dirty, dirty]
label: A toy Linux 6.1 machine, set up so that only age decides when pages are written.
machine:
  duration: 50s
  machine: { dirtyable: 2MiB }
  sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
  devices:
    - { name: disk, type: fixed, rate: 16KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
  tasks:
    - { name: editor, block: 4KiB, size: 40KiB, think: 0.5s, start: 1s }

steps:
  - id: cut
    title: A save, and a power cut
    set: { power_cut: 10s }
    marks: []
    text: |
      An editor saves a file of {editor.size}. It does so in pieces of 4 KiB, and calls [write()](#write) for each.
      Every call reports success.

      A piece of that size is a [page](#page). On the stage, one square is one page.
    predict:
      question: A few seconds after the last call, the power fails. How many of the {editor.size / 4KiB} pages are lost?
      choices:
        - answer: None
          if: lost_bytes = 0
          why: Success from write() only means that the kernel has a copy in memory. It promises nothing about the disk.
        - answer: Only the last one
          if: lost_bytes = 4KiB
          why: That would be so if each page left for the disk as soon as it was written. The kernel is in no such hurry.
        - answer: All of them
          if: lost_bytes = editor.size
          why: None of them had even set out for the disk.
    watch: { to: 10s, seconds: 8 }
    explain: |
      Each write() took {editor.write_max_ms}, because all it did was copy the page into the [page cache](#page-cache),
      which is memory. A page that has changed there, but not on the [device](#device), is [dirty](#dirty).

      The disk had written nothing, so {lost_bytes} was [lost](#lost).
    claims:
      - device_writes = 0
