// The bytecode that a scenario can give its kernel, while it loads. kernels/policy/ runs it.
#pragma once

#include "sim/settings.h"

void bytecode_create(void);

// Takes an ACTION_INSTRUCTION or an ACTION_POLICY_RULE.
refusal_t bytecode_order(const order_t *order);

// Whether all that was given is safe to run. No bytecode at all is a policy without rules.
bool bytecode_verify(void);
