// ext4_create(), ext4_link(), ext4_rename() and ext4_unlink() of fs/ext4/namei.c.
//
// Each changes its directories and inodes in one handle, so with a journal a cut leaves all of the
// call or none of it. None of them waits for any data. A directory has one block, however many
// names are in it. Leaves out the links that "." and ".." are.
#include "fs/ext4/facts.h"
#include "fs/ext4/mballoc.h"
#include "fs/ext4/operations.h"
#include "fs/ext4/transaction.h"
#include "mm/durable.h"

bool ext4_exists(const file_t *file) {
    return EXT4_I(file)->links > 0;
}

static bool can_hold_names(const file_t *directory) {
    return directory && directory->kind == BUFFER_DIRECTORY && ext4_exists(directory);
}

static bool is_unused(path_t path) {
    return can_hold_names(path.directory) && !entry_at(path);
}

static bool leads_to(path_t path, const file_t *file) {
    return entry_at(path) && entry_at(path)->file == file;
}

static void dirty_directory(file_t *directory) {
    ext4_dirty_metadata(ext4_of(directory), EXT4_I(directory)->directory_block);
    ext4_mark_inode_dirty(directory, false);
}

static void ext4_add_entry(path_t path, file_t *file) {
    ext4_inode_t *directory = EXT4_I(path.directory);
    fact_begin(file, &directory->facts,
               (report_fact_t){.kind = FACT_KIND_ENTRY,
                               .directory = directory->ino,
                               .name = path.name,
                               .place = directory->directory_block});
    EXT4_I(file)->parent = path.directory;
    dirty_directory(path.directory);
    ext4_mark_inode_dirty(file, false);
}

static void ext4_delete_entry(path_t path) {
    fact_end(&EXT4_I(path.directory)->facts, entry_at(path));
    dirty_directory(path.directory);
}

static void drop_link(file_t *file) {
    EXT4_I(file)->links--;
    ext4_mark_inode_dirty(file, false);
}

// The first script's directory is the root.
static void make(file_t *file, path_t path) {
    ext4_t *fs = ext4_of(file);
    ext4_inode_t *inode = EXT4_I(file);
    bool is_root = list_empty(&fs->facts);
    if (is_root)
        inode->ino = EXT4_ROOT_INO;
    if (file->kind == BUFFER_DIRECTORY) {
        inode->directory_block = is_root ? EXT4_ROOT_DIRECTORY : fs->next_directory_block++;
        ext4_dirty_metadata(fs, inode->directory_block);
        ext4_dirty_metadata(fs, EXT4_BLOCK_BITMAP);
    }
    ext4_new_inode(file);
    if (path.directory)
        ext4_add_entry(path, file);
}

static bool can_be_made(const file_t *file, path_t path) {
    return !EXT4_I(file)->was_made && (!path.directory || is_unused(path));
}

void ext4_give(file_t *file, path_t path, int64_t blocks) {
    if (!can_be_made(file, path) || sim_clock->status != STATUS_RUNNING)
        return;
    ext4_of(file)->has_given_files |= path.directory != NULL;
    make(file, path);
    if (file->kind != BUFFER_DATA || blocks == 0)
        return;
    for (int64_t block = 0, count = 0; block < blocks; block += count)
        if ((count = ext4_map_blocks(file, block, blocks - block, false)) == 0)
            return;
    EXT4_I(file)->disk_bytes = file->size_bytes = blocks * PAGE_SIZE;
    fact_of_inode(file);
    durable_preexist(file, blocks);
    durable_reach(file, 0, blocks);
}

// The call that follows looks at the transaction's age, so that a commit does not come between the
// two.
step_t ext4_create(thread_t *thread, file_t *file, path_t path) {
    BEGIN_BARE(thread);
    if (!can_be_made(file, path))
        return DONE;
    AWAIT(ext4_journal_start(thread, ext4_of(file), EXT4_I(path.directory)->ino, RULE_NONE));
    make(file, path);
    EXT4_I(file)->new_entry = true;
    END;
}

step_t ext4_link(thread_t *thread, file_t *file, path_t to) {
    BEGIN_BARE(thread);
    if (!ext4_exists(file) || file->kind != BUFFER_DATA || !is_unused(to))
        return DONE;
    AWAIT(ext4_journal_start(thread, ext4_of(file), EXT4_I(file)->ino, RULE_NONE));
    EXT4_I(file)->links++;
    EXT4_I(file)->new_entry = true;
    ext4_add_entry(to, file);
    ext4_journal_stop(ext4_of(file));
    END;
}

// The script's descriptor goes with the name.
static step_t iput(thread_t *thread, file_t *file) {
    BEGIN_BARE(thread);
    AWAIT(ext4_release_file(thread, file));
    if (EXT4_I(file)->links == 0)
        AWAIT(ext4_evict_inode(thread, file));
    END;
}

static bool can_be_renamed(const file_t *file, path_t from, path_t to) {
    const fact_t *target = entry_at(to);
    if (!leads_to(from, file) || !can_hold_names(to.directory))
        return false;
    for (const file_t *above = to.directory; above; above = EXT4_I(above)->parent)
        if (above == file)
            return false;
    return !target ||
           (target->file != file && target->file->kind == BUFFER_DATA && file->kind == BUFFER_DATA);
}

step_t ext4_rename(thread_t *thread, file_t *file, path_t from, path_t to) {
    struct {
        file_t *replaced;
    } *f = NULL;
    BEGIN(thread, f);
    if (!can_be_renamed(file, from, to))
        return DONE;
    f->replaced = entry_at(to) ? entry_at(to)->file : NULL;
    if (f->replaced)
        AWAIT(ext4_alloc_da_blocks(thread, file));
    AWAIT(ext4_journal_start(thread, ext4_of(file), EXT4_I(file)->ino, RULE_NONE));
    if (f->replaced) {
        ext4_delete_entry(to);
        drop_link(f->replaced);
    } else {
        EXT4_I(file)->new_entry = true;
    }
    ext4_add_entry(to, file);
    ext4_delete_entry(from);
    ext4_journal_stop(ext4_of(file));
    if (f->replaced)
        AWAIT(iput(thread, f->replaced));
    END;
}

step_t ext4_unlink(thread_t *thread, file_t *file, path_t path) {
    BEGIN_BARE(thread);
    bool has_names = file->kind == BUFFER_DIRECTORY && !list_empty(&EXT4_I(file)->facts);
    if (!leads_to(path, file) || has_names)
        return DONE;
    AWAIT(ext4_journal_start(thread, ext4_of(file), EXT4_I(file)->ino, RULE_NONE));
    ext4_delete_entry(path);
    drop_link(file);
    ext4_journal_stop(ext4_of(file));
    AWAIT(iput(thread, file));
    END;
}
