#include "semantics/race.h"

#include <string.h>

enum { ITERATION_WIDTH = 32 };

// An access, at each position of the domains that were open around it.
typedef struct Touch {
  const Storage *storage;
  Term iteration, condition, address, *sizes;
  unsigned rank;
  bool writes;
  MlirOperation op;
  struct Touch *earlier;
} Touch;

static Term nobody(Terms *terms) { return term_constant(terms, ITERATION_WIDTH, 0); }

void race_open(Run *run) {
  Race *race = TERMS_NEW(run->terms, Race, 1);
  *race = (Race){nobody(run->terms), .outer = run->race};
  run->race = race;
}

void race_next_iteration(Run *run) {
  run->race->iteration = term_constant(run->terms, ITERATION_WIDTH, run->race->iteration->bits + 1);
}

void race_note_access(Run *run, const Storage *storage, Term condition, Term address, bool writes) {
  Terms *terms = run->terms;
  for (Race *race = run->race; race && condition != terms->no; race = race->outer) {
    Touch *touch = TERMS_NEW(terms, Touch, 1);
    *touch = (Touch){storage,
                     race->iteration,
                     term_and(terms, run->guard, condition),
                     address,
                     TERMS_NEW(terms, Term, run->slot_count),
                     run->slot_count,
                     writes,
                     run->op,
                     race->touches};
    for (unsigned d = 0; d < touch->rank; d++) {
      Term size = run->slot_sizes[d];
      if (size ? size->free : (touch->condition->free | address->free) >> d & 1)
        run_unsupported(run, "an access in a parallel loop that depends on a reduction's state");
      touch->sizes[d] = size ? size : terms->one;
    }
    race->touches = touch;
  }
}

void race_note_write(Run *run, const Storage *storage, Term condition, Term address) {
  Terms *terms = run->terms;
  for (Race *race = run->race; race; race = race->outer) {
    Storage *shadow = (Storage *)map_find(&race->shadows, storage);
    if (!shadow) {
      shadow = storage_new(run, (Element){ITERATION_WIDTH}, scalar_defined(terms, nobody(terms)));
      map_set(terms, &race->shadows, storage, shadow);
    }
    if (address)
      storage_store(run, shadow, condition, address, scalar_defined(terms, race->iteration));
    else
      storage_overlay(run, shadow, condition, scalar_defined(terms, race->iteration));
  }
}

void race_close(Run *run) {
  Terms *terms = run->terms;
  Race *race = run->race;
  MlirOperation loop = run->op;
  Term counts = terms->yes;
  for (unsigned i = 0; i < run->argument_count; i++)
    if (run->arguments[i]->kind == VALUE_MEMREF)
      counts = term_and(terms, counts, memref_nests(terms, run->arguments[i]));
  run->race = race->outer;
  for (const Touch *touch = race->touches; touch && race->iteration->bits > 1;
       touch = touch->earlier) {
    Storage *shadow = (Storage *)map_find(&race->shadows, touch->storage);
    if (!shadow)
      continue;
    Domain domain;
    run->op = touch->op;
    domain_open(run, &domain, touch->rank, touch->sizes);
    Term writer = storage_load(run, shadow, touch->address).value;
    Term is_other = term_and(terms, term_differs(terms, writer, nobody(terms)),
                             term_differs(terms, writer, touch->iteration));
    Term races = term_and(terms, counts, term_and(terms, touch->condition, is_other));
    if (races != terms->no && run_reads(run, READING_DATA_RACES))
      run_undefined(run, races, "another iteration of the parallel loop writes the same memory");
    domain_close(run, &domain);
  }
  run->op = loop;
}

static bool is_written(const Footprint *footprint, const Storage *storage) {
  for (const Touch *touch = footprint->latest; touch != footprint->end; touch = touch->earlier)
    if (touch->storage == storage && touch->writes)
      return true;
  return false;
}

// Accesses over domains are compared position by position.
static Term is_unmatched(Run *run, const Touch *touch, const Footprint *other,
                         const Storage *storage) {
  Terms *terms = run->terms;
  Domain domain;
  domain_open(run, &domain, touch->rank, touch->sizes);
  Term is_alone = touch->condition;
  for (const Touch *match = other->latest; match != other->end && is_alone != terms->no;
       match = match->earlier) {
    terms_spend(terms, 1);
    if (match->storage != storage || match->writes < touch->writes || match->rank > touch->rank ||
        memcmp(match->sizes, touch->sizes, match->rank * sizeof(Term)) != 0)
      continue;
    Term is_same = term_equal(terms, match->address, touch->address);
    is_alone = is_same == terms->yes && match->condition == touch->condition
                   ? terms->no
                   : term_and(terms, is_alone,
                              term_not(terms, term_and(terms, match->condition, is_same)));
  }
  is_alone = domain_any(run, &domain, is_alone);
  domain_close(run, &domain);
  return is_alone;
}

Term footprint_exceeds(Run *run, const Footprint *own, const Footprint *other) {
  Term exceeds = run->terms->no;
  for (unsigned i = 0; i < own->storage_count; i++) {
    if (!is_written(own, own->storages[i]))
      continue;
    for (const Touch *touch = own->latest; touch != own->end; touch = touch->earlier)
      if (touch->storage == own->storages[i])
        exceeds = term_or(run->terms, exceeds, is_unmatched(run, touch, other, other->storages[i]));
  }
  return exceeds;
}
