// The flusher does no more than its policy says: there is no timer, threshold or reclaim behind it.
//
// A rule that fires leaves a job. The flusher serves the topmost job, a request at a time, and the
// rules are looked at again after each. They are also looked at after every write() and completion,
// and at every tick, even while the flusher sleeps on a full queue.
#include "kernels/policy/flusher.h"

#include "kernels/policy/interpret.h"
#include "kernels/policy/pick.h"
#include "machine/sched.h"
#include "mm/file_io.h"

// Runs the flusher's rules, and ends the jobs that are over. Returns the topmost left, or NONE.
static int32_t review_jobs(flusher_t *flusher) {
    int32_t topmost = NONE;
    decide(flusher, NULL, ENTRY_FLUSHER);
    for (int32_t rule = ruler->program->nr_rules - 1; rule >= 0; rule--) {
        job_t *job = &flusher->jobs[rule];
        if (job->left_bytes <= 0)
            continue;
        bool waits_for_more = ruler->program->rules[rule].until != NONE;
        if (waits_for_more ? is_over(flusher, NULL, rule) : tally_of(flusher)->dirty == 0)
            job->left_bytes = 0;
        else
            topmost = rule;
    }
    return topmost;
}

static span_t work_for(flusher_t *flusher, int32_t rule) {
    return rule == NONE ? (span_t){0} : pick_blocks(flusher, ruler->program->rules[rule].pick);
}

static void count_sent(flusher_t *flusher, const span_t *span, int64_t blocks) {
    job_t *job = &flusher->jobs[flusher->serving];
    job->left_bytes -= blocks * span->file->block_bytes;
    job->total += blocks * span->file->block_bytes;
    job->pending += blocks;
    // So that a block which is dirtied again at once cannot keep either from moving on.
    pick_t pick = ruler->program->rules[flusher->serving].pick;
    if (pick != PICK_OLDEST)
        (pick == PICK_PLACE ? &flusher->sweep : &flusher->turn)->first = span->first + blocks;
    look_soon(flusher);
}

static step_t flusher_main(thread_t *thread) {
    flusher_t *flusher = container_of(thread, flusher_t, thread);
    struct {
        span_t span;
        cause_t cause;
        int64_t most, sent;
    } *f = NULL;
    BEGIN(thread, f);
    for (;;) {
        flusher->serving = review_jobs(flusher);
        f->span = work_for(flusher, flusher->serving);
        if (!f->span.file) {
            flusher->serving = NONE;
            AWAIT(sleep_on(thread, &flusher->rest, THREAD_SLEEPING, cause_of(RULE_NO_WORK)));
            continue;
        }
        f->cause = cause_of_rule(flusher, RULE_POLICY_WRITE, flusher->serving);
        f->most = min(f->span.end - f->span.first,
                      blocks_for(f->span.file, flusher->jobs[flusher->serving].left_bytes));
        AWAIT(file_write_run(thread, f->span.file, EXTENT_DIRTY, f->span.first, f->most, &f->cause,
                             &f->sent));
        count_sent(flusher, &f->span, f->sent);
    }
    END;
}

static void look(event_t *event) {
    flusher_t *flusher = container_of(event, flusher_t, look);
    int32_t rule = review_jobs(flusher);
    if (!list_empty(&flusher->rest) && work_for(flusher, rule).file)
        wake_up_all(&flusher->rest);
    int64_t promised_bytes = 0;
    list_for_each (writer, &flusher->held, writer_t, link) {
        bool may_go = writer->rule == NONE
                          ? has_room_for(promised_bytes + writer->bytes)
                          : writer->pause_ns == 0 && is_over(flusher, writer, writer->rule);
        if (may_go) {
            promised_bytes += writer->bytes;
            wake_early(&writer->process->thread);
        }
    }
}

void look_soon(flusher_t *flusher) {
    if (!event_pending(&flusher->look))
        event_schedule(&flusher->look, now_ns());
}

const writer_t *longest_held(void) {
    const writer_t *longest = NULL;
    for_each_flusher(flusher) {
        const writer_t *first = list_first(&flusher->held, writer_t, link);
        if (first && (!longest || first->since_ns < longest->since_ns))
            longest = first;
    }
    return longest;
}

// Stops a run in which somebody waits, and for long nothing has been written that could end that.
// A writer waits for its own device, or for any to free memory. A run may wait for all to be safe.
static void give_up_if_stuck(int64_t stirred_ns) {
    const writer_t *writer = longest_held();
    bool is_paused = writer && writer->rule != NONE;
    int64_t since_ns = is_paused ? flusher_of(writer->file)->stirred_ns : stirred_ns;
    if (writer)
        since_ns = max(since_ns, writer->since_ns);
    else if (settings->run.until == UNTIL_DURABLE && ruler->tasks_left == 0 &&
             cache->tally.dirty > 0)
        for_each_flusher(flusher) since_ns = max(since_ns, flusher->dirtied_ns);
    else
        return;
    if (now_ns() - since_ns >= settings->run.patience_ns)
        clock_stop(is_paused ? STATUS_NEVER_LETS_GO : STATUS_NEVER_WRITES);
}

static void tick(event_t *event) {
    int64_t stirred_ns = 0;
    for_each_flusher(flusher) {
        if (tally_of(flusher)->writeback > 0)
            flusher->stirred_ns = now_ns();
        stirred_ns = max(stirred_ns, flusher->stirred_ns);
        look(&flusher->look);
    }
    give_up_if_stuck(stirred_ns);
    event_schedule(event, now_ns() + TICK_NS);
}

void flushers_create(void) {
    ruler->flushers = arena_new(flusher_t, settings->nr_devices);
    for_each_queue (queue) {
        flusher_t *flusher = &ruler->flushers[queue->device.id];
        flusher->queue = queue;
        flusher->serving = NONE;
        flusher->look.fire = look;
        for (int32_t rule = 0; rule < ruler->program->nr_rules; rule++)
            flusher->jobs[rule].latest_ns = NONE;
        daemon_start(&flusher->thread, flusher_main, ROLE_FLUSHER, queue->device.id, PRIO_DAEMON,
                     false);
        decide(flusher, NULL, ENTRY_START);
    }
    ruler->tick.fire = tick;
    event_schedule(&ruler->tick, TICK_NS);
}
