title: Flash
question: Why does an SSD write more than asked?
picture: { step: cleaning, at_s: 12 }
label: A toy SSD, slowed down a great deal. There is no page cache, so each write() goes straight to it.
machine:
  kernel: write-through
  duration: 30min
  until: done
  linger: 1s
  machine: { dirtyable: 1MiB }
  devices:
    - name: ssd
      type: ssd
      rate: 8KiB/s
      flash_read_rate: 16KiB/s
      block_erase_time: 1.5s
      logical_pages: 24
      pages_per_block: 8
      spare: 30
      history: filled
  tasks:
    - { name: app, block: 4KiB, size: 4KiB, file_size: 96KiB, pattern: random, start: 1s }

steps:
  - id: erase
    title: Flash cannot be overwritten
    set: { ssd.mode: direct, ssd.blocks: 3 }
    marks: []
    text: |
      An SSD keeps data in flash, and has no arm to move. But a page of flash can be written only once. To write it
      again, the drive must first [erase](#erase) it.

      And it can only erase a whole [flash block](#flash-block), here {ssd.pages_per_block} pages. This simple drive is
      full, and keeps each page in a fixed place.
    predict:
      question: A program changes one page. How many pages does the drive write?
      choices:
        - answer: One
          if: programs = 1
          why: That page's place must be erased first, and the erase wipes its neighbours too.
        - answer: '{ssd.pages_per_block}'
          if: programs = ssd.pages_per_block
          why: The whole block has to be put back.
        - answer: All {ssd.logical_pages}
          if: programs = ssd.logical_pages
          why: Blocks are erased one at a time. The other blocks are left alone.
    watch: { to: app.start + app.write_max_ms + 0.1s, seconds: 9 }
    explain: |
      The drive read the block, erased it, and wrote it all back. That one write() took {app.write_max_ms}.

      It wrote {write_amplification} times what it was asked to. That factor is the [write amplification](#amplification).
      It costs time, and life too: a block stands only so many erases.
    claims:
      - erases = 1
      - ssd.blocks * ssd.pages_per_block = ssd.logical_pages

  - id: log
    title: Write it somewhere else
    set: { app.size: 24KiB, app.think: 0.6s }
    runs: { direct: { ssd.mode: direct } }
    marks: []
    text: |
      Real SSDs have a trick. They keep some [spare flash](#spare), and a map of where each page is. A changed page goes
      to the next free place, and the map is updated.

      The program changes {app.size / 4KiB} pages. The simple drive would write {direct:programs} for that.
    predict:
      question: What becomes of the old copies?
      choices:
        - answer: They are erased at once
          if: erases >= app.size / 4KiB
          why: That would wipe their neighbours, which is just what the trick avoids.
        - answer: They stay, and take up room
          if: programs = app.size / 4KiB
          why: The map no longer points to them, but their places cannot be used yet.
    watch: { to: elapsed_s - 0.8s, seconds: 8 }
    explain: |
      The drive wrote just {programs} pages, and a write() typically took {app.write_p50_ms}.

      But each left a [stale](#stale) copy behind, and used up a free place. Like the page cache, the drive has
      only put the work off.
    claims:
      - write_amplification = 1

  - id: cleaning
    title: The bill arrives
    set: { app.size: 48KiB, app.think: 0.3s }
    marks: []
    text: |
      The program goes on changing pages at random, until the drive is short of free blocks.

      To get one back, it must erase a block that holds [stale](#stale) pages. But that block also holds live ones, which
      are still needed.
    predict:
      question: What does the program notice?
      choices:
        - answer: Nothing
          if: app.write_max_ms < 1.5 * app.write_p50_ms
          why: The drive cannot take the next page until it has made room. Somebody has to wait for that.
        - answer: Every write() is a little slower
          if: app.write_p50_ms > 1.1 * 4KiB / ssd.rate
          why: The work comes in lumps, a block at a time. Most calls are as quick as ever.
        - answer: Now and then, one write() is much slower
          if: app.write_max_ms > 5 * app.write_p50_ms
          why: The unlucky call waits while a block is cleaned.
    watch: { from: 6s, to: 15s, seconds: 10 }
    explain: |
      The drive picks the block with the fewest live pages, copies those to free places, and [erases](#erase) the block.
      That is [cleaning](#cleaning).

      Most calls take {app.write_p50_ms}, and the worst of the run {app.write_max_ms}. For the program's {app.size / 4KiB} pages, the
      drive will write {programs}.
    claims:
      - gc_pages_copied > 0
      - erases > 0

  - id: spare
    title: Room to breathe
    label: A toy SSD with more blocks. There is no page cache.
    set: { ssd.logical_pages: 96, ssd.spare: 8, app.file_size: 384KiB, app.size: 1200KiB }
    marks: []
    controls: [ssd.spare]
    text: |
      Here is a larger drive, with only {ssd.spare} of [spare flash](#spare) on top of its size, and two blocks in
      reserve. The program changes {app.size / 4KiB} pages at random. We join it near the end.
    watch: { from: elapsed_s - 30s, to: elapsed_s, seconds: 10 }
    explain: |
      Each block is still mostly live when it is [cleaned](#cleaning). So the [write amplification](#amplification) comes to
      {write_amplification}.
    claims:
      - gc_pages_copied / erases > ssd.pages_per_block / 2
    task:
      text: You make this drive. Cut its wear, but remember that flash costs money.
      goals:
        - Write amplification is at most 1.8 | write_amplification <= 1.8
        - Spare flash is at most 45% | ssd.spare <= 45%
      hint: With more spare flash, a block can wait longer to be cleaned. By then more of its pages are stale.
      solution: { ssd.spare: 40 }
      after: That is one reason why a drive for servers offers less room than a laptop's, from the same flash.

  - id: order
    title: Order still matters
    label: A toy SSD with more blocks. There is no page cache.
    set:
      {
        ssd.logical_pages: 96,
        ssd.spare: 8,
        app.file_size: 384KiB,
        app.size: 1200KiB,
        app.pattern: sequential,
      }
    runs: { random: { app.pattern: random } }
    marks: []
    controls: [app.pattern]
    text: |
      Back to the drive with {ssd.spare} of spare flash. The program changes just as many pages, but now it goes through
      its file in order. An SSD has no arm, so does the order matter?
    predict:
      question: At random, the write amplification was {random:write_amplification}. And in order?
      choices:
        - answer: Close to 1
          if: write_amplification ~ 1
          why: There was nothing to copy.
        - answer: About the same
          if: write_amplification ~ random:write_amplification
          why: No arm moves, but order decides which pages share a block, and so which go stale together.
    watch: { to: 32s, seconds: 10 }
    explain: |
      Pages that were written together go [stale](#stale) together. Whole blocks are erased, with no live page to move.
      The whole job will take {app.size / app.mib_s}, against {app.size / random:app.mib_s}.

      So long runs of neighbours suit flash too, for a different reason than they suit a disk.
    claims:
      - gc_pages_copied = 0
      - app.mib_s > 2 * random:app.mib_s
