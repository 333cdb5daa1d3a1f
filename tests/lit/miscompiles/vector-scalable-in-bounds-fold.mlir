// The in_bounds inference takes the minimum length of a scalable dimension for its real length.
// https://github.com/llvm/llvm-project/pull/213506

// RUN: split-file %s %t
// RUN: %exits 1 mlir-assay check %t/before.mlir %t/after.mlir --json \
// RUN:   | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: "verdict": "refuted"
// AFTER-DAG: "kind": "new-ub"
// AFTER-DAG: "depends_on": ["transfer-bounds"]
// RUN: %exits 0 mlir-assay check %t/before.mlir %t/good.mlir --json \
// RUN:   | FileCheck %s --check-prefix=GOOD
// GOOD-DAG: "verdict": "bounded"

//--- before.mlir
func.func @f(%buf: memref<3xi64>, %pad: i64) -> vector<[2]xi64> {
  %one = arith.constant 1 : index
  %v = vector.transfer_read %buf[%one], %pad : memref<3xi64>, vector<[2]xi64>
  return %v : vector<[2]xi64>
}

//--- after.mlir
func.func @f(%arg0: memref<3xi64>, %arg1: i64) -> vector<[2]xi64> {
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_read %arg0[%c1], %arg1 {in_bounds = [true]} : memref<3xi64>, vector<[2]xi64>
  return %0 : vector<[2]xi64>
}

//--- good.mlir
func.func @f(%buf: memref<3xi64>, %pad: i64) -> vector<[2]xi64> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %m = vector.create_mask %two : vector<[2]xi1>
  %v = vector.transfer_read %buf[%one], %pad, %m : memref<3xi64>, vector<[2]xi64>
  return %v : vector<[2]xi64>
}
