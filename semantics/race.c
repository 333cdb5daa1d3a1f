#include "semantics/race.h"

enum { ITERATION_WIDTH = 32 };

// An access, at each position of the domains that were open around it.
typedef struct Touch {
  const Storage *storage;
  Term iteration, condition, address, *sizes;
  unsigned rank;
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

void race_note_access(Run *run, const Storage *storage, Term condition, Term address) {
  Terms *terms = run->terms;
  for (Race *race = run->race; race && condition != terms->no; race = race->outer) {
    Touch *touch = TERMS_NEW(terms, Touch, 1);
    *touch = (Touch){storage,
                     race->iteration,
                     term_and(terms, run->guard, condition),
                     address,
                     TERMS_NEW(terms, Term, run->slot_count),
                     run->slot_count,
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
