// A whole-tensor read followed by a masked write is folded to the source tensor, so lanes that the
// mask leaves alone lose their old contents.
// https://github.com/llvm/llvm-project/pull/192966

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
func.func @f(%src: tensor<5xi32>, %dst: tensor<5xi32>, %keep: vector<5xi1>) -> tensor<5xi32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant -9 : i32
  %v = vector.transfer_read %src[%zero], %pad {in_bounds = [true]} : tensor<5xi32>, vector<5xi32>
  %r = vector.transfer_write %v, %dst[%zero], %keep {in_bounds = [true]} : vector<5xi32>, tensor<5xi32>
  return %r : tensor<5xi32>
}

//--- after.mlir
func.func @f(%arg0: tensor<5xi32>, %arg1: tensor<5xi32>, %arg2: vector<5xi1>) -> tensor<5xi32> {
  return %arg0 : tensor<5xi32>
}

//--- good.mlir
func.func @f(%src: tensor<5xi32>, %dst: tensor<5xi32>, %keep: vector<5xi1>) -> tensor<5xi32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant -9 : i32
  %v = vector.transfer_read %src[%zero], %pad {in_bounds = [true]} : tensor<5xi32>, vector<5xi32>
  %old = vector.transfer_read %dst[%zero], %pad {in_bounds = [true]} : tensor<5xi32>, vector<5xi32>
  %mix = arith.select %keep, %v, %old : vector<5xi1>, vector<5xi32>
  %r = vector.transfer_write %mix, %dst[%zero] {in_bounds = [true]} : vector<5xi32>, tensor<5xi32>
  return %r : tensor<5xi32>
}
