// Runs a loaded machine, and answers questions about it.
#include "api/engine.h"
#include "api/load.h"
#include "machine/power.h"
#include "observe/observe.h"
#include "sim/stride.h"

// Half of this has room for the widest sample.
#define SURVEY_WORDS 16384

void engine_watch_kind(int32_t kind, bool keep, bool stop) {
    if (kind < 0 || kind >= TRACE_KIND_COUNT)
        return;
    trace_watch.kinds[kind].keep = keep;
    trace_watch.kinds[kind].stop = stop;
}

static void begin_stride(int32_t max_events) {
    trace_watch.stop_seen = false;
    trace_watch.length = 0;
    output.length = 0;
    stride.last_event = engine_events() + max_events;
    stride.state_budget_bytes = loading.state_bytes + STATE_BUDGET_BYTES;
}

// False if it gave up on the way.
static bool advance(int64_t until_ns) {
    while (sim_clock->status == STATUS_RUNNING && clock_next_ns() <= until_ns) {
        if (!trace_watch.stop_seen && stride_is_full())
            return false;
        if (delays_watched)
            delays_count_until(clock_next_ns());
        else
            stride.skip_until_ns = until_ns;
        clock_fire_next();
        stride.skip_until_ns = 0;
        clock_stop(budget_spent());
        if (sim_clock->status != STATUS_RUNNING)
            power_run_stopped();
        if (trace_watch.stop_seen)
            until_ns = now_ns();
    }
    if (sim_clock->status == STATUS_RUNNING)
        sim_clock->now_ns = max(now_ns(), until_ns);
    return true;
}

bool engine_advance(int64_t until_ns, int32_t max_events) {
    begin_stride(max_events);
    return !is_loaded() || advance(until_ns);
}

static struct {
    int32_t length;
    double words[SURVEY_WORDS];
} survey;

// Turns words into JavaScript's kind of number, which is several times quicker here than there.
// `to` may be `from`.
static void *to_doubles(void *to, const void *from, size_t count) {
    typedef union {
        int64_t word;
        double number;
    } __attribute__((may_alias)) either_t;
    either_t *next = to;
    const either_t *source = from;
    for (; count >= 8; count -= 8)
        unrolled_for (int at = 0; at < 8; at++)
            next++->number = (double)source++->word;
    for (; count > 0; count--)
        next++->number = (double)source++->word;
    return to;
}

// The output holds the flow's records meanwhile, so the sample is moved out of their way.
static void take_sample(void) {
    int32_t start = output.length;
    observe_sample();
    int32_t width = output.length - start;
    SIM_ASSERT(survey.length + width <= SURVEY_WORDS);
    to_doubles(&survey.words[survey.length], &output.words[start], (size_t)width);
    survey.length += width;
    output.length = start;
}

int32_t engine_survey(int64_t first_ns, int64_t step_ns, int32_t max_rows, int32_t max_events) {
    begin_stride(max_events);
    survey.length = 0;
    if (!is_loaded())
        return 0;
    int32_t rows = 0;
    for (int64_t at_ns = first_ns;
         rows < max_rows && survey.length <= SURVEY_WORDS / 2 && advance(at_ns);) {
        take_sample();
        rows++;
        if (sim_clock->status != STATUS_RUNNING || __builtin_add_overflow(at_ns, step_ns, &at_ns))
            break;
    }
    return rows;
}

const double *engine_survey_rows(void) {
    return survey.words;
}

int32_t engine_survey_length(void) {
    return survey.length;
}

int64_t engine_now(void) {
    return is_loaded() ? now_ns() : 0;
}

int64_t engine_events(void) {
    return is_loaded() ? sim_clock->fired : 0;
}

status_t engine_status(void) {
    return is_loaded() ? sim_clock->status : STATUS_ENDED;
}

uint64_t engine_hash(void) {
    return is_loaded() ? trace_hash() : 0;
}

const double *engine_take_trace(void) {
    size_t words = (size_t)trace_watch.length * sizeof(trace_record_t) / sizeof(int64_t);
    trace_watch.length = 0;
    return to_doubles(trace_watch.records, trace_watch.records, words);
}

int32_t engine_trace_length(void) {
    return trace_watch.length;
}

void engine_pick(int32_t thread) {
    if (is_loaded())
        watched_threads_pick(thread);
}

void engine_watch_page(int32_t file, int64_t block) {
    if (is_loaded())
        observe_page(file, block);
}

void engine_watch_flow(void) {
    output.length = 0;
    if (is_loaded())
        observe_flow();
}

void engine_watch_delays(void) {
    if (is_loaded())
        observe_delays(true);
}

int32_t engine_view(int32_t focus_task) {
    output.length = 0;
    if (is_loaded())
        observe_view(focus_task);
    return output.length;
}

int32_t engine_sample(void) {
    output.length = 0;
    if (is_loaded())
        observe_sample();
    return output.length;
}

int32_t engine_report(void) {
    output.length = 0;
    if (is_loaded())
        observe_report();
    return output.length;
}

int32_t engine_facts(int32_t device) {
    output.length = 0;
    if (is_loaded() && device >= 0 && device < settings->nr_devices &&
        super_blocks[device].fs->names)
        super_blocks[device].fs->names->list_facts(&super_blocks[device]);
    return output.length;
}

const double *engine_take_output(void) {
    size_t words = (size_t)output.length;
    output.length = 0;
    return to_doubles(output.words, output.words, words);
}

int32_t engine_output_length(void) {
    return output.length;
}

size_t engine_state_size(void) {
    return arena_used();
}

void *engine_state(size_t bytes) {
    bool possible = bytes == arena_used() || (bytes >= loading.state_bytes &&
                                              bytes - loading.state_bytes <= STATE_BUDGET_BYTES);
    extents_forget_lookups();
    return is_loaded() && possible ? arena_resize(bytes) : NULL;
}
