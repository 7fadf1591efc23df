// Where the engine describes itself: a stream of records from abi/records.h, each after its tag.
// It is outside the arena, and is overwritten by the next question.
#pragma once

#include "abi/records.h"
#include "sim/base.h"

#define OUTPUT_WORDS (1 << 19)

typedef struct {
    int32_t length;
    int64_t words[OUTPUT_WORDS];
} output_t;

extern output_t output;

// Room for one record. Those who call it bound their records, so the stream cannot fill.
void *output_claim(size_t bytes);
void *output_tagged(int64_t tag, size_t bytes);

// Appends a zeroed record and gives a pointer to it.
#define output_add(type) ((type *)output_tagged(TAG_OF_##type, sizeof(type)))
// One without a tag, for rows whose order the reader knows. The caller sets all of it.
#define output_row(type) ((type *)output_claim(sizeof(type)))

// The fields by which a View record carries a cause.
#define CAUSE_FIELDS(cause)                                                                        \
    .rule = (cause).rule, .cause_actor = (cause).actor, .cause_object = (cause).object,            \
    .cause_value = (cause).value, .cause_limit = (cause).limit
