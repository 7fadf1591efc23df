// attempt_back_merge() and attempt_front_merge() of Linux's block/blk-merge.c.
#include "block/merge.h"

typedef enum {
    EDGE_START,
    EDGE_END
} edge_t;

static int64_t edge_sector(const request_t *request, edge_t edge) {
    return request->command.sector + (edge == EDGE_END ? request->command.sectors : 0);
}

// Fibonacci hashing: the upper bits of the product depend on all bits of the sector.
static size_t bucket_of(int64_t sector) {
    return ((uint64_t)sector * UINT64_C(0x9e3779b97f4a7c15) >> 40) % EDGE_BUCKETS;
}

void count_edges(queue_t *queue, const request_t *request, int change) {
    queue->edges[EDGE_START][bucket_of(edge_sector(request, EDGE_START))] += change;
    queue->edges[EDGE_END][bucket_of(edge_sector(request, EDGE_END))] += change;
}

// The waiting request that has this edge at the sector. The newest is the likeliest.
static request_t *neighbour(const queue_t *queue, op_t op, int64_t sector, edge_t edge) {
    if (!queue->merges) {
        request_t *open = queue->open;
        bool can_grow = open && open->command.op == op && edge == EDGE_END;
        return can_grow && edge_sector(open, edge) == sector ? open : NULL;
    }
    if (queue->edges[edge][bucket_of(sector)] == 0)
        return NULL;
    for (link_t *link = queue->waiting[op].tail; link; link = link->prev) {
        request_t *request = list_entry(link, request_t, link);
        if (edge_sector(request, edge) == sector)
            return request;
    }
    return NULL;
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

request_t *merge(queue_t *queue, io_t *io) {
    request_t *request = neighbour(queue, io->op, io->sector, EDGE_END);
    if (spare_sectors(queue, request) >= io->sectors) {
        list_add_tail(&request->ios, &io->link);
    } else {
        request = neighbour(queue, io->op, io->sector + io->sectors, EDGE_START);
        if (spare_sectors(queue, request) < io->sectors)
            return NULL;
        list_add_after(&request->ios, NULL, &io->link);
    }
    count_edges(queue, request, -1);
    request->command.sector = min(request->command.sector, io->sector);
    request->command.sectors += io->sectors;
    count_edges(queue, request, 1);
    return request;
}
