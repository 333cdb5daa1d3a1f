#include "verify/world.h"

#include <string.h>

#include "semantics/text.h"

enum { MOST_LOGGED = 4096 };

static guint hash_entry(const void *key) {
  const WorldEntry *entry = key;
  uint64_t hash = entry->type.key;
  for (unsigned i = 0; i < entry->count; i++)
    hash = hash_mix(hash, (uint64_t)entry->at[i]);
  return (guint)hash;
}

static gboolean same_input(const void *left, const void *right) {
  const WorldEntry *first = left, *second = right;
  return first->type.key == second->type.key && first->count == second->count &&
         memcmp(first->at, second->at, first->count * sizeof(Bits)) == 0;
}

static WorldEntry *find_entry(const World *world, uint32_t key, unsigned count, const Bits *at) {
  if (!world->entries)
    return NULL;
  _Alignas(WorldEntry) char room[sizeof(WorldEntry) + TERM_MOST_OPERANDS * sizeof(Bits)];
  WorldEntry *probe = (WorldEntry *)room;
  probe->type.key = key;
  probe->count = count;
  for (unsigned i = 0; i < count; i++)
    probe->at[i] = at[i];
  return g_hash_table_lookup(world->entries, probe);
}

void world_set(World *world, const InputType *type, unsigned count, const Bits *at, Bits value) {
  WorldEntry *entry = find_entry(world, type->key, count, at);
  if (!entry) {
    entry = g_malloc(sizeof *entry + count * sizeof(Bits));
    *entry = (WorldEntry){*type, .count = count};
    for (unsigned i = 0; i < count; i++)
      entry->at[i] = at[i];
    if (!world->entries)
      world->entries = g_hash_table_new_full(hash_entry, same_input, g_free, NULL);
    g_hash_table_add(world->entries, entry);
  }
  entry->value = value;
}

bool world_find(const World *world, uint32_t key, Bits *value) {
  const WorldEntry *entry = find_entry(world, key, 0, NULL);
  if (entry)
    *value = entry->value;
  return entry;
}

// A value made for 64-bit indices keeps its distance from the limit under a narrower index.
static Bits fit(const InputType *type, Bits bits) {
  Wide value = (Wide)bits;
  if (type->width != WIDTH_INTEGER)
    return bits & bits_ones(type->width);
  if (value >= type->low && value <= type->high)
    return bits;
  if (value > INT64_MAX - UINT16_MAX || value < INT64_MIN + UINT16_MAX)
    value = value > 0 ? type->high - (INT64_MAX - value) : type->low + (value - INT64_MIN);
  else if (type->high == INT32_MAX && type->low < 0)
    value = (int32_t)value;
  return (Bits)CLAMP(value, type->low, type->high);
}

Bits world_read(void *data, const InputType *type, unsigned count, const Bits *at) {
  World *world = data;
  WorldEntry *entry = find_entry(world, type->key, count, at);
  Bits value = fit(type, entry ? entry->value : world_invent(world, type, count, at));
  if (world->log && world->log->len < MOST_LOGGED) {
    world_set(world, type, count, at, value);
    entry = find_entry(world, type->key, count, at);
    // The log holds an entry once: `usual` has no further use in one, and marks it.
    if (entry->type.usual != -1)
      g_ptr_array_add(world->log, entry);
    entry->type = *type;
    entry->type.usual = -1;
  }
  return world->flags & WORLD_TAMES_FLOATS ? world_tame(type, value) : value;
}

static void copy_entries(World *copy, const World *world, bool only_sizes) {
  GHashTableIter iterator;
  void *key;
  if (world->entries)
    g_hash_table_iter_init(&iterator, world->entries);
  while (world->entries && g_hash_table_iter_next(&iterator, &key, NULL)) {
    const WorldEntry *entry = key;
    InputType type = entry->type;
    type.usual = 0;
    if (!only_sizes || (!entry->count && !type.width))
      world_set(copy, &type, entry->count, entry->at, entry->value);
  }
}

void world_take_sizes(World *world, const World *other) { copy_entries(world, other, true); }

World world_copy(const World *world) {
  World copy = {world->seed, world->style, world->flags, world->hints, world->constants};
  copy_entries(&copy, world, false);
  return copy;
}

void world_clear(World *world) {
  g_clear_pointer(&world->entries, g_hash_table_unref);
  g_clear_pointer(&world->log, g_ptr_array_unref);
}

World world_for_attempt(uint64_t seed, unsigned attempt, const InputHints *hints) {
  static const struct {
    Style style;
    unsigned flags;
  } plans[] = {
      {STYLE_DISTINCT, 0},
      {STYLE_EDGES, 0},
      {STYLE_DISTINCT, WORLD_VARIES_SIZES},
      {STYLE_EDGES, WORLD_STYLES_INDICES},
      {STYLE_TINY, WORLD_VARIES_SIZES},
      {STYLE_RANDOM, 0},
      {STYLE_DISTINCT, WORLD_POISONS | WORLD_OVERLAPS},
      {STYLE_TINY, 0},
      {STYLE_EDGES, WORLD_STYLES_INDICES},
      {STYLE_CANCELLING, 0},
      {STYLE_DISTINCT, WORLD_VARIES_SIZES},
      {STYLE_RANDOM, WORLD_STYLES_INDICES},
      {STYLE_EDGES, WORLD_POISONS},
      {STYLE_DISTINCT, WORLD_VARIES_SIZES | WORLD_OVERLAPS},
      {STYLE_EDGES, WORLD_VARIES_SIZES},
      {STYLE_CANCELLING, WORLD_VARIES_SIZES},
  };
  unsigned plan = attempt % G_N_ELEMENTS(plans);
  return (World){hash_mix(seed, attempt) >> 12, plans[plan].style, plans[plan].flags, hints};
}

static json_t *bits_to_json(Bits bits) {
  g_autoptr(GString) text = g_string_new(NULL);
  text_append_integer(text, bits, 128, true);
  return json_string(text->str);
}

static Bits bits_from_json(const json_t *text) {
  Bits bits = 0;
  if (json_is_string(text))
    text_read_scalar(json_string_value(text), (Element){128}, &bits);
  return bits;
}

// An input is [key, value, operands...]. Those that the seed gives anyway are left out.
void world_save(const World *world, json_t *witness) {
  World bare = {world->seed, world->style, world->flags};
  json_t *inputs = json_array();
  for (unsigned i = 0; world->log && i < world->log->len; i++) {
    const WorldEntry *entry = world->log->pdata[i];
    if (entry->count && entry->value == fit(&entry->type, world_invent(&bare, &entry->type,
                                                                       entry->count, entry->at)))
      continue;
    json_t *input = json_pack("[i,o]", (int)entry->type.key, bits_to_json(entry->value));
    for (unsigned k = 0; k < entry->count; k++)
      json_array_append_new(input, bits_to_json(entry->at[k]));
    json_array_append_new(inputs, input);
  }
  json_object_set_new(witness, "seed",
                      json_pack("[I,i,i]", (json_int_t)world->seed, world->style, world->flags));
  json_object_set_new(witness, "inputs", inputs);
}

World world_load(const json_t *witness) {
  const json_t *seed = json_object_get(witness, "seed"),
               *inputs = json_object_get(witness, "inputs");
  World world = {json_integer_value(json_array_get(seed, 0)),
                 (uint64_t)json_integer_value(json_array_get(seed, 1)) % STYLE_COUNT,
                 json_integer_value(json_array_get(seed, 2)) & (WORLD_TAMES_FLOATS - 1)};
  for (size_t i = 0; i < json_array_size(inputs); i++) {
    const json_t *input = json_array_get(inputs, i);
    size_t length = json_array_size(input);
    if (length < 2 || length > 2 + TERM_MOST_OPERANDS)
      continue;
    Bits at[TERM_MOST_OPERANDS];
    for (size_t k = 2; k < length; k++)
      at[k - 2] = bits_from_json(json_array_get(input, k));
    world_set(&world, &(InputType){json_integer_value(json_array_get(input, 0))}, length - 2, at,
              bits_from_json(json_array_get(input, 1)));
  }
  return world;
}
