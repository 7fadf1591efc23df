version: 1
name: crash-homework
title: What survives a power cut?
text: |
  These programs run on ext4, and the questions follow on from the lessons “The empty file” and “The journal”. Each letter
  of a file fills one block, and what is `given` is on the disk before the start.

  Unless somebody calls fsync(), the [journal](#journal) commits about 5 s after the first change, and the
  [flusher](#flusher) writes data some 35 s after it was written.

draw:
  log: [log, ledger, orders, events]
  file: [config, scores, profile, draft]
  other: [index, catalog, summary]
  short: [1, 2]
  middle: [1, 2, 3]
  long: [2, 3, 4]
  head: { letters: $short }
  first: { letters: $middle }
  second: { letters: $short }
  third: { letters: $middle }
  old: { letters: $long }
  new: { letters: $long }
  # A second or more from any moment at which the answer changes.
  log_cut: [3s, 8s, 9s, 12s]
  log_sync: [fsync, fdatasync]
  save_cut: [2s, 3s, 12s, 20s, 25s, 50s, 60s]
  rename_cut: [3s, 10s, 15s, 20s, 55s]
  rename_mode: [defaults, noauto_da_alloc, noauto_da_alloc]
  ending:
    - "close tmp\nrename tmp $file\nfsync ."
    - "close tmp\nrename tmp $file\nfsync $file"
    - "fsync tmp\nclose tmp\nrename tmp $file"
    - "fsync tmp\nclose tmp\nrename tmp $file\nfsync ."
  # Four programs, each of which POSIX makes safe with three syncs.
  task:
    - replaces `$file`, and then `$log`
    - replaces `$file`, and then notes in `$log` that it has done so
    - notes in `$log` what it is about to do, and then replaces `$file`
    - moves `$file` to `$other`, by copying it and removing the original
  unsynced:
    with: task
    items:
      - |-
        write $file.new "$new"
        rename $file.new $file
        write $log.new "$second"
        rename $log.new $log
      - |-
        write $file.new "$new"
        rename $file.new $file
        write $log "$second"
      - |-
        write $log "$second"
        write $file.new "$new"
        rename $file.new $file
      - |-
        write $other "$old"
        unlink $file
  expected:
    with: task
    items:
      - |-
        expect $file is old or new
        expect $log is old or new
        expect $log is new once the program has ended
      - |-
        expect $file is old or new
        expect if $log is new then $file is new
        expect $log is new once the program has ended
      - |-
        expect $file is old or new
        expect if $file is new then $log is new
        expect $file is new once the program has ended
      - |-
        expect $file is old or $other is new
        expect $file is missing once the program has ended
  synced:
    with: task
    items:
      - |-
        write $file.new "$new"
        fsync $file.new
        rename $file.new $file
        write $log.new "$second"
        fsync $log.new
        rename $log.new $log
        fsync .
      - |-
        write $file.new "$new"
        fsync $file.new
        rename $file.new $file
        fsync .
        write $log "$second"
        fsync $log
      - |-
        write $log "$second"
        fsync $log
        write $file.new "$new"
        fsync $file.new
        rename $file.new $file
        fsync .
      - |-
        write $other "$old"
        fsync $other
        fsync .
        unlink $file
        fsync .
  # Four programs that no sync mends, each with a remedy of its own.
  rewriting:
    - overwrites `$log` in place
    - adds a record to `$log`, by truncating it and writing all of it again
    - gives `$log` another name, by copying it and removing the original
    - keeps `$log` as a backup, and writes a new one
  rewrite:
    with: rewriting
    items:
      - |-
        write $log "$new" at 0
        fsync $log
      - |-
        truncate $log
        write $log "$old"
        write $log "$second"
        fsync $log
      - |-
        write $other "$old"
        fsync $other
        unlink $log
        fsync .
      - |-
        rename $log $log.bak
        write $log "$new"
        fsync $log
  promised:
    with: rewriting
    items:
      - expect $log is old or new
      - expect $log starts with "$old"
      - |-
        expect $other is missing or new
        expect $log is missing or $other is missing
      - |-
        expect $log is old or new
        expect if $log is new then $log.bak is new
  result: { with: rewriting, items: [$log, $log, $other, $log] }
  remedy:
    with: rewriting
    items:
      - |-
        write tmp "$new"
        fsync tmp
        rename tmp $log
        fsync .
      - |-
        write $log "$second"
        fsync $log
      - |-
        rename $log $other
        fsync .
      - |-
        write $log.bak "$old"
        fsync $log.bak
        write tmp "$new"
        fsync tmp
        rename tmp $log
        fsync .
  gap:
    with: rewriting
    items:
      - A drive can stop between two blocks of one write. So the new file is written beside the old, and renamed over it
      - Another program can force a commit just after the truncation. An append leaves the old blocks alone
      - A cut can leave an unfinished copy, or both files. A rename moves the file, and copies nothing
      - Another program can force a commit while there is no `$log`. So the backup is a copy, and a rename replaces the file

parts:
  - id: log
    kind: cut
    title: A log
    points: 2
    text: A program appends three records to a file, and syncs after the first and the last.
    program: |
      given $log "$head"
      write $log "$first"
      $log_sync $log
      write $log "$second"
      sleep 10
      write $log "$third"
      $log_sync $log
      expect $log starts with "$head"
    file: $log
    at: $log_cut
    explain: |
      A sync saves all that has been written to the file before it. The second record has to wait for the last one: its
      blocks have no place on the disk yet, so the commit that comes meanwhile does not make the file any longer.

  - id: truncate
    kind: cut
    title: Truncate and write
    points: 2
    text: |
      This is what opening a file for writing does. The file system is mounted with `noauto_da_alloc`, so close() starts
      no writeback.
    mode: noauto_da_alloc
    program: |
      given $file "$old"
      truncate $file
      write $file "$new"
      close $file
    file: $file
    at: $save_cut
    explain: |
      Until the first [commit](#commit), the disk has the old file. That commit saves the truncation, but with
      [delayed allocation](#delayed-allocation) the new data waits for the flusher. In between, the file is empty.

  - id: rename
    kind: cut
    title: Write and rename
    points: 2
    text: |
      A more careful program writes a new file, and [renames](#rename) it. Mind the mount options: with `defaults`, a
      rename over a file starts the writeback of the new one, and with `noauto_da_alloc` it does not.
    mode: $rename_mode
    program: |
      given $other "$first"
      write tmp "$third"
      close tmp
      rename tmp $other
    file: $other
    at: $rename_cut
    explain: |
      The rename is [metadata](#metadata), so the first commit saves it. Whether the data is there by then depends on
      whether anything has sent it.

  - id: promise
    kind: choice
    title: What does it promise?
    points: 2
    machine: crash
    set:
      fs.auto_da_alloc: 0
      program.commands: |
        given $file "$old"
        write tmp "$new"
        $ending
    text: |
      This program runs under `noauto_da_alloc`, on a machine where other programs may force a commit at any moment.

      ```
      given $file "$old"
      write tmp "$new"
      $ending
      ```

      What is the worst that a power cut, during it or after it, can do to `$file`?
    choices:
      - answer: Leave it neither the old file nor the new one
        if: verdict.damaged = 1
        why: That happens only if the rename can be committed before the new data is on the disk.
      - answer: Leave it whole, but still the old one after the program has ended
        if: verdict.unsaved - verdict.damaged = 1
        why: That is the worst only if the data is synced before the rename, and the rename itself never is.
      - answer: Nothing, since it is always whole, and new once the program has ended
        if: verdict.unsaved + verdict.damaged = 0
        why: That takes two syncs, one of the data before the rename and one of the directory after it.

  - id: syncs
    kind: program
    title: Where do the syncs go?
    points: 3
    text: |
      This program $task. Add syncs so that no power cut breaks its `expect` lines. Each makes the user wait, so you
      may use at most three. A dot names the directory, as in `fsync .`
    mode: noauto_da_alloc
    program: |
      given $file "$old"
      given $log "$head"
      $unsynced
      $expected
    syncs: 3
    solution: |
      given $file "$old"
      given $log "$head"
      $synced
      $expected
    explain: |
      Data is synced before any step that relies on it, and a change of names is saved by a sync of the directory. ext4
      sometimes gets by with fewer, since one commit saves every earlier change of names, but POSIX does not promise that.

  - id: rewrite
    kind: program
    title: When no sync will do
    points: 3
    text: |
      This program $rewriting. It syncs, and still it is not safe. Write one that is, and that
      leaves the same files.
    mode: noauto_da_alloc
    edits: any
    program: |
      given $log "$old"
      $rewrite
      $promised
      expect $result is new once the program has ended
    solution: |
      given $log "$old"
      $remedy
      $promised
      expect $result is new once the program has ended
    explain: |
      No sync makes two steps into one. $gap.
