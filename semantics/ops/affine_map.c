// Affine expressions and maps as integer terms.
#include <mlir-c/AffineExpr.h>

#include "semantics/ops/rule.h"

Term expression_apply(Run *run, MlirAffineExpr expression, const Term *dimensions,
                      const Term *symbols, Term *fault) {
  Terms *terms = run->terms;
  if (mlirAffineExprIsADim(expression))
    return dimensions[mlirAffineDimExprGetPosition(expression)];
  if (mlirAffineExprIsAConstant(expression))
    return term_integer(terms, mlirAffineConstantExprGetValue(expression));
  if (mlirAffineExprIsASymbol(expression))
    return symbols[mlirAffineSymbolExprGetPosition(expression)];
  Term left =
      expression_apply(run, mlirAffineBinaryOpExprGetLHS(expression), dimensions, symbols, fault);
  Term right =
      expression_apply(run, mlirAffineBinaryOpExprGetRHS(expression), dimensions, symbols, fault);
  bool is_unbounded = run_reads(run, READING_AFFINE_UNBOUNDED),
       adds = mlirAffineExprIsAAdd(expression);
  if (adds || mlirAffineExprIsAMul(expression)) {
    Term exact = (adds ? term_add : term_multiply)(terms, left, right);
    // The alternative blames neither side for an overflow.
    if (!is_unbounded && run->options.is_original)
      run_undefined(run, term_not(terms, term_fits(terms, exact, terms->index_width, true)),
                    "an affine expression overflows");
    return is_unbounded
               ? exact
               : term_from_bits(terms, term_to_bits(terms, exact, terms->index_width), true);
  }
  Term is_bad = term_at_most(terms, right, terms->zero);
  if (!is_unbounded)
    run_undefined(run, is_bad, "a divisor is not positive");
  *fault = term_or(terms, *fault, is_bad);
  if (mlirAffineExprIsAMod(expression))
    return term_modulo(terms, left, right);
  return (mlirAffineExprIsAFloorDiv(expression) ? term_quotient
                                                : term_ceiling_quotient)(terms, left, right);
}

unsigned map_apply(Run *run, MlirAffineMap map, const Term *inputs, Term *results, Term *fault) {
  intptr_t count = mlirAffineMapGetNumResults(map);
  for (intptr_t i = 0; i < count; i++)
    results[i] = expression_apply(run, mlirAffineMapGetResult(map, i), inputs,
                                  inputs + mlirAffineMapGetNumDims(map), fault);
  return count;
}

int map_dimension(MlirAffineMap map, unsigned result) {
  MlirAffineExpr expression = mlirAffineMapGetResult(map, result);
  return mlirAffineExprIsADim(expression) ? (int)mlirAffineDimExprGetPosition(expression) : -1;
}

MlirAffineMap op_map(const Op *op, const char *name) {
  return mlirAffineMapAttrGetValue(ir_attribute(op->op, name));
}
