title: Four CPUs, one lock
question: Why are the CPUs flat out and the disks idle?
case: van-maren-2001
era: Linux 2.4, 2001
picture: { step: hunt, at_s: 5.012 }
machine: van-maren-2001
label: A model of a server with Linux 2.4.8. It starts midway, with one mkfs ahead by an amount fitted to the post.

steps:
  - id: symptom
    title: All work and no writing
    text: |
      In August 2001, Kevin Van Maren had a server with four CPUs and four disks. He ran mkfs, which writes an empty file
      system, on all four disks at once. The machine crawled, and he took the case to the linux-kernel list.

      We join as the four call [fsync()](#fsync), with {peak_dirty_bytes} still [dirty](#dirty).
    predict:
      question: Each mkfs has a CPU and a disk to itself. How much of the time are the disks busy?
      hide_stage: true
      choices:
        - answer: Nearly all of it
          if: disk_busy_pct > 80%
          why: So it should be. With this much to write, the disks ought to be the bottleneck.
        - answer: About half
          if: disk_busy_pct ~ 50%
          why: It is worse than that. The requests come in a trickle.
        - answer: Less than a fifth
          if: disk_busy_pct < 20%
          why: They finish each small batch, and wait for the next.
    watch: { to: 5.004s, seconds: 7 }
    explain: |
      Over {elapsed_s}, the simulated [disks](#device) are busy {disk_busy_pct} of the time. Van Maren saw his barely
      flicker, while all four CPUs were fully taken up inside the kernel.

      Sending a buffer to a disk is very little work. So what are the CPUs doing?
    claims:
      - profile.write_unlocked_buffers_pct + profile.write_some_buffers_pct > 90%
      - profile.submit_bh_pct < 5%

  - id: hunt
    title: The lock meter
    panel: locks
    text: |
      A profile put most of the time in one tiny function, which does little but take a [lock](#lock). It is a spinlock:
      a CPU that finds it taken goes round a loop until it is free. Such a lock is meant to be held for microseconds.

      So Van Maren metered the kernel's locks for half a minute. One stood out, `lru_list_lock`.
    predict:
      question: On average, how many of the four CPUs are spinning for it?
      hide_stage: true
      choices:
        - answer: One
          if: lru_list_lock.spin_cpu_pct * 4 ~ 100%
          why: That would already be a bad lock. But this one is hardly ever free, and all four want it.
        - answer: Nearly three
          if: lru_list_lock.spin_cpu_pct * 4 ~ 300%
          why: One CPU holds it, and the rest can only wait.
        - answer: All four
          if: lru_list_lock.spin_cpu_pct * 4 ~ 400%
          why: Somebody has to be holding it, and that CPU is hard at work.
    watch: { from: 5s, to: 5.02s, seconds: 12 }
    explain: |
      Over the half minute, the lock is held {lru_list_lock.util_pct} of the time (published: 97.0%), and spinning takes
      {lru_list_lock.spin_cpu_pct} of all CPU time (68.7%). An average turn in `write_unlocked_buffers` lasts
      {lru_list_lock.write_unlocked_buffers.hold_mean_us}; we fitted that to his 1.89 ms.

      One figure is further off: {lru_list_lock.contention_pct} of all attempts have to spin here, and 60.3%
      did for him. That depends on how many mkfs were still writing, which the post does not say.
    claims:
      - lru_list_lock.util_pct ~ 97%
      - lru_list_lock.spin_cpu_pct ~ 68.7%
      - lru_list_lock.write_unlocked_buffers.hold_mean_us ~ 1.89ms
      - lru_list_lock.contention_pct > 1.1 * 60.3%
      - profile.write_unlocked_buffers_pct > 50%

  - id: alibi
    title: The lock's alibi
    machine: van-maren-2001-to-the-end
    set: { mkfs.size: 140000KiB, machine.cpus: 1 }
    runs: { four: { machine.cpus: 4 } }
    label: The same server with half the data and one CPU. These figures are simulated only.
    text: |
      It is tempting to arrest the [lock](#lock). A simulator can test that in a way that the post did not: take away
      three CPUs. With only one, nobody can ever spin.

      To save time, each mkfs now has half as much to write.
    predict:
      question: With four CPUs this job takes {four:elapsed_s}. With one, and no spinning, it is…
      choices:
        - answer: Much faster
          if: elapsed_s < 0.8 * four:elapsed_s
          why: Spinning wasted the CPUs that waited. It never slowed the one that held the lock.
        - answer: About as slow
          if: elapsed_s ~ four:elapsed_s
          why: Close, since only one CPU was getting anything done. But that one now has the others' work too.
        - answer: Slower still
          if: elapsed_s > 1.2 * four:elapsed_s
          why: The spinning has gone, and the slowness has stayed.
    watch: { from: 3s, to: 3.012s, seconds: 7 }
    explain: |
      The job takes {elapsed_s}, and the disks are still idle most of the time. The exact figure depends on how the four take
      turns, but the verdict is plain. The lock only shows where the time goes. The culprit is the work that is done while
      it is held.
    claims:
      - lru_list_lock.spin_cpu_pct = 0
      - disk_busy_pct < 25%
      - lru_list_lock.util_pct > 75%

  - id: cause
    title: Back to the start, every time
    machine: van-maren-2001-to-the-end
    runs: { half: { mkfs.size: 140000KiB } }
    label: The same server with all its data, run to the end. These figures are simulated only.
    text: |
      The lock guards one list of dirty [buffers](#buffer) for all the disks. fsync() walks it from the head, takes
      {nrsync} buffers of its own disk, and sends them. Then it starts from the head again.

      The first mkfs is ahead, so its buffers lie far down the list. Each square has the number of its disk. Follow
      the walk to the first 1.
    predict:
      question: Half the data took {half:elapsed_s}. How long does all of it take?
      choices:
        - answer: About four times as long
          if: elapsed_s ~ 4 * half:elapsed_s
          why: There are twice as many walks, and each is about twice as long.
        - answer: About twice as long
          if: elapsed_s ~ 2 * half:elapsed_s
          why: There are twice as many walks, true. But each also has more to step over.
        - answer: About eight times as long
          if: elapsed_s ~ 8 * half:elapsed_s
          why: Two things double, the number of walks and their length. There is no third.
    watch: { from: 5.007s, to: 5.022s, seconds: 13 }
    explain: |
      The job takes {elapsed_s}. In all, the walks step over {buffers_skipped / 1000000} million buffers to write
      {device_bytes_written / 1KiB / 1000000} million.

      The leader passes the same buffers of the other three again and again, with the lock held. They get one short turn
      between its walks, so they cannot catch up and clear the way.
    claims:
      - buffers_per_pass ~ nrsync
      - buffers_skipped > 4 * half:buffers_skipped
      - lru_list_lock.write_unlocked_buffers.acquisitions ~ 2 * half:lru_list_lock.write_unlocked_buffers.acquisitions

  - id: fixes
    title: Stop starting over
    machine: van-maren-2001-to-the-end
    # A run that is far shorter than its duration is simulated twice, the second time with finer samples.
    set: { fix: per-device-lists, duration: 20min }
    runs: { before: { fix: none }, resumed: { fix: resume-scan } }
    label: The same server, run to the end. The fixes are simulated only.
    controls: [fix, nrsync]
    text: |
      One cure is to give each disk a list of its own, so that there is nothing to step over. This machine has that. All
      four lists are still under the one [lock](#lock).
    predict:
      question: The job took {before:elapsed_s}. What limits it now?
      choices:
        - answer: Still the lock, since it is still shared
          if: lru_list_lock.util_pct > 80%
          why: Sharing a lock is cheap if each turn is short. It is now held {lru_list_lock.util_pct} of the time.
        - answer: The disks
          if: disk_busy_pct > 90%
          why: They are busy {disk_busy_pct} of the time, as they should have been all along.
    watch: { to: 2s, seconds: 8 }
    explain: |
      The job takes {elapsed_s}. Andrew Morton offered another patch, which resumes each walk where the last one
      stopped. In the model that does as well: {resumed:elapsed_s}.

      Reality was less tidy. When Van Maren tried Morton's patch with eight mkfs, the walks became cheap, but other code
      kept the lock busy. It did not cure his machine.
    claims:
      - resumed:elapsed_s ~ elapsed_s
      - lru_list_lock.util_pct < 10%
      - solution:buffers_skipped > 10 * resumed:buffers_skipped
    task:
      text: Suppose that you may change only one constant. Take the fix out again, and rescue the machine all the same.
      goals:
        - Walks still start from the head of one list | buffers_skipped > 5 * resumed:buffers_skipped
        - The job is done within 12 s | elapsed_s <= 12s
        - Spinning takes at most 5% of the CPUs | lru_list_lock.spin_cpu_pct <= 5%
      hint: Choose no fix. If each walk is expensive, make fewer of them.
      solution: { fix: none, nrsync: 1024 }
      after: >-
        Bigger batches hide the waste, but the walks still step over millions of buffers, and more data would bring
        the trouble back. [See the whole case](#/case/van-maren-2001).
