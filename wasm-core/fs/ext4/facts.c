// Keeps every fact, also once it has ceased to hold: an old block on the medium may still say it.
#include "fs/ext4/facts.h"

#include "sim/output.h"

fact_t *fact_begin(file_t *file, list_t *owner, report_fact_t says) {
    ext4_t *fs = ext4_of(file);
    fact_t *fact = arena_new(fact_t, 1);
    fact->says = says;
    fact->says.from = fs->version;
    fact->says.until = NONE;
    fact->says.inode = EXT4_I(file)->ino;
    fact->says.number = file->number;
    fact->file = file;
    list_add_tail(&fs->facts, &fact->link);
    if (owner)
        list_add_after(owner, NULL, &fact->owned); // The newest is the likeliest to be looked for.
    return fact;
}

void fact_end(list_t *owner, fact_t *fact) {
    fact->says.until = ext4_of(fact->file)->version;
    if (owner)
        list_del(owner, &fact->owned);
}

void fact_of_inode(file_t *file) {
    ext4_inode_t *inode = EXT4_I(file);
    report_fact_t says = {.kind = FACT_KIND_INODE,
                          .links = inode->links,
                          .blocks = blocks_for(file, inode->disk_bytes),
                          .place = inode->directory_block};
    fact_t *old = inode->fact;
    if (!file->named || (old && old->says.links == says.links && old->says.blocks == says.blocks))
        return;
    if (old)
        fact_end(NULL, old);
    inode->fact = fact_begin(file, NULL, says);
}

fact_t *extent_with(const file_t *file, int64_t block) {
    list_for_each (extent, &EXT4_I(file)->facts, fact_t, owned)
        if (block >= extent->says.first && block < extent->says.first + extent->says.blocks)
            return extent;
    return NULL;
}

fact_t *entry_at(path_t path) {
    if (path.directory->kind == BUFFER_DIRECTORY)
        list_for_each (entry, &EXT4_I(path.directory)->facts, fact_t, owned)
            if (entry->says.name == path.name)
                return entry;
    return NULL;
}

// If they do not all fit, the reader finds no report_ext4 after them.
void list_facts(const super_block_t *sb) {
    const ext4_t *fs = sb->fs_data;
    const journal_t *journal = fs->journal;
    list_for_each (fact, &fs->facts, fact_t, link) {
        if (output.length > OUTPUT_WORDS - 64)
            return;
        *output_add(report_fact_t) = fact->says;
    }
    *output_add(report_ext4_t) = (report_ext4_t){
        .version = fs->first_version,
        .group = EXT4_GROUP,
        .block_bitmap = EXT4_BLOCK_BITMAP,
        .inode_bitmap = EXT4_INODE_BITMAP,
        .inode_table = EXT4_INODE_TABLE,
        .journal_superblock = journal ? journal->superblock : NONE,
        .log_blocks = journal ? journal->blocks : 0,
        .log_start = journal && was_used_before(fs) ? 0 : NONE,
    };
}
