// MLIR accepts this op, although it has too few results for any vscale above 1.
// REQUIRES: mlir-22
// RUN: %exits 3 mlir-assay check %s --patterns canonicalization | FileCheck %s
// CHECK: unsupported{{.*}}listing the elements of a scalable vector
func.func @f(%x: index, %v: vector<1x[2]xindex>) -> (index, index) {
  %e:2 = vector.to_elements %v : vector<1x[2]xindex>
  %c0 = arith.constant 0 : index
  %y = arith.addi %x, %c0 : index
  %q = index.floordivs %y, %e#0
  return %e#1, %q : index, index
}
