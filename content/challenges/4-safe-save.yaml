title: Make it safe, with the least waiting
machine: crash
set:
  program.commands: |-
    given mail "AAA"
    given index "AA"
    write mail.new "BBB"
    close mail.new
    rename mail.new mail
    write index.new "BB"
    close index.new
    rename index.new index
brief: >-
  A mail program replaces its mailbox and then its index, on ext4. Add calls of fsync, fdatasync or sync, so that a power
  cut at any moment leaves each file wholly old or wholly new, and both new once the program has ended. That must hold on
  a busy machine too. Every sync makes the user wait, so add no more than you need. A dot names the directory.
goals:
  - No cut damages a file | verdict.damaged = 0
  - No cut after the end undoes a save | verdict.unsaved = 0
  - The program waits at most 55 ms in all | calls.waited_s <= 55ms
  - You add nothing but syncs | calls.edits = 0
open: [program.commands]
