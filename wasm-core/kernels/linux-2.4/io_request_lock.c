// io_request_lock of drivers/block/ll_rw_blk.c, which guards the request queues of all devices.
//
// Every buffer takes it twice: in blk_get_queue() and in __make_request(). The SCSI driver takes it
// five times for each command. That is a million holds in half a minute, of a microsecond or two.
// Each is played out here, but in a loop of its own and not as an event: the loop catches up with
// the clock whenever somebody joins, and at the earliest moment at which somebody could be done.
// A thread's totals are exact, but it is seen to work first and then to spin for all its waits.
// Leaves out the holds for unplugging and for waiting for a slot, and the CPU that the driver uses.
#include "kernels/linux-2.4/io_request_lock.h"

#include "machine/profile.h"
#include "machine/sched.h"
#include "sim/output.h"

#define HOLDS_PER_BUFFER 2
#define HOLDS_PER_COMMAND 5

// The spinlocks of 2.4 have no order, and the CPU that has just let go of one still has its cache
// line. If it is back within this time it wins again, up to machine.request_lock_streak times.
#define STREAK_GAP_NS 1000

// One hold, and the time from its end until the lock is wanted again.
typedef struct {
    function_t site;
    int64_t hold_ns, gap_ns;
} hold_t;

typedef struct {
    thread_t *thread; // NULL for the driver, and for a CPU that is submitting nothing.
    hold_t holds[2];  // It makes these in turn.
    int64_t left;     // Holds that it has yet to make.
    int64_t asks_ns;  // When it asks for the next. After the last, when it is done.
    link_t link;
} contender_t;

static struct request_lock {
    list_t line;     // Those with holds left, in the order in which they ask.
    list_t finished; // Threads that have made their last hold, and are still spinning.
    int64_t free_ns; // When the latest hold ends.
    contender_t *cpus, driver;
    int64_t *commands_seen; // For each device.
    event_t look;
} * request_lock;

static void join_line(contender_t *contender) {
    link_t *prev = request_lock->line.tail;
    while (prev && list_entry(prev, contender_t, link)->asks_ns > contender->asks_ns)
        prev = prev->prev;
    list_add_after(&request_lock->line, prev, &contender->link);
}

// Makes one hold, and returns whether the contender is back for the next in time to keep the lock.
static bool hold_once(contender_t *contender) {
    const hold_t *hold = &contender->holds[contender->left-- % 2];
    report_lock_t *stats = &locks->stats[LOCK_IO_REQUEST_LOCK][hold->site];
    int64_t waited_ns = max(request_lock->free_ns - contender->asks_ns, 0);
    stats->acquisitions++;
    stats->releases++;
    stats->contended += waited_ns > 0;
    stats->wait_ns += waited_ns;
    stats->wait_max_ns = max(stats->wait_max_ns, waited_ns);
    stats->hold_ns += hold->hold_ns;
    stats->hold_max_ns = hold->hold_ns;
    request_lock->free_ns = contender->asks_ns + waited_ns + hold->hold_ns;
    contender->asks_ns = request_lock->free_ns + hold->gap_ns;
    return contender->left > 0 && hold->gap_ns <= STREAK_GAP_NS;
}

// Plays out every turn that has begun by now.
static void catch_up(void) {
    contender_t *next = NULL;
    while ((next = list_first(&request_lock->line, contender_t, link)) &&
           max(next->asks_ns, request_lock->free_ns) <= now_ns()) {
        list_del(&request_lock->line, &next->link);
        for (int64_t streak = 1; hold_once(next) && streak < settings->machine.request_lock_streak;)
            streak++;
        if (next->left > 0)
            join_line(next);
        else if (next->thread && next->thread->wait.state == THREAD_SPINNING)
            list_add_tail(&request_lock->finished, &next->link);
    }
}

// The time that its remaining holds would take if it had the lock to itself.
static int64_t work_left_ns(const contender_t *contender) {
    const hold_t *even = &contender->holds[0];
    const hold_t *odd = &contender->holds[1];
    return contender->left / 2 * (even->hold_ns + even->gap_ns) +
           (contender->left + 1) / 2 * (odd->hold_ns + odd->gap_ns);
}

// A thread that still works will look for itself. For the others, an event has to.
static void plan_next_look(void) {
    int64_t due_ns = NEVER;
    list_for_each (contender, &request_lock->finished, contender_t, link)
        due_ns = min(due_ns, contender->asks_ns);
    list_for_each (contender, &request_lock->line, contender_t, link)
        if (!contender->thread || contender->thread->wait.state == THREAD_SPINNING)
            due_ns = min(due_ns,
                         max(contender->asks_ns, request_lock->free_ns) + work_left_ns(contender));
    if (due_ns != NEVER)
        event_schedule(&request_lock->look, max(due_ns, now_ns()));
}

static void look(event_t *event) {
    (void)event;
    catch_up();
    for (link_t *at = request_lock->finished.head, *next = NULL; at; at = next) {
        contender_t *contender = list_entry(at, contender_t, link);
        next = at->next;
        if (contender->asks_ns <= now_ns()) {
            list_del(&request_lock->finished, at);
            thread_set_state(contender->thread, THREAD_RUNNING, NONE, cause_of(RULE_NONE));
            event_schedule(&contender->thread->alarm, now_ns());
        }
    }
    plan_next_look();
}

static void ask(contender_t *contender, int64_t holds) {
    catch_up();
    if (contender->left == 0) {
        contender->asks_ns = max(contender->asks_ns, now_ns());
        join_line(contender);
    }
    contender->left += holds;
}

// Names the other thread that is first in line, if there is one.
static cause_t held_by_others(const thread_t *thread) {
    cause_t cause = {.rule = RULE_LOCK_HELD, .actor = NONE, .object = LOCK_IO_REQUEST_LOCK};
    list_for_each (other, &request_lock->line, contender_t, link)
        if (other->thread && other->thread != thread && cause.value++ == 0)
            cause.actor = other->thread->id;
    return cause;
}

// The machine's time to submit a buffer, less what it allows for the lock.
static int64_t unlocked_ns(void) {
    const machine_settings_t *costs = &settings->machine;
    int64_t locked_ns =
        costs->get_queue_time_ns + costs->make_request_time_ns + costs->submit_bh_wait_ns;
    return max(costs->submit_bh_time_ns - locked_ns, 0);
}

step_t submit_under_lock(thread_t *thread, int64_t buffers) {
    const machine_settings_t *costs = &settings->machine;
    if (!costs->io_request_lock || buffers == 0)
        return cpu_burn(thread, FN_SUBMIT_BH, buffers * costs->submit_bh_time_ns);
    contender_t *own = &request_lock->cpus[thread->cpu->id];
    BEGIN_BARE(thread);
    own->thread = thread;
    thread->spinlocks_held++; // It stays on this CPU.
    ask(own, buffers * HOLDS_PER_BUFFER);
    profile_enter(thread, FN_SUBMIT_BH);
    event_schedule(&thread->alarm, now_ns() + work_left_ns(own));
    SUSPEND();
    catch_up();
    if (own->left > 0 || own->asks_ns > now_ns()) {
        thread_set_state(thread, THREAD_SPINNING, NONE, held_by_others(thread));
        if (own->left == 0)
            list_add_tail(&request_lock->finished, &own->link);
        plan_next_look();
        SUSPEND();
    }
    own->thread = NULL;
    thread->spinlocks_held--;
    END;
}

void io_request_lock_driver(const device_t *device) {
    if (!settings->machine.io_request_lock)
        return;
    const int64_t *commands = &device->counters.total.values[DEVICE_COMMANDS];
    int64_t fresh =
        commands[OP_READ] + commands[OP_WRITE] - request_lock->commands_seen[device->id];
    if (fresh > 0) {
        request_lock->commands_seen[device->id] += fresh;
        ask(&request_lock->driver, fresh * HOLDS_PER_COMMAND);
        plan_next_look();
    }
}

void io_request_lock_describe(void) {
    if (!settings->machine.io_request_lock)
        return;
    view_request_lock_t *view = output_add(view_request_lock_t);
    *view = (view_request_lock_t){0};
    for (function_t site = 0; site < FUNCTION_COUNT; site++) {
        const report_lock_t *stats = &locks->stats[LOCK_IO_REQUEST_LOCK][site];
        view->acquisitions += stats->acquisitions;
        view->contended += stats->contended;
        view->hold_ns += stats->hold_ns;
    }
    for (int64_t cpu = 0; cpu < settings->machine.cpus; cpu++)
        if (request_lock->cpus[cpu].thread)
            *output_add(view_submitter_t) =
                (view_submitter_t){.thread = request_lock->cpus[cpu].thread->id};
}

void io_request_lock_init(void) {
    const machine_settings_t *costs = &settings->machine;
    int64_t gap_ns = cpu_time_ns(unlocked_ns() / HOLDS_PER_BUFFER);
    hold_t get_queue = {FN_BLK_GET_QUEUE, cpu_time_ns(costs->get_queue_time_ns), gap_ns};
    hold_t make_request = {FN_MAKE_REQUEST, cpu_time_ns(costs->make_request_time_ns), gap_ns};
    hold_t command = {FN_SCSI_DRIVER, cpu_time_ns(costs->scsi_command_time_ns / HOLDS_PER_COMMAND),
                      gap_ns};
    request_lock = arena_new(struct request_lock, 1);
    request_lock->cpus = arena_new(contender_t, costs->cpus);
    request_lock->commands_seen = arena_new(int64_t, settings->nr_devices);
    request_lock->look.fire = look;
    request_lock->driver = (contender_t){.holds = {command, command}};
    for (int64_t cpu = 0; cpu < costs->cpus; cpu++)
        request_lock->cpus[cpu] = (contender_t){.holds = {get_queue, make_request}};
}
