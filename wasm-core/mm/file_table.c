// Makes room in a table of files.
#include "mm/file_table.h"

#include "sim/arena.h"

void file_table_insert(file_table_t *table, int32_t place, struct file *const *files,
                       int32_t count) {
    if (table->length + count > table->capacity) {
        struct file *const *old = table->at;
        table->capacity = 2 * table->capacity + count;
        table->at = arena_new(struct file *, table->capacity);
        for (int32_t kept = 0; kept < table->length; kept++)
            table->at[kept] = old[kept];
    }
    for (int32_t moved = table->length - 1; moved >= place; moved--)
        table->at[moved + count] = table->at[moved];
    for (int32_t added = 0; added < count; added++)
        table->at[place + added] = files[added];
    table->length += count;
}
