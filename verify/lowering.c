#include "verify/lowering.h"

#include <string.h>

#include "semantics/map.h"
#include "semantics/value.h"

enum { MOST_ABSTRACTED = 256, MOST_LEMMAS = 160, MOST_PERMUTED_RANK = 4, MOST_INSTANCES = 12 };

static bool is_binder(Term term) { return term->kind == TERM_REDUCE || term->kind == TERM_FOLD; }

typedef struct {
  void (*visit)(void *data, Term term);
  void *data;
} Visit;

static Term visit_one(void *data, Term term) {
  ((Visit *)data)->visit(((Visit *)data)->data, term);
  return term;
}

void term_visit_all(Terms *terms, unsigned count, const Term *roots,
                    void (*visit)(void *data, Term term), void *data) {
  TermMap map = {terms, visit_one, &(Visit){visit, data}};
  for (unsigned i = 0; i < count; i++)
    term_map(&map, roots[i]);
}

typedef struct {
  TermMap map;
  unsigned limit;
} Expansion;

static Term expand(void *data, Term term) {
  Expansion *expansion = data;
  Term expanded =
      is_binder(term) ? binder_expand(expansion->map.terms, term, expansion->limit) : NULL;
  return expanded ? term_map(&expansion->map, expanded) : term;
}

void lower_small_binders(Terms *terms, unsigned count, Term *roots, unsigned limit) {
  Expansion expansion = {{terms, expand, &expansion}, limit};
  for (unsigned i = 0; i < count; i++)
    roots[i] = term_map(&expansion.map, roots[i]);
}

typedef struct {
  Term term, unknown;
  Binder binder;
  unsigned generation;                 // how many lemmas deep it was met
  Term witness[BINDER_MOST_VARIABLES]; // of an "exists": where its body holds, if anywhere
} Abstracted;

typedef struct {
  TermMap map;
  Terms *terms;
  Map unknowns;
  Abstracted *all;
  unsigned count, fresh_count, lemma_count, generation;
  Term lemmas;
  Term position[BINDER_MOST_VARIABLES]; // the formula's own unknown coordinates
  unsigned position_count;
} Abstraction;

static Term fresh(Abstraction *abstraction, unsigned width, Wide high) {
  InputKey key = {{.role = ROLE_AUXILIARY, .number = abstraction->fresh_count++}};
  if (abstraction->fresh_count > INPUT_MOST_NUMBER)
    terms_fail(abstraction->terms, "too many reductions");
  return term_input(abstraction->terms,
                    &(InputType){key.key, width, .high = width ? 0 : MAX(high, 0)}, 0, NULL);
}

static Term abstract(void *data, Term term) {
  Abstraction *abstraction = data;
  if (term->kind == TERM_INPUT &&
      ((InputKey){.key = term_input_type(term).key}).role == ROLE_POSITION &&
      abstraction->position_count < MOST_PERMUTED_RANK && !map_find(&abstraction->unknowns, term)) {
    map_set(abstraction->terms, &abstraction->unknowns, term, term);
    abstraction->position[abstraction->position_count++] = term;
  }
  if (!is_binder(term))
    return term;
  Term unknown = (Term)map_find(&abstraction->unknowns, term);
  if (unknown)
    return unknown;
  unknown = fresh(abstraction, term->width, 0);
  map_set(abstraction->terms, &abstraction->unknowns, term, unknown);
  if (abstraction->count < MOST_ABSTRACTED)
    abstraction->all[abstraction->count++] =
        (Abstracted){term, unknown, binder_open(term), abstraction->generation};
  return unknown;
}

static void add_lemma(Abstraction *abstraction, Term premise, Term conclusion) {
  Terms *terms = abstraction->terms;
  Term lemma = term_map(&abstraction->map, term_or(terms, term_not(terms, premise), conclusion));
  abstraction->lemmas = term_and(terms, abstraction->lemmas, lemma);
  abstraction->lemma_count++;
}

static Term in_range(Terms *terms, const Binder *binder, const Term *position) {
  Term holds = terms->yes;
  for (unsigned d = 0; d < binder->rank; d++)
    holds = term_and(terms, holds, term_within(terms, position[d], binder->sizes[d]));
  return holds;
}

static bool is_exists(const Abstracted *one) {
  return one->term->kind == TERM_REDUCE && one->term->width == 1 &&
         one->binder.combiner.kind == TERM_OR;
}

// What holds of a binder over no position, over one, and of an "exists" at its witness.
static void relate_to_body(Abstraction *abstraction, Abstracted *one) {
  Terms *terms = abstraction->terms;
  const Binder *binder = &one->binder;
  Term origin[BINDER_MOST_VARIABLES], is_single = terms->yes;
  for (unsigned d = 0; d < binder->rank; d++) {
    origin[d] = terms->zero;
    is_single = term_and(terms, is_single, term_equal(terms, binder->sizes[d], terms->one));
  }
  memcpy(origin + binder->rank, binder->starts, binder->state_count * sizeof(Term));
  add_lemma(abstraction, term_not(terms, in_range(terms, binder, origin)),
            term_equal(terms, one->unknown, binder->starts[binder->chosen]));
  if (is_exists(one)) {
    for (unsigned d = 0; d < binder->rank; d++)
      one->witness[d] = fresh(abstraction, WIDTH_INTEGER, binder->sizes[d]->high - 1);
    add_lemma(abstraction, one->unknown,
              term_and(terms, in_range(terms, binder, one->witness),
                       binder_instance(terms, binder, 0, one->witness)));
  } else if (is_single != terms->no && one->generation < 2) {
    Term first = binder_instance(terms, binder, binder->chosen, origin);
    add_lemma(abstraction, is_single,
              term_equal(terms, one->unknown,
                         binder->state_count
                             ? first
                             : combiner_apply(terms, binder->combiner, binder->starts[0], first)));
  }
}

static void instantiate(Abstraction *abstraction, const Abstracted *one, const Term *position) {
  Terms *terms = abstraction->terms;
  if (abstraction->lemma_count < MOST_LEMMAS)
    add_lemma(abstraction,
              term_and(terms, in_range(terms, &one->binder, position),
                       binder_instance(terms, &one->binder, 0, position)),
              one->unknown);
}

// Tries an "exists" at arrangements of some coordinates, with zero for any that are lacking.
static void arrange(Abstraction *abstraction, const Abstracted *one, unsigned count,
                    const Term *coordinates, Term *position, unsigned d, unsigned used,
                    unsigned *budget) {
  if (d == one->binder.rank) {
    --*budget;
    instantiate(abstraction, one, position);
    return;
  }
  for (unsigned i = 0; i < MAX(count, one->binder.rank) && *budget; i++) {
    if (used >> i & 1)
      continue;
    position[d] = i < count ? coordinates[i] : abstraction->terms->zero;
    arrange(abstraction, one, count, coordinates, position, d + 1, used | 1U << i, budget);
  }
}

static void instantiate_with(Abstraction *abstraction, const Abstracted *one, unsigned count,
                             const Term *coordinates) {
  Term position[BINDER_MOST_VARIABLES];
  unsigned budget = MOST_INSTANCES;
  if (MAX(count, one->binder.rank) <= 2 * MOST_PERMUTED_RANK)
    arrange(abstraction, one, count, coordinates, position, 0, 0, &budget);
}

// The position in `to` that has the same row-major number.
static void reshape_position(Terms *terms, const Binder *from, const Term *position,
                             const Binder *to, Term *result) {
  position_unflatten(terms, to->rank, to->sizes,
                     position_flatten(terms, from->rank, from->sizes, position), result);
}

// Two binders are equal unless their sizes, their starts or their bodies somewhere differ. Their
// dimensions correspond by `order`, or without one their positions do in row-major order.
static void match_up(Abstraction *abstraction, const Abstracted *one, const Abstracted *other,
                     const unsigned *order) {
  Terms *terms = abstraction->terms;
  const Binder *first = &one->binder, *second = &other->binder;
  Term here[BINDER_MOST_VARIABLES], there[BINDER_MOST_VARIABLES], agree = terms->yes,
                                                                  differs = terms->no;
  for (unsigned d = 0; d < first->rank; d++)
    agree = term_and(terms, agree,
                     order ? term_equal(terms, first->sizes[d], second->sizes[order[d]])
                           : term_is_natural(terms, first->sizes[d]));
  for (unsigned d = 0; !order && d < second->rank; d++)
    agree = term_and(terms, agree, term_is_natural(terms, second->sizes[d]));
  if (!order)
    agree = term_and(terms, agree,
                     term_equal(terms, sizes_product(terms, first->rank, first->sizes),
                                sizes_product(terms, second->rank, second->sizes)));
  if (agree == terms->no || abstraction->lemma_count >= MOST_LEMMAS)
    return;
  for (unsigned d = 0; d < first->rank; d++)
    here[d] = there[order ? order[d] : d] =
        fresh(abstraction, WIDTH_INTEGER, first->sizes[d]->high - 1);
  if (!order)
    reshape_position(terms, first, here, second, there);
  for (unsigned i = 0; i < first->state_count; i++)
    here[first->rank + i] = there[second->rank + i] =
        fresh(abstraction, first->starts[i]->width, 0);
  for (unsigned i = 0; i < MAX(first->state_count, 1); i++) {
    agree = term_and(terms, agree, term_equal(terms, first->starts[i], second->starts[i]));
    differs = term_or(terms, differs,
                      term_differs(terms, binder_instance(terms, first, i, here),
                                   binder_instance(terms, second, i, there)));
  }
  add_lemma(abstraction,
            term_and(terms, agree,
                     term_not(terms, term_and(terms, in_range(terms, first, here), differs))),
            term_equal(terms, one->unknown, other->unknown));
}

static void match_in_any_order(Abstraction *abstraction, const Abstracted *one,
                               const Abstracted *other, unsigned *order, unsigned d) {
  unsigned rank = one->binder.rank;
  if (d == rank || one->binder.state_count || rank > MOST_PERMUTED_RANK) {
    match_up(abstraction, one, other, order);
    return;
  }
  for (unsigned i = d; i < rank; i++) {
    unsigned swapped[BINDER_MOST_VARIABLES];
    memcpy(swapped, order, sizeof swapped);
    swapped[d] = order[i];
    swapped[i] = order[d];
    match_in_any_order(abstraction, one, other, swapped, d + 1);
  }
}

static bool are_alike(const Abstracted *one, const Abstracted *other) {
  const Binder *first = &one->binder, *second = &other->binder;
  bool is_alike = one->term->width == other->term->width &&
                  first->state_count == second->state_count && first->chosen == second->chosen &&
                  first->combiner.kind == second->combiner.kind &&
                  first->combiner.operation.code == second->combiner.operation.code &&
                  first->combiner.operation.format == second->combiner.operation.format;
  for (unsigned i = 0; is_alike && i < first->state_count; i++)
    is_alike = first->starts[i]->width == second->starts[i]->width;
  return is_alike;
}

static void relate_pair(Abstraction *abstraction, const Abstracted *one, const Abstracted *other) {
  unsigned order[BINDER_MOST_VARIABLES];
  for (unsigned d = 0; d < BINDER_MOST_VARIABLES; d++)
    order[d] = d;
  if (one->generation != other->generation)
    return;
  if (is_exists(one) && is_exists(other)) {
    instantiate_with(abstraction, one, other->binder.rank, other->witness);
    instantiate_with(abstraction, other, one->binder.rank, one->witness);
    for (int side = 0; side < 2 && one->binder.rank != other->binder.rank; side++) {
      const Abstracted *from = side ? one : other, *to = side ? other : one;
      Term position[BINDER_MOST_VARIABLES];
      reshape_position(abstraction->terms, &from->binder, from->witness, &to->binder, position);
      instantiate(abstraction, to, position);
    }
  } else if (are_alike(one, other) && one->binder.rank == other->binder.rank) {
    match_in_any_order(abstraction, one, other, order, 0);
  } else if (are_alike(one, other)) {
    bool is_finer = one->binder.rank > other->binder.rank;
    match_up(abstraction, is_finer ? one : other, is_finer ? other : one, NULL);
  }
}

Term lower_large_binders(Terms *terms, Term formula) {
  Abstraction abstraction = {{terms, abstract, &abstraction},
                             terms,
                             .all = TERMS_NEW(terms, Abstracted, MOST_ABSTRACTED),
                             .lemmas = terms->yes};
  formula = term_map(&abstraction.map, formula);
  for (unsigned i = 0; i < abstraction.count; i++) {
    Abstracted *one = &abstraction.all[i];
    abstraction.generation = one->generation + 1;
    relate_to_body(&abstraction, one);
    if (is_exists(one) && !one->generation)
      instantiate_with(&abstraction, one, abstraction.position_count, abstraction.position);
    for (unsigned j = 0; j < i; j++)
      relate_pair(&abstraction, &abstraction.all[j], one);
  }
  return term_and(terms, formula, abstraction.lemmas);
}
