// A power cut. It comes after everything else in its instant, so it finds the machine just as
// somebody who looked at that moment did. Leaves out the time for which capacitors hold out.
#pragma once

#include "sim/base.h"

void power_create(void);

// Of several cuts, the earliest counts.
void power_plan_cut(int64_t at_ns);

// Whether a cut is planned for a later instant than this one.
bool power_cut_is_ahead(void);

// Call it when the run has stopped. If a cut was due in this instant, it happens all the same.
void power_run_stopped(void);
