// Describes each flusher, what each rule is doing, the variables, and who is kept waiting.
#include "kernels/policy/describe.h"

#include "kernels/policy/flusher.h"
#include "sim/output.h"

void policy_marks(int64_t bytes[MARK_COUNT]) {
    __builtin_memcpy(bytes, ruler->marks, sizeof ruler->marks);
}

void policy_counters(int64_t values[COUNTER_COUNT]) {
    const writer_t *writer = longest_held();
    values[COUNTER_LOOPING_LINE] = ruler->looping_line;
    if (writer) {
        values[COUNTER_HELD_THREAD] = writer->process->thread.id;
        values[COUNTER_HELD_RULE] = writer->rule;
        values[COUNTER_HELD_SINCE_NS] = writer->since_ns;
    }
}

void policy_describe(int32_t focus_task) {
    (void)focus_task;
    for_each_flusher(flusher) {
        int32_t device = flusher->queue->device.id;
        cause_t reason = flusher->serving == NONE
                             ? cause_of(RULE_NO_WORK)
                             : cause_of_rule(flusher, RULE_POLICY_WRITE, flusher->serving);
        *output_add(view_flusher_t) = (view_flusher_t){
            .device = device,
            .thread = flusher->thread.id,
            CAUSE_FIELDS(reason),
            .file = NONE,
            .turn_bytes = NONE,
            .next_wake_ns = NONE,
            .ratelimit_bytes_s = NONE,
            .estimate_bytes_s = NONE,
        };
        for (int32_t rule = 0; rule < ruler->program->nr_rules; rule++) {
            const job_t *job = &flusher->jobs[rule];
            int64_t total = job->total;
            list_for_each (writer, &flusher->held, writer_t, link)
                if (writer->rule == rule)
                    total += now_ns() - writer->since_ns;
            *output_add(view_rule_t) =
                (view_rule_t){device, rule, job->pending > 0, job->latest_ns, total};
        }
        for (int32_t variable = 0; variable < ruler->program->nr_variables; variable++)
            *output_add(view_variable_t) =
                (view_variable_t){device, variable, flusher->variables[variable]};
    }
}
