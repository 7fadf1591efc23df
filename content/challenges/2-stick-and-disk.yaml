title: Keep a slow stick in its place
machine:
  duration: 10min
  until: done
  machine: { dirtyable: 2GiB }
  devices:
    - { name: stick, rate: 8MiB/s, capacity: 32GiB, max_request: 120KiB }
    - { name: disk, type: disk, rate: 120MiB/s }
  tasks:
    - { name: photo, size: 12MiB, block: 12MiB, start: 1s }
    - { name: cp, size: 600MiB, pace: 100MiB/s, start: 10s, finish: unmount }
    - { name: editor, device: disk, size: 200MiB, block: 200MiB, start: 25s }
brief: >-
  You save a photo to a USB stick, copy a film to it, and eject it. During the copy, a video editor saves to the hard
  disk. The stick's dirty pages fill the cache that both share, so the editor waits, and ejecting takes an age.
goals:
  - Ejecting takes at most 4 s | cp.unmount_max_ms <= 4s
  - The editor saves within 0.2 s | editor.write_max_ms <= 0.2s
  - The photo is saved within 0.2 s | photo.write_max_ms <= 0.2s
open: [vm.dirty_bytes, stick.max_ratio, stick.strictlimit]
