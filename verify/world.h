// One choice of every input. A seed and a style give each input a value when it is first asked
// for, so a huge tensor costs nothing; entries override that, and are what a witness stores.
#pragma once

#include <jansson.h>

#include "core/subject.h"
#include "semantics/input.h"
#include "semantics/terms/term.h"

// Witnesses store these numbers.
typedef enum {
  STYLE_DISTINCT,   // small and mostly different, so that any float sum of them is exact
  STYLE_TINY,       // 0 to 3, so that values coincide and serve as indices
  STYLE_EDGES,      // limits, special floats, and neighbours of the program's constants
  STYLE_RANDOM,     // any bits
  STYLE_CANCELLING, // floats that absorb and cancel each other
  STYLE_COUNT,
} Style;

enum {
  WORLD_POISONS = 1,        // some values are poison
  WORLD_OVERLAPS = 2,       // memref arguments lie close together
  WORLD_VARIES_SIZES = 4,   // sizes and indices stray from the hints
  WORLD_STYLES_INDICES = 8, // the style applies to index arguments and hinted ones too
  WORLD_TAMES_FLOATS = 16,  // every finite float becomes a small integer
};

typedef struct {
  InputType type;
  Bits value;
  unsigned count;
  Bits at[];
} WorldEntry;

typedef struct {
  uint64_t seed;
  Style style;
  unsigned flags;
  const InputHints *hints; // may be null
  const GArray *constants; // Bits to try, and their neighbours; may be null
  GHashTable *entries;     // a set of WorldEntry; may be null
  GPtrArray *log;          // if not null, every input that is read becomes an entry and joins it
} World;

// The InputSource whose data is a World.
Bits world_read(void *data, const InputType *type, unsigned count, const Bits *at);

void world_set(World *world, const InputType *type, unsigned count, const Bits *at, Bits value);
bool world_find(const World *world, uint32_t key, Bits *value); // of an input without operands
void world_take_sizes(World *world, const World *other); // its integers, but for array elements
World world_copy(const World *world);
void world_clear(World *world);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

// The world to try on the n-th attempt; the first ones are the plainest.
World world_for_attempt(uint64_t seed, unsigned attempt, const InputHints *hints);

// Adds "seed" and "inputs" to a witness, and reads them back.
void world_save(const World *world, json_t *witness);
World world_load(const json_t *witness);

// world_style.c: the value of an input that has no entry.
Bits world_invent(const World *world, const InputType *type, unsigned count, const Bits *at);
Bits world_tame(const InputType *type, Bits value);
