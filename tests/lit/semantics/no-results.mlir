// A canonicalization leaves a delinearize_index without results behind, on the way.

// RUN: mlir-assay check %s --patterns canonicalization | FileCheck %s
// CHECK: @f: proved
func.func @f(%i: index) -> (index, index) {
  %one = arith.constant 1 : index
  %p = ub.poison : index
  %flat = affine.linearize_index disjoint [%i, %one, %p] by (%one, 1, 1) : index
  %r:2 = affine.delinearize_index %flat into (%one, 1) : index, index
  return %r#0, %r#1 : index, index
}
