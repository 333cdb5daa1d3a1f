// A slice along an untiled dimension is absorbed into the unpack destination, so source and
// destination extents no longer agree.
// https://github.com/llvm/llvm-project/pull/181840

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-poison"
// AFTER-DAG: "depends_on": ["unpack-padding"]

//--- before.mlir
func.func @f(%p: tensor<?x2x3xi32>, %d: tensor<?x6xi32>, %n: index) -> tensor<?x6xi32> {
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [3] into %d : tensor<?x2x3xi32> -> tensor<?x6xi32>
  %r = tensor.extract_slice %u[0, 0] [%n, 6] [1, 1] : tensor<?x6xi32> to tensor<?x6xi32>
  return %r : tensor<?x6xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<?x2x3xi32>, %arg1: tensor<?x6xi32>, %arg2: index) -> tensor<?x6xi32> {
  %extracted_slice = tensor.extract_slice %arg1[0, 0] [%arg2, 6] [1, 1] : tensor<?x6xi32> to tensor<?x6xi32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [1] inner_tiles = [3] into %extracted_slice : tensor<?x2x3xi32> -> tensor<?x6xi32>
  return %unpack : tensor<?x6xi32>
}
