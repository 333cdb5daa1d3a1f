// libFuzzer clears and scans all counters for each case, so the table stays small.
#include "fuzz/counters.h"

enum { COUNTER_BITS = 14, PAGE_BITS = 12 };

[[gnu::section("__libfuzzer_extra_counters"), gnu::used, gnu::aligned(8)]]
static uint8_t counters[1 << COUNTER_BITS];

[[gnu::no_sanitize_address]] void counters_note(uint32_t feature) {
  counters[feature >> (32 - COUNTER_BITS)] = 1;
}

// GCC's -fsanitize-coverage=trace-pc calls this in each basic block; libFuzzer's own only exits.
// A block is known by its offset in a page, which is the same wherever the code is loaded, and an
// edge by two blocks.
// NOLINTBEGIN(bugprone-reserved-identifier)
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
  static thread_local uint32_t previous;
  uint32_t block = (uintptr_t)__builtin_return_address(0) % (1 << PAGE_BITS);
  counters_note((previous << PAGE_BITS | block) * 0x9E3779B1U);
  previous = block;
}
// NOLINTEND(bugprone-reserved-identifier)
