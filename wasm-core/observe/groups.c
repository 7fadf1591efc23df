// What the View, a sample and the report say of each cgroup.
#include "mm/memcontrol.h"
#include "observe/observe.h"
#include "sim/output.h"

static view_group_t view_of(int32_t group) {
    const mem_cgroup_t *memcg = memcg_of(group);
    memcg_stats_t stats = mem_cgroup_wb_stats(memcg);
    int64_t marks[MARK_COUNT] = {0};
    mem_cgroups->manager->marks(group, marks);
    return (view_group_t){
        .group = group,
        .max_bytes = settings->groups[group].memory_max_bytes,
        .charged_bytes = mem_cgroup_charged(memcg),
        .heap_bytes = memcg->heap_bytes,
        .dirty_bytes = memcg->tally.dirty,
        .writeback_bytes = memcg->tally.writeback,
        .clean_bytes = memcg->tally.clean,
        .reclaimed_bytes = memcg->reclaimed_bytes,
        .counted_bytes = stats.dirty + stats.writeback,
        .counted_ns = stats.at_ns,
        .background_bytes = marks[MARK_BACKGROUND],
        .freerun_bytes = marks[MARK_FREERUN],
        .setpoint_bytes = marks[MARK_SETPOINT],
        .limit_bytes = marks[MARK_LIMIT],
    };
}

void observe_groups(void) {
    const mem_cgroup_t *machine = memcg_of(ROOT_GROUP);
    if (mem_cgroups->manager)
        *output_add(view_memory_t) = (view_memory_t){machine->heap_bytes, machine->reclaimed_bytes};
    for (int32_t group = 1; group <= nr_mem_cgroups(); group++)
        *output_add(view_group_t) = view_of(group);
}

void sample_groups(void) {
    for (int32_t group = nr_mem_cgroups(); group >= 1; group--) {
        view_group_t view = view_of(group);
        *output_row(sample_group_t) = (sample_group_t){
            .level_bytes = view.dirty_bytes + view.writeback_bytes,
            .dirty_bytes = view.dirty_bytes,
            .writeback_bytes = view.writeback_bytes,
            .charged_bytes = view.charged_bytes,
            .background_bytes = view.background_bytes,
            .freerun_bytes = view.freerun_bytes,
            .limit_bytes = view.limit_bytes,
        };
    }
}

void report_groups(void) {
    for (int32_t group = 1; group <= nr_mem_cgroups(); group++) {
        const mem_cgroup_t *memcg = memcg_of(group);
        *output_add(report_group_t) = (report_group_t){
            .group = group,
            .peak_bytes = memcg->peak_level,
            .peak_charged_bytes = max(memcg->peak_charged, mem_cgroup_charged(memcg)),
            .reclaimed_bytes = memcg->reclaimed_bytes,
        };
    }
}
