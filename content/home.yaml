# The scene on the home page: Linux 6.1 with its default timing. min_ratio keeps the drive's share of the thresholds,
# so that only age decides when pages are written. The editor's calls are made from the times of its saves.
label: Linux 6.1 with its default timing, and a drive whose share of memory is fixed, so that only age decides when pages are written.
machine:
  machine: { dirtyable: 4GiB }
  devices:
    - { name: SSD, type: fixed, rate: 500MiB/s, latency: 100us, min_ratio: 99 }
  tasks:
    - { name: editor, type: script, commands: sleep 1s }
