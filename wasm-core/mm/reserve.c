// The wait of a writer that finds the last of memory set aside for others.
#include "mm/reserve.h"

step_t wait_for_reserved_memory(thread_t *thread, int32_t device) {
    mem_cgroup_t *machine = memcg_of(ROOT_GROUP);
    int64_t memory = settings->machine.dirtyable_bytes;
    BEGIN_BARE(thread);
    if (machine->reserved_bytes > 0)
        AWAIT(sleep_on(
            thread, &machine->reclaim_wait, THREAD_WAITING_IO,
            cause_comparing(RULE_MEMORY_FULL, device, memory - unreserved_bytes(), memory)));
    END;
}
