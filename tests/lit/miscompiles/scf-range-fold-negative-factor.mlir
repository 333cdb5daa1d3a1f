// A multiplication of the induction variable is moved into the bounds and step without knowing
// that the factor is positive.
// https://github.com/llvm/llvm-project/pull/188995

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-ub"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
func.func @f(%k: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %r = scf.for %i = %zero to %four step %one iter_args(%s = %zero) -> index {
    %m = arith.muli %i, %k : index
    %t = arith.subi %s, %m : index
    scf.yield %t : index
  }
  return %r : index
}

//--- after.mlir
func.func @f(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = arith.muli %c0, %arg0 : index
  %1 = arith.muli %c4, %arg0 : index
  %2 = arith.muli %c1, %arg0 : index
  %3 = scf.for %arg1 = %0 to %1 step %2 iter_args(%arg2 = %c0) -> (index) {
    %4 = arith.subi %arg2, %arg1 : index
    scf.yield %4 : index
  }
  return %3 : index
}

//--- good.mlir
func.func @f(%k: index) -> index {
  %c = arith.constant -6 : index
  %r = arith.muli %k, %c : index
  return %r : index
}
