// Keeps unsaved data within memory, in kernels that have no memory_manager_t.
//
// A real writer gets each page before it copies into it. Here it copies a batch at a time, and
// others run meanwhile, so it sets the batch's memory aside first. Leaves out reads. Under Linux,
// metadata does not wait, since the kernel may take it from reserves that are not dirtyable.
#pragma once

#include "mm/memcontrol.h"

// What is neither unsaved nor set aside. It may be less than nothing.
static inline int64_t unreserved_bytes(void) {
    return settings->machine.dirtyable_bytes - tally_level(&cache->tally) -
           memcg_of(ROOT_GROUP)->reserved_bytes;
}

static inline void reserve_memory(int64_t bytes) {
    memcg_of(ROOT_GROUP)->reserved_bytes += bytes;
}

// Call it once the data is dirty.
static inline void unreserve_memory(int64_t bytes) {
    mem_cgroup_t *machine = memcg_of(ROOT_GROUP);
    machine->reserved_bytes -= bytes;
    if (!list_empty(&machine->reclaim_wait))
        wake_up_all(&machine->reclaim_wait);
}

// Sleeps until another writer has filled what it set aside. It returns at once if none has any.
step_t wait_for_reserved_memory(thread_t *thread, int32_t device);
