/** What other code can ask of a part, in place of its name. */
export type Feature =
  /** Writes can stay in memory after write() has returned. */
  | 'page-cache'
  /** It holds that data in buffers of one block, and counts those that are dirty. */
  | 'buffers'
  /** It gathers neighbouring buffers into clusters. */
  | 'clusters'
  /** A daemon passes over the dirty queue, to keep it between two marks. */
  | 'bufdaemon'
  /** The dirty buffers of all devices are on one list, which threads walk under one lock. */
  | 'dirty-list'
  /** Each device has a flusher. */
  | 'flushers'
  /** Rules of the reader's own make its decisions. */
  | 'policy'
  /** O_DIRECT bypasses its cache, and a task can have several such calls in flight. */
  | 'direct-io'
  /** It slows writers down by putting them to sleep. */
  | 'pauses'
  /** The length of a pause follows from a curve over the level of unsaved data. */
  | 'position-ratio'
  /** Each device has a base rate for its writers, which is steered. */
  | 'ratelimit'
  /** Time that a writer spent elsewhere is taken off its pause. */
  | 'think-time'
  /** Tasks can be put in groups, each with its own thresholds, flushers and limits. */
  | 'cgroups'
  /** It is tuned by vm.dirty_*, and by the files of each backing device. */
  | 'dirty-sysctls'
  /** It is tuned by the slots of vm.bdflush. */
  | 'bdflush-sysctl'
  /** It is tuned by vfs.* and kern.*. */
  | 'vfs-sysctls'
  /** Its files have names and directories, and it is recovered after a power cut. */
  | 'names'
  /** The device is another machine, which has a file system of its own. */
  | 'remote'
  /** The scheduler passes requests on as they came. */
  | 'arrival-order'
  /** The device has a head to move. */
  | 'seeks'
  /** It must erase before it can write. */
  | 'erases'
  /** It rewrites whole sectors in place, through a small cache of them. */
  | 'sector-cache'
  /** It is memory, and so stores nothing durably. */
  | 'memory-only'
  /** It maps pages to flash, and cleans that. */
  | 'ftl';
