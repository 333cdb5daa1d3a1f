// Instrumented code announces its counters when it is loaded. libFuzzer listens where it is linked
// in; these stand in for it in any other program.
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses the names
void __sanitizer_cov_8bit_counters_init(const uint8_t *start, const uint8_t *end);
void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *end);

__attribute__((weak)) void __sanitizer_cov_8bit_counters_init(const uint8_t *start,
                                                              const uint8_t *end) {
  (void)start, (void)end;
}

__attribute__((weak)) void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *end) {
  (void)start, (void)end;
}
// NOLINTEND(bugprone-reserved-identifier)
