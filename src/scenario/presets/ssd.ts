/** SSDs, from one whose pages can be counted to a terabyte. */
import { HARDWARE } from './hardware';
import type { PresetFile } from './preset';

const group = 'Inside an SSD';

/** The timings of the flash homework of "Operating Systems: Three Easy Pieces": 40, 10 and 1,000 µs. */
const TEXTBOOK: PresetFile = {
  name: 'textbook-ssd',
  label: 'The textbook’s SSD',
  group,
  controls: ['script.commands', 'ssd.mode', 'ssd.cleaning'],
  furtherControls: [
    'ssd.logical_pages',
    'ssd.blocks',
    'ssd.pages_per_block',
    'ssd.gc_high_blocks',
    'ssd.gc_low_blocks',
  ],
  outcomes: {
    erases: 'Erases',
    programs: 'Pages programmed',
    reads: 'Pages read',
    gc_pages_copied: 'Pages copied',
    write_amplification: 'Write amplification',
  },
  scenario: {
    version: 1,
    title: 'Flash cannot be overwritten. So what does a rewrite do?',
    kernel: 'write-through',
    duration: '24h',
    until: 'done',
    machine: { dirtyable: '1MiB' },
    devices: [
      {
        name: 'ssd',
        type: 'ssd',
        rate: 102_400_000,
        flash_read_rate: 409_600_000,
        block_erase_time: '1ms',
        cleaning: 'round-robin',
        logical_pages: 12,
        blocks: 6,
        pages_per_block: 4,
        gc_high_blocks: 5,
        gc_low_blocks: 4,
      },
    ],
    tasks: [
      {
        name: 'script',
        type: 'script',
        think: '40us',
        commands:
          'w0:a,w1:b,w2:c,w3:d,w4:e,w5:f,w6:g,w7:h,w1:i,w2:j,r1,t6,w8:k,w1:l,w5:m,w9:n,w8:o,w2:p,w4:q,w1:r,w9:s,r0,r6',
      },
    ],
  },
};

const real = (
  name: string,
  label: keyof typeof HARDWARE,
  title: string,
  block: string,
  duration: string,
): PresetFile => ({
  name,
  label: `${label === 'SATA SSD' ? 'A' : 'An'} ${label}`,
  group,
  controls: ['ssd.history', 'ssd.spare', 'ssd.full', 'ssd.cleaning', 'ssd.pages_per_block'],
  outcomes: {
    write_amplification: 'Write amplification',
    'fio.mib_s': 'Throughput',
    'fio.write_p50_ms': 'A write(), median',
    'fio.write_max_ms': 'A write(), worst',
  },
  scenario: {
    version: 1,
    title,
    duration,
    machine: { dirtyable: '1GiB' },
    devices: [{ name: 'ssd', ...HARDWARE[label], history: 'worn-in' }],
    tasks: [{ name: 'fio', block, pattern: 'random', o_direct: true }],
  },
});

export const SSDS: readonly PresetFile[] = [
  TEXTBOOK,
  real('sd-card', 'SD card', 'Why does a used card stop for half a second at a time?', '64KiB', '120s'),
  real('sata-ssd', 'SATA SSD', 'Why is a full SSD so much slower than a new one?', '512KiB', '60s'),
  real('nvme', 'NVMe drive', 'What does a server’s drive buy with its spare flash?', '1MiB', '15s'),
];
