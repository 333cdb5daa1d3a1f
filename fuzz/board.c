// Entries are appended to one arena and never move, so a child keeps pointers to those it counts
// in.
#include "fuzz/board.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>

enum { SPARE_SIZE = sizeof(Entry) + 16, LONGEST_MESSAGE = 160 };

struct Tally {
  Board *board;
  GHashTable *by_key[ENTRY_KINDS];
  GHashTable *by_address;
};

void *shared_memory_new(size_t size) {
  void *memory =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    g_error("cannot map shared memory: %s", g_strerror(errno));
  return memory;
}

Board *board_new(void) { return shared_memory_new(sizeof(Board)); }
void board_free(Board *board) { munmap(board, sizeof *board); }

void board_reset(Board *board) { memset(board, 0, offsetof(Board, program) + 1); }

const char *count_name(CountKind kind) {
  static const char *const names[COUNT_KINDS] = {
#define X(identifier, name) name,
      COUNTS(X)
#undef X
  };
  return names[kind];
}

static size_t entry_size(size_t key_size, size_t payload_size) {
  return sizeof(Entry) + entry_padded(key_size) + entry_padded(payload_size + 1);
}

Entry *board_add(Board *board, EntryKind kind, const char *key, const void *payload, size_t size) {
  size_t key_size = strlen(key) + 1, needed = entry_size(key_size, size);
  if (board->used + needed > BOARD_ENTRIES_SIZE - SPARE_SIZE)
    return (Entry *)(board->entries + BOARD_ENTRIES_SIZE - SPARE_SIZE);
  Entry *entry = (Entry *)(board->entries + board->used);
  *entry = (Entry){kind, g_str_hash(key), key_size, size};
  memcpy(entry->key, key, key_size);
  char *place = entry->key + entry_padded(key_size);
  if (payload)
    memcpy(place, payload, size);
  place[size] = '\0';
  atomic_signal_fence(memory_order_release); // a kill must not leave half an entry
  board->used += needed;
  return entry;
}

// A pattern that writes through a wild pointer may have damaged the board, so sizes are checked.
const Entry *board_next(const Board *board, const Entry *entry) {
  size_t end = MIN(board->used, (size_t)BOARD_ENTRIES_SIZE);
  size_t offset = entry ? (const char *)entry - board->entries +
                              entry_size(entry->key_size, entry->payload_size)
                        : 0;
  if (offset + sizeof(Entry) > end)
    return NULL;
  const Entry *next = (const Entry *)(board->entries + offset);
  return offset + entry_size(next->key_size, next->payload_size) <= end ? next : NULL;
}

Tally *tally_new(Board *board) {
  Tally *tally = g_new0(Tally, 1);
  tally->board = board;
  for (EntryKind kind = 0; kind < ENTRY_KINDS; kind++)
    tally->by_key[kind] = g_hash_table_new(g_str_hash, g_str_equal);
  tally->by_address = g_hash_table_new(NULL, NULL);
  return tally;
}

void tally_free(Tally *tally) {
  for (EntryKind kind = 0; kind < ENTRY_KINDS; kind++)
    g_hash_table_unref(tally->by_key[kind]);
  g_hash_table_unref(tally->by_address);
  g_free(tally);
}

Entry *tally_entry(Tally *tally, EntryKind kind, const char *key, const char *example) {
  Entry *entry = g_hash_table_lookup(tally->by_key[kind], key);
  if (!entry) {
    entry = board_add(tally->board, kind, key, example, example ? strlen(example) : 0);
    g_hash_table_insert(tally->by_key[kind], entry->key, entry);
  }
  return entry;
}

Entry *tally_pattern(Tally *tally, const char *name) {
  Entry *entry = g_hash_table_lookup(tally->by_address, name);
  if (!entry) {
    entry = tally_entry(tally, ENTRY_PATTERN, name, NULL);
    g_hash_table_insert(tally->by_address, (void *)name, entry);
  }
  return entry;
}

void tally_message(Tally *tally, EntryKind kind, const char *message, const char *example) {
  const char *label = strstr(message, "error: ");
  const char *next =
      label && label < strchrnul(message, '\n') ? label + strlen("error: ") : message;
  char key[LONGEST_MESSAGE];
  size_t length = 0;
  for (; *next && !strchr("\n<", *next) && length + 1 < sizeof key; next++)
    if (!g_ascii_isdigit(*next))
      key[length++] = *next;
    else if (!g_ascii_isdigit(next[1]))
      key[length++] = 'N';
  key[length] = '\0';
  tally_entry(tally, kind, key, example)->numbers[0]++;
}
