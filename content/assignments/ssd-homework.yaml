version: 1
name: ssd-homework
title: What does a write cost on flash?
text: |
  These questions follow on from the lesson “Flash”, and go with chapter 44 of _Operating Systems: Three Easy Pieces_. In
  a list of commands, `w5:A` writes A to logical page 5. Pages are numbered from 0. All but the last question can be
  worked out on paper, and the first two let you watch how they begin.

draw:
  letter: { letters: 1 }
  small_page: { from: 0, to: 11 }
  page: { from: 0, to: 23 }
  direct_writes: { repeat: 7, line: w$small_page:$letter }
  log_writes: { repeat: 9, line: w$page:$letter }
  later_writes: { repeat: 9, line: w$page:$letter }
  program: [40us, 50us, 80us, 100us]
  read: [10us, 20us, 25us]
  erase: [1ms, 1.5ms, 2ms]
  spare: { from: 10, to: 30, step: 2 }
  pattern: [sequential, random]
  block: [4KiB, 8KiB, 64KiB]
  target: { from: 1.6, to: 2.6, step: 0.1 }
  seed: { from: 1, to: 1000 }

machine:
  kernel: write-through
  duration: 1h
  until: done
  devices:
    - name: ssd
      type: ssd
      logical_pages: 24
      pages_per_block: 8
      blocks: 5
      history: filled
      cleaning: greedy
      gc_high_blocks: 5
      gc_low_blocks: 4
      block_erase_time: $erase
  tasks:
    - { name: script, type: script, think: 1ms, commands: $log_writes }
set:
  ssd.rate: '{4KiB / $program}'
  ssd.flash_read_rate: '{4KiB / $read}'

parts:
  - id: direct
    kind: number
    title: A drive with no map
    points: 2
    machine: textbook-ssd
    set: { ssd.mode: direct, script.commands: $direct_writes }
    text: |
      A new, empty drive keeps each page in a fixed place, in [blocks](#flash-block) of {ssd.pages_per_block}: pages 0 to
      3 share the first. For every write it [erases](#erase) the page's block, and programs all the pages of that block
      that hold data, the new one included.

      ```
      $direct_writes
      ```

      How many pages does it program in all?
    watch: 0.3 * elapsed_s
    answer: programs
    unit: pages
    tolerance: 0
    explain: |
      Each write costs as many pages as its block then holds. That makes {erases} erases, and a
      [write amplification](#amplification) of {write_amplification}.

  - id: copies
    kind: number
    title: A drive that logs
    points: 2
    text: |
      This drive has {ssd.blocks} blocks of {ssd.pages_per_block} pages. Its {ssd.logical_pages} logical pages fill the first
      three blocks, in order. Each write goes to the next free page, and leaves a [stale](#stale) one behind.

      ```
      $log_writes
      ```

      The last write begins the last free block. After it, the drive [cleans](#cleaning) the full block that has the fewest
      live pages. How many pages does it copy?
    watch: elapsed_s - script.write_max_ms - 1.5 * script.think
    answer: gc_pages_copied
    unit: pages
    tolerance: 0
    explain: |
      Count the different pages that were rewritten in each of 0 to 7, 8 to 15 and 16 to 23. The block with the most has
      {ssd.pages_per_block - gc_pages_copied} stale pages. The fourth block can have stale pages too, if a page was written twice.

  - id: stall
    kind: number
    title: The unlucky write
    points: 2
    set: { script.commands: $later_writes }
    text: |
      On the same drive, it takes {$read} to read a page, {$program} to program one, and {$erase} to erase a block. After
      eight other writes, the ninth begins the last free block, which is erased before its first use. The write returns
      only when the drive has also cleaned a block that has **{gc_pages_copied} live pages**, and erased that.

      How long does the ninth write take?
    answer: script.write_max_ms
    unit: ms
    tolerance: 0.015ms
    explain: |
      It is two erases, one program, and {gc_pages_copied} times a read and a program. A usual write takes only
      {script.write_p50_ms}.

  - id: order
    kind: choice
    title: Does the order matter?
    points: 2
    machine: &larger
      kernel: write-through
      duration: 1h
      until: done
      seed: $seed
      devices:
        - {
            name: ssd,
            type: ssd,
            rate: 2MiB/s,
            flash_read_rate: 8MiB/s,
            logical_pages: 1024,
            pages_per_block: 16,
          }
      tasks:
        - { name: app, block: 4KiB, size: 8MiB, file_size: 4MiB, pattern: random }
    set: { ssd.history: filled, ssd.spare: $spare, app.pattern: $pattern, app.block: $block }
    text: |
      A larger drive has blocks of {4KiB * ssd.pages_per_block} and {ssd.spare} of [spare flash](#spare). One file fills
      it, and was written in order. A program now rewrites {app.size} of the file in **$pattern** order, in aligned writes of
      **{app.block}**. The drive always cleans the block with the fewest live pages.

      What is the write amplification?
    choices:
      - answer: Less than 1
        if: write_amplification < 1
        why: The drive has no cache, so every page that it is sent is programmed at least once.
      - answer: Exactly 1
        if: write_amplification = 1
        why: That happens when whole blocks go stale together, as writes in order or of a whole block make them.
      - answer: More than 1
        if: write_amplification > 1
        why: That happens when scattered small writes leave live pages in every block, which have to be copied.

  - id: spare
    kind: goal
    title: Just enough spare flash
    points: 3
    machine: *larger
    set: { ssd.history: worn-in, ssd.spare: 7 }
    text: |
      You make a drive for a database that writes single pages at random. To last its five years, it must keep its write
      amplification at or below $target. But flash costs money, so it should not be far below.
    goals:
      - The drive lasts | write_amplification <= $target
      - No flash is wasted | write_amplification >= 0.85 * $target
    open: [ssd.spare]
    # A curve through the middle of what is allowed, fitted to runs of this drive.
    solution: { ssd.spare: '{136 / $target / $target + 5}' }
    explain: |
      With more spare flash, a block can wait longer to be cleaned, and by then more of its pages are stale. With the
      {ssd.spare} of the start, the write amplification is {write_amplification}.
