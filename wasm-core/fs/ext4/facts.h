// What blocks of metadata hold.
//
// Every change gives the file system a new version, and the blocks that it touches take that
// version. A fact, such as "this name leads to inode 12", holds from one version until another. So
// a block is never copied: wherever a write carries it, its version says what is in it.
// Only named files have facts. For the rest it is enough to know which blocks change.
#pragma once

#include "fs/ext4/state.h"

// It holds from the present version on. `owner` may be NULL.
fact_t *fact_begin(file_t *file, list_t *owner, report_fact_t says);
void fact_end(list_t *owner, fact_t *fact);

// States an inode anew, if its links or its stored size have changed.
void fact_of_inode(file_t *file);

// The extent that has a block of a named file, or NULL.
fact_t *extent_with(const file_t *file, int64_t block);

// A directory's entry, or NULL.
fact_t *entry_at(path_t path);

void list_facts(const super_block_t *sb);
