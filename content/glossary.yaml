# A lesson links to an entry as [dirty](#dirty). `glyph` is its icon, and `spot` what it lights up on the stage.
write:
  name: write()
  means: The call with which a program hands bytes to the kernel, to be put in a file.
  spot: program
kernel:
  name: kernel
  means: The core of the operating system. Programs ask it to do everything that involves a device.
program:
  name: program
  means: A running process. On the stage it is a circle, which is filled while it works and empty while it waits.
  spot: program
dd:
  name: dd
  means: A small Unix program that writes data to a file as fast as it is allowed to.
  spot: program
page:
  name: page
  means: A piece of memory of 4 KiB, that is 4,096 bytes. The kernel keeps track of a file's contents page by page.
  spot: cache
page-cache:
  name: page cache
  means: The part of memory in which the kernel keeps pages of files. A power cut wipes it.
  spot: cache
dirty:
  name: dirty
  means: Changed in memory, but not yet on the device. A power cut would lose it.
  glyph: dirty
  spot: dirty
clean:
  name: clean
  means: The same in memory as on the device. The kernel can drop it at any time, and nothing is lost.
  glyph: clean
  spot: cache
written:
  name: being written
  means: On its way to the device, in the queue or in service. It is not safe yet.
  glyph: writing
  spot: queue
durable:
  name: durable
  means: On the medium itself, where it survives a power cut.
  glyph: durable
  spot: device
at-risk:
  name: at risk
  means: Accepted by write(), but not yet durable. It is what a power cut would take at this moment.
  glyph: dirty
  spot: line
lost:
  name: lost
  means: Accepted by write(), and then wiped by a power cut before it was durable.
  glyph: lost
  spot: cache
device:
  name: device
  means: The disk, stick or SSD that keeps data when the power is off. It is far slower than memory.
  spot: device
flusher:
  name: flusher
  means: A thread of the kernel that wakes now and then, and sends dirty pages to the device.
  spot: flusher
queue:
  name: I/O queue
  means: Where requests wait for the device. I/O is short for input and output.
  spot: queue
wbt:
  name: wbt
  means: Writeback throttling, a gate before a device's queue. While reads are slow, it lets fewer writes be under way.
  spot: queue
request:
  name: request
  means: One order to the device, to read or write a run of neighbouring blocks.
  glyph: writing
  spot: queue
write-back:
  name: write-back
  means: Letting write() return once the data is in the cache, and writing it to the device later.
  spot: cache
write-through:
  name: write-through
  means: Making every write() wait until the device has the data.
  spot: device
expiry:
  name: expiry
  means: How long a file may stay dirty before the flusher, at its next wake-up, sends it to the device.
  spot: flusher
background:
  name: background threshold
  means: The amount of dirty data above which the flusher works at once, without waiting for pages to grow old.
  spot: background
share:
  name: a device's share
  means: The part of the thresholds that one device may use. It grows as the device writes, and fades while it is idle.
  spot: background
freerun:
  name: free-run mark
  means: The level above which Linux begins to pause writers, halfway between the background threshold and the limit. A device with strictlimit goes by its own share instead, so its writers can be paused far below this mark.
  spot: freerun
setpoint:
  name: setpoint
  means: The level that the kernel aims for while it throttles. There, writers go exactly as fast as the device.
  spot: setpoint
limit:
  name: limit
  means: The most unsaved data that the kernel allows. At this level writers stop until some has been written.
  spot: limit
throttling:
  name: throttling
  means: Pausing a writer again and again, so that it makes dirty pages no faster than the device takes them.
  glyph: paused
  spot: program
throughput:
  name: throughput
  means: How much data is moved in a second.
sysctl:
  name: sysctl
  means: A setting of the kernel that can be changed while the machine runs, such as vm.dirty_ratio.
fsync:
  name: fsync()
  means: The call with which a program waits until what it has written to one file is durable.
  glyph: waiting-io
  spot: program
commit:
  name: commit
  means: A database's way of making a change final. It writes the change, and waits until that is durable.
  spot: program
unmount:
  name: unmount
  means: What ejecting a device does. It waits until all that was written to the device is durable.
  spot: device
flush:
  name: flush command
  means: An order to a drive to move all that is in its own cache to the medium, and only then to answer.
  spot: drive-cache
drive-cache:
  name: the drive's cache
  means: Memory inside the drive. The drive reports a write as done once it is in there, although a power cut usually wipes it.
  spot: drive-cache
block:
  name: block
  means: The unit in which a file system lays a file out on its device.
  spot: file
buffer:
  name: buffer
  means: What older kernels keep one block in while it is in memory. It plays the part of a page.
  spot: cache
seek:
  name: seek
  means: A jump to another place. A program seeks within a file, which is free. A disk seeks by moving its arm, which is slow.
  spot: device
cluster:
  name: cluster
  means: A run of neighbouring dirty blocks that the kernel gathers, to send them as one request.
  glyph: cluster
  spot: file
push:
  name: push
  means: To close a cluster and send it to the device. The program does not wait for it to arrive.
  glyph: writing
  spot: queue
flash-block:
  name: flash block
  means: A group of flash pages. Pages are written one by one, but can only be erased all together.
  spot: flash-block
erase:
  name: erase
  means: Wiping a whole flash block, so that its pages can be written again. It is slow, and wears the flash.
  glyph: erase
  spot: flash-block
stale:
  name: stale
  means: An old copy of a page in flash. It takes up room until its block is erased.
  spot: flash-block
cleaning:
  name: cleaning
  means: Copying the live pages out of a flash block and erasing it, to get free pages. It is also called garbage collection.
  glyph: erase
  spot: flash-block
spare:
  name: spare flash
  means: Flash that a drive has beyond the size that it offers. It is also called over-provisioning.
  spot: device
amplification:
  name: write amplification
  means: Pages that the flash writes for each page that it is sent. The extra ones are copies, made to free a block for erasing.
lock:
  name: lock
  means: What a thread takes before it touches shared data, so that only one does at a time. The others wait, or spin on their CPU.
  glyph: waiting-lock
  spot: lock
metadata:
  name: metadata
  means: What a file system knows about its files, apart from their contents. It has their names, their sizes and where their blocks lie.
inode:
  name: inode
  means: The record of one file. It has the file's size and the places of its blocks, but not its name.
directory:
  name: directory
  means: A list of names, each of which leads to an inode. It is kept in blocks of its own, and is saved apart from its files.
bitmap:
  name: bitmap
  means: A block with one bit for each block or inode of the file system, which says whether that one is taken.
rename:
  name: rename()
  means: The call that gives a file another name, in one step. A file that had that name loses it. No data is moved.
  spot: program
delayed-allocation:
  name: delayed allocation
  means: Choosing blocks for new data when it is written back, and not in write(). By then more of the file is known, so it can be laid out in one piece.
  spot: dirty
unwritten:
  name: unwritten
  means: A mark on blocks that a file owns, but whose data may not have arrived. They read as zeros, so that nobody sees what they held before.
journal:
  name: journal
  means: A part of the disk in which a file system writes down a set of changes, before it makes them in their own places.
  spot: device
transaction:
  name: transaction
  means: A set of changed blocks that survive a power cut all together or not at all. ext4 gathers the changes of all programs in one, and commits it every few seconds.
commit-block:
  name: commit block
  means: The last block of a transaction in the journal. It says that all the others are there. Without it they are ignored.
checkpoint:
  name: checkpoint
  means: Writing committed changes to their own places, so that their room in the journal or log can be used again.
  spot: device
replay:
  name: replay
  means: Copying the journal's whole transactions to their own places, after a power cut. It is also called recovery.
  spot: device
fsck:
  name: fsck
  means: The program that reads all of a file system's metadata, and mends what disagrees. The name is short for file system check.
  spot: device
barrier:
  name: barrier
  means: A point in a series of writes, such that all before it are durable before any after it. Linux makes one with a flush command.
  spot: drive-cache
cgroup:
  name: cgroup
  means: A group of programs for which Linux keeps separate accounts of memory and I/O, and can set limits. Every container has one.
  spot: group
memory-max:
  name: memory.max
  means: The most memory that a cgroup may use. Its cached pages count too, so its dirty thresholds are shares of this.
  spot: memory
io-max:
  name: io.max
  means: A cgroup's limit on how fast its requests may enter a device's queue. Those that are held back wait before the queue.
  spot: queue
