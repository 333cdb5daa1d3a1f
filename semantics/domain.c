// Ranging over positions: all at once through index variables, or one by one.
#include "semantics/run.h"

enum { MOST_WALKED = 1 << 22 };

void domain_open(Run *run, Domain *domain, unsigned rank, const Term *sizes) {
  if (rank > MOST_RANK)
    run_unsupported(run, "a rank above 16");
  domain->rank = rank;
  domain->first_slot = run->slot_count;
  domain->hazards = run->hazards;
  for (unsigned d = 0; d < rank; d++) {
    domain->index[d] =
        term_variable(run->terms, run->slot_count, WIDTH_INTEGER, sizes[d]->high - 1);
    domain->sizes[d] = run->slot_sizes[run->slot_count++] = sizes[d];
  }
  run->domain_count++;
}

Term domain_any(Run *run, const Domain *domain, Term condition) {
  if (condition == run->terms->no)
    return condition;
  Binder binder = {.rank = domain->rank,
                   .starts = &run->terms->no,
                   .steps = &condition,
                   .sizes = domain->sizes,
                   .combiner = {TERM_OR}};
  for (unsigned d = 0; d < domain->rank; d++)
    binder.slots[d] = domain->first_slot + d;
  return binder_close(run->terms, &binder);
}

// Raises the hazards again, oldest first, now that they hold of the whole domain.
static void raise_again(Run *run, const Domain *domain, Hazard *latest) {
  Hazard *oldest = NULL;
  while (latest != domain->hazards) {
    Hazard *earlier = latest->earlier;
    latest->earlier = oldest;
    oldest = latest;
    latest = earlier;
  }
  MlirOperation op = run->op;
  for (; oldest; oldest = oldest->earlier) {
    run->op = oldest->op;
    run_undefined(run, domain_any(run, domain, oldest->condition), oldest->reason);
  }
  run->op = op;
}

void domain_close(Run *run, Domain *domain) {
  Hazard *latest = run->hazards;
  run->hazards = domain->hazards;
  run->slot_count = domain->first_slot;
  run->domain_count--;
  if (run->exceeded->free >> domain->first_slot)
    run->exceeded = domain_any(run, domain, run->exceeded);
  raise_again(run, domain, latest);
}

Value *domain_finish(Run *run, Domain *domain, ValueKind kind, Element type, Scalar element) {
  domain_close(run, domain);
  Value *value = value_new(run, kind, type, domain->rank, domain->sizes);
  value->element = element;
  return value;
}

static bool is_own(const Domain *domain, Term term) {
  return term->free >> domain->first_slot & (uint64_t)bits_ones(domain->rank);
}

Term domain_escapes(Run *run, const Domain *domain, Term position, Term size) {
  Terms *terms = run->terms;
  Term inside = term_within(terms, position, size);
  if (inside == terms->yes)
    return terms->no;
  // A linear position is least and greatest in the corners.
  bool is_sum = position->kind == TERM_SUM;
  Term least = is_sum ? position->operands[0] : terms->zero, most = least, occupied = terms->yes;
  for (unsigned i = 1; i < (is_sum ? position->count : 2); i += 2) {
    Wide factor = is_sum ? position->operands[i]->low : 1;
    Term atom = is_sum ? position->operands[i + 1] : position, first = atom, last = atom;
    if (is_own(domain, atom)) {
      if (atom->kind != TERM_VARIABLE)
        return domain_any(run, domain, term_not(terms, inside));
      first = terms->zero;
      last = term_offset(terms, domain->sizes[atom->detail - domain->first_slot], -1);
    }
    least = term_add(terms, least, term_scale(terms, factor > 0 ? first : last, factor));
    most = term_add(terms, most, term_scale(terms, factor > 0 ? last : first, factor));
  }
  for (unsigned d = 0; d < domain->rank; d++)
    occupied = term_and(terms, occupied, term_less(terms, terms->zero, domain->sizes[d]));
  inside = term_and(terms, term_is_natural(terms, least), term_less(terms, most, size));
  return term_and(terms, occupied, term_not(terms, inside));
}

Walk walk_start(Run *run, unsigned rank, const Term *sizes) {
  Walk walk = {.rank = rank, .sizes = sizes};
  Wide total = 1;
  for (unsigned d = 0; d < rank; d++) {
    walk.most[d] = MAX(sizes[d]->high, 0);
    if (!term_is_constant(sizes[d]) && walk.most[d] > MOST_WALKED) {
      walk.most[d] = run->options.loop_bound;
      Term beyond = term_less(run->terms, term_integer(run->terms, walk.most[d]), sizes[d]);
      run->exceeded = term_or(run->terms, run->exceeded, term_and(run->terms, run->guard, beyond));
    }
    total = MIN(total * MIN(walk.most[d], MOST_WALKED + 1), MOST_WALKED + 1);
  }
  if (total > MOST_WALKED)
    run_unsupported(run, "going through over 4 million positions one by one");
  return walk;
}

bool walk_next(Run *run, Walk *walk) {
  Terms *terms = run->terms;
  if (walk->started && !position_advance(walk->rank, walk->most, walk->position))
    return false;
  walk->started = true;
  walk->active = terms->yes;
  for (unsigned d = 0; d < walk->rank; d++) {
    if (!walk->most[d])
      return false;
    walk->index[d] = term_integer(terms, walk->position[d]);
    if (!term_is_constant(walk->sizes[d]))
      walk->active =
          term_and(terms, walk->active, term_less(terms, walk->index[d], walk->sizes[d]));
  }
  return true;
}
