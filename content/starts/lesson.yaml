title: My lesson
question: When is a small file safe?
machine: throttle
steps:
  - id: wait
    title: Wait for it
    set:
      dd.size: 40KiB
      dd.start: 4s
      duration: 45s
      disk.min_ratio: 99 # The disk has been in use, so it has each threshold to itself.
    text: A program writes {dd.size} and stops. Every call of [write()](#write) has reported success.
    predict:
      question: Is the file [durable](#durable) ten seconds later?
      choices:
        - answer: 'Yes'
          if: all_durable_s <= 14s
          why: Success only means that the kernel has a copy in memory.
        - answer: 'No'
          if: all_durable_s > 14s
          why: The [flusher](#flusher) leaves young data alone.
    watch: { to: all_durable_s, seconds: 18 }
    explain: The file is safe only after {all_durable_s}. Until then, nothing has reached the disk.
    claims:
      - disk.written_bytes@25s = 0
    controls: [vm.dirty_expire_centisecs]
    task:
      text: Make the kernel save the file sooner.
      goals:
        - Safe within 12 s | all_durable_s <= 12s
      hint: Let data count as old a little earlier.
      solution: { vm.dirty_expire_centisecs: 3s }
