// The write is redirected into the large tensor although it covers only part of the tile, so the
// rest of the tile is never inserted.
// https://github.com/llvm/llvm-project/issues/101708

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
func.func @f(%v: vector<2xi32>, %tile: tensor<4xi32>, %big: tensor<7xi32>) -> tensor<7xi32> {
  %zero = arith.constant 0 : index
  %w = vector.transfer_write %v, %tile[%zero] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
  %r = tensor.insert_slice %w into %big[2] [4] [1] : tensor<4xi32> into tensor<7xi32>
  return %r : tensor<7xi32>
}

//--- after.mlir
func.func @f(%arg0: vector<2xi32>, %arg1: tensor<4xi32>, %arg2: tensor<7xi32>) -> tensor<7xi32> {
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %arg0, %arg2[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<7xi32>
  return %0 : tensor<7xi32>
}

//--- good.mlir
func.func @f(%v: vector<2xi32>, %tile: tensor<4xi32>, %big: tensor<7xi32>) -> tensor<7xi32> {
  %two = arith.constant 2 : index
  %i = tensor.insert_slice %tile into %big[2] [4] [1] : tensor<4xi32> into tensor<7xi32>
  %r = vector.transfer_write %v, %i[%two] {in_bounds = [true]} : vector<2xi32>, tensor<7xi32>
  return %r : tensor<7xi32>
}
