title: The journal
question: How does a file system survive a power cut?
picture: { step: commit, at_s: 8.3 }
label: ext4 on a very slow disk. Delayed allocation is off, so a write() takes its blocks at once, as in ext2 and ext3.
machine: crash

steps:
  - id: without
    title: A cut without one
    label: &bare ext4 made without a journal, on a very slow disk. A write() takes its blocks at once, as in ext2.
    set:
      <<: &notes
        disk.command_time: 0.5s
        disk.flush_time: 1s
        fs.delalloc: false
        program.commands: |-
          write notes "BBB"
          close notes
      fs.data: no-journal
      power_cut: 32s
    marks: []
    text: |
      A program makes the file `notes`, with the three blocks `BBB`. That changes more than three blocks. The
      [directory](#directory) gets a name, an [inode](#inode) is filled in, and two [bitmaps](#bitmap) note that the
      inode and the blocks are taken.

      These lie in different places, so they need several [requests](#request). This file system has no journal. Half a
      minute has passed, and the [flusher](#flusher) is about to send them.
    predict:
      question: The power fails when some are done and some are not. In what state is the disk?
      choices:
        - answer: It has no such file, but is in good order
          if: cut.repairs = 0
          why: That would need all of the changes to arrive, or none. Each request arrives by itself.
        - answer: It contradicts itself
          if: cut.repairs > 0
          why: The directory has a name for an inode that was never written.
    watch: { from: 29.5s, to: 31.95s, seconds: 9 }
    explain: |
      The picture stops just before the cut. On the disk the name leads to a free inode, and a bitmap has blocks as
      taken that no file owns. This is the problem of crash consistency: one change needs several writes, and a cut
      can come between any two.

      The old answer is [fsck](#fsck). After the reboot it reads all the [metadata](#metadata), and mends what
      disagrees. Here it makes {cut.repairs} repairs, and one of them removes the name. On a large disk that search can
      take hours.
    claims:
      - cut.notes.missing = 1
      - cut.repairs = 3
      - device_writes = 2

  - id: fsck
    title: What fsck cannot see
    label: *bare
    set: { <<: *notes, fs.data: no-journal, power_cut: 33s }
    marks: []
    text: |
      The same again, but the power lasts one second longer. This time [fsck](#fsck) finds the directory, the inode and
      the bitmaps in perfect agreement.
    predict:
      question: fsck has nothing to mend. What does `notes` hold?
      choices:
        - answer: BBB
          if: cut.notes.new = 1
          why: The metadata is complete, but the data was the last in the queue.
        - answer: Nothing
          if: cut.notes.empty = 1
          why: The inode was saved with its size and its three blocks. What is in those blocks is another matter.
        - answer: Somebody else's old data
          if: cut.notes.garbage = 1
          why: The inode leads to three blocks that had not been written yet.
    watch: { from: 29.5s, to: 33s, seconds: 10 }
    explain: |
      The file holds whatever those blocks held before, which may be part of another user's deleted mail.

      fsck makes [metadata](#metadata) agree with itself. It cannot know what a file should contain.
    claims:
      - cut.repairs = 0

  - id: commit
    title: The commit block
    set: { <<: *notes, power_cut: 8.3s }
    marks: []
    text: |
      Now there is a [journal](#journal). Before ext4 changes any metadata in its own place, it writes down what it is
      about to do. Databases call this write-ahead logging.

      A [transaction](#transaction) goes there as a descriptor, which lists the blocks, and a copy of each. Last comes a
      [commit block](#commit-block).
    predict:
      question: The data, the descriptor and all the copies are durable. Only the commit block is missing. What does the reboot find?
      choices:
        - answer: The whole file
          if: cut.notes.new = 1
          why: All that is needed is there, but recovery cannot know that. Any of the copies might be an old block of the journal.
        - answer: No file, and nothing to mend
          if: cut.notes.missing - cut.repairs = 1
          why: A transaction without its commit block is ignored, and nothing outside the journal speaks of the file.
        - answer: Damage, which fsck must mend
          if: cut.repairs > 0
          why: The directory, the inode and the bitmaps have not been touched in their own places. They are old, and they agree.
    watch: { from: 5s, to: 8.3s, seconds: 10 }
    explain: |
      A drive cannot store several requests as one, but the small commit block is either there or not. So that one write
      decides for them all.

      No cut, at any moment, leaves this file system in need of repair.
    claims:
      - cut.discarded = 1
      - cut.replayed = 0
      - disk.flushes = 1
      - verdict.repair = 0

  - id: replay
    title: Replay
    set: *notes
    marks: []
    controls: [power_cut]
    text: |
      This time the [commit block](#commit-block) arrives. Keep an eye on the directory and the inode in their own
      places on the disk, their homes.
    watch: { from: 5s, to: 10s, seconds: 10 }
    explain: |
      The file has been safe since {cuts.notes.missing_s}, and yet the homes are as they were. They are written half a
      minute later, in the [checkpoint](#checkpoint). Only then may that part of the journal be used again.

      After a cut, ext4 [replays](#replay) the journal: it copies each whole transaction to its homes. That takes
      seconds, however large the disk is.
    claims:
      - cuts.notes.missing_s < 10s
      - disk.written_bytes@40s = disk.written_bytes@10s
      - disk.written_bytes@45s > disk.written_bytes@40s
    task:
      text: Cut the power at a moment when only the journal can bring the file back.
      goals:
        - The cut comes before the checkpoint | elapsed_s <= 40s
        - After the reboot, notes holds BBB | cut.notes.new = 1
      hint: Press **Cut power** once the commit block is below the thick line. **Start again** brings the power back.
      solution: { power_cut: 12s }
      after: The replay wrote the directory, the inode and the bitmaps, and so finished what the cut had interrupted.

  - id: ordered
    title: And the data?
    label: The same machine, mounted with data=writeback.
    set: { <<: *notes, fs.data: writeback, power_cut: 12s }
    runs: { delayed: { fs.delalloc: true } }
    marks: []
    controls: [fs.data]
    text: |
      Only [metadata](#metadata) went through the journal. The data went straight to its own blocks, and the commit
      waited for it.

      That wait takes time, and the mode `data=writeback` does without it.
    predict:
      question: The transaction commits, and then the power fails. What does `notes` hold?
      choices:
        - answer: BBB
          if: cut.notes.new = 1
          why: BBB was still dirty. In this mode it waits for the flusher, whatever the journal does.
        - answer: Nothing
          if: cut.notes.empty = 1
          why: With delayed allocation it would be empty. Here write() has already given it its size and its blocks.
        - answer: Somebody else's old data
          if: cut.notes.garbage = 1
          why: The replay faithfully restores an inode whose blocks were never written.
    watch: { from: 5s, to: 12s, seconds: 10 }
    explain: |
      The file system needs no repair, and yet for {cuts.notes.garbage_s} a cut fills the file with garbage.

      The rule that it breaks is this: write a thing before you write what points to it.
    claims:
      - verdict.repair = 0
      - cut.replayed = 1
      - delayed:cut.notes.empty = 1
      - solution:cut.notes.new = 1
    task:
      text: Choose a mode that keeps the rule.
      goals:
        - No cut ever leaves garbage in notes | verdict.notes.garbage = 0
      hint: The data must be durable before the commit block is.
      solution: { fs.data: ordered }
      after: In `ordered`, which is the default, new data goes home before the commit block. In `journal` it is part of the transaction.

  - id: overwrite
    title: Ordered or journalled
    set:
      <<: *notes
      program.start: 0.5s
      program.commands: |-
        given table "AAA"
        write table "BBB" at 0
        fsync table
    marks: []
    controls: [fs.data]
    text: |
      A database does not make new files. It writes over the blocks that it has, and here `AAA` becomes `BBB`. The mode
      is `ordered`, and the program calls [fsync()](#fsync).

      Think of a cut at every moment, even while the drive is halfway through a [request](#request).
    predict:
      question: Can some cut leave a mixture, such as `BAA`?
      choices:
        - answer: No, the journal prevents that
          if: verdict.table.mixed = 0
          why: The data never enters the journal. It lands on top of the old data, and there is no other copy of that.
        - answer: 'Yes'
          if: verdict.table.mixed = 1
          why: The data lands on top of the old data, and a drive can stop between two blocks.
    watch: { to: 4.5s, seconds: 10 }
    explain: |
      This is a torn write. `ordered` protects the file system's own structures, and not what is in your files. So
      databases keep a log of their own.
    claims:
      - solution:device_bytes_written >= device_bytes_written + bytes_written
      - solution:calls.waited_s > calls.waited_s
    task:
      text: Choose a mode in which no cut tears this write.
      goals:
        - Every cut leaves AAA or BBB | verdict.damaged = 0
      hint: The new data needs a safe place to wait, until all of it has arrived.
      solution: { fs.data: journal }
      after: >-
        Now the data is written twice, to the journal and then home, and the fsync() takes {solution:calls.waited_s} in
        place of {start:calls.waited_s}. A commit that falls in the middle of a long write can still tear it.

  - id: barriers
    title: Barriers
    label: The same machine, mounted with barrier=0. The picture shows a drive that happens to keep the order.
    set:
      <<: *notes
      program.start: 0.5s
      program.commands: |-
        write notes "BBB"
        fsync notes
      fs.barrier: false
    marks: []
    controls: [fs.barrier]
    text: |
      All of this rests on the [commit block](#commit-block) coming last. So far ext4 has sent a
      [flush command](#flush) before it, as a [barrier](#barrier).

      Flushes are slow, so somebody has turned them off. ext4 still sends the commit block only when the drive has
      reported all the rest as written. The program writes `notes`, and calls fsync().
    predict:
      question: Is the journal still safe?
      choices:
        - answer: Yes, the commit block is still sent last
          if: verdict.repair + verdict.damaged = 0
          why: It is sent last, but it need not be stored last. "Written" only means that a block is in the drive's cache.
        - answer: 'No'
          if: verdict.repair + verdict.damaged > 0
          why: The drive may empty its cache in any order.
    watch: { to: 4s, seconds: 10 }
    explain: |
      The fsync() took {calls.waited_s} in place of {solution:calls.waited_s}. But the commit block shared
      [the drive's cache](#drive-cache) with the blocks for which it vouches.

      If it is stored first and the power fails, the replay trusts blocks that never arrived. Among the possible orders
      are some that leave garbage in `notes`, and some that need [fsck](#fsck) again.
    claims:
      - disk.flushes = 0
      - verdict.notes.garbage = 1
      - verdict.repair = 1
      - cuts.repair = 0
      - calls.waited_s < solution:calls.waited_s
    task:
      text: Make it safe in whatever order the drive empties its cache.
      goals:
        - No cut needs a repair | verdict.repair = 0
        - No cut after the fsync() loses the file | verdict.unsaved = 0
      hint: The cache must be empty before the commit block is sent.
      solution: { fs.barrier: true }
      after: >-
        The journal keeps the file system whole. To keep your files whole is still your program's job, so
        [crash a program of your own](#/crash).
