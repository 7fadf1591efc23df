// A doubly linked list whose links live inside the things listed, as kernels do it.
#pragma once

#include "sim/base.h"

typedef struct link {
    struct link *prev, *next;
} link_t;

// All zeroes is an empty list.
typedef struct {
    link_t *head, *tail;
    int32_t length;
} list_t;

static inline void *link_owner(link_t *link, size_t offset) {
    return link ? (char *)link - offset : NULL;
}

// These give NULL past either end.
#define list_entry(link, type, member) ((type *)link_owner(link, offsetof(type, member)))
#define list_first(list, type, member) list_entry((list)->head, type, member)
#define list_last(list, type, member) list_entry((list)->tail, type, member)
#define list_for_each(item, list, type, member)                                                    \
    for (type * (item) = list_first(list, type, member); (item);                                   \
         (item) = list_entry((item)->member.next, type, member))

// The same with a variable that is declared elsewhere, such as in a coroutine's frame.
#define list_walk(item, list, type, member)                                                        \
    for ((item) = list_first(list, type, member); (item);                                          \
         (item) = list_entry((item)->member.next, type, member))

static inline bool list_empty(const list_t *list) {
    return list->length == 0;
}

// Inserts after `prev`, or at the head if that is NULL.
static inline void list_add_after(list_t *list, link_t *prev, link_t *link) {
    link->prev = prev;
    link->next = prev ? prev->next : list->head;
    *(link->prev ? &link->prev->next : &list->head) = link;
    *(link->next ? &link->next->prev : &list->tail) = link;
    list->length++;
}

static inline void list_add_tail(list_t *list, link_t *link) {
    list_add_after(list, list->tail, link);
}

static inline void list_del(list_t *list, link_t *link) {
    *(link->prev ? &link->prev->next : &list->head) = link->next;
    *(link->next ? &link->next->prev : &list->tail) = link->prev;
    list->length--;
}

// Moves the first `count` items, which end with `last`, to the tail of another list.
static inline void list_move_front(list_t *from, link_t *last, int32_t count, list_t *to) {
    link_t *first = from->head;
    from->head = last->next;
    *(from->head ? &from->head->prev : &from->tail) = NULL;
    from->length -= count;
    first->prev = to->tail;
    *(to->tail ? &to->tail->next : &to->head) = first;
    last->next = NULL;
    to->tail = last;
    to->length += count;
}

// How many items stand before this one: what a scan from the head would step over.
static inline int64_t list_rank(const link_t *link) {
    int64_t rank = 0;
    for (; link->prev; link = link->prev)
        rank++;
    return rank;
}
