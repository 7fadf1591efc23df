# The scene on the home page. min_ratio keeps the stick's share of the thresholds, so that age governs.
# The flusher wakes every second, so that each stop of the slider makes a difference.
label: A toy Linux 6.1 machine with a very slow stick, set up so that only age decides when pages are written.
speed: 2
start_s: 6
slider: vm.dirty_expire_centisecs
machine:
  duration: 140s
  machine: { dirtyable: 2MiB }
  sysctls:
    vm.dirty_ratio: 80
    vm.dirty_background_ratio: 60
    vm.dirty_expire_centisecs: 1200
    vm.dirty_writeback_centisecs: 100
  devices:
    - { name: stick, type: fixed, rate: 24KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
  tasks:
    - { name: editor, block: 4KiB, think: 0.6s }
