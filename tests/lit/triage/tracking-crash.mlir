// A crash while MLIR's listener looks for a handle's new op is the listener's, not the driver's.
// REQUIRES: mlir-22
// RUN: rm -f %t.db
// RUN: mlir-assay reduce %s --patterns fold:tensor.cast --db %t.db --json | FileCheck %s
// RUN: mlir-assay replay --db %t.db 2>&1 | FileCheck %s --check-prefix REPLAY

// CHECK: "pattern": "tracking:upstream", "kind": "crash", "root_op": ""
// REPLAY: still-fails crash in tracking:upstream
func.func @f(%n: index, %t: tensor<?xi32>) -> tensor<?xi32> {
  %zeros = arith.subi %t, %t : tensor<?xi32>
  %both = tensor.insert_slice %t into %zeros[%n] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  %same = tensor.cast %both : tensor<?xi32> to tensor<?xi32>
  return %same : tensor<?xi32>
}
