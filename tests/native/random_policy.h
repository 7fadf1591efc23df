// Bytecode for the kernel that follows a policy, drawn from a seed.
#pragma once

#include <stdint.h>

// It passes the verifier, and may still never write, never let a writer go, or spin.
// With `mutations`, about so many of its operands are replaced by any number at all. The engine may
// then refuse an order, or the start.
void order_random_policy(int64_t seed, int mutations);
