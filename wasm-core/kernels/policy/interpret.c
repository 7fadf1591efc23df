// The stack machine, and the gauges that it can read.
//
// bytecode.c has shown that no instruction can reach outside the stack, the code or a table. What
// is left to see to here is arithmetic, which saturates and takes x / 0 for 0, and the step budget.
// Leaves out the CPU time that a real kernel would spend on deciding.
#include "kernels/policy/interpret.h"

#include "kernels/policy/pick.h"

// So many steps cost about as much as an event, and count as one. The event budget then bounds
// them.
#define STEPS_PER_EVENT 200

static int64_t idle_ns(const queue_t *queue) {
    const int64_t *done_ns = queue->device.last_done_ns;
    return queue->held[OP_READ] + queue->held[OP_WRITE] > 0
               ? 0
               : now_ns() - max(max(done_ns[OP_READ], done_ns[OP_WRITE]), 0);
}

static int64_t read_gauge(flusher_t *flusher, const writer_t *writer, gauge_t gauge) {
    const queue_t *queue = flusher->queue;
    switch (gauge) {
    case GAUGE_DIRTY:
        return tally_of(flusher)->dirty;
    case GAUGE_QUEUED:
        return tally_of(flusher)->writeback;
    case GAUGE_UNSAVED:
        return tally_level(tally_of(flusher));
    case GAUGE_ALL_UNSAVED:
        return tally_level(&cache->tally);
    case GAUGE_MEMORY:
        return settings->machine.dirtyable_bytes;
    case GAUGE_AGE:
        return dirty_age_ns(flusher);
    case GAUGE_REQUESTS:
        return (queue->held[OP_READ] + queue->held[OP_WRITE]) * POLICY_ONE;
    case GAUGE_IDLE:
        return idle_ns(queue);
    case GAUGE_BUSY:
        return device_busy_ns(&queue->device, OP_WRITE);
    case GAUGE_COMPLETED:
        return flusher->completed_bytes;
    case GAUGE_DIRTIED:
        return flusher->dirtied_bytes;
    case GAUGE_QUIET:
        return now_ns() - flusher->dirtied_ns;
    case GAUGE_WRITERS:
        return flusher->writers * POLICY_ONE;
    case GAUGE_SYNCERS:
        return flusher->syncers * POLICY_ONE;
    case GAUGE_TIME:
        return now_ns();
    case GAUGE_THIS_WRITE:
        return writer ? writer->bytes : 0;
    case GAUGE_THIS_FILE:
        return writer ? tally_level(&writer->file->tally) : 0;
    case GAUGE_COUNT:
        break;
    }
    return 0;
}

static int64_t scale(int64_t value, int64_t times, int64_t over) {
    __int128 result = over == 0 ? 0 : (__int128)value * times / over;
    return result > VALUE_MAX ? VALUE_MAX : result < -VALUE_MAX ? -VALUE_MAX : (int64_t)result;
}

// Rounds that went by while nobody looked are not made up for.
static bool comes_round(int64_t *last_ns, int64_t period_ns) {
    int64_t since_ns = now_ns() - *last_ns;
    if (since_ns < period_ns)
        return false;
    *last_ns = now_ns() - since_ns % period_ns;
    return true;
}

static job_t *fire(flusher_t *flusher, const writer_t *writer, int32_t rule) {
    int32_t gauge = ruler->program->rules[rule].gauge;
    flusher->jobs[rule].reading = gauge == NONE ? 0 : read_gauge(flusher, writer, (gauge_t)gauge);
    return &flusher->jobs[rule];
}

// A rule that is still at work is not started again.
static void start_job(flusher_t *flusher, const writer_t *writer, int32_t rule, int64_t bytes) {
    if (bytes > 0 && flusher->jobs[rule].left_bytes <= 0)
        fire(flusher, writer, rule)->left_bytes = bytes;
}

// The first pause that applies is the one that counts.
static void give_pause(flusher_t *flusher, writer_t *writer, int32_t rule, int64_t pause_ns) {
    if (!writer || writer->rule != NONE ||
        (pause_ns <= 0 && ruler->program->rules[rule].until == NONE))
        return;
    fire(flusher, writer, rule);
    writer->rule = rule;
    writer->pause_ns = max(pause_ns, 0);
}

// Carries out an instruction that does not jump. Returns the new top of the stack.
static int64_t *execute(flusher_t *flusher, writer_t *writer, const instruction_t *instruction,
                        int64_t *top) {
    int32_t place = instruction->place;
    switch (instruction->opcode) {
    case OPCODE_NUMBER:
        top[1] = instruction->value;
        return top + 1;
    case OPCODE_GAUGE:
        top[1] = min(read_gauge(flusher, writer, (gauge_t)place), VALUE_MAX);
        return top + 1;
    case OPCODE_LOAD:
        top[1] = flusher->variables[place];
        return top + 1;
    case OPCODE_EVERY:
        *top = comes_round(&flusher->timers_ns[place], max(*top, TICK_NS));
        return top;
    case OPCODE_SCALE:
        top[-2] = scale(top[-2], top[-1], *top);
        return top - 2;
    case OPCODE_ADD:
        top[-1] = clamp(top[-1] + *top, -VALUE_MAX, VALUE_MAX);
        break;
    case OPCODE_SUBTRACT:
        top[-1] = clamp(top[-1] - *top, -VALUE_MAX, VALUE_MAX);
        break;
    case OPCODE_LEAST:
        top[-1] = min(top[-1], *top);
        break;
    case OPCODE_MOST:
        top[-1] = max(top[-1], *top);
        break;
    case OPCODE_LESS:
        top[-1] = top[-1] < *top;
        break;
    case OPCODE_EQUAL:
        top[-1] = top[-1] == *top;
        break;
    case OPCODE_STORE:
        if (instruction->value != NONE && flusher->variables[place] != *top)
            flusher->jobs[instruction->value].latest_ns = now_ns();
        flusher->variables[place] = *top;
        break;
    case OPCODE_WRITE:
        start_job(flusher, writer, place, *top);
        break;
    case OPCODE_PAUSE:
        give_pause(flusher, writer, place, *top);
        break;
    default:
        ruler->marks[place] = *top > 0 && *top <= settings->machine.dirtyable_bytes ? *top : NONE;
    }
    return top - 1;
}

static int64_t after_steps(int64_t steps, int64_t answer) {
    ruler->steps += steps;
    sim_clock->fired += ruler->steps / STEPS_PER_EVENT;
    ruler->steps %= STEPS_PER_EVENT;
    return answer;
}

int64_t decide(flusher_t *flusher, writer_t *writer, int32_t address) {
    int64_t stack[1 + POLICY_STACK_MAX] = {0};
    int64_t *top = stack;
    int64_t line = 0;
    for (int64_t steps = 1; steps <= POLICY_STEPS_MAX; steps++) {
        const instruction_t *instruction = &ruler->program->code[address++];
        if (instruction->opcode == OPCODE_END || instruction->opcode == OPCODE_ANSWER)
            return after_steps(steps, *top);
        if (instruction->opcode != OPCODE_JUMP && instruction->opcode != OPCODE_UNLESS) {
            top = execute(flusher, writer, instruction, top);
        } else if (instruction->opcode == OPCODE_JUMP || *top-- == 0) {
            line = instruction->place < address ? instruction->value : line;
            address = instruction->place;
        }
    }
    ruler->looping_line = line;
    clock_stop(STATUS_STEP_BUDGET);
    return 0;
}

bool is_over(flusher_t *flusher, writer_t *writer, int32_t rule) {
    int32_t until = ruler->program->rules[rule].until;
    return until != NONE && decide(flusher, writer, until) != 0;
}
