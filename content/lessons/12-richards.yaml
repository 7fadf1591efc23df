title: One byte too many
question: Why does a seek send cached data to disk?
case: richards-2000
era: FreeBSD, 2000
picture: { step: cause, at_s: 0.00041 }
machine: richards-2000
label: A model of FreeBSD in March 2000. The test program is lost, so its order of hops is our guess.

steps:
  - id: symptom
    title: A small file, a busy disk
    text: |
      In March 2000, Richard Wendland brought a puzzle to the FreeBSD lists. His test program behaved like a small
      database. It hopped among {seeker.positions} [blocks](#block) of one file, and at each it read
      {seeker.write_size} and wrote them back.

      The whole file fits in the [cache](#page-cache) many times over, and the program never calls
      [fsync()](#fsync).
    predict:
      question: It makes {seeker.steps} writes. How many reach the disk?
      choices:
        - answer: None
          if: write_ops = 0
          why: Wendland expected that too. A rewrite of a dirty block should cost nothing but a copy in memory.
        - answer: One for each block
          if: write_ops = seeker.positions
          why: That is what one flush at the end would cost. Something sends the same blocks out again and again.
        - answer: Most of them
          if: write_ops > seeker.steps / 2
          why: The cache absorbs almost nothing.
    watch: { to: elapsed_s, seconds: 6 }
    explain: |
      The simulation sends {write_ops} writes to the disk, of which the last few are still in the queue, and takes
      {elapsed_time_s}. Wendland measured 8,750 and 39.3 s.
      (The disk's speed here is fitted to that time.)

      There are two clues. Nothing is ever read from the disk, so the cache does hold the file. And the count is
      oddly neat: exactly seven writes in eight.
    claims:
      - write_ops = 8750
      - elapsed_time_s ~ 39.3s
      - read_ops = 0
      - write_ops = seeker.steps * 7 / 8
      - machine.dirtyable > 100 * seeker.positions * seeker.write_size

  - id: hunt
    title: One byte less
    set: { seeker.write_size: 8191 }
    runs: { full: { seeker.write_size: 8192 } }
    controls: [seeker.write_size, seeker.hop]
    text: |
      Paul Richards noticed that the result was touchy about sizes, and Wendland ran the test again with small
      changes. Here is one of those runs. The hops are the same, but each [write()](#write) is of 8,191 bytes and
      not 8,192. It stops one byte short of the end of its [block](#block).
    predict:
      question: What becomes of the {full:write_ops} disk writes?
      choices:
        - answer: They vanish
          if: write_ops = 0
          why: Every block turns dirty and stays so, as you would expect of a cache.
        - answer: They stay about the same
          if: write_ops ~ full:write_ops
          why: The amount of data hardly changes. But the kernel is not looking at the amount.
        - answer: There are more, since part of a block is awkward to write
          if: write_ops > 1.1 * full:write_ops
          why: Part of a block costs extra only if the rest must first be read. These blocks are all in memory.
    watch: { to: 0.7ms, seconds: 10 }
    explain: |
      No disk writes, and the whole simulated run takes {elapsed_time_s}. Wendland also counted none. His run took 1.97 s,
      which the model does not match, but that is still a twentieth of the time.

      So the trigger is a write that **reaches the end of a block**. Is that the whole story?
    claims:
      - elapsed_time_s < 1.97s / 2
      - full:elapsed_time_s / 20 ~ 1.97s
      - solution:device_bytes_written / solution:device_writes = 8 * fs.block_size
    task:
      text: Question the other suspect, the hopping. Write whole blocks again, and change how far the program hops.
      goals:
        - Each write fills its block | seeker.write_size = 8KiB
        - Far fewer disk writes than before | write_ops <= full:write_ops / 4
      hint: Set the size to 8 KiB. With which hop does each block follow on from the one before?
      solution: { seeker.write_size: 8192, seeker.hop: 1 }
      after: >-
        Written in order, eight blocks leave as one request, and there are {solution:write_ops} in all. The trouble
        needs both: a full block, and then a seek.

  - id: cause
    title: A cluster of one
    set: { seeker.steps: 16 }
    runs: { three: { seeker.steps: 3 } }
    text: |
      Richards read the code. When a write fills a block, FreeBSD bets that the next block will follow. It opens a
      [cluster](#cluster), so that the neighbours can leave together in one [request](#request). It keeps track of only
      one open cluster for each file.

      Here are the first three steps, very slowly.
    predict:
      question: The program fills blocks 0, 3 and 6. How many requests has the kernel sent by then?
      choices:
        - answer: None, since no cluster is full
          if: three:write_ops = 0
          why: A cluster also leaves when the writer turns up somewhere else.
        - answer: Two
          if: three:write_ops = 2
          why: Block 3 pushes out block 0, and block 6 pushes out block 3.
        - answer: Three
          if: three:write_ops = 3
          why: The newest block stays. It is the open cluster, and is waiting for block 7.
    watch: { to: 0.42ms, seconds: 9 }
    explain: |
      After a [seek](#seek), the kernel takes the old cluster to be finished and pushes it to the disk, although it has
      only one block.

      That alone would not hold up the program. But a block is locked while it is [being written](#written), and the
      program soon comes back to it. So it waits, and goes at the speed of the disk.
    claims:
      - device_bytes_written / device_writes = fs.block_size
      - seeker.read_max_ms > disk.latency
      - disk.busy_pct > 95%

  - id: quirk
    title: The missing eighth
    set: { seeker.steps: 16 }
    runs:
      {
        eight: { seeker.steps: 8 },
        nine: { seeker.steps: 9 },
        wide: { seeker.steps: 10000, seeker.positions: 16 },
      }
    text: |
      One clue is left over. If every hop pushes a block, all the writes should reach the disk, and not seven in eight.

      The first round is ending. Block 5 is the open [cluster](#cluster), and the program is about to return to block 0.
      Keep an eye on what the kernel remembers.
    predict:
      question: The program fills block 0. What happens to block 5?
      choices:
        - answer: It is pushed, like the others
          if: nine:write_ops = eight:write_ops + 1
          why: The rule says so. But a few lines earlier, the code treats block 0 as a special case.
        - answer: It stays dirty
          if: nine:write_ops = eight:write_ops
          why: By the time the kernel looks for a cluster to push, it has forgotten that there was one.
    watch: { from: 1.2ms, to: 5ms, seconds: 8 }
    explain: |
      A write to block 0 looks like a fresh start on the file, so the kernel wipes its record of the open cluster. Once
      in each round, a block escapes.

      A good theory predicts something else. With 16 blocks, 15 writes in 16 should go out. Wendland counted about
      9,375, and the simulation gives {wide:write_ops}.
    claims:
      - wide:write_ops = 9375
      - wide:write_ops = wide:seeker.steps * 15 / 16

  - id: fixes
    title: Mend the right thing
    set: { fix: push-at-block-0 }
    runs: { before: { fix: none }, later: { fix: none, kernel: freebsd-2012 } }
    controls: [fix]
    text: |
      Richards suggested three changes, and published no measurements of them. So all the figures here are simulated.

      The first looks obvious. Forgetting a [cluster](#cluster) at block 0 is a bug, so let the kernel push it as it does
      any other. This machine has that change.
    predict:
      question: The run took {before:elapsed_time_s}. With the bug mended, it is…
      choices:
        - answer: Faster
          if: elapsed_time_s < 0.95 * before:elapsed_time_s
          why: The bug was the only thing that saved any writes.
        - answer: Just the same
          if: write_ops = before:write_ops
          why: The block that used to escape now costs a disk write in every round.
        - answer: Slower
          if: elapsed_time_s > 1.05 * before:elapsed_time_s
          why: Now all eight blocks are pushed in every round.
    watch: { from: 0.9ms, to: 4.93ms, seconds: 6 }
    explain: |
      Block 5 goes out too, so the whole run makes {write_ops} writes in {elapsed_time_s}. The quirk explained the odd number, but
      it never caused the slowness. The cause is the bet that a full block will not be written again.
    claims:
      - later:write_ops = 0
      - write_ops >= seeker.steps - 1
    task:
      text: Try his other two ideas.
      goals:
        - The cache absorbs every write | write_ops = 0
        - The run takes under a second | elapsed_time_s < 1s
      hint: A cluster of one block saves the disk nothing. Why send it?
      solution: { fix: keep-single-blocks }
      after: >-
        Case closed. FreeBSD itself went another way: by 2012 it pushed clusters only for writers that look sequential,
        and under those rules the simulation makes {later:write_ops} writes. [Compare all of Wendland's
        runs](#/case/richards-2000).
