// Where the time of each task's calls goes, and whose requests were ahead of it meanwhile.
//
// Between two events nothing changes, so each such stretch is put down to what every watched task
// is then waiting for. A wait for the journal is followed to what the journal's thread waits for.
// The sums are outside the simulated state, and are kept only while somebody asks for them.
#include "block/qos/io-max.h"
#include "machine/sched.h"
#include "observe/observe.h"
#include "sim/output.h"

#define DELAYS_MAX 512
#define LINKS_MAX 3

bool delays_watched;

static struct {
    int64_t until_ns;
    int32_t length;
    int32_t latest[WATCHED_WORKERS_MAX]; // Of each lane, which is the likeliest to grow again.
    report_delay_t rows[DELAYS_MAX];
} delays;

void observe_delays(bool watched) {
    delays_watched = watched;
    delays.until_ns = now_ns();
    delays.length = 0;
}

// The daemon that the cause names, as those of a journal do, if that is held up in its turn.
static const thread_t *blocked_actor(const thread_t *thread) {
    list_for_each (daemon, &sched->daemons, thread_t, daemon)
        if (daemon->id == thread->wait.cause.actor && daemon != thread)
            return daemon->wait.state == THREAD_WAITING_IO ? daemon : NULL;
    return NULL;
}

static bool has_a_line(const queue_t *queue) {
    return queue_nr_waiting(queue) > 0 || queue->in_service.length >= queue->device.width;
}

static void follow_to_the_device(report_delay_t *delay, const thread_t *thread) {
    for (int links = 0; links < LINKS_MAX && blocked_actor(thread); links++)
        thread = blocked_actor(thread);
    const cause_t *cause = &thread->wait.cause;
    delay->via = cause->rule;
    delay->work = cause->parent;
    if (cause->object < 0 || cause->object >= settings->nr_devices)
        return;
    const queue_t *queue = &queues[cause->object];
    bool waits_for_pages = cause->rule == RULE_PAGE_WRITEBACK;
    bool waits_for_own_write = cause->rule == RULE_CACHE_FLUSH ||
                               (cause->rule == RULE_DIRECT_IO && delay->call != CALL_READ);
    if ((waits_for_pages && io_max_holds(queue, thread->awaited_file->group)) ||
        (waits_for_own_write && io_max_holds(queue, thread->group))) {
        delay->via = RULE_IO_MAX;
    } else if (has_a_line(queue) && queue->serving_task != NONE &&
               queue->serving_task != delay->task) {
        delay->behind = queue->serving_task;
        delay->behind_op = queue->serving_op;
    }
}

static report_delay_t delay_of(const process_t *process) {
    const wait_t *wait = &process->thread.wait;
    report_delay_t delay = {.task = process->task,
                            .call = process->call == CALL_FDATASYNC ? CALL_FSYNC : process->call,
                            .state = wait->state,
                            .rule = wait->cause.rule,
                            .via = wait->cause.rule,
                            .behind = NONE};
    if (wait->state == THREAD_WAITING_IO)
        follow_to_the_device(&delay, &process->thread);
    return delay;
}

static bool is_alike(const report_delay_t *a, const report_delay_t *b) {
    return a->task == b->task && a->call == b->call && a->state == b->state && a->rule == b->rule &&
           a->via == b->via && a->work == b->work && a->behind == b->behind &&
           a->behind_op == b->behind_op;
}

// With the table full, a new sort of delay is left out.
static void add(int32_t lane, report_delay_t delay, int64_t ns) {
    int32_t at = delays.latest[lane];
    if (at >= delays.length || !is_alike(&delays.rows[at], &delay))
        for (at = 0; at < delays.length && !is_alike(&delays.rows[at], &delay);)
            at++;
    if (at == DELAYS_MAX)
        return;
    if (at == delays.length)
        delays.rows[delays.length++] = delay;
    delays.rows[at].ns += ns;
    delays.latest[lane] = at;
}

void delays_count_until(int64_t at_ns) {
    const watch_list_t *watched = watched_threads();
    int64_t ns = at_ns - delays.until_ns;
    delays.until_ns = at_ns;
    for (int32_t lane = 0; ns > 0 && lane < min(watched->length, WATCHED_WORKERS_MAX); lane++) {
        const worker_t *worker = watched->threads[lane].worker;
        if (worker && worker->process.call != CALL_NONE)
            add(lane, delay_of(&worker->process), ns);
    }
}

void report_delays(void) {
    if (!delays_watched)
        return;
    delays_count_until(now_ns());
    for (int32_t at = 0; at < delays.length; at++)
        *output_add(report_delay_t) = delays.rows[at];
}
