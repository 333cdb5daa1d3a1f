// Terms that choose between others: by a condition, or from a list.
#include "semantics/terms/term.h"

Term term_if(Terms *terms, Term condition, Term yes, Term no) {
  if (term_is_constant(condition) || yes == no)
    return condition == terms->no ? no : yes;
  if (term_is_negation(condition))
    return term_if(terms, condition->operands[0], no, yes);
  if (yes->kind == TERM_IF && yes->operands[0] == condition)
    return term_if(terms, condition, yes->operands[1], no);
  if (no->kind == TERM_IF && no->operands[0] == condition)
    return term_if(terms, condition, yes, no->operands[2]);
  if (yes == terms->yes || yes == condition)
    return term_or(terms, condition, no);
  if (no == terms->no || no == condition)
    return term_and(terms, condition, yes);
  if (yes == terms->no)
    return term_and(terms, term_not(terms, condition), no);
  if (no == terms->yes)
    return term_or(terms, term_not(terms, condition), yes);
  bool yes_lifts = yes->kind == TERM_TO_BITS, no_lifts = no->kind == TERM_TO_BITS;
  if ((yes_lifts && (no_lifts || term_is_constant(no))) || (no_lifts && term_is_constant(yes))) {
    Term first = yes_lifts ? yes->operands[0] : term_from_bits(terms, yes, true);
    Term second = no_lifts ? no->operands[0] : term_from_bits(terms, no, true);
    return term_to_bits(terms, term_if(terms, condition, first, second), yes->width);
  }
  return term_node(terms, TERM_IF, yes->width, 0, 3, (Term[]){condition, yes, no});
}

Term term_list(Terms *terms, unsigned count, const Term *elements) {
  // PICK repeats the last element, so a run of equal ones at the end need not be kept.
  while (count > 1 && elements[count - 1] == elements[count - 2])
    count--;
  return term_node(terms, TERM_LIST, elements[0]->width, 0, count, elements);
}

Term term_pick(Terms *terms, Term list, Term position) {
  Wide last = list->count - 1;
  if (!last || position->high < 0 || position->low >= last)
    return list->operands[last];
  if (term_is_constant(position))
    return list->operands[position->low];
  return term_node(terms, TERM_PICK, list->width, 0, 2, (Term[]){list, position});
}
