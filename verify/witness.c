#include "verify/witness.h"

#include "verify/describe.h"

enum {
  MOST_SHRINKING_WORK = 6 * 1000 * 1000,
  MOST_SHRINKING_REPLAYS = 400,
  MOST_SHRUNK_ELEMENTS = 64
};

// These have no alternative that could take a fault away.
static const Readings settled = 1U << READING_NAN_EQUAL | 1U << READING_REDUCTION_ORDER |
                                1U << READING_VSCALE | 1U << READING_OPAQUE |
                                1U << READING_FUSED_PRODUCTS | 1U << READING_SLICE_READS_SOURCE;

// Whether the fault at `place` goes away when these readings take their alternatives.
static bool goes_away(Replayer *replayer, World *world, Readings flipped,
                      const Observation *place) {
  // If regrouping were free across ops, only a fault that shows on small integers would count.
  Readings loosening =
      readings_of(READING_REDUCTION_BOUNDARY) | readings_of(READING_MATH_TOLERANCE);
  unsigned flags = world->flags;
  world->flags |= flipped & readings_of(READING_REDUCTION_BOUNDARY) ? WORLD_TAMES_FLOATS : 0;
  TrialEnd end = trial_replay(replayer, world, flipped, place).end;
  world->flags = flags;
  return end != TRIAL_DIFFERS && (end != TRIAL_INCONCLUSIVE || (flipped & loosening));
}

Readings witness_dependencies(Replayer *replayer, World *world) {
  Trial trial = trial_replay(replayer, world, 0, NULL);
  Readings consulted = pair_readings(&replayer->pair) & ~settled, dependencies = 0;
  Observation found = trial.observation ? *trial.observation : (Observation){0};
  const Observation *place = trial.observation ? &found : NULL;
  if (replayer->index_width != 64)
    consulted &= ~readings_of(READING_INDEX_64);
  for (Readings rest = consulted; rest; rest &= rest - 1)
    if (goes_away(replayer, world, rest & -rest, place))
      dependencies |= rest & -rest;
  if (dependencies || __builtin_popcount(consulted) < 2 ||
      !goes_away(replayer, world, consulted, place))
    return dependencies;
  // No one alternative takes the fault away, but several together do.
  dependencies = consulted;
  for (Readings rest = consulted; rest; rest &= rest - 1)
    if (goes_away(replayer, world, dependencies & ~(rest & -rest), place))
      dependencies &= ~(rest & -rest);
  return dependencies;
}

typedef struct {
  Replayer *replayer;
  World *world;
  GPtrArray *entries; // those that the fault reads, in the order of reading
  FaultKind kind;
  int64_t work, replays;
} Shrinker;

static bool still_fails(Shrinker *shrinker) {
  if (shrinker->work > MOST_SHRINKING_WORK || shrinker->replays++ > MOST_SHRINKING_REPLAYS)
    return false;
  Trial trial = trial_replay(shrinker->replayer, shrinker->world, 0, NULL);
  shrinker->work += shrinker->replayer->work;
  return trial.end == TRIAL_DIFFERS && trial.kind == shrinker->kind;
}

// Replays with a fresh log, which then holds the arguments in order and all else that was read.
static Trial replay_logged(Replayer *replayer, World *world, json_t **arguments) {
  World fresh = world_copy(world);
  world_clear(world);
  *world = fresh;
  trial_replay(replayer, world, 0, NULL);
  world->log = g_ptr_array_new();
  *arguments = describe_arguments(replayer->pair.before);
  return trial_replay(replayer, world, 0, NULL);
}

static void list_entries(Shrinker *shrinker) {
  json_t *arguments;
  g_clear_pointer(&shrinker->entries, g_ptr_array_unref);
  replay_logged(shrinker->replayer, shrinker->world, &arguments);
  json_decref(arguments);
  shrinker->entries = g_steal_pointer(&shrinker->world->log);
}

static bool try_value(Shrinker *shrinker, WorldEntry *entry, Bits value) {
  Bits old = entry->value;
  entry->value = value;
  if (value == old || still_fails(shrinker))
    return true;
  entry->value = old;
  return false;
}

// Gives every entry that `choose` changes its new value at once.
static bool try_all(Shrinker *shrinker, Bits (*choose)(const WorldEntry *entry, unsigned *state),
                    unsigned state) {
  GPtrArray *entries = shrinker->entries;
  g_autofree Bits *old = g_new(Bits, entries->len + 1);
  bool changes = false;
  for (unsigned i = 0; i < entries->len; i++) {
    WorldEntry *entry = entries->pdata[i];
    old[i] = entry->value;
    entry->value = choose(entry, &state);
    changes |= entry->value != old[i];
  }
  if (!changes || still_fails(shrinker))
    return true;
  for (unsigned i = 0; i < entries->len; i++)
    ((WorldEntry *)entries->pdata[i])->value = old[i];
  return false;
}

static InputKey key_of(const WorldEntry *entry) { return (InputKey){.key = entry->type.key}; }

static bool is_data(const WorldEntry *entry) {
  Role role = key_of(entry).role;
  return !key_of(entry).is_poison &&
         (role == ROLE_VALUE || role == ROLE_MEMORY || role == ROLE_RESULT);
}

static Bits number_for(const WorldEntry *entry, Wide number) {
  if (format_is_float(entry->type.format))
    return format_encode(entry->type.format, (double)number, ROUND_EVEN);
  return entry->type.width ? (Bits)number & bits_ones(entry->type.width) : (Bits)number;
}

static Bits without_poison(const WorldEntry *entry, unsigned *least_rank) {
  return key_of(entry).is_poison && entry->count >= *least_rank ? 0 : entry->value;
}

static Bits apart(const WorldEntry *entry, unsigned *distance) {
  return key_of(entry).role == ROLE_BASE ? (Bits)key_of(entry).number * *distance : entry->value;
}

static Bits counting(const WorldEntry *entry, unsigned *next) {
  bool counts = is_data(entry) && entry->count && entry->type.width > 1;
  return counts ? number_for(entry, (*next)++) : entry->value;
}

// Sizes that must agree can only shrink together. The state is the old size and the new.
static Bits resized(const WorldEntry *entry, unsigned *state) {
  bool is_size = !entry->count && !entry->type.width && key_of(entry).role <= ROLE_SIZE;
  return is_size && entry->value == *state >> 8 ? *state & 0xff : entry->value;
}

static void shrink_number(Shrinker *shrinker, WorldEntry *entry) {
  static const int8_t simple[] = {0, 1, 2, -1, 3, 4};
  for (size_t i = 0; i < G_N_ELEMENTS(simple); i++)
    if ((entry->type.width || (simple[i] >= entry->type.low && simple[i] <= entry->type.high)) &&
        try_value(shrinker, entry, number_for(entry, simple[i])))
      return;
  if (format_is_float(entry->type.format))
    return;
  Wide value =
      entry->type.width ? bits_signed(entry->value, entry->type.width) : (Wide)entry->value;
  unsigned length = bits_length(value < 0 ? -(Bits)value : (Bits)value);
  for (unsigned power = 3; power + 1 < length; power += power < 8 ? 1 : power % 8 ? 1 : power - 1)
    if (try_value(shrinker, entry, number_for(entry, (Wide)1 << power)))
      return;
}

static void shrink_sizes(Shrinker *shrinker) {
  for (unsigned i = 0; i < shrinker->entries->len; i++) {
    WorldEntry *entry = shrinker->entries->pdata[i];
    Role role = key_of(entry).role;
    for (unsigned size = 1;
         role == ROLE_SIZE && size < MIN(entry->value, 5) && entry->value < 1 << 20; size++)
      if (try_all(shrinker, resized, (unsigned)entry->value << 8 | size))
        break;
    if (!entry->count && !key_of(entry).is_poison && role != ROLE_BASE && role != ROLE_POSITION &&
        (role != ROLE_SIZE || entry->value > 1) && role != ROLE_STRIDE && role != ROLE_VALUE)
      shrink_number(shrinker, entry);
  }
}

void witness_shrink(Replayer *replayer, World *world, FaultKind kind) {
  Shrinker shrinker = {replayer, world, .kind = kind};
  list_entries(&shrinker);
  bool has_poison = !try_all(&shrinker, without_poison, 0);
  if (has_poison)
    try_all(&shrinker, without_poison, 1);
  for (unsigned distance = 100; distance < 1U << 30 && !try_all(&shrinker, apart, distance);)
    distance = distance < 1U << 20 ? distance * 100 : 1U << 30;
  shrink_sizes(&shrinker);
  list_entries(&shrinker);
  has_poison |= !try_all(&shrinker, without_poison, 0);
  bool is_plain = try_all(&shrinker, counting, 1);
  for (unsigned i = 0, elements = 0; i < shrinker.entries->len; i++) {
    WorldEntry *entry = shrinker.entries->pdata[i];
    if (key_of(entry).is_poison && has_poison)
      try_value(&shrinker, entry, 0);
    else if (is_data(entry) && (!entry->count || (!is_plain && elements++ < MOST_SHRUNK_ELEMENTS)))
      shrink_number(&shrinker, entry);
  }
  g_ptr_array_unref(shrinker.entries);
}

static json_t *describe_handle(Run *run, const char *name, MlirValue value, const Value *seen) {
  return json_pack("[o]", describe_value(run, name, mlirValueGetType(value), seen));
}

static void describe_sides(const Pair *pair, const Trial *trial, json_t *witness) {
  const Observation *observation = trial->observation;
  bool is_handle = observation && observation->place == PLACE_HANDLE;
  const HandleMove *move = is_handle ? &pair->comparison->moves[observation->number] : NULL;
  json_object_set_new(witness, "before",
                      move ? describe_handle(pair->before, "the handle's value", move->old_value,
                                             observation->before)
                           : describe_outputs(pair->before));
  json_object_set_new(
      witness, "after",
      move ? describe_handle(pair->after, "the handle's value", move->new_value, observation->after)
           : describe_outputs(pair->after));
  Term vscale = pair->before->vscale ? pair->before->vscale : pair->after->vscale;
  json_object_set_new(witness, "vscale", json_integer(vscale ? (json_int_t)vscale->low : 1));
}

Outcome witness_outcome(Replayer *replayer, World *world, bool is_detailed) {
  json_t *witness = json_object(), *arguments = NULL;
  Trial trial = is_detailed ? replay_logged(replayer, world, &arguments)
                            : trial_replay(replayer, world, 0, NULL);
  g_assert(trial.end == TRIAL_DIFFERS);
  if (is_detailed) {
    json_object_set_new(witness, "arguments", arguments);
    // A difference in a large value is found again only if its position is kept.
    for (unsigned d = 0; d < trial.rank; d++) {
      InputType type = {observation_key(trial.observation, d).key, .high = WIDE_INFINITY};
      world_set(world, &type, 0, NULL, (Bits)trial.position[d]);
      world_read(world, &type, 0, NULL);
    }
    describe_sides(&replayer->pair, &trial, witness);
  }
  Outcome outcome = {VERDICT_REFUTED, trial.kind,
                     describe_difference(&replayer->pair, &trial, witness)};
  if (trial.kind == FAULT_WRONG_HANDLE)
    outcome.faulty_move = (int)trial.observation->number;
  if (is_detailed) {
    world_save(world, witness);
    outcome.witness = json_incref(witness);
  }
  json_decref(witness);
  return outcome;
}
