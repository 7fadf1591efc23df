// Everything that the engine exports. src/engine/engine.ts is the other side.
//
// To load a scenario: engine_begin(), engine_order() for each setting and timed event, and
// engine_start(). An order or a start at any other time is refused. Until a start has returned
// REFUSAL_NONE, the other calls find a run that has ended with nothing in it.
#pragma once

#include "abi/records.h"
#include "sim/base.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

refusal_t EXPORT(engine_begin)(int32_t nr_devices, int32_t nr_tasks);
// It takes effect before the run if `at_ns` is NONE.
refusal_t EXPORT(engine_order)(int64_t at_ns, int32_t action, int32_t setting, int32_t index,
                               int64_t value);
refusal_t EXPORT(engine_start)(void);

// Fires the events up to and including `until_ns`. Returns false if it gave up early, because it
// has fired `max_events` or the trace needs emptying; call it again to go on.
bool EXPORT(engine_advance)(int64_t until_ns, int32_t max_events);

// Does what engine_advance() and engine_sample() would for a series of evenly spaced times, as far
// as it gets in one go. Returns how many samples it took. They lie end to end at
// engine_survey_rows(), and have engine_survey_length() words in all.
int32_t EXPORT(engine_survey)(int64_t first_ns, int64_t step_ns, int32_t max_rows,
                              int32_t max_events);
const double *EXPORT(engine_survey_rows)(void);
int32_t EXPORT(engine_survey_length)(void);

// Says whether engine_advance() is to keep trace records of one kind, and whether after one it is
// to finish that instant and return true. This holds until it is said again, also across loads.
void EXPORT(engine_watch_kind)(int32_t kind, bool keep, bool stop);

int64_t EXPORT(engine_now)(void);
int64_t EXPORT(engine_events)(void);
status_t EXPORT(engine_status)(void);
uint64_t EXPORT(engine_hash)(void);

// The records kept by the last engine_advance(). Taking them turns their words into doubles, and
// can be done once.
const double *EXPORT(engine_take_trace)(void);
int32_t EXPORT(engine_trace_length)(void);

// Adds a task's thread to the View and to samples, until the next load or pick.
void EXPORT(engine_pick)(int32_t thread);

// Makes page_step records of one block, until the next load. A file of NONE ends that.
void EXPORT(engine_watch_page)(int32_t file, int64_t block);

// Leaves flow_step records in the output, and has each engine_advance() do so until the next
// load. Call it before the first, and watch no page meanwhile.
void EXPORT(engine_watch_flow)(void);

// From now until the next load, sums up why calls take their time. The report then has the sums.
void EXPORT(engine_watch_delays)(void);

// Each of these four writes its answer in the output and returns its length in words.
int32_t EXPORT(engine_view)(int32_t focus_task);
int32_t EXPORT(engine_sample)(void);
int32_t EXPORT(engine_report)(void);
int32_t EXPORT(engine_facts)(int32_t device); // All that its metadata has ever said of named files.
const double *EXPORT(engine_take_output)(void); // As for the trace.
int32_t EXPORT(engine_output_length)(void);

// A checkpoint is the engine_state_size() bytes at engine_state(that size). To restore one into an
// engine that has loaded the same scenario, copy it to engine_state(its size). That is NULL if no
// checkpoint can have such a size. What is copied there is trusted.
size_t EXPORT(engine_state_size)(void);
void *EXPORT(engine_state)(size_t bytes);

// A patch has a bit for each 32-bit word of the state, set where it differs from the key, and then
// the words that do. engine_patch() leaves one at engine_patch_words(), and returns its length.
// With `as_key`, or if there is no key, the state is compared with zeros, and becomes the key. A
// key is lost when the state has grown much.
bool EXPORT(engine_has_key)(void);
size_t EXPORT(engine_patch)(bool as_key);
const uint32_t *EXPORT(engine_patch_words)(void);

// To apply one, copy it to engine_patch_room(), and say how large the state was when it was made.
uint32_t *EXPORT(engine_patch_room)(size_t words);
void EXPORT(engine_apply_patch)(size_t state_bytes);
