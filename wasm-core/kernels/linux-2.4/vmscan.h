// What happens when unsaved data leaves too little memory.
#pragma once

#include "kernels/linux-2.4/state.h"

void kswapd_init(void);

// A writer calls it before it dirties anything. It returns when there is room.
step_t wakeup_kswapd(thread_t *thread, int32_t device);
