// libFuzzer's extra counters: all that it learns of a case beyond Clang's own instrumentation.
#pragma once

#include <stdint.h>

// `feature` is a hash, of which the high bits choose the counter.
void counters_note(uint32_t feature);
