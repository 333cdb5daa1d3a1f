// A read inside vector.mask is forwarded from the write; the lowering gives masked-off lanes the
// padding, but the mask has no passthru.

// RUN: split-file %s %t
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "proved"
// AFTER-DAG: "assumes": ["masked-lanes"]

//--- before.mlir
func.func @f(%v: vector<3xi32>, %t: tensor<3xi32>, %m: vector<3xi1>) -> vector<3xi32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %w = vector.transfer_write %v, %t[%zero] {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  %r = vector.mask %m { vector.transfer_read %w[%zero], %pad {in_bounds = [true]} : tensor<3xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  return %r : vector<3xi32>
}

//--- after.mlir
func.func @f(%arg0: vector<3xi32>, %arg1: tensor<3xi32>, %arg2: vector<3xi1>) -> vector<3xi32> {
  return %arg0 : vector<3xi32>
}
