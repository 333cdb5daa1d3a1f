#include "verify/inquiry.h"

#include "core/bridge/attributes.h"
#include "core/ir.h"
#include "verify/repair.h"
#include "verify/witness.h"

enum { MOST_CONSTANTS = 64, ATTEMPT_OVERHEAD = 40, LEAST_REPLAY_WORK = 400 * 1000 };

bool inquiry_run_symbolic(Inquiry *inquiry, const RunOptions *options, int64_t fuel) {
  Terms *terms = inquiry->symbolic;
  terms_reset(terms, fuel);
  terms->index_width =
      options->flipped & readings_of(READING_INDEX_64) ? 32 : inquiry->replayer.index_width;
  inquiry->has_pair = pair_run(&inquiry->pair, terms, options, inquiry->comparison) == PAIR_READY;
  if (!inquiry->has_pair) {
    g_strlcpy(inquiry->failure, terms->failure, sizeof inquiry->failure);
    return false;
  }
  inquiry->uncompared_handles = inquiry->pair.uncompared_handles;
  inquiry->most_work = MAX(inquiry->most_work, (fuel - terms->fuel) / 4);
  return true;
}

static void take_note(Inquiry *inquiry, const Trial *trial) {
  inquiry->is_unexplained |= trial->is_unexplained;
  inquiry->defined_inputs += trial->end == TRIAL_AGREES;
  inquiry->sound_inputs += trial->end == TRIAL_AGREES && !trial->is_strained;
  if (trial->end == TRIAL_UNDEFINED && trial->hazard && !inquiry->undefined &&
      inquiry->comparison->effort == EFFORT_PROVE) {
    g_autofree char *location = ir_location_text(mlirOperationGetLocation(trial->hazard->op));
    inquiry->undefined = g_strdup_printf("%s at %s: %s", ir_name(trial->hazard->op), location,
                                         trial->hazard->reason);
  }
}

Trial inquiry_replay(Inquiry *inquiry, World *world) {
  Replayer *replayer = &inquiry->replayer;
  // An input that needs far more work than a defined one did is most likely a runaway loop.
  if (inquiry->sound_inputs && !inquiry->is_refuted)
    replayer->fuel = MIN(replayer->fuel, MAX(LEAST_REPLAY_WORK, 16 * inquiry->most_work));
  Trial trial = trial_replay(replayer, world, 0, NULL);
  take_note(inquiry, &trial);
  if (trial.end == TRIAL_AGREES)
    inquiry->most_work = MAX(inquiry->most_work, replayer->work);
  if (!inquiry->has_pair && trial.end == TRIAL_AGREES)
    inquiry->uncompared_handles = inquiry->replayer.pair.uncompared_handles;
  if (trial.end != TRIAL_DIFFERS)
    return trial;
  // A fault of the function itself is graver than one of a handle, whatever it depends on.
  Readings depends_on = witness_dependencies(&inquiry->replayer, world);
  int rank = __builtin_popcount(depends_on), best = __builtin_popcount(inquiry->depends_on);
  bool is_handle = trial.kind == FAULT_WRONG_HANDLE,
       was_handle = inquiry->kind == FAULT_WRONG_HANDLE;
  if (!inquiry->is_refuted || (is_handle == was_handle ? rank < best : was_handle)) {
    world_clear(&inquiry->counterexample);
    inquiry->counterexample = world_copy(world);
    inquiry->is_refuted = true;
    inquiry->kind = trial.kind;
    inquiry->depends_on = depends_on;
  }
  return (Trial){TRIAL_DIFFERS};
}

static MlirWalkResult collect_constant(MlirOperation op, void *constants) {
  uint64_t words[2];
  if (mlirOperationGetNumOperands(op) || !g_str_has_suffix(ir_name(op), ".constant"))
    return MlirWalkResultAdvance;
  MlirAttribute value = ir_attribute(op, "value");
  if (value.ptr && (!mlirAttributeIsAElements(value) || mlirElementsAttrGetNumElements(value)) &&
      attribute_bits(value, 1, words))
    g_array_append_val((GArray *)constants, (Bits){(Bits)words[1] << 64 | words[0]});
  return ((GArray *)constants)->len < MOST_CONSTANTS ? MlirWalkResultAdvance
                                                     : MlirWalkResultInterrupt;
}

// Evaluating the symbolic terms is much cheaper than a replay, which it then takes only a
// difference to call for. Returns false if it cannot tell.
static bool screen(Inquiry *inquiry, World *world, int64_t *work) {
  const Pair *pair = &inquiry->pair;
  if (!inquiry->has_pair || pair->before->summary_count)
    return false;
  Terms *terms = inquiry->symbolic;
  int64_t fuel = terms->fuel, allowed = terms->fuel = MAX(inquiry->replayer.fuel / 8,
                                                          MIN(inquiry->replayer.fuel, 20 * 1000));
  Trial trial = {TRIAL_INCONCLUSIVE};
  // Strides are invented from the sizes, which only a concrete run knows.
  bool is_usable = !pair->before->has_unknown_strides;
  if (is_usable)
    trial = trial_evaluate(pair, world, NULL);
  bool wants_repair = !inquiry->comparison->hints || !inquiry->sound_inputs;
  if (wants_repair && (!is_usable || trial.end == TRIAL_UNDEFINED || trial.is_strained) &&
      trial.end != TRIAL_DIFFERS && !(world->flags & WORLD_POISONS)) {
    *work += 20 * ATTEMPT_OVERHEAD;
    if (repair_world(pair->before, world) && is_usable)
      trial = trial_evaluate(pair, world, NULL);
  }
  int64_t used = allowed - terms->fuel;
  *work += used;
  terms->fuel = fuel;
  if (trial.end != TRIAL_AGREES && trial.end != TRIAL_UNDEFINED)
    return false;
  take_note(inquiry, &trial);
  inquiry->screened_inputs += trial.end == TRIAL_AGREES && !trial.is_strained;
  if (trial.end == TRIAL_AGREES)
    inquiry->most_work = MAX(inquiry->most_work, used);
  return true;
}

void inquiry_test(Inquiry *inquiry, unsigned attempts, int64_t budget) {
  const Comparison *comparison = inquiry->comparison;
  if (comparison->witness && !inquiry->attempts) {
    g_auto(World) world = world_load(comparison->witness);
    inquiry_replay(inquiry, &world);
  }
  g_array_set_size(inquiry->constants, 0);
  mlirOperationWalk(comparison->before.function, collect_constant, inquiry->constants,
                    MlirWalkPreOrder);
  int64_t work = 0;
  while (inquiry->attempts < attempts && !inquiry_is_settled(inquiry)) {
    unsigned attempt = inquiry->attempts++;
    if (work > (inquiry->sound_inputs && !inquiry->is_refuted ? budget : 4 * budget))
      break;
    // Where few inputs can be afforded, the seed decides which styles follow the first.
    unsigned plan =
        attempt && comparison->effort == EFFORT_TEST ? attempt + comparison->seed % 16 : attempt;
    g_auto(World) world = world_for_attempt(comparison->seed, plan, comparison->hints);
    world.constants = inquiry->constants;
    work += ATTEMPT_OVERHEAD;
    if (screen(inquiry, &world, &work))
      continue;
    inquiry_replay(inquiry, &world);
    work += 4 * ATTEMPT_OVERHEAD + inquiry->replayer.work;
  }
}

Outcome inquiry_proof(const Inquiry *inquiry, const char *bound) {
  const Pair *pair = &inquiry->pair;
  const Run *before = pair->before, *after = pair->after;
  g_autoptr(GString) limits = g_string_new(bound);
  if (before->exceeded != pair->terms->no || after->exceeded != pair->terms->no)
    g_string_append_printf(limits, "%sloops that run at most %u times", limits->len ? ", " : "",
                           before->options.loop_bound);
  if (before->vscale || after->vscale)
    g_string_append_printf(limits, "%svscale up to 16", limits->len ? ", " : "");
  if (before->guessed_rank)
    g_string_append_printf(limits, "%sone rank of each unranked argument", limits->len ? ", " : "");
  // A proof that allows for poison and overlap holds without them too.
  Readings general = readings_of(READING_POISON_INPUT) | readings_of(READING_ALIASING) |
                     readings_of(READING_REDUCTION_BOUNDARY);
  return (Outcome){limits->len ? VERDICT_BOUNDED : VERDICT_PROVED,
                   .message = limits->len ? g_strconcat("right for ", limits->str, NULL)
                                          : g_strdup("right for all inputs"),
                   .assumes = pair_readings(pair) & ~general};
}
