// A read of a just-written vector was forwarded although both may run past the end, where the read
// must give padding.
// https://github.com/iree-org/iree/pull/24418

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "wrong-value"
// AFTER-DAG: "depends_on": []
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "proved"

//--- before.mlir
func.func @f(%v: vector<4xi32>, %t: tensor<?xi32>) -> vector<4xi32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant -3 : i32
  %w = vector.transfer_write %v, %t[%zero] : vector<4xi32>, tensor<?xi32>
  %r = vector.transfer_read %w[%zero], %pad : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

//--- after.mlir
func.func @f(%v: vector<4xi32>, %t: tensor<?xi32>) -> vector<4xi32> {
  return %v : vector<4xi32>
}

//--- good.mlir
func.func @f(%v: vector<4xi32>, %t: tensor<?xi32>) -> vector<4xi32> {
  %zero = arith.constant 0 : index
  %pads = arith.constant dense<-3> : vector<4xi32>
  %n = tensor.dim %t, %zero : tensor<?xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %r = arith.select %m, %v, %pads : vector<4xi1>, vector<4xi32>
  return %r : vector<4xi32>
}
