// Keeps each group's accounts, and the stale copy of them that throttling goes by.
#include "mm/memcontrol.h"

#include "sim/arena.h"

mem_cgroups_t *mem_cgroups;

void mem_cgroups_create(void) {
    size_t groups_bytes = (size_t)(1 + settings->nr_groups) * sizeof(mem_cgroup_t);
    mem_cgroups = arena_alloc(sizeof(mem_cgroups_t) + groups_bytes);
    for (int32_t group = 0; group <= settings->nr_groups; group++)
        memcg_of(group)->id = group;
}

static memcg_stats_t count(const mem_cgroup_t *memcg) {
    return (memcg_stats_t){.cached = memcg->tally.cached,
                           .dirty = memcg->tally.dirty,
                           .writeback = memcg->tally.writeback,
                           .at_ns = now_ns()};
}

static void flush_memcg_stats_dwork(event_t *event) {
    for (int32_t group = 1; group <= settings->nr_groups; group++)
        memcg_of(group)->stats = count(memcg_of(group));
    event_schedule(event, now_ns() + settings->machine.group_stats_interval_ns);
}

void mem_cgroups_enable(const memory_manager_t *manager) {
    mem_cgroups->manager = manager;
    mem_cgroups->stats_flush.fire = flush_memcg_stats_dwork;
    if (settings->nr_groups > 0 && settings->machine.group_stats_interval_ns > 0)
        flush_memcg_stats_dwork(&mem_cgroups->stats_flush);
}

memcg_stats_t mem_cgroup_wb_stats(const mem_cgroup_t *memcg) {
    return settings->machine.group_stats_interval_ns > 0 ? memcg->stats : count(memcg);
}

void mem_cgroup_adopt(file_t *file, int32_t group) {
    SIM_ASSERT(file->group == ROOT_GROUP && file->tally.cached == 0);
    file->group = group;
    if (group != ROOT_GROUP)
        file_table_add(&memcg_of(group)->files, file);
}

void mem_cgroup_changed(const file_t *file, int64_t dirtied_bytes) {
    mem_cgroup_t *memcg = memcg_of(file->group);
    if (dirtied_bytes > 0)
        memcg->last_device = file->queue->device.id;
    memcg->peak_level = max(memcg->peak_level, tally_level(&memcg->tally));
}

int64_t mem_cgroup_max(const mem_cgroup_t *memcg) {
    int64_t bytes = settings->groups[memcg->id].memory_max_bytes;
    return bytes > 0 ? bytes / PAGE_SIZE * PAGE_SIZE : NEVER;
}

int64_t mem_cgroup_charged(const mem_cgroup_t *memcg) {
    int64_t pages = memcg_tally(memcg)->cached / PAGE_SIZE;
    int64_t per_overhead_page = settings->machine.cache_overhead;
    int64_t overhead = per_overhead_page > 0 ? pages / per_overhead_page : 0;
    return (pages + overhead) * PAGE_SIZE + memcg->heap_bytes;
}

int64_t mem_cgroup_cache_limit(const mem_cgroup_t *memcg) {
    if (memcg->id == ROOT_GROUP)
        return settings->machine.dirtyable_bytes - memcg->heap_bytes;
    if (mem_cgroup_max(memcg) == NEVER)
        return NEVER;
    int64_t pages = max(mem_cgroup_max(memcg) - memcg->heap_bytes, 0) / PAGE_SIZE;
    int64_t per_overhead_page = settings->machine.cache_overhead;
    int64_t overhead = per_overhead_page > 0 ? div_round_up(pages, per_overhead_page + 1) : 0;
    return (pages - overhead) * PAGE_SIZE;
}
