name: my-assignment
title: My assignment
text: Each student has a machine of their own.
draw:
  size: { from: 1MiB, to: 20MiB }
  expire: { from: 6s, to: 41s, step: 5s }
machine: throttle
set:
  dd.size: $size
  vm.dirty_expire_centisecs: $expire
  until: durable
  disk.min_ratio: 99 # The disk has been in use, so it has each threshold to itself.
parts:
  - id: when
    kind: number
    title: A small file
    points: 2
    text: |
      A program writes {dd.size} and stops. Data [expires](#expiry) after {vm.dirty_expire_centisecs}, and the
      [flusher](#flusher) wakes every {vm.dirty_writeback_centisecs}. When is the file [durable](#durable)?
    answer: all_durable_s
    unit: s
    tolerance: 2s
    explain: The flusher writes the file when it first wakes after the data has expired.
