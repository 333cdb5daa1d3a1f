// A transfer on a poison tensor is as undefined as on any tensor that could replace it. Otherwise
// every rewrite that refines the poison would seem to add undefined behaviour.

// RUN: split-file %s %t
// RUN: mlir-assay check %t/before.mlir %t/after.mlir | FileCheck %s
// CHECK: @refines_the_tensor: proved
// CHECK: @refines_the_index: proved

//--- before.mlir
func.func @refines_the_tensor(%t: tensor<?xi32>, %i: index, %p: i32) -> vector<2xi32> {
  %c = tensor.cast %t : tensor<?xi32> to tensor<4xi32>
  %d = tensor.cast %c : tensor<4xi32> to tensor<?xi32>
  %v = vector.transfer_read %d[%i], %p {in_bounds = [true]} : tensor<?xi32>, vector<2xi32>
  return %v : vector<2xi32>
}
func.func @refines_the_index(%t: tensor<4xi32>, %i: index, %j: index, %p: i32) -> vector<2xi32> {
  %k = arith.subi %j, %j : index
  %l = arith.addi %i, %k : index
  %v = vector.transfer_read %t[%l], %p {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>
  return %v : vector<2xi32>
}

//--- after.mlir
func.func @refines_the_tensor(%t: tensor<?xi32>, %i: index, %p: i32) -> vector<2xi32> {
  %v = vector.transfer_read %t[%i], %p {in_bounds = [true]} : tensor<?xi32>, vector<2xi32>
  return %v : vector<2xi32>
}
func.func @refines_the_index(%t: tensor<4xi32>, %i: index, %j: index, %p: i32) -> vector<2xi32> {
  %v = vector.transfer_read %t[%i], %p {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>
  return %v : vector<2xi32>
}
