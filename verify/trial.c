#include "verify/trial.h"

#include <math.h>
#include <string.h>

// A larger value is sampled, in its corners and at random.
enum {
  MOST_COMPARED = 2048,
  SAMPLE_COUNT = 256,
  MOST_SAMPLING_WORK = 100 * 1000,
  PERTURBATION_COUNT = 24
};

typedef struct {
  const Pair *pair;
  Terms *terms;
  World *world;
  const Observation *only;
  int64_t reserve; // of fuel; sampling stops there
  bool has_excuse; // a difference was met that a free choice explains
  Trial trial;
} Judge;

static bool holds(Judge *judge, Term condition) { return term_evaluate(judge->terms, condition); }

static const Hazard *first_hazard(Judge *judge, const Run *run) {
  // Later hazards may be dear to evaluate on an input that an earlier one rules out.
  unsigned count = 0;
  for (const Hazard *hazard = run->hazards; hazard; hazard = hazard->earlier)
    count++;
  const Hazard *few[32],
      **ordered = count <= 32 ? few : TERMS_NEW(judge->terms, const Hazard *, count);
  unsigned next = count;
  for (const Hazard *hazard = run->hazards; hazard; hazard = hazard->earlier)
    ordered[--next] = hazard;
  for (unsigned i = 0; i < count; i++)
    if (holds(judge, ordered[i]->condition))
      return ordered[i];
  return NULL;
}

static bool is_close(const Terms *terms, Format format, double before, double after) {
  if (!isfinite(before) || !isfinite(after) || (before == 0 && after == 0))
    return false;
  return fabs(before - after) <= float_tolerance(terms, format) * fmax(1, fabs(before));
}

// Were regrouping free across ops, inputs would be small integers, on which it is exact. But a
// constant of the program may be no such number, and then regrouping moves the last digits.
static bool is_regrouped(const Judge *judge, Format format, double before, double after) {
  double exact = ldexp(1, (int)format_layouts[format].mantissa + 1);
  bool is_rounded = before != trunc(before) || after != trunc(after) || fabs(before) > exact;
  return (judge->world->flags & WORLD_TAMES_FLOATS) && is_rounded &&
         is_close(judge->terms, format, before, after);
}

static bool refines(Judge *judge, Element type, Sample before, Sample after, unsigned looseness) {
  if (before.is_poison || after.is_poison)
    return before.is_poison;
  if (before.bits == after.bits || !format_is_float(type.format))
    return before.bits == after.bits;
  double old = format_decode(type.format, before.bits),
         new = format_decode(type.format, after.bits);
  return (isnan(old) && isnan(new)) ||
         ((looseness & LOOSE_APPROXIMATE) && is_close(judge->terms, type.format, old, new)) ||
         ((looseness & LOOSE_REDUCED) && is_regrouped(judge, type.format, old, new));
}

static Sample sample_of(Run *run, const Value *value, const Storage *storage,
                        const Wide *position) {
  Sample sample;
  if (storage)
    storage_evaluate(run, storage, *position, &sample.bits, &sample.is_poison);
  else
    value_evaluate(run, value, position, &sample.bits, &sample.is_poison);
  return sample;
}

// Records a difference, and returns true, unless the old side was free to differ so.
static bool report(Judge *judge, const Observation *observation, FaultKind kind,
                   unsigned looseness) {
  static const FaultKind by_place[] = {[PLACE_CALL] = FAULT_WRONG_CALL,
                                       [PLACE_HANDLE] = FAULT_WRONG_HANDLE,
                                       [PLACE_LOOP] = FAULT_NONE};
  if (looseness & LOOSE_ARBITRARY) {
    judge->has_excuse = true;
    return false;
  }
  if (observation && by_place[observation->place])
    kind = by_place[observation->place];
  judge->trial.end = TRIAL_DIFFERS;
  judge->trial.kind = kind;
  judge->trial.observation = observation;
  judge->trial.looseness = looseness;
  return true;
}

static bool differs_at(Judge *judge, const Observation *observation, unsigned rank,
                       const Wide *position) {
  Terms *terms = judge->terms;
  const Pair *pair = judge->pair;
  Storage *memory = observation->memory_before;
  terms->looseness = 0;
  Sample before = sample_of(pair->before, observation->before, memory, position);
  if (before.is_poison)
    return false;
  unsigned looseness = terms->looseness | pair->before->looseness;
  Sample after = sample_of(pair->after, observation->after, observation->memory_after, position);
  looseness |= (terms->looseness | pair->after->looseness) & (LOOSE_APPROXIMATE | LOOSE_REDUCED);
  if (refines(judge, memory ? memory->type : observation->before->type, before, after, looseness))
    return false;
  FaultKind kind = memory || observation->is_location ? FAULT_WRONG_MEMORY : FAULT_WRONG_VALUE;
  if (!report(judge, observation, after.is_poison ? FAULT_NEW_POISON : kind, looseness))
    return false;
  Trial *trial = &judge->trial;
  trial->has_element = true;
  trial->rank = rank;
  memcpy(trial->position, position, rank * sizeof(Wide));
  trial->before = before;
  trial->after = after;
  return true;
}

// The position that a solver or an earlier trial found, if it is still within the sizes.
static bool find_focus(Judge *judge, const Observation *observation, unsigned rank,
                       const Wide *sizes, Wide *position) {
  for (unsigned d = 0; d < rank; d++) {
    Bits coordinate = 0;
    if ((!world_find(judge->world, observation_key(observation, d).key, &coordinate) &&
         (!sizes || sizes[d] > 1)) ||
        (sizes && coordinate >= (Bits)sizes[d]))
      return false;
    position[d] = (Wide)coordinate;
  }
  return true;
}

typedef bool (*PositionTest)(Judge *judge, const Observation *observation, const Value *value,
                             const Wide *position);

static bool any_position(Judge *judge, const Observation *observation, const Value *value,
                         const Wide *sizes, PositionTest test) {
  Wide position[MOST_RANK] = {0}, count = 1;
  for (unsigned d = 0; d < value->rank; d++)
    count = MIN(count * CLAMP(sizes[d], 0, MOST_COMPARED + 1), MOST_COMPARED + 1);
  uint64_t random = judge->world->seed;
  int64_t fuel = judge->terms->fuel;
  for (int i = 0; i < (count > MOST_COMPARED ? SAMPLE_COUNT : count); i++) {
    if (test(judge, observation, value, position))
      return true;
    if (judge->terms->fuel < judge->reserve ||
        (i > 1 && fuel - judge->terms->fuel > MOST_SAMPLING_WORK))
      break;
    if (count <= MOST_COMPARED) {
      position_advance(value->rank, sizes, position);
      continue;
    }
    for (unsigned d = 0; d < value->rank; d++) {
      random = hash_mix(random, d);
      Wide offset = (Wide)(random >> 8) % (random & 2 ? sizes[d] : MIN(sizes[d], 3));
      position[d] = random & 1 || !i ? sizes[d] - 1 - (i ? offset : 0) : offset;
    }
  }
  return false;
}

static bool element_differs(Judge *judge, const Observation *observation, const Value *value,
                            const Wide *position) {
  return differs_at(judge, observation, value->rank, position);
}

static bool cell_differs(Judge *judge, const Observation *observation, const Value *addresses,
                         const Wide *position) {
  Sample address = sample_of(judge->pair->before, addresses, NULL, position);
  return differs_at(judge, observation, 1, (Wide[]){(Wide)address.bits});
}

static void evaluate_sizes(Judge *judge, const Value *value, Wide *sizes) {
  for (unsigned d = 0; d < value->rank; d++)
    sizes[d] = (Wide)term_evaluate(judge->terms, value->sizes[d]);
}

static bool memory_differs(Judge *judge, const Observation *observation) {
  Wide sizes[MOST_RANK], address;
  for (int side = 0; side < 2; side++) {
    for (const Write *write =
             (side ? observation->memory_after : observation->memory_before)->writes;
         write; write = write->earlier) {
      if (write->addresses)
        evaluate_sizes(judge, write->addresses, sizes);
      else
        address = (Wide)term_evaluate(judge->terms, write->address);
      if (write->addresses ? any_position(judge, observation, write->addresses, sizes, cell_differs)
                           : differs_at(judge, observation, 1, &address))
        return true;
    }
  }
  return find_focus(judge, observation, 1, NULL, &address) &&
         differs_at(judge, observation, 1, &address);
}

static bool observation_differs(Judge *judge, const Observation *observation) {
  const Value *before = observation->before, *after = observation->after;
  judge->terms->looseness = 0;
  if (!holds(judge, observation->guard) || (before && holds(judge, before->spoiled)))
    return false;
  unsigned looseness = judge->terms->looseness | judge->pair->before->looseness;
  if (observation->complaint)
    return report(judge, observation, FAULT_WRONG_MEMORY, looseness);
  if (!before)
    return memory_differs(judge, observation);
  if (holds(judge, after->spoiled))
    return report(judge, observation, FAULT_NEW_POISON, looseness);
  Wide sizes[MOST_RANK], new_sizes[MOST_RANK], position[MOST_RANK];
  evaluate_sizes(judge, before, sizes);
  evaluate_sizes(judge, after, new_sizes);
  if (before->rank != after->rank || memcmp(sizes, new_sizes, before->rank * sizeof(Wide)) != 0)
    return report(judge, observation, FAULT_WRONG_SHAPE, looseness);
  return any_position(judge, observation, before, sizes, element_differs) ||
         (before->rank && judge->world->entries &&
          find_focus(judge, observation, before->rank, sizes, position) &&
          differs_at(judge, observation, before->rank, position));
}

static void judge_pair(void *data) {
  Judge *judge = data;
  const Pair *pair = judge->pair;
  Trial *trial = &judge->trial;
  if ((trial->is_cut_short = holds(judge, pair->before->exceeded)))
    return;
  if (!holds(judge, pair->before->facts) || (trial->hazard = first_hazard(judge, pair->before)) ||
      pair->before->halted || !holds(judge, pair->after->facts)) {
    trial->end = TRIAL_UNDEFINED;
    return;
  }
  if ((trial->is_cut_short = holds(judge, pair->after->exceeded)))
    return;
  trial->is_strained = holds(judge, pair->before->strained);
  if ((trial->hazard = first_hazard(judge, pair->after))) {
    unsigned looseness = pair->before->looseness | (pair->after->looseness & LOOSE_APPROXIMATE);
    report(judge, NULL, FAULT_NEW_UB, looseness | judge->terms->looseness);
    return;
  }
  for (const Observation *observation = pair->observations; observation;
       observation = observation->next)
    if ((!judge->only || (observation->place == judge->only->place &&
                          observation->number == judge->only->number)) &&
        observation_differs(judge, observation))
      return;
  trial->end = judge->has_excuse ? TRIAL_INCONCLUSIVE : TRIAL_AGREES;
}

Trial trial_evaluate(const Pair *pair, World *world, const Observation *only) {
  Terms *terms = pair->terms;
  InputSource source = terms->source;
  Judge judge = {pair, terms, world, only, terms->fuel / 2, .trial.end = TRIAL_INCONCLUSIVE};
  terms->source = world_read;
  terms->source_data = world;
  terms->looseness = 0;
  terms_set_variable(terms, 0, 0); // forgets the values of the last world
  terms_attempt(terms, judge_pair, &judge);
  terms->source = source;
  return judge.trial;
}

void terms_enter_world(Terms *terms, World *world, unsigned index_width, int64_t fuel) {
  terms_reset(terms, fuel);
  terms->index_width = index_width;
  terms->source = world_read;
  terms->source_data = world;
}

static Trial replay_once(Replayer *replayer, World *world, Readings flipped,
                         const Observation *only, unsigned perturbation) {
  Terms *terms = replayer->terms;
  RunOptions options = replayer->options;
  options.flipped = flipped;
  terms_enter_world(terms, world,
                    flipped & readings_of(READING_INDEX_64) ? 32 : replayer->index_width,
                    replayer->fuel);
  terms->perturbation = perturbation;
  terms->tolerance_scale = flipped & readings_of(READING_MATH_TOLERANCE) ? 256 : 1;
  terms->failure[0] = '\0';
  Trial trial = {TRIAL_INCONCLUSIVE};
  if (pair_run(&replayer->pair, terms, &options, replayer->comparison) == PAIR_READY)
    trial = trial_evaluate(&replayer->pair, world, only);
  replayer->work = MAX(replayer->fuel + replayer->pair.extra_fuel - terms->fuel, 0);
  if (trial.end == TRIAL_INCONCLUSIVE && terms->failure[0])
    g_strlcpy(replayer->failure, terms->failure, sizeof replayer->failure);
  return trial;
}

// Whether the difference outlasts small errors in every transcendental result, on both sides.
static bool is_robust(Replayer *replayer, World *world, Readings flipped, const Trial *trial) {
  const Observation *found = trial->observation;
  Observation place = found ? *found : (Observation){0};
  Element type = !trial->has_element ? (Element){0}
                 : found->before     ? found->before->type
                                     : found->memory_before->type;
  for (unsigned perturbation = 1; perturbation <= PERTURBATION_COUNT; perturbation++) {
    Trial other = replay_once(replayer, world, flipped, found ? &place : NULL, perturbation);
    if (other.end != TRIAL_DIFFERS || other.kind != trial->kind ||
        memcmp(other.position, trial->position, sizeof other.position) != 0)
      return false;
    if (!format_is_float(type.format)) {
      if (other.before.bits != trial->before.bits)
        return false;
      continue;
    }
    double before = format_decode(type.format, trial->before.bits),
           after = format_decode(type.format, trial->after.bits);
    double moved = format_decode(type.format, other.before.bits);
    if (isfinite(before) != isfinite(moved) || fabs(moved - before) * 2 > fabs(after - before))
      return false;
  }
  return true;
}

Trial trial_replay(Replayer *replayer, World *world, Readings flipped, const Observation *only) {
  Trial trial = replay_once(replayer, world, flipped, only, 0);
  if (trial.end != TRIAL_DIFFERS)
    return trial;
  const char *opaque = replayer->pair.before->opaque_op ? replayer->pair.before->opaque_op
                                                        : replayer->pair.after->opaque_op;
  if (opaque || replayer->pair.is_incomparable) {
    g_snprintf(replayer->failure, sizeof replayer->failure, "%s%s", opaque ? opaque : "",
               opaque ? " has no semantics, and the two sides differ around it"
                      : "calls or printing are split into other pieces, which cannot be compared");
    return (Trial){TRIAL_INCONCLUSIVE, .is_unexplained = true};
  }
  if (!(trial.looseness & LOOSE_APPROXIMATE))
    return trial;
  if (!is_robust(replayer, world, flipped, &trial))
    return (Trial){TRIAL_INCONCLUSIVE};
  return replay_once(replayer, world, flipped, only, 0);
}
