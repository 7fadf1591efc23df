title: Seeks and clusters
question: Why does the order of writes matter?
picture: { step: gather, at_s: 6.4 }
label: A toy FreeBSD machine of the year 2000, with a very slow disk. Its periodic sync is off.
machine:
  kernel: freebsd-2000
  duration: 10min
  until: done
  linger: 3s
  machine: { dirtyable: 2MiB }
  fs: { block_size: 8KiB, iosize_max: 32KiB, sync_interval: 0 }
  devices:
    - { name: disk, type: disk, rate: 160KiB/s, capacity: 1MiB, access_time: 1s }
  tasks:
    # The row shows as much of the file as the script touches, so it begins by reading all of it.
    - { name: app, type: script, think: 1.1s, commands: read 96KiB }

steps:
  - id: seeks
    title: The price of a jump
    label: A toy machine with a very slow disk, and no write cache.
    machine:
      kernel: write-through
      duration: 60s
      until: done
      linger: 1s
      machine: { dirtyable: 2MiB }
      devices:
        - { name: disk, type: disk, rate: 32KiB/s, capacity: 1MiB, access_time: 1s }
      tasks:
        - { name: dd, block: 4KiB, size: 48KiB, file_size: 960KiB, pattern: random }
    runs: { ordered: { dd.pattern: sequential } }
    marks: []
    controls: [dd.pattern]
    text: |
      A hard disk keeps data on a spinning platter, and writes it with a head on an arm. To write somewhere else, it must
      move the arm and wait for the right spot to come round. That is a [seek](#seek).

      This disk writes {dd.size / 4KiB} pages in a row in {dd.size / ordered:dd.mib_s}.
    predict:
      question: How long does it need for as many pages, scattered over the platter?
      choices:
        - answer: About the same
          if: ordered:dd.mib_s < 1.5 * dd.mib_s
          why: The writing takes the same time. Getting to each place comes on top.
        - answer: About twice as long
          if: ordered:dd.mib_s ~ 2 * dd.mib_s
          why: That would be so if a seek cost as much as writing a page. It costs far more.
        - answer: Over five times as long
          if: ordered:dd.mib_s > 5 * dd.mib_s
          why: Nearly all the time goes on getting there.
    watch: { to: dd.size / dd.mib_s + 0.2s, seconds: 10 }
    explain: |
      It took {dd.size / dd.mib_s}. Each of the {disk.seeks} seeks cost {disk.access_time}, and writing a page only
      {4KiB / disk.rate}. A real disk is much faster at both, but the gap is wider still.

      So a kernel tries to send neighbours together, in one [request](#request).
    claims:
      - ordered:disk.seeks = 0
      - dd.size / dd.mib_s ~ disk.seeks * disk.access_time + dd.size / disk.rate

  - id: gather
    title: Gather the neighbours
    set:
      app.commands: |
        read 96KiB
        write 8KiB at 8KiB
        write 8KiB at 16KiB
        write 8KiB at 24KiB
        write 8KiB at 32KiB
        write 8KiB at 40KiB
    text: |
      This kernel is FreeBSD. The row of squares is one file, cut into [blocks](#block) of {fs.block_size}, which lie
      side by side on the disk. The program has just read them, so all are clean. The places in the corner are for the
      file system's own records, which stay in memory here.

      FreeBSD gathers neighbouring dirty blocks into a [cluster](#cluster). Here a cluster has room for
      {fs.iosize_max / fs.block_size}. The program writes blocks 1 to 5, in order.
    predict:
      question: How many requests go to the disk?
      choices:
        - answer: Five, one for each block
          if: device_writes = 5
          why: Each block joins the open cluster and waits there, in case its neighbour comes next.
        - answer: One
          if: device_writes = 1
          why: The first cluster filled up and left. The second is still open.
        - answer: None yet
          if: device_writes = 0
          why: Linux would wait for its flusher. FreeBSD sends a full cluster at once, as waiting cannot make it any larger.
    watch: { from: 2s, to: 7.4s, seconds: 12 }
    explain: |
      Block 4 filled the cluster, so it was [pushed](#push): {device_bytes_written} in one request.

      Block 5 has opened a new cluster, marked by the bracket. The kernel keeps just one open cluster for each file.
    claims:
      - device_bytes_written = fs.iosize_max

  - id: push
    title: A jump in the file
    set:
      app.commands: |
        read 96KiB
        write 8KiB at 16KiB
        write 8KiB at 24KiB
        write 8KiB at 64KiB
    text: |
      The program writes blocks 2 and 3, so the open [cluster](#cluster) is half full. Then it jumps to block 8.

      A jump within a file is also called a seek. It moves no arm. It only changes where the next write() goes.
    predict:
      question: What happens to blocks 2 and 3?
      choices:
        - answer: They are pushed at once
          if: device_bytes_written = 2 * fs.block_size
          why: The kernel takes the jump as a sign that this cluster will grow no more.
        - answer: They wait for blocks 4 and 5
          if: device_writes = 0
          why: They might, if the kernel kept several clusters open. But it has only one for the file, and block 8 needs it.
        - answer: They leave together with block 8
          if: device_bytes_written = 3 * fs.block_size
          why: One request covers one unbroken run of blocks. Block 8 is not a neighbour.
    watch: { from: 2s, to: 6.2s, seconds: 10 }
    explain: |
      A write that does not follow on from the last one [pushes](#push) the open cluster, however small, and opens a new one.

      That is a good guess for a program that writes from start to end. A program that hops about pays for a request at
      every hop.
    claims:
      - device_writes = 1

  - id: your-turn
    title: Your turn
    click_to_write: app
    text: |
      Now you are the program, and you choose which [block](#block) to write next.

      Watch the bracket. A neighbour on its right makes the [cluster](#cluster) grow. A jump [pushes](#push) it.
    invite: Click a block to write it, or use the numbered buttons.
    task:
      text: Make the kernel send exactly two requests, with five blocks between them.
      goals:
        - The disk gets two requests | device_writes = 2
        - They carry five blocks in all | device_bytes_written / fs.block_size = 5
      hint: Write three neighbours from left to right. Jump, and write two more. Then jump again. **Start again** clears the file.
      solution:
        app.commands: |
          read 96KiB
          write 8KiB at 8KiB
          write 8KiB at 16KiB
          write 8KiB at 24KiB
          write 8KiB at 48KiB
          write 8KiB at 56KiB
          write 8KiB at 80KiB
      after: A jump to block 0 is different. It pushes nothing, because the kernel just forgets the open cluster. That quirk is a clue in one of the case studies.
    runs:
      zero: { app.commands: 'read 96KiB, write 8KiB at 16KiB, write 8KiB at 24KiB, write 8KiB at 0' }
    claims:
      - zero:device_writes = 0
