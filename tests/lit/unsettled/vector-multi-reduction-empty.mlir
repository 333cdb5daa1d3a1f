// With no reduced dimension, rank 2 combines with the accumulator and rank 1 ignores it; the fix
// makes both ignore it.
// https://github.com/llvm/llvm-project/pull/188983

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-value"
// AFTER-DAG: "depends_on": ["empty-reduction"]

//--- before.mlir
func.func @f(%v: vector<2x2xi32>, %acc: vector<2x2xi32>, %w: vector<2xi32>, %acc1: vector<2xi32>) -> (vector<2x2xi32>, vector<2xi32>) {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<2x2xi32> to vector<2x2xi32>
  %s = vector.multi_reduction <add>, %w, %acc1 [] : vector<2xi32> to vector<2xi32>
  return %r, %s : vector<2x2xi32>, vector<2xi32>
}

//--- after.mlir
func.func @f(%arg0: vector<2x2xi32>, %arg1: vector<2x2xi32>, %arg2: vector<2xi32>, %arg3: vector<2xi32>) -> (vector<2x2xi32>, vector<2xi32>) {
  %0 = arith.addi %arg1, %arg0 : vector<2x2xi32>
  return %0, %arg2 : vector<2x2xi32>, vector<2xi32>
}
