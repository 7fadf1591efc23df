// Fires this many events that do nothing.
#pragma once

#include "api/engine.h"

void EXPORT(bare_queue)(int32_t events);
