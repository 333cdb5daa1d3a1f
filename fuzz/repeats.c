// A table with one cell for each place, and no lock: of two workers that race, one is forgotten.
#include "fuzz/repeats.h"

#include <stdatomic.h>
#include <sys/mman.h>

#include "fuzz/board.h"

enum { PLACE_BITS = 22, SEEN_MASK = 3 };

struct Repeats {
  _Atomic uint16_t cells[1 << PLACE_BITS]; // low bits of the hash, and a Seen
};

Repeats *repeats_new(void) { return shared_memory_new(sizeof(Repeats)); }
void repeats_free(Repeats *repeats) { munmap(repeats, sizeof *repeats); }

Seen repeats_find(const Repeats *repeats, uint64_t hash) {
  uint16_t cell = repeats->cells[hash >> (64 - PLACE_BITS)];
  return (cell | SEEN_MASK) == (uint16_t)(hash | SEEN_MASK) ? cell & SEEN_MASK : SEEN_NEVER;
}

void repeats_note(Repeats *repeats, uint64_t hash, Seen seen) {
  atomic_store_explicit(&repeats->cells[hash >> (64 - PLACE_BITS)], (hash & ~SEEN_MASK) | seen,
                        memory_order_relaxed);
}
