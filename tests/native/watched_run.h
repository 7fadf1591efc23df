// Runs a loaded machine, which must keep its invariants, never deadlock, and never fire event after
// event at one instant.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Until the run ends, or else has fired so many events and then got to a new instant.
void run_and_check(int64_t events);

// Its data has got as far as its device, or if it only computes, it has had a CPU.
bool first_task_did_its_work(void);
