/** A preset and its changes, as in a link: machines with a part missing, idle or out of place. */
export const ODD_MACHINES = [
  'throttle&dd.count=0',
  'throttle&dd.count=1000',
  'throttle&kernel=write-through',
  'throttle&vm.dirty_ratio=0',
  'throttle&dd.type=read',
  'throttle&dd.compute=1ms&dd.type=think',
  'throttle&power_cut=0',
  'usb-stick&kernel=freebsd-2012&cp.size=64MiB',
  'throttle&kernel=freebsd-2000&dd.count=4&disk.type=disk&duration=5',
  'kraus-2012-flash&kernel=linux-6.1',
  'kraus-2012-ramdisk&kernel=write-through',
  'kraus-2012-flash&cp.count=0&duration=5',
  'richards-2000&kernel=freebsd-2012&disk.type=flash',
];
