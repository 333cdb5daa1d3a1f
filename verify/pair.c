#include "verify/pair.h"

static Run *prepare(Pair *pair, const RunOptions *options, bool is_before) {
  const Comparison *comparison = pair->comparison;
  Run *run = run_new(pair->terms, options, is_before ? comparison->before : comparison->after);
  run->options.preconditions = is_before ? comparison->preconditions : 0;
  run->options.is_original = is_before;
  run->probe_count = comparison->move_count;
  run->probes = TERMS_NEW(pair->terms, Probe, run->probe_count);
  for (size_t i = 0; i < run->probe_count; i++)
    run->probes[i].value =
        is_before ? comparison->moves[i].old_value : comparison->moves[i].new_value;
  return run;
}

static void observe(void *data) { pair_observe(data); }

PairState pair_run(Pair *pair, Terms *terms, const RunOptions *options,
                   const Comparison *comparison) {
  *pair = (Pair){terms, comparison, .last = &pair->observations};
  int64_t fuel = terms->fuel;
  terms->fuel = INT64_MAX;
  pair->before = prepare(pair, options, true);
  pair->after = prepare(pair, options, false);
  terms->fuel = fuel;
  if (terms->source) {
    pair->after->partner = pair->before;
    if (!run_execute(pair->before))
      return PAIR_BEFORE_FAILED;
    if (pair->before->halted)
      return PAIR_READY;
    pair->extra_fuel = (fuel - terms->fuel) * 4;
    terms->fuel += pair->extra_fuel;
    if (!run_execute(pair->after))
      return PAIR_AFTER_FAILED;
  } else {
    // The old side may have choices, which it makes once it has seen what the new one does.
    if (!run_execute(pair->after))
      return PAIR_AFTER_FAILED;
    pair->before->partner = pair->after;
    if (!run_execute(pair->before))
      return PAIR_BEFORE_FAILED;
  }
  if (pair->before->halted || pair->after->halted)
    return PAIR_READY;
  bool is_observed = terms_attempt(terms, observe, pair);
  pair->before->looseness |= terms->looseness & ~pair->after->looseness;
  return is_observed ? PAIR_READY : PAIR_AFTER_FAILED;
}

InputKey observation_key(const Observation *observation, unsigned dimension) {
  uint64_t identity =
      hash_mix(observation->place, (uint64_t)observation->number << 32 | observation->part);
  return (InputKey){
      {.role = ROLE_POSITION, .part = dimension, .number = identity & INPUT_MOST_NUMBER}};
}

Readings pair_readings(const Pair *pair) {
  return pair->before->consulted | pair->after->consulted;
}
