#include "block/journey.h"

journey_watcher_t *journey_watcher;
