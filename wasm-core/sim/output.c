// The buffer behind sim/output.h.
#include "sim/output.h"

output_t output;

void *output_claim(size_t bytes) {
    int64_t *record = &output.words[output.length];
    output.length += (int32_t)(bytes / sizeof(int64_t));
    SIM_ASSERT(output.length <= OUTPUT_WORDS);
    return record;
}

void *output_tagged(int64_t tag, size_t bytes) {
    *output_row(int64_t) = tag;
    return __builtin_memset(output_claim(bytes), 0, bytes);
}
