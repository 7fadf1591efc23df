title: A checkpoint that nobody notices
machine:
  duration: 60s
  until: done
  linger: 1s
  machine: { dirtyable: 4GiB }
  devices:
    - {
        name: volume,
        rate: 125MiB/s,
        latency: 2ms,
        parallel: 8,
        iops: 2000,
        scheduler: fifo,
        queue_slots: 512,
      }
  tasks:
    - { name: shop, block: 8KiB, file_size: 16MiB, fsync_every: 1, think: 50ms }
    - {
        name: checkpoint,
        size: 48MiB,
        block: 8KiB,
        pattern: random,
        file_size: 8GiB,
        start: 1s,
        finish: fsync,
      }
brief: >-
  A shop's database saves each order with fsync(). Now and then it also saves thousands of scattered pages: a checkpoint.
  Its cloud volume works on eight requests at once, and on 2,000 a second at most. Orders stall during the checkpoint,
  but it must not drag on either.
goals:
  - No order waits more than 20 ms | shop.fsync_max_ms <= 20ms
  - The checkpoint is safe within 4 s | checkpoint.size / checkpoint.mib_s <= 4s
open: [checkpoint.fsync_every, checkpoint.pace, vm.dirty_background_bytes]
