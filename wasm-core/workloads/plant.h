// Starts a run in the middle of the story, with data that tasks are taken to have written already.
#pragma once

// Call it once the kernel has booted.
void workload_plant(void);
