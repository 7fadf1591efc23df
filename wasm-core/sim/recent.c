// Takes the readings of sim/recent.h.
#include "sim/recent.h"

SELDOM void recent_begin_epoch(recent_t *recent, int64_t last_ns) {
    bool was_quiet = now_ns() - last_ns > 2 * RECENT_EPOCH_NS;
    recent->older = was_quiet ? recent->total : recent->newer;
    recent->newer = recent->total;
}
