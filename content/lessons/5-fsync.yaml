title: fsync()
question: How does a program make sure?
picture: { step: drive-cache, at_s: 4 }
label: A toy Linux 6.1 machine with a very slow disk, which has a cache of its own. The expiry is short.
machine:
  duration: 15s
  machine: { dirtyable: 2MiB }
  sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60, vm.dirty_expire_centisecs: 300 }
  devices:
    - name: disk
      type: disk
      rate: 12KiB/s
      capacity: 1MiB
      max_request: 4KiB
      min_ratio: 99
      cache: 128KiB
      interface_rate: 48KiB/s
  tasks:
    - { name: editor, block: 4KiB, size: 80KiB, think: 0.1s }

steps:
  - id: promise
    title: What fsync() promises
    label: A toy Linux 6.1 machine with a very slow stick, set up so that only age wakes the flusher.
    machine:
      duration: 15s
      machine: { dirtyable: 2MiB }
      sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
      devices:
        - { name: stick, type: fixed, rate: 12KiB/s, capacity: 1MiB, max_request: 4KiB, min_ratio: 99 }
      tasks:
        - name: shop
          type: script
          start: 1s
          think: 1.5s
          commands: write notes 24KiB, write orders 40KiB, fsync orders
    set: { power_cut: 9s }
    marks: []
    text: |
      A shop must not say "order received" while the order could still be lost. For this there is a call,
      [fsync()](#fsync). It sends dirty pages to the device now, and waits until they are [durable](#durable).

      The shop writes to two files, `notes` and then `orders`. It calls fsync() on `orders`.
    predict:
      question: fsync() returns, and then the power fails. What is lost?
      choices:
        - answer: Nothing
          if: lost_bytes = 0
          why: fsync() is about one file. It does not save other files, even those that were written earlier.
        - answer: The notes
          if: lost_bytes = 24KiB
          why: fsync() saved the file that it was called on, and no other.
        - answer: Both files
          if: lost_bytes = bytes_written
          why: Unlike write(), fsync() does make a promise. When it returned, the orders were on the stick.
    watch: { to: 9s, seconds: 10 }
    explain: |
      A write() took at most {shop.write_max_ms}. The fsync() took {shop.fsync_max_ms}, as it had to wait for the stick.

      Its promise covers what was written to that one file before the call. On a real file system, a new file's name
      needs an fsync() too, on its directory.
    claims:
      - shop.fsync_count = 1
      - safe_bytes = 40KiB
      - shop.fsync_max_ms ~ safe_bytes / stick.rate

  - id: cost
    title: What it costs
    label: A toy Linux 6.1 machine. Its stick has a fixed cost for each request, as real devices do.
    machine:
      duration: 60s
      until: done
      linger: 1s
      machine: { dirtyable: 2MiB }
      sysctls: { vm.dirty_ratio: 80, vm.dirty_background_ratio: 60 }
      devices:
        - { name: stick, type: fixed, rate: 128KiB/s, latency: 0.5s, capacity: 1MiB, min_ratio: 99 }
      tasks:
        - { name: shop, block: 4KiB, size: 160KiB, think: 0.1s, fsync_every: 1, finish: fsync }
    runs: { once: { shop.fsync_every: 0 } }
    marks: []
    controls: [shop.fsync_every]
    text: |
      The shop takes {shop.size / 4KiB} orders of one page each. With one fsync() at the very end, that needs
      {shop.size / once:shop.mib_s}.

      Every [request](#request) costs this stick {stick.latency}, however small it is.
    predict:
      question: Now the shop calls fsync() after every order. How long does it need?
      choices:
        - answer: Over four times as long
          if: once:shop.mib_s > 4 * shop.mib_s
          why: Each order pays for a whole request.
        - answer: About as long, since the data is the same
          if: once:shop.mib_s < 1.5 * shop.mib_s
          why: The data is the same, but it goes in {device_writes} requests in place of {once:device_writes}.
    watch: { to: 6s, seconds: 6 }
    explain: It will need {shop.size / shop.mib_s}, most of it spent waiting. An fsync() after every write() is [write-through](#write-through) again.
    claims:
      - device_bytes_written = once:device_bytes_written
      - device_writes = shop.size / 4KiB
      - stick.busy_pct > 50%
    task:
      text: Speed the shop up, without leaving many orders unsaved.
      goals:
        - All orders are done within 11 s | shop.size / shop.mib_s <= 11s
        - At most 8 orders are ever at risk | peak_at_risk_bytes / 4KiB <= 8
      hint: Several orders can share one fsync(), and so one request.
      solution: { shop.fsync_every: 5 }
      after: Databases call this group commit. They answer each customer only after the shared fsync(), so no promise is broken.

  - id: drive-cache
    title: A cache behind the cache
    set: { power_cut: 7.5s }
    marks: []
    text: |
      Most drives have memory of their own: [the drive's cache](#drive-cache). The drive reports a page as written as
      soon as it is in there.

      An editor saves {editor.size / 4KiB} pages, with no fsync(). The flusher soon sends them, and the disk reports every one
      as written. The kernel has no dirty pages left.
    predict:
      question: A moment later the power fails. Is anything lost?
      choices:
        - answer: No, the disk has it all
          if: lost_bytes = 0
          why: The disk had it all, but partly in its memory. That needs power too.
        - answer: Yes
          if: lost_bytes > 0
          why: The drive's cache is above the thick line too.
    watch: { to: 7.5s, seconds: 11 }
    explain: |
      Only {safe_bytes / 4KiB} pages had reached the platter, the spinning plate that keeps data. The other
      {lost_bytes / 4KiB} were [lost](#lost), although the kernel counted them as [clean](#clean).

      So Linux ends an fsync() with a [flush command](#flush). It tells the drive to empty its cache before it answers.
    runs: { synced: { editor.finish: fsync, power_cut: 14s } }
    claims:
      - level_bytes@7.3s = 0
      - device_bytes_written = editor.size
      - synced:disk.flushes = 1
      - synced:editor.fsync_max_ms >= editor.size / disk.rate

  - id: flush
    title: A drive that lies
    set:
      {
        editor.fsync_every: 1,
        editor.think: 0.15s,
        disk.rate: 6KiB/s,
        disk.cache_mode: ignores-flush,
        power_cut: 6s,
      }
    runs: { honest: { disk.cache_mode: volatile } }
    marks: []
    controls: [disk.cache_mode]
    text: |
      Now the editor calls [fsync()](#fsync) after every page. On an honest disk, each call takes
      {honest:editor.fsync_p50_ms}.

      This disk does far better in speed tests. It answers a [flush command](#flush) at once, without emptying its cache.
    predict:
      question: Every fsync() has returned when the power fails. Is the file safe?
      choices:
        - answer: No
          if: lost_bytes > 0
          why: The kernel can only pass on what the drive tells it.
        - answer: Yes, fsync() guarantees it
          if: lost_bytes = 0
          why: The program and the kernel did everything right. But the promise is only as good as the drive's answer.
    watch: { to: 6s, seconds: 8 }
    explain: Each fsync() took just {editor.fsync_p50_ms}, and {lost_bytes / 4KiB} pages were lost. Be wary of an fsync() that is faster than the device could be.
    claims:
      - editor.fsync_count = editor.size / 4KiB
      - editor.fsync_p50_ms < 4KiB / disk.rate
      - honest:editor.fsync_p50_ms >= 4KiB / disk.rate
      - honest:lost_bytes <= 4KiB
      - solution:lost_bytes = 0
    task:
      text: Choose a kind of cache that is both fast and safe.
      goals:
        - Every page whose fsync() returned survives | safe_bytes / 4KiB >= editor.fsync_count
        - All 20 pages are saved before the cut | safe_bytes / 4KiB >= 20
      hint: An honest `volatile` cache keeps the promise, but slowly. What if the cache itself outlived the cut?
      solution: { disk.cache_mode: power-safe }
      after: A battery or a capacitor keeps this cache alive, so a quick answer is a true one. Servers pay extra for that.
