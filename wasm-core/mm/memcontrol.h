// Memory cgroups, after mm/memcontrol.c: whose memory a page is, and how much each group may have.
//
// A group is charged for the cached pages of its tasks' files, for the overhead of those, and for
// its tasks' heaps. The root has no limit of its own, so its record stands for the whole machine.
// Leaves out nested groups, files that groups share, memory.high, swap and the OOM killer.
#pragma once

#include "mm/file.h"

#define ROOT_GROUP 0

// What throttling is told of a group, in bytes.
typedef struct {
    int64_t cached, dirty, writeback;
    int64_t at_ns;
} memcg_stats_t;

typedef struct {
    int32_t id;
    file_table_t files;  // Empty for the root.
    tally_t tally;       // Of those.
    int32_t last_device; // The one for which it last dirtied a page.
    int64_t heap_bytes;
    int64_t reserved_bytes; // Given to tasks that have yet to fill them.
    int64_t locked_bytes;   // Cached pages that writers are copying into.
    memcg_stats_t stats;    // As last counted.

    int32_t reclaim_hand; // The place of the file after the one that reclaim last looked at.
    wait_queue_t reclaim_wait;
    event_t reclaim_timeout;

    int64_t peak_level, peak_charged, reclaimed_bytes;
} mem_cgroup_t;

// A kernel's part in this. Under one that has none, nobody waits here, and groups have no effect.
typedef struct {
    void (*wake_flushers)(void);
    int64_t (*reclaim_timeout_ns)(void); // When a task that begins to wait now looks again.
    void (*marks)(int32_t group, int64_t bytes[MARK_COUNT]); // It only looks.
} memory_manager_t;

typedef struct {
    const memory_manager_t *manager; // May be NULL.
    event_t stats_flush;
    mem_cgroup_t groups[];
} mem_cgroups_t;

extern mem_cgroups_t *mem_cgroups;

static inline mem_cgroup_t *memcg_of(int32_t group) {
    return &mem_cgroups->groups[group];
}

// How many have an effect, besides the root.
static inline int32_t nr_mem_cgroups(void) {
    return mem_cgroups->manager ? settings->nr_groups : 0;
}

void mem_cgroups_create(void);

// Called by a kernel as it boots.
void mem_cgroups_enable(const memory_manager_t *manager);

// Before any of the file's blocks is cached.
void mem_cgroup_adopt(file_t *file, int32_t group);

// The tally of the file's group has changed, by so many dirty bytes.
void mem_cgroup_changed(const file_t *file, int64_t dirtied_bytes);

static inline const tally_t *memcg_tally(const mem_cgroup_t *memcg) {
    return memcg->id == ROOT_GROUP ? &cache->tally : &memcg->tally;
}

// memory.max, which is NEVER if there is none, and memory.current.
int64_t mem_cgroup_max(const mem_cgroup_t *memcg);
int64_t mem_cgroup_charged(const mem_cgroup_t *memcg);

// The bytes of files that it has room for, beside heaps and overhead. NEVER if it has no limit.
int64_t mem_cgroup_cache_limit(const mem_cgroup_t *memcg);

// Adding up every CPU's counters is costly, so the kernel does it only now and then.
memcg_stats_t mem_cgroup_wb_stats(const mem_cgroup_t *memcg);
