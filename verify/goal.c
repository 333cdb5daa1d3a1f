#include "verify/goal.h"

#include "semantics/summary.h"

// Truth values that are known: what the assumptions say outright.
typedef struct {
  Terms *terms;
  Map known;
  const Map *outer;
} Knowledge;

static void learn(Knowledge *knowledge, Term term, bool value) {
  Terms *terms = knowledge->terms;
  if (term_is_constant(term) || map_find(&knowledge->known, term) ||
      term->depth > TERM_MAXIMUM_DEPTH)
    return;
  map_set(terms, &knowledge->known, term, term_truth(terms, value));
  if (term_is_negation(term)) {
    learn(knowledge, term->operands[0], !value);
  } else if (term->kind == (value ? TERM_AND : TERM_OR)) {
    learn(knowledge, term->operands[0], value);
    learn(knowledge, term->operands[1], value);
  }
}

static Term recall(void *data, Term term) {
  const Knowledge *knowledge = data;
  if (term->width != 1)
    return term;
  Term value = (Term)map_find(&knowledge->known, term);
  value = value || !knowledge->outer ? value : (Term)map_find(knowledge->outer, term);
  return value ? value : term;
}

// A known term is replaced before its parts are, after which it would no longer be recognised.
static Term simplify(Knowledge *knowledge, Term term) {
  return term_map(&(TermMap){knowledge->terms, recall, knowledge, .before = recall}, term);
}

Term goal_simplify(Terms *terms, Term formula) {
  if (formula->kind != TERM_AND)
    return formula;
  for (int first = 0; first < 2; first++) {
    Knowledge knowledge = {terms};
    learn(&knowledge, formula->operands[first], true);
    if (simplify(&knowledge, formula->operands[1 - first]) == terms->no)
      return terms->no;
  }
  return formula;
}

typedef struct {
  Goal *goal;
  const Pair *pair;
  Knowledge knowledge;
} Builder;

static void add_violation(Builder *builder, Term premise, Term conclusion) {
  Terms *terms = builder->goal->terms;
  if (conclusion == terms->no || (premise = simplify(&builder->knowledge, premise)) == terms->no)
    return;
  Knowledge local = {terms, .outer = &builder->knowledge.known};
  learn(&local, premise, true);
  builder->goal->violation = term_or(terms, builder->goal->violation,
                                     term_and(terms, premise, simplify(&local, conclusion)));
}

static void note_after(Builder *builder, Term term) {
  if (builder->goal->after)
    g_ptr_array_add(builder->goal->after, simplify(&builder->knowledge, term));
}

static void compare_scalars(Builder *builder, const Observation *observation, Term premise,
                            Element type, Scalar before, Scalar after) {
  Terms *terms = builder->goal->terms;
  note_after(builder, after.value);
  note_after(builder, after.poison);
  // Loop states must be the very same bits, as the two sides go on to share one unknown.
  Term same = float_same(terms, observation->is_exact ? FORMAT_INTEGER : type.format, before.value,
                         after.value);
  if (before.poison != after.poison || same != terms->yes)
    add_violation(builder, term_and(terms, premise, term_not(terms, before.poison)),
                  term_or(terms, after.poison, term_not(terms, same)));
  if (observation->is_exact && before.poison != after.poison)
    add_violation(builder, term_and(terms, premise, term_not(terms, after.poison)), before.poison);
}

static Term unknown_coordinate(Terms *terms, const Observation *observation, unsigned dimension,
                               Wide high) {
  InputType type = {observation_key(observation, dimension).key, WIDTH_INTEGER,
                    .high = MAX(high, 0)};
  return term_input(terms, &type, 0, NULL);
}

static void compare_values(Builder *builder, const Observation *observation,
                           unsigned position_limit) {
  Terms *terms = builder->goal->terms;
  const Pair *pair = builder->pair;
  const Value *before = observation->before, *after = observation->after;
  Term premise = term_and(terms, observation->guard, term_not(terms, before->spoiled));
  if (observation->is_exact)
    add_violation(builder, term_and(terms, observation->guard, term_not(terms, after->spoiled)),
                  before->spoiled);
  note_after(builder, after->spoiled);
  for (unsigned d = 0; d < after->rank; d++)
    note_after(builder, after->sizes[d]);
  if (before->rank != after->rank) {
    add_violation(builder, premise, terms->yes);
    return;
  }
  add_violation(builder, premise,
                term_or(terms, after->spoiled,
                        sizes_differ(terms, before->rank, before->sizes, after->sizes)));
  if (sizes_count(before->rank, before->sizes, position_limit) >= 0) {
    for (Walk walk = walk_start(pair->before, before->rank, before->sizes);
         walk_next(pair->before, &walk);)
      compare_scalars(builder, observation, premise, before->type,
                      value_at(pair->before, before, walk.index),
                      value_at(pair->after, after, walk.index));
    return;
  }
  if (before->first_slot == after->first_slot && before->element.value == after->element.value &&
      before->element.poison == after->element.poison)
    return;
  Term position[MOST_RANK];
  for (unsigned d = 0; d < before->rank; d++)
    position[d] = unknown_coordinate(terms, observation, d, before->sizes[d]->high - 1);
  compare_scalars(
      builder, observation,
      term_and(terms, premise, sizes_hold(terms, before->rank, before->sizes, position)),
      before->type, value_at(pair->before, before, position),
      value_at(pair->after, after, position));
}

static void compare_memory(Builder *builder, const Observation *observation) {
  Terms *terms = builder->goal->terms;
  const Pair *pair = builder->pair;
  Scalar before =
      storage_load(pair->before, observation->memory_before, storage_address(pair->before));
  Scalar after = storage_load(pair->after, observation->memory_after, storage_address(pair->after));
  if (before.value == after.value && before.poison == after.poison)
    return;
  // A block lies below 2^64, and a view of bytes scales that by at most 16.
  Term address = unknown_coordinate(terms, observation, 0, (Wide)1 << 68);
  compare_scalars(builder, observation, observation->guard, observation->memory_before->type,
                  storage_load(pair->before, observation->memory_before, address),
                  storage_load(pair->after, observation->memory_after, address));
}

Term goal_assumptions(const Pair *pair) {
  Terms *terms = pair->terms;
  Term excluded = term_or(terms, pair->before->exceeded, pair->after->exceeded);
  for (const Hazard *hazard = pair->before->hazards; hazard; hazard = hazard->earlier)
    excluded = term_or(terms, excluded, hazard->condition);
  return term_and(terms, term_and(terms, pair->before->facts, pair->after->facts),
                  term_not(terms, excluded));
}

void goal_build(Goal *goal, const Pair *pair, unsigned position_limit) {
  Terms *terms = goal->terms = pair->terms;
  goal->assumptions = goal_assumptions(pair);
  goal->violation = terms->no;
  if (goal->assumptions == terms->no)
    return;
  Builder builder = {goal, pair, {terms}};
  learn(&builder.knowledge, goal->assumptions, true);
  for (const Hazard *hazard = pair->after->hazards; hazard; hazard = hazard->earlier) {
    add_violation(&builder, hazard->condition, terms->yes);
    note_after(&builder, hazard->condition);
  }
  for (const Event *event = pair->after->events; event; event = event->earlier)
    note_after(&builder, event->guard);
  for (const Summary *summary = pair->after->summaries; summary; summary = summary->earlier)
    note_after(&builder, summary->inside);
  for (const Observation *observation = pair->observations; observation;
       observation = observation->next) {
    if (observation->complaint)
      add_violation(&builder, observation->guard, terms->yes);
    else if (observation->before)
      compare_values(&builder, observation, position_limit);
    else
      compare_memory(&builder, observation);
  }
}
