// A float reduction may combine its operands in any order. So if the new side has a tree of the
// same operation over the very same operands, the old side's reduction may simply be that tree.
#include "semantics/map.h"
#include "verify/lowering.h"

typedef struct {
  Terms *terms;
  Map digests;  // of each term's leaves, as a multiset
  Map trees;    // the new side's, by digest
  Map is_after; // the new side's free reductions
  Map chosen;   // for each of the old side's
  bool fuses;
  bool has_free_order; // the new side has a reduction whose order is open
} Regrouping;

static bool is_product_sum(Term term) {
  return term_is_float(term, FLOAT_FUSED) && !float_operation(term).freedom;
}

// The operation of a node that can be part of a reduction's tree, or zero.
static uint32_t operation_of(Term term) {
  FloatOperation operation = float_operation(term);
  bool is_plain =
      term->kind == TERM_FLOAT && operation.code <= FLOAT_MULTIPLY && !operation.freedom;
  if (term->kind != TERM_COMBINE && !is_plain && !is_product_sum(term))
    return 0;
  return (FloatOperation){{is_product_sum(term) ? FLOAT_ADD : operation.code, operation.format}}
      .detail;
}

static Term product_of(Terms *terms, Term fused) {
  return float_binary(terms, FLOAT_MULTIPLY, float_operation(fused).format, fused->operands[0],
                      fused->operands[1]);
}

static uintptr_t digest_of(Regrouping *regrouping, Term term, uint32_t operation) {
  if (operation_of(term) != operation)
    return hash_mix(operation, term->id);
  uintptr_t digest = (uintptr_t)map_find(&regrouping->digests, term);
  if (digest)
    return digest;
  if (is_product_sum(term))
    digest = digest_of(regrouping, product_of(regrouping->terms, term), operation);
  for (unsigned i = is_product_sum(term) ? 2 : 0; i < term->count; i++)
    digest += digest_of(regrouping, term->operands[i], operation);
  map_set(regrouping->terms, &regrouping->digests, term, (void *)digest);
  return digest;
}

static void index_tree(void *data, Term term) {
  Regrouping *regrouping = data;
  uint32_t operation = operation_of(term);
  regrouping->fuses |= is_product_sum(term);
  if (term->kind == TERM_COMBINE && !map_find(&regrouping->is_after, term)) {
    map_set(regrouping->terms, &regrouping->is_after, term, term);
    regrouping->has_free_order |= term->count > 2;
  }
  if (operation)
    map_set(regrouping->terms, &regrouping->trees,
            (void *)(digest_of(regrouping, term, operation) | 1), term);
}

// Crosses the leaves of `tree` off `remaining`, a count for each operand of the reduction.
static bool consume(Regrouping *regrouping, Term reduction, Term tree, Map *remaining,
                    unsigned *left) {
  Terms *terms = regrouping->terms;
  uintptr_t count = (uintptr_t)map_find(remaining, tree);
  terms_spend(terms, 1);
  if (count) {
    map_set(terms, remaining, tree, (void *)(count - 1));
    --*left;
    return true;
  }
  if (operation_of(tree) != operation_of(reduction))
    return false;
  if (is_product_sum(tree))
    return float_operation(reduction).freedom &&
           consume(regrouping, reduction, product_of(terms, tree), remaining, left) &&
           consume(regrouping, reduction, tree->operands[2], remaining, left);
  for (unsigned i = 0; i < tree->count; i++)
    if (!consume(regrouping, reduction, tree->operands[i], remaining, left))
      return false;
  return true;
}

static Term find_tree(Regrouping *regrouping, Term reduction) {
  uintptr_t digest = digest_of(regrouping, reduction, operation_of(reduction));
  Term tree = (Term)map_find(&regrouping->trees, (void *)(digest | 1));
  Map remaining = {0};
  unsigned left = reduction->count;
  for (unsigned i = 0; tree && i < reduction->count; i++)
    map_set(regrouping->terms, &remaining, reduction->operands[i],
            (void *)((uintptr_t)map_find(&remaining, reduction->operands[i]) + 1));
  return tree && consume(regrouping, reduction, tree, &remaining, &left) && !left ? tree : NULL;
}

// Skips a lane that is masked off, and fuses a product if the new side fuses any.
static Term combine_next(const Regrouping *regrouping, Term reduction, Term result, Term operand) {
  Terms *terms = regrouping->terms;
  Combiner combiner = {TERM_FLOAT, float_operation(reduction)};
  Term identity = combiner_identity(terms, combiner, result->width);
  if (operand->kind == TERM_IF &&
      (operand->operands[1] == identity || operand->operands[2] == identity))
    return term_if(terms, operand->operands[0],
                   combine_next(regrouping, reduction, result, operand->operands[1]),
                   combine_next(regrouping, reduction, result, operand->operands[2]));
  if (!regrouping->fuses || !combiner.operation.freedom ||
      !term_is_float(operand, FLOAT_MULTIPLY) || float_operation(operand).freedom ||
      map_find(&regrouping->is_after, reduction))
    return combiner_apply(terms, combiner, result, operand);
  return float_apply(terms, (FloatOperation){{FLOAT_FUSED, combiner.operation.format}},
                     result->width, 3,
                     (Term[]){operand->operands[0], operand->operands[1], result});
}

static Term in_order(const Regrouping *regrouping, Term reduction) {
  Term result = reduction->operands[0];
  for (unsigned i = 1; i < reduction->count; i++)
    result = combine_next(regrouping, reduction, result, reduction->operands[i]);
  return result;
}

static Term regroup(void *data, Term term) {
  Regrouping *regrouping = data;
  if (term->kind != TERM_COMBINE || map_find(&regrouping->is_after, term))
    return term;
  Term tree = (Term)map_find(&regrouping->chosen, term);
  if (!tree) {
    tree = find_tree(regrouping, term);
    map_set(regrouping->terms, &regrouping->chosen, term, tree = tree ? tree : term);
  }
  return tree;
}

// The old side's remaining reductions take the plain order, unless the new side has one left that
// the solver may yet find equal to them.
static Term settle_order(void *data, Term term) {
  Regrouping *regrouping = data;
  bool is_plain = term->kind == TERM_COMBINE && (term->count == 2 || !regrouping->has_free_order);
  return is_plain ? in_order(regrouping, term) : term;
}

Term lower_regroupings(Terms *terms, Term formula, const GPtrArray *after) {
  Regrouping regrouping = {terms};
  term_visit_all(terms, after->len, (const Term *)after->pdata, index_tree, &regrouping);
  formula = term_map(&(TermMap){terms, regroup, &regrouping}, formula);
  return term_map(&(TermMap){terms, settle_order, &regrouping}, formula);
}
