// MLIR's standard dialect plugins load as they are.
// RUN: %exits 2 mlir-assay apply %s --patterns canonicalization
// RUN: mlir-assay apply %s --patterns canonicalization --load %build/tests/plugins/guest.so | FileCheck %s

// CHECK: "guest.hello"(%arg0)
func.func @greet(%a: i8) {
  %zero = arith.constant 0 : i8
  %same = arith.addi %a, %zero : i8
  "guest.hello"(%same) : (i8) -> ()
  return
}
