// Every op and value has a handle at the start of each step, but only those that move cost
// anything: a trail begins when its op is first replaced.
#include "core/tracking.h"

#include "core/bridge/transform.h"
#include "core/ir.h"

// One result of one op. A value handle and an op handle on it leave a trail each.
typedef struct {
  MlirOperation old_op; // in the copy; null for a value handle
  MlirValue old_value;
  MlirOperation op; // the live op that defines `value`, or null for a block argument
  MlirValue value;  // null once the handle is lost
  const char *rule;
} Trail;

struct Tracker {
  MlirContext context;
  BridgeTracker *upstream; // made when first needed
  TrackingPolicy policy;
  const ReplacementLookup *lookup;
  const Observer *observer;
  GHashTable *created;  // in this run, under the conservative policy
  GHashTable *replaced; // the copies of the ops that this step replaced
  GArray *trails, *moves, *losses;
  unsigned unpaired;
};

Tracker *tracker_new(MlirContext context) {
  Tracker *tracker = g_new0(Tracker, 1);
  tracker->context = context;
  tracker->created = g_hash_table_new(NULL, NULL);
  tracker->replaced = g_hash_table_new(NULL, NULL);
  tracker->trails = g_array_new(false, false, sizeof(Trail));
  tracker->moves = g_array_new(false, false, sizeof(HandleMove));
  tracker->losses = g_array_new(false, false, sizeof(HandleLoss));
  return tracker;
}

void tracker_free(Tracker *tracker) {
  bridge_tracker_free(tracker->upstream);
  g_hash_table_unref(tracker->created);
  g_hash_table_unref(tracker->replaced);
  g_array_unref(tracker->trails);
  g_array_unref(tracker->moves);
  g_array_unref(tracker->losses);
  g_free(tracker);
}

void tracker_forget_step(Tracker *tracker) {
  tracker->trails->len = tracker->moves->len = tracker->losses->len = tracker->unpaired = 0;
  if (g_hash_table_size(tracker->replaced))
    g_hash_table_remove_all(tracker->replaced);
}

void tracker_reset(Tracker *tracker, const DriverOptions *options) {
  tracker->policy = options->tracking;
  tracker->lookup = options->lookup;
  tracker->observer = &options->observer;
  g_hash_table_remove_all(tracker->created);
  tracker_forget_step(tracker);
}

// The policies.

// A rule that is not our own may crash, and the pattern that it runs in is then not to blame.
static void announce_rule(const Tracker *tracker, const char *rule) {
  if (tracker->observer->tracks)
    tracker->observer->tracks(rule, tracker->observer->data);
}

static MlirOperation find_common_definition(const MlirValue *values, size_t count) {
  MlirOperation common = count && values[0].ptr ? ir_definition(values[0]) : (MlirOperation){NULL};
  for (size_t i = 1; i < count; i++)
    if (!values[i].ptr || ir_definition(values[i]).ptr != common.ptr)
      return (MlirOperation){NULL};
  return common;
}

static const char *explain_loss(MlirOperation op, const MlirValue *values, size_t count) {
  MlirOperation common = find_common_definition(values, count);
  if (count == 0)
    return "it has no results, so nothing tells what replaced it";
  if (!common.ptr)
    return count == 1 ? "it was replaced by a block argument"
                      : "no one op defines all the values that replaced it";
  if (ir_name(common) == ir_name(op))
    return bridge_op_is_cast(op) ? "it was replaced by a cast, which tracking steps over"
                                 : "it was replaced by an op that existed before";
  g_autofree char *reason = g_strdup_printf("it was replaced by %s", ir_name(common));
  return g_intern_string(reason);
}

// The value that a cast or reshape takes in, or null.
static MlirValue step_back(MlirValue value) {
  MlirOperation op = ir_definition(value);
  intptr_t operands = op.ptr ? mlirOperationGetNumOperands(op) : 0;
  if (operands == 0)
    return (MlirValue){NULL};
  bool is_pairwise = operands == mlirOperationGetNumResults(op);
  return mlirOperationGetOperand(op, is_pairwise ? mlirOpResultGetResultNumber(value) : 0);
}

// The result of `op` that the value comes from, or null. Graph regions may hold cycles.
static MlirValue trace_to(MlirValue value, MlirOperation op, bool *passes_cast) {
  for (int steps = 0; value.ptr && steps < 1000; steps++, value = step_back(value)) {
    MlirOperation definition = ir_definition(value);
    if (definition.ptr == op.ptr)
      return value;
    *passes_cast |= definition.ptr && bridge_op_is_cast(definition);
  }
  return (MlirValue){NULL};
}

static Destination find_upstream(Tracker *tracker, MlirOperation op, const MlirValue *values,
                                 size_t count) {
  if (!tracker->upstream)
    tracker->upstream = bridge_tracker_new(tracker->context);
  announce_rule(tracker, "upstream");
  Destination found = {bridge_tracker_find(tracker->upstream, op, values, count)};
  announce_rule(tracker, NULL);
  if (!found.op.ptr) {
    found.reason = explain_loss(op, values, count);
  } else if (found.op.ptr != find_common_definition(values, count).ptr) {
    bool passes_cast = false;
    for (size_t i = 0; i < count; i++)
      trace_to(values[i], found.op, &passes_cast);
    found.rule = passes_cast ? "tracking:upstream-skips-casts" : "tracking:upstream-skips-reshapes";
  }
  return found;
}

static bool is_reshape(MlirOperation op) {
  return ir_is(op, "tensor.cast") || ir_is(op, "tensor.collapse_shape") ||
         ir_is(op, "tensor.expand_shape") || ir_is(op, "tensor.reshape");
}

static Destination find_conservative(Tracker *tracker, MlirOperation op, const MlirValue *values,
                                     size_t count) {
  g_autofree MlirValue *sources = g_memdup2(values, count * sizeof *values);
  for (const char *rule = NULL;; rule = "tracking:conservative-skips-reshapes") {
    MlirOperation common = find_common_definition(sources, count);
    if (common.ptr && ir_name(common) == ir_name(op) &&
        g_hash_table_contains(tracker->created, common.ptr))
      return (Destination){common, rule};
    bool stepped = false;
    for (size_t i = 0; i < count; i++)
      if (sources[i].ptr && is_reshape(ir_definition(sources[i]))) {
        sources[i] = step_back(sources[i]);
        stepped = true;
      }
    if (!stepped)
      return (Destination){.reason =
                               ir_is(op, "scf.for") ? NULL : explain_loss(op, sources, count)};
  }
}

Destination tracker_find(Tracker *tracker, MlirOperation op, const MlirValue *values,
                         size_t count) {
  const ReplacementLookup *lookup = tracker->lookup;
  MlirOperation chosen = {NULL};
  if (lookup) {
    announce_rule(tracker, lookup->name);
    chosen = lookup->find(op, values, count, lookup->data);
    announce_rule(tracker, NULL);
  }
  if (chosen.ptr) {
    g_autofree char *rule = g_strconcat("tracking:", lookup->name, NULL);
    bool is_direct = chosen.ptr == find_common_definition(values, count).ptr;
    return (Destination){chosen, is_direct ? NULL : g_intern_string(rule)};
  }
  return tracker->policy == TRACKING_UPSTREAM ? find_upstream(tracker, op, values, count)
                                              : find_conservative(tracker, op, values, count);
}

// The trails.

static bool is_used(MlirValue value) { return !mlirOpOperandIsNull(mlirValueGetFirstUse(value)); }

static void add_loss(Tracker *tracker, MlirOperation copy, const char *reason) {
  HandleLoss loss = {ir_name(copy), reason};
  g_array_append_val(tracker->losses, loss);
}

void tracker_note_created(Tracker *tracker, MlirOperation op) {
  if (tracker->policy == TRACKING_CONSERVATIVE)
    g_hash_table_add(tracker->created, op.ptr);
}

static void start_trails(Tracker *tracker, MlirOperation op, MlirOperation copy) {
  intptr_t results = mlirOperationGetNumResults(op);
  for (intptr_t i = 0; i < MIN(results, mlirOperationGetNumResults(copy)); i++) {
    Trail trail = {{NULL}, mlirOperationGetResult(copy, i), op, mlirOperationGetResult(op, i)};
    if (!is_used(trail.old_value))
      continue;
    g_array_append_val(tracker->trails, trail);
    trail.old_op = copy;
    g_array_append_val(tracker->trails, trail);
  }
}

// A user's lookup may choose an op that the replacement does not come from. Results then pair up
// by position.
static MlirValue pair_result(Destination destination, const MlirValue *values, size_t count,
                             intptr_t position, bool by_user) {
  bool passes_cast = false;
  MlirValue source = trace_to(values[position], destination.op, &passes_cast);
  if (!source.ptr && by_user && mlirOperationGetNumResults(destination.op) == (intptr_t)count)
    return mlirOperationGetResult(destination.op, position);
  return source;
}

// An op without results has no trail, and keeps its handle only through a user's lookup.
static void move_effects(Tracker *tracker, MlirOperation op, MlirOperation copy) {
  Destination destination = tracker_find(tracker, op, NULL, 0);
  Trail trail = {copy, {NULL}, destination.op, {NULL}, destination.rule};
  if (destination.op.ptr)
    g_array_append_val(tracker->trails, trail);
  else if (destination.reason)
    add_loss(tracker, copy, destination.reason);
}

void tracker_note_replaced(Tracker *tracker, MlirOperation op, MlirOperation copy,
                           const MlirValue *values, size_t count) {
  if ((intptr_t)count != mlirOperationGetNumResults(op))
    return;
  if (copy.ptr && g_hash_table_add(tracker->replaced, copy.ptr))
    (count ? start_trails : move_effects)(tracker, op, copy);
  Destination destination = {0};
  bool has_asked = false;
  for (unsigned i = 0; i < tracker->trails->len; i++) {
    Trail *trail = &g_array_index(tracker->trails, Trail, i);
    if (trail->op.ptr != op.ptr || !trail->value.ptr)
      continue;
    intptr_t position = mlirOpResultGetResultNumber(trail->value);
    trail->value = values[position];
    if (trail->old_op.ptr) {
      if (!has_asked && (destination = tracker_find(tracker, op, values, count)).reason)
        add_loss(tracker, trail->old_op, destination.reason);
      has_asked = true;
      trail->value = destination.op.ptr
                         ? pair_result(destination, values, count, position, tracker->lookup)
                         : (MlirValue){NULL};
      trail->rule = destination.rule ? destination.rule : trail->rule;
      tracker->unpaired += destination.op.ptr && !trail->value.ptr;
    }
    trail->op = trail->value.ptr ? ir_definition(trail->value) : (MlirOperation){NULL};
  }
}

void tracker_note_unreplaced(Tracker *tracker, MlirOperation copy) {
  if (g_hash_table_contains(tracker->replaced, copy.ptr))
    return;
  for (intptr_t i = 0; i < mlirOperationGetNumResults(copy); i++)
    if (is_used(mlirOperationGetResult(copy, i))) {
      add_loss(tracker, copy, "it was erased, and no replacement was announced");
      return;
    }
}

void tracker_note_erased(Tracker *tracker, MlirOperation op) {
  if (tracker->policy == TRACKING_CONSERVATIVE)
    g_hash_table_remove(tracker->created, op.ptr);
  for (unsigned i = 0; i < tracker->trails->len; i++)
    if (g_array_index(tracker->trails, Trail, i).op.ptr == op.ptr)
      g_array_index(tracker->trails, Trail, i) = (Trail){0};
}

void tracker_note_block_erased(Tracker *tracker, MlirBlock block) {
  for (unsigned i = 0; i < tracker->trails->len; i++)
    for (intptr_t k = 0; k < mlirBlockGetNumArguments(block); k++)
      if (g_array_index(tracker->trails, Trail, i).value.ptr == mlirBlockGetArgument(block, k).ptr)
        g_array_index(tracker->trails, Trail, i) = (Trail){0};
}

static void add_move(Tracker *tracker, const Trail *trail, const Snapshot *after) {
  HandleMove move = {trail->old_op, {NULL}, trail->old_value, {NULL}, trail->rule};
  if (trail->value.ptr)
    move.new_value = bridge_copy_value(after->copy, trail->value);
  if (trail->old_op.ptr && trail->op.ptr)
    move.new_op = bridge_copy_op(after->copy, trail->op);
  if (move.new_value.ptr || (move.new_op.ptr && !move.old_value.ptr))
    g_array_append_val(tracker->moves, move);
}

// Where both handles of a result went to one value, the op handle's move stands for the two.
static bool is_redundant(const GArray *trails, unsigned i) {
  const Trail *trail = &g_array_index(trails, Trail, i);
  return !trail->old_op.ptr && i + 1 < trails->len && trail[1].value.ptr == trail->value.ptr &&
         trail[1].old_value.ptr == trail->old_value.ptr && !trail[1].rule;
}

void tracker_describe_step(Tracker *tracker, const Snapshot *after, Step *step) {
  for (int by_rule = 0; by_rule < 2; by_rule++)
    for (unsigned i = 0; i < tracker->trails->len; i++) {
      const Trail *trail = &g_array_index(tracker->trails, Trail, i);
      if ((trail->rule != NULL) == by_rule && !is_redundant(tracker->trails, i))
        add_move(tracker, trail, after);
    }
  step->moves = (const HandleMove *)tracker->moves->data;
  step->move_count = tracker->moves->len;
  step->unpaired_moves = tracker->unpaired;
  step->losses = (const HandleLoss *)tracker->losses->data;
  step->loss_count = tracker->losses->len;
}
