// Files in an order: those of a machine, of a file system or of a cgroup.
//
// A kernel would use a list. But there may be a million files, and a walk along a list has to wait
// for memory at each of them, while a processor can read ahead in a table.
#pragma once

#include "sim/base.h"

struct file;

// All zeroes is an empty table.
typedef struct {
    struct file **at;
    int32_t length, capacity;
} file_table_t;

// Those from this place on move up.
void file_table_insert(file_table_t *table, int32_t place, struct file *const *files,
                       int32_t count);

static inline void file_table_add(file_table_t *table, struct file *file) {
    file_table_insert(table, table->length, &file, 1);
}

// NULL past the end.
static inline struct file *file_at(const file_table_t *table, int32_t place) {
    return place < table->length ? table->at[place] : NULL;
}

// The body may add files. The outer loop runs once, and is there only to declare the counter.
#define for_each_file(item, table)                                                                 \
    for (int32_t place_ = 0, once_ = 1; once_; once_ = 0)                                          \
        for (struct file * (item) = NULL; ((item) = file_at(table, place_)); place_++)

// The same for a walk that may block, with a variable in its coroutine's frame. `member` is where a
// file keeps its place in this table.
#define walk_files(item, table, member)                                                            \
    for ((item) = file_at(table, 0); (item); (item) = file_at(table, (item)->member + 1))
