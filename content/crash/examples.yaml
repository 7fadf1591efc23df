- name: overwrite
  title: Overwrite in place
  summary: Even with an fsync, a drive can stop between two blocks of one write.
  text: |
    given config "AAA"
    write config "BBB" at 0
    fsync config
    expect config is "AAA" or "BBB"

- name: truncate-and-write
  title: Truncate and write
  summary: This is what opening a file for writing does. The old contents go before the new ones are safe.
  text: |
    given config "AAA"
    truncate config
    write config "BBB"
    close config
    expect config is "AAA" or "BBB"

- name: rename
  title: Rename, with no fsync
  summary: The new name can reach the disk before the data does.
  text: |
    given config "AAA"
    write tmp "BBB"
    close tmp
    rename tmp config
    expect config is "AAA" or "BBB"

- name: rename-fsync-file
  title: Rename, with an fsync of the file
  summary: The file is always whole, but it can still be the old one after the program has ended.
  text: |
    given config "AAA"
    write tmp "BBB"
    fsync tmp
    close tmp
    rename tmp config
    expect config is "AAA" or "BBB"
    expect config is "BBB" once the program has ended

- name: rename-fsync-directory
  title: Rename, with an fsync of the directory
  summary: This saves the name at once, and so makes it more likely to arrive before the data.
  text: |
    given config "AAA"
    write tmp "BBB"
    close tmp
    rename tmp config
    fsync .
    expect config is "AAA" or "BBB"

- name: rename-fsync-both
  title: Rename, with both fsyncs
  summary: The first fsync keeps the file whole, and the second makes the change last.
  text: |
    given config "AAA"
    write tmp "BBB"
    fsync tmp
    close tmp
    rename tmp config
    fsync .
    expect config is "AAA" or "BBB"
    expect config is "BBB" once line 6 has returned

- name: marker-file
  title: A marker file
  summary: An fsync of the marker says nothing about the data that it is meant to vouch for.
  text: |
    write data "BB"
    write marker "C"
    fsync marker
    expect if marker is "C" then data is "BB"

- name: write-ahead-log
  title: A write-ahead log
  summary: The database may be half written, but only while a whole log is there to finish it from.
  text: |
    given db "AAA"
    write wal "BB"
    fsync wal
    fsync .
    write db "BB" at 0
    fsync db
    unlink wal
    expect if db is not "AAA" or "BBA" then wal is "BB"
    expect db is "BBA" once line 6 has returned
