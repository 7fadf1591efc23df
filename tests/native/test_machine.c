// The scheduler and the locks.
#include "machine/lock.h"
#include "rig.h"
#include "sim/arena.h"

static void thinker(int32_t task, int64_t compute_ns, int64_t think_ns,
                    priority_choice_t priority) {
    set_of(task, SETTING_TASK_TYPE, TASK_THINK);
    set_of(task, SETTING_TASK_COMPUTE, compute_ns);
    set_of(task, SETTING_TASK_THINK, think_ns);
    set_of(task, SETTING_TASK_PRIORITY, priority);
}

TEST(equals_share_the_cpus_in_slices) {
    begin(1, 1);
    set(SETTING_MACHINE_CPUS, 2);
    thinker(0, SECONDS, 0, PRIORITY_NORMAL);
    set(SETTING_TASK_COUNT, 4);
    start();
    run_to(800 * MS);
    for (int32_t copy = 0; copy < 4; copy++)
        CHECK_EQUAL(thread_time_in(thread_of(0, copy), THREAD_RUNNING), 400 * MS);
}

TEST(a_better_priority_preempts_and_a_worse_one_starves) {
    begin(1, 3);
    set(SETTING_MACHINE_CPUS, 1);
    thinker(0, SECONDS, 0, PRIORITY_NORMAL);
    thinker(1, MS, 9 * MS, PRIORITY_REALTIME);
    thinker(2, SECONDS, 0, PRIORITY_IDLE);
    start();
    run_to(SECONDS);
    CHECK_EQUAL(thread_time_in(thread_of(0, 0), THREAD_RUNNING), 900 * MS);
    CHECK_EQUAL(thread_time_in(thread_of(1, 0), THREAD_RUNNABLE), 0);
    CHECK_EQUAL(thread_time_in(thread_of(2, 0), THREAD_RUNNING), 0);
}

static lock_t *contested;

static step_t hold_spinlock(thread_t *thread) {
    BEGIN_BARE(thread);
    AWAIT(spin_lock(thread, contested, FN_GETBLK));
    AWAIT(cpu_burn(thread, FN_USER, 10 * MS));
    spin_unlock(thread, contested);
    END;
}

static step_t hold_mutex(thread_t *thread) {
    BEGIN_BARE(thread);
    AWAIT(mutex_lock(thread, contested, FN_GETBLK));
    AWAIT(cpu_burn(thread, FN_USER, 10 * MS));
    mutex_unlock(thread, contested);
    END;
}

static thread_t *three_contend(step_t (*body)(thread_t *)) {
    begin(1, 0);
    start();
    contested = arena_new(lock_t, 1);
    thread_t *threads = arena_new(thread_t, 3);
    for (int index = 0; index < 3; index++)
        thread_start(&threads[index], body, PRIO_USER, true, 0);
    run_to(5 * MS);
    return threads;
}

static void check_lock_statistics(void) {
    run_to(SECONDS);
    const report_lock_t *stats = &locks->stats[contested->lock_class][FN_GETBLK];
    CHECK_EQUAL(stats->acquisitions, 3);
    CHECK_EQUAL(stats->contended, 2);
    CHECK_EQUAL(stats->hold_ns, 30 * MS);
    CHECK_EQUAL(stats->wait_ns, 30 * MS);
    CHECK_EQUAL(stats->wait_max_ns, 20 * MS);
}

TEST(a_spinner_keeps_its_cpu) {
    const thread_t *threads = three_contend(hold_spinlock);
    CHECK(threads[2].wait.state == THREAD_SPINNING && threads[2].cpu);
    CHECK_EQUAL(threads[2].wait.cause.actor, threads[0].id);
    check_lock_statistics();
    CHECK_EQUAL(thread_time_in(&threads[2], THREAD_SPINNING), 20 * MS);
}

TEST(a_mutex_waiter_gives_its_cpu_up) {
    const thread_t *threads = three_contend(hold_mutex);
    CHECK(threads[2].wait.state == THREAD_WAITING_LOCK && !threads[2].cpu);
    check_lock_statistics();
}
