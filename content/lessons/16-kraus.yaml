title: The helpful daemon
question: Why does copying 2 MB take over a minute?
case: kraus-2012
era: FreeBSD, 2012
picture: { step: hunt, at_s: 0.4645 }
machine: kraus-2012-flash
label: A model of a 486 board with FreeBSD. Its file system, its flash and its CPU costs are inferred from the post's tables.

steps:
  - id: symptom
    title: A very long copy
    text: |
      Svatopluk Kraus looked after small 486 boards that kept their software in [flash](#device). They wrote almost
      nothing except during an update, and updates were painfully slow. In April 2012 he told the freebsd-hackers list
      what he had found.

      His test was simple: cp copies one file of {cp.size}, and nothing else runs.
    predict:
      question: The CPU is slow. For how much of the time is cp itself using it?
      choices:
        - answer: Nearly all
          if: cp_time_s > 0.8 * real_time_s
          why: Even this CPU can copy the file in {cp_time_s}.
        - answer: About half
          if: cp_time_s ~ real_time_s / 2
          why: Somebody does use about half, but it is not cp.
        - answer: Less than a fifth
          if: cp_time_s < real_time_s / 5
          why: Mostly it waits.
    watch: { to: 9s, seconds: 20 }
    explain: |
      The simulated copy takes {real_time_s}, of which cp works for {cp_time_s}. Kraus measured 76.9 s and 8.9 s.

      There is a rhythm. cp makes a burst of [dirty](#dirty) buffers, and then nothing moves for seconds. About
      a minute is missing. Who has it?
    claims:
      - real_time_s ~ 76.9s
      - cp_time_s ~ 8.9s
      - real_time_s - cp_time_s ~ 60s
      - disk_thread_time_s ~ real_time_s / 2
      - cp.read_p50_ms > 2s

  - id: hunt
    title: A daemon locked out
    runs: { free: { machine.scan_time: 0 } }
    text: |
      The first suspect is FreeBSD's [flusher](#flusher), bufdaemon. This board allows {vfs.hidirtybuffers} dirty
      [buffers](#buffer), and one write() from cp makes {cp.buffer / fs.block_size}. So bufdaemon is woken in the middle of
      every call.

      But cp holds the file's lock for the whole call. bufdaemon looks at each buffer in turn, and has to skip it.
    predict:
      question: Suppose that those scans cost no CPU time at all. How much of the {real_time_s} would be saved?
      choices:
        - answer: Only a few seconds
          if: free:real_time_s > 0.9 * real_time_s
          why: The copy would still take {free:real_time_s}.
        - answer: About half
          if: free:real_time_s ~ real_time_s / 2
          why: The scans look frantic, but they add up to only {bufdaemon_time_s}.
        - answer: The whole missing minute
          if: free:real_time_s < real_time_s / 3
          why: The scans are a waste, but a small one. Without their cost, the copy still takes {free:real_time_s}.
    watch: { from: 0.4595s, to: 0.4735s, seconds: 11 }
    explain: |
      bufdaemon uses {bufdaemon_time_s} and gives up {qsleep_count} times. Kraus measured 4.95 s and 358, so ours is the
      calmer, but neither accounts for a minute.

      Look at what it does **not** skip. The superblock (S) and the bitmap of free blocks (B) belong to no file, so the
      first scan took those two, and the second found nothing. Soon cp dirties them again.
    claims:
      - bufdaemon_time_s < 4.95s
      - bufdaemon_time_s > 4.95s / 2
      - qsleep_count < 358
      - qsleep_count > 358 / 2.5
      - qsleep_count > cp.write_count
      - cp.buffer / fs.block_size > vfs.hidirtybuffers

  - id: cause
    title: Two tiny writes
    controls: [flash.cache_slots]
    text: |
      Follow those two buffers down. To change {fs.block_size} of this flash, the driver must [erase](#erase) a whole
      sector of {flash.sector_size} and program it again.

      To soften that, it keeps {flash.cache_slots} sectors in memory, and writes one back only when it needs the slot.
    predict:
      question: cp makes {cp.write_count} calls to write(). How often is the most worn sector erased?
      choices:
        - answer: Once or twice
          if: most_erases <= 2
          why: That is what the cache is for. But the file's data streams through it and keeps pushing the two out.
        - answer: About once for each call
          if: most_erases ~ cp.write_count
          why: Each call brings the two sectors into the cache, and the file's data then pushes them out.
        - answer: Every time that bufdaemon writes to it
          if: most_erases >= qsleep_count / 2
          why: The cache does absorb the repeats within one call.
    watch: { from: 1.7s, to: 4.05s, seconds: 11 }
    explain: |
      Here is the missing minute: {erase_count} erases over the whole copy, each costing {flash.erase_time + flash.program_time} with its
      programming, while cp waits. (Kraus copied onto the same layout each time, so we assume that the data needs no
      erase.)

      The model writes sectors back {flush_count} times, and he counted 49. That is a known miss, but the extra ones hold
      unchanged data and cost no time.
    claims:
      - erase_count * flash.erase_time + erase_count * flash.program_time ~ 60s
      - erase_count = 2 * most_erases
      - flush_count > 1.25 * 49
    task:
      text: Test the theory. If those two sectors could stay in the cache for longer, most erases should go.
      goals:
        - At most a third of the erases | erase_count <= start:erase_count / 3
        - The copy takes under half the time | real_time_s < start:real_time_s / 2
      hint: Give the driver's cache more sectors.
      solution: { flash.cache_slots: 8 }
      after: The theory holds. But Kraus's boards had no memory to spare for that.

  - id: fixes
    title: Leave the daemon out of it
    set: { vfs.dirtybufthresh: 40 }
    runs: { before: { vfs.dirtybufthresh: 120 } }
    controls: [vfs.dirtybufthresh, vfs.hidirtybuffers, vfs.lodirtybuffers]
    text: |
      Kraus turned to a [sysctl](#sysctl). Once a file has more than `vfs.dirtybufthresh` dirty buffers, its writer has to
      send some out itself. The writer can, since it holds the lock.

      He lowered that from {before:vfs.dirtybufthresh} to {vfs.dirtybufthresh}. The flash now gets {write_count} requests
      instead of {before:write_count}.
    predict:
      question: With about twice the requests, the copy is…
      choices:
        - answer: Slower
          if: real_time_s > 1.1 * before:real_time_s
          why: Requests are cheap here. What costs time is which sectors they touch.
        - answer: About as slow
          if: real_time_s ~ before:real_time_s
          why: The data is the same. But bufdaemon no longer finds anything to do, and so no longer causes erases.
        - answer: Over three times as fast
          if: real_time_s < before:real_time_s / 3
          why: The count stays under bufdaemon's low mark, so it leaves the superblock and the bitmap alone.
    watch: { to: 2.4s, seconds: 14 }
    explain: |
      The simulated copy takes {real_time_s}, with {erase_count} erases instead of {before:erase_count}. Kraus measured
      23.1 s, with 931 requests.

      bufdaemon was built to try harder when it gets nowhere. Here its efforts did the damage, and the cure was to keep it
      out of the way.
    claims:
      - real_time_s ~ 23.1s
      - write_count ~ 931
      - write_count ~ 2 * before:write_count
      - qsleep_count = 0
      - solution:peak_dirty_bytes > peak_dirty_bytes
    task:
      text: There is another way to keep it out. Put the threshold back to 120, and move bufdaemon's marks instead.
      goals:
        - The threshold is 120 or more | vfs.dirtybufthresh >= 120
        - bufdaemon never has to give up | qsleep_count = 0
        - The copy takes at most 25 s | real_time_s <= 25s
      hint: bufdaemon rests while the count is under the low mark. Raise the high mark first, to make room for the low one.
      solution: { vfs.dirtybufthresh: 120, vfs.hidirtybuffers: 400, vfs.lodirtybuffers: 200 }
      after: >-
        That works too, at the price of more unsaved data in the board's small memory. [See all of Kraus's
        runs](#/case/kraus-2012).
