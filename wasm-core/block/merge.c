// attempt_back_merge() and attempt_front_merge() of Linux's block/blk-merge.c.
#include "block/merge.h"

static int64_t edge_sector(const request_t *request, edge_t edge) {
    return request->command.sector + (edge == EDGE_END ? request->command.sectors : 0);
}

// Fibonacci hashing: the upper bits of the product depend on all bits of the sector.
static size_t bucket_of(int64_t sector) {
    return ((uint64_t)sector * UINT64_C(0x9e3779b97f4a7c15) >> 40) % EDGE_BUCKETS;
}

static request_t **bucket_for(request_t *request, edge_t edge) {
    return &request->queue->hash[edge][bucket_of(edge_sector(request, edge))];
}

static INLINE void hash_edge(request_t *request, edge_t edge) {
    request->hash_next[edge] = *bucket_for(request, edge);
    *bucket_for(request, edge) = request;
}

static INLINE void unhash_edge(request_t *request, edge_t edge) {
    request_t **link = bucket_for(request, edge);
    while (*link != request)
        link = &(*link)->hash_next[edge];
    *link = request->hash_next[edge];
}

void elv_rqhash_add(request_t *request) {
    request->arrival = request->queue->arrivals++;
    hash_edge(request, EDGE_START);
    hash_edge(request, EDGE_END);
}

void elv_rqhash_del(request_t *request) {
    unhash_edge(request, EDGE_START);
    unhash_edge(request, EDGE_END);
}

// The newest waiting request that has this edge at the sector.
static INLINE request_t *neighbour(const queue_t *queue, op_t op, int64_t sector, edge_t edge) {
    if (!queue->merges) {
        request_t *open = queue->open;
        bool can_grow = open && open->command.op == op && edge == EDGE_END;
        return can_grow && edge_sector(open, edge) == sector ? open : NULL;
    }
    request_t *newest = NULL;
    for (request_t *at = queue->hash[edge][bucket_of(sector)]; at; at = at->hash_next[edge])
        if (edge_sector(at, edge) == sector && at->command.op == op &&
            (!newest || at->arrival > newest->arrival))
            newest = at;
    return newest;
}

// Nothing can be added to a flush, to the write that follows one, or to a trim.
static int64_t spare_sectors(const queue_t *queue, const request_t *request) {
    if (!request || request->urgent || request->command.sectors == 0)
        return 0;
    return queue_max_sectors(queue) - request->command.sectors;
}

int64_t merge_room(const queue_t *queue, op_t op, int64_t sector) {
    return spare_sectors(queue, neighbour(queue, op, sector, EDGE_END));
}

// The request, if it has the room. The I/O is then its new end, or its new start.
static INLINE request_t *merge_at(queue_t *queue, io_t *io, edge_t edge) {
    int64_t sector = edge == EDGE_END ? io->sector : io->sector + io->sectors;
    request_t *request = neighbour(queue, io->op, sector, edge);
    if (spare_sectors(queue, request) < io->sectors)
        return NULL;
    unhash_edge(request, edge);
    list_add_after(&request->ios, edge == EDGE_END ? request->ios.tail : NULL, &io->link);
    request->command.sector = min(request->command.sector, io->sector);
    request->command.sectors += io->sectors;
    hash_edge(request, edge);
    return request;
}

request_t *merge(queue_t *queue, io_t *io) {
    if (io->sectors >= queue_max_sectors(queue))
        return NULL;
    request_t *request = merge_at(queue, io, EDGE_END);
    return request ? request : merge_at(queue, io, EDGE_START);
}
