title: The empty file
question: Why is my file empty after a power cut?
picture: { step: rename, at_s: 5 }
label: ext4 on a slow disk, with its usual options. The program rests for a second after each call.
machine: crash

steps:
  - id: new-file
    title: A name without its data
    set:
      <<: &slow { program.start: 0.5s, program.think: 1s, disk.command_time: 0.15s, disk.flush_time: 0.3s }
      program.commands: |-
        write notes "BBB"
        close notes
      power_cut: 12s
    marks: []
    text: |
      A file is more than its data. A [directory](#directory) leads from its name to an [inode](#inode), and the inode
      says how long it is and which [blocks](#block) are its own. All that is [metadata](#metadata).

      This program makes a new file on ext4, the usual file system of Linux. Each letter fills one block.

      ```
      write notes "BBB"
      close notes
      ```
    predict:
      question: About ten seconds later the power fails. What do you find after the reboot?
      choices:
        - answer: No file at all
          if: cut.notes.missing = 1
          why: The data waits for half a minute, but the name does not. Metadata has a faster clock of its own.
        - answer: An empty file
          if: cut.notes.empty = 1
          why: The name was saved, and the data was not.
        - answer: The whole file
          if: cut.notes.new = 1
          why: close() saves nothing. The data was still dirty, and had not even been given a place on the disk.
    watch: { to: 12s, seconds: 12 }
    explain: |
      Changes to metadata gather in a [transaction](#transaction), which goes to the [journal](#journal) after about
      {fs.commit_interval}. Data waits for the [flusher](#flusher), for {vm.dirty_expire_centisecs} or more.

      ext4 gives the data its blocks only then: [delayed allocation](#delayed-allocation). So the inode that was saved
      has no blocks, and a size of 0. For {cuts.notes.empty_s}, a cut leaves this file empty.
    claims:
      - cut.replayed = 1
      - cut.repairs = 0
      - lost_bytes = bytes_written
      - cuts.notes.missing_s < program.start + fs.commit_interval + 2s
      - cuts.notes.missing_s + cuts.notes.empty_s > vm.dirty_expire_centisecs

  - id: truncate
    title: Saving over the old one
    label: &early ext4 as it was in 2008, without auto_da_alloc, on a slow disk. The program rests for a second after each call.
    set:
      <<: *slow
      program.commands: |-
        given config "AAA"
        truncate config
        write config "BBB"
        close config
      fs.auto_da_alloc: false
      power_cut: 12s
    marks: []
    text: |
      To lose what you have just written is bad enough. But this time `config` already holds `AAA`, and has been
      [durable](#durable) for weeks.

      The program saves it in the commonest way. Opening a file for writing truncates it, that is, cuts it to nothing.
      This is ext4 as it was first released.

      ```
      truncate config
      write config "BBB"
      close config
      ```
    predict:
      question: The power fails some seconds later. What does `config` hold?
      choices:
        - answer: AAA, the old text
          if: cut.config.old = 1
          why: AAA is still on the disk, but nothing leads to it. The truncation was saved, and gave its blocks away.
        - answer: BBB, the new text
          if: cut.config.new = 1
          why: BBB never left memory.
        - answer: Nothing
          if: cut.config.empty = 1
          why: The truncation is metadata, so it was saved. BBB is data, so it was not.
    watch: { to: 12s, seconds: 12 }
    explain: |
      Both versions are gone. The program gave up the old one before the new one was safe, and for
      {cuts.config.empty_s} the disk had neither.
    claims:
      - lost_bytes = bytes_written
      - cut.replayed = 1

  - id: rename
    title: Write a copy, and rename it
    label: *early
    set:
      <<: *slow
      program.commands: &rename |-
        given config "AAA"
        write tmp "BBB"
        close tmp
        rename tmp config
      fs.auto_da_alloc: false
      power_cut: 12s
    marks: []
    controls: [fs.auto_da_alloc]
    text: |
      A careful program leaves the old file alone. It writes a new one, and calls [rename()](#rename) to give that the
      old one's name.

      ```
      write tmp "BBB"
      close tmp
      rename tmp config
      ```

      A rename is atomic. The name leads to the old [inode](#inode) or to the new one, and never to neither.
    predict:
      question: The power fails at the same moment as before. What does `config` hold?
      choices:
        - answer: AAA or BBB, since a rename is atomic
          if: cut.config.old + cut.config.new = 1
          why: The name did move in one step. That says nothing about the data of the inode to which it moved.
        - answer: Nothing
          if: cut.config.empty = 1
          why: The rename reached the disk, and the data that was written before it did not.
    watch: { to: 12s, seconds: 12 }
    explain: |
      The program wrote first and renamed afterwards. The disk learns of them **the other way round**, and
      {cuts.config.empty_s} apart.

      In 2009, people who had moved to ext4 found their settings files empty after a crash. Linux gained a remedy, the
      option `auto_da_alloc`. When a file is renamed over another, its data is sent on its way at once.
    claims:
      - lost_bytes = bytes_written
      - solution:cuts.config.empty_s = 0
    task:
      text: Give this machine the remedy.
      goals:
        - After the cut, config holds BBB | cut.config.new = 1
      hint: It is the switch that starts replacing data early. Then watch what the rename sets off.
      solution: { fs.auto_da_alloc: true }
      after: The data now arrives before the rename does. This has been the default ever since. But does anything wait for that data?

  - id: zeros
    title: A kindness is no promise
    label: ext4 with its usual options, on a slow disk. A neighbour forces a commit as each call returns.
    set:
      <<: *slow
      program.commands: *rename
      fs.busy: at-once
      power_cut: 6s
    runs: { quiet: { fs.busy: 'off' } }
    marks: []
    text: |
      Here is the same program on today's ext4, with `auto_da_alloc`. But it is no longer alone on the machine.

      A neighbour calls [fsync()](#fsync) on a file of its own, right after each of our calls. There is only one running
      [transaction](#transaction), so that saves our [metadata](#metadata) too.
    predict:
      question: The power fails a few seconds after the rename. What does `config` hold?
      choices:
        - answer: AAA or BBB
          if: cut.config.old + cut.config.new = 1
          why: On a quiet machine it does. But the rename only starts the data, and the commit does not wait for it.
        - answer: Nothing
          if: cut.config.empty = 1
          why: The rename gave the file its blocks and its size, so it is not empty. Look at what those blocks count as.
        - answer: Three blocks of zeros
          if: cut.config.zeros = 1
          why: The file has its size and its blocks, but the inode does not yet say that they have been written.
    watch: { to: 6s, seconds: 12 }
    explain: |
      New blocks are marked [unwritten](#unwritten) until their data has arrived, and such blocks read as zeros. The
      neighbour's commit caught the inode in that state, and the next commit is {cuts.config.zeros_s} later.

      This is no quirk of the model. A real Linux 6.12 left a file of zeros in the same test.
    claims:
      - fs.auto_da_alloc = 1
      - quiet:cuts.config.zeros_s + quiet:cuts.config.empty_s = 0
      - cuts.config.zeros_s ~ fs.commit_interval + fs.timer_slack

  - id: two-fsyncs
    title: The two fsyncs
    set:
      <<: *slow
      program.commands: |-
        given config "AAA"
        write tmp "BBB"
        fsync tmp
        close tmp
        rename tmp config
      power_cut: 8s
    runs: { bare: { fs.auto_da_alloc: false } }
    marks: []
    controls: [program.commands]
    text: |
      If one thing must reach the disk before another, the program has to wait for it. So this one calls
      [fsync()](#fsync) before it renames.

      ```
      write tmp "BBB"
      fsync tmp
      close tmp
      rename tmp config
      ```

      Then it tells its user: "Saved."
    predict:
      question: A few seconds after that, the power fails. What does `config` hold?
      choices:
        - answer: AAA, the old text
          if: cut.config.old = 1
          why: BBB is safe, but under the name `tmp`. The rename was still in memory.
        - answer: BBB, the new text
          if: cut.config.new = 1
          why: The fsync() came before the rename, so it could not save it. BBB is on the disk, under the name `tmp`.
        - answer: Nothing, or zeros
          if: cut.config.empty + cut.config.zeros = 1
          why: That is what the fsync() has ruled out. The data was durable before the rename began.
    watch: { to: 8s, seconds: 12 }
    explain: |
      No cut can damage `config` now, at any moment and with any neighbour. But "Saved" was not true yet.

      A rename changes the [directory](#directory), and that needs an fsync() of its own.
    claims:
      - verdict.damaged = 0
      - bare:verdict.damaged = 0
      - lost_bytes = 0
    task:
      text: Add one call, so that the new text is safe by the time the program ends.
      goals:
        - No cut damages a file | verdict.damaged = 0
        - No cut after the end undoes the save | verdict.unsaved = 0
        - You add or move nothing but syncs | calls.edits = 0
      hint: The directory is called `.`, so the call is `fsync .` on a line of its own. It can only save what has already happened.
      solution:
        program.commands: |-
          given config "AAA"
          write tmp "BBB"
          fsync tmp
          close tmp
          rename tmp config
          fsync .
      after: >-
        Write, fsync the file, rename, fsync the directory. The first fsync() keeps the file whole, and the second makes
        the change last. Now [crash a program of your own](#/crash).
