// A hash map from pointers to pointers that lives in the arena of terms, and so needs no freeing
// when work is abandoned. A zeroed one is empty.
#pragma once

#include "semantics/terms/term.h"

typedef struct {
  const void *key, *value;
} MapEntry;

typedef struct {
  MapEntry *entries;
  uint32_t size, count;
} Map;

const void *map_find(const Map *map, const void *key); // null if there is none
void map_set(Terms *terms, Map *map, const void *key, const void *value);
