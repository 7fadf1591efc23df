// Claims wait in the order in which they were made.
#include "fs/ext4/claims.h"

#include "mm/durable.h"

void claim_add(ext4_t *fs, list_t *claims, claim_t claim) {
    claim_t *added = pool_new(&fs->claims, claim_t);
    *added = claim;
    added->truncations = claim.file ? EXT4_I(claim.file)->truncations : 0;
    list_add_tail(claims, &added->link);
}

// Where a handle's claims go.
static list_t *open_claims(const file_t *file) {
    ext4_t *fs = ext4_of(file);
    return fs->journal ? &fs->journal->running->claims
                       : &fs->buffers[inode_block(EXT4_I(file)->ino)].claims;
}

static void cut_claims(const list_t *claims, const file_t *file, int64_t end) {
    list_for_each (claim, claims, claim_t, link)
        if (claim->file == file)
            claim->count = clamp(end - claim->first, 0, claim->count);
}

// Whole files are deleted often, so their claims are not searched for: they go out of date.
void claims_withdraw(file_t *file, int64_t first) {
    if (first == 0) {
        EXT4_I(file)->truncations++;
        return;
    }
    cut_claims(open_claims(file), file, first);
    if (ext4_of(file)->journal)
        cut_claims(&ext4_of(file)->journal->claims, file, first);
}

void claim_blocks(file_t *file, int64_t first, int64_t count) {
    ext4_t *fs = ext4_of(file);
    list_t *claims = open_claims(file);
    claim_t *last = list_last(claims, claim_t, link);
    if (fs->journal && last && last->file == file && last->first + last->count == first &&
        last->truncations == EXT4_I(file)->truncations)
        last->count += count;
    else
        claim_add(fs, claims,
                  (claim_t){.due = fs->version, .file = file, .first = first, .count = count});
}

void claims_meet(ext4_t *fs, list_t *claims, int64_t reached) {
    for (claim_t *claim = NULL;
         (claim = list_first(claims, claim_t, link)) && claim->due <= reached;) {
        if (!claim->file)
            fs->journal->recoverable = claim->tid;
        else if (claim->count > 0 && claim->version > 0)
            durable_in_journal(claim->file, claim->first, claim->count, claim->version);
        else if (claim->count > 0 && claim->truncations == EXT4_I(claim->file)->truncations)
            durable_reach(claim->file, claim->first, claim->count);
        list_del(claims, &claim->link);
        pool_free(&fs->claims, claim);
    }
}
