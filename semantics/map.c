#include "semantics/map.h"

static MapEntry *place_of(const Map *map, const void *key) {
  uint32_t place = (uint32_t)hash_mix(0, (uintptr_t)key) & (map->size - 1);
  while (map->entries[place].key && map->entries[place].key != key)
    place = (place + 1) & (map->size - 1);
  return &map->entries[place];
}

const void *map_find(const Map *map, const void *key) {
  return map->size ? place_of(map, key)->value : NULL;
}

void map_set(Terms *terms, Map *map, const void *key, const void *value) {
  if (map->count * 2 >= map->size) {
    Map larger = {.size = MAX(map->size * 4, 32), .count = map->count};
    larger.entries = TERMS_NEW(terms, MapEntry, larger.size);
    for (uint32_t i = 0; i < map->size; i++)
      if (map->entries[i].key)
        *place_of(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
  }
  MapEntry *entry = place_of(map, key);
  map->count += !entry->key;
  *entry = (MapEntry){key, value};
}
