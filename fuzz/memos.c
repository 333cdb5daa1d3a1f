// A table with one cell for each place, and no lock. A cell's checksum is seeded with its key, so
// it fails both for another key and for a cell that a worker has left half written.
#include "fuzz/memos.h"

#include <sys/mman.h>

#include "fuzz/board.h"

enum { PLACE_BITS = 15, MOST_FEATURES = 96, SUBJECT_SIZE = 112 };

typedef struct {
  uint32_t steps;
  uint16_t count, count_with_near_misses;
  uint32_t features[MOST_FEATURES];
  char subject[SUBJECT_SIZE]; // as text, since a name may be interned in one worker only
} Contents;

typedef struct {
  uint64_t checksum;
  Contents contents;
} Cell;

struct Memos {
  Cell *cells; // shared
  Cell found;
};

Memos *memos_new(void) {
  Memos *memos = g_new0(Memos, 1);
  memos->cells = shared_memory_new(sizeof(Cell) << PLACE_BITS);
  return memos;
}

void memos_free(Memos *memos) {
  munmap(memos->cells, sizeof(Cell) << PLACE_BITS);
  g_free(memos);
}

static uint64_t checksum_of(uint64_t key, const Cell *cell) {
  return hash_bytes(key, &cell->contents, sizeof cell->contents);
}

void memos_note(Memos *memos, uint64_t key, const Memo *memo) {
  Features features = memo->features;
  Cell cell = {.contents = {memo->firing.steps, features.count, features.count_with_near_misses}};
  const char *subject = memo->firing.subject ? memo->firing.subject : "";
  if (features.count_with_near_misses > MOST_FEATURES ||
      g_strlcpy(cell.contents.subject, subject, SUBJECT_SIZE) >= SUBJECT_SIZE)
    return;
  memcpy(cell.contents.features, features.list, features.count_with_near_misses * sizeof(uint32_t));
  cell.checksum = checksum_of(key, &cell);
  memos->cells[key >> (64 - PLACE_BITS)] = cell;
}

bool memos_find(Memos *memos, uint64_t key, Memo *memo) {
  memos->found = memos->cells[key >> (64 - PLACE_BITS)];
  if (memos->found.checksum != checksum_of(key, &memos->found))
    return false;
  const Contents *contents = &memos->found.contents;
  *memo = (Memo){{*contents->subject ? g_intern_string(contents->subject) : NULL, contents->steps},
                 {contents->features, contents->count, contents->count_with_near_misses}};
  return true;
}
