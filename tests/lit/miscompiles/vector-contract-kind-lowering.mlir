// The lowering of vector.contract summed the products whatever the combining kind was.
// https://github.com/llvm/llvm-project/issues/58409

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
#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
func.func @f(%x: vector<1x2xi32>, %y: vector<2x2xi32>, %acc: vector<1x2xi32>) -> vector<1x2xi32> {
  %r = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %x, %y, %acc : vector<1x2xi32>, vector<2x2xi32> into vector<1x2xi32>
  return %r : vector<1x2xi32>
}

//--- after.mlir
#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
func.func @f(%x: vector<1x2xi32>, %y: vector<2x2xi32>, %acc: vector<1x2xi32>) -> vector<1x2xi32> {
  %a = vector.extract %x[0] : vector<2xi32> from vector<1x2xi32>
  %t = vector.transpose %y, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %b = vector.broadcast %a : vector<2xi32> to vector<2x2xi32>
  %m = arith.muli %b, %t : vector<2x2xi32>
  %c = vector.extract %acc[0] : vector<2xi32> from vector<1x2xi32>
  %s = vector.multi_reduction <add>, %m, %c [1] : vector<2x2xi32> to vector<2xi32>
  %r = vector.broadcast %s : vector<2xi32> to vector<1x2xi32>
  return %r : vector<1x2xi32>
}

//--- good.mlir
#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
func.func @f(%x: vector<1x2xi32>, %y: vector<2x2xi32>, %acc: vector<1x2xi32>) -> vector<1x2xi32> {
  %a = vector.extract %x[0] : vector<2xi32> from vector<1x2xi32>
  %t = vector.transpose %y, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %b = vector.broadcast %a : vector<2xi32> to vector<2x2xi32>
  %m = arith.muli %b, %t : vector<2x2xi32>
  %c = vector.extract %acc[0] : vector<2xi32> from vector<1x2xi32>
  %s = vector.multi_reduction <maxsi>, %m, %c [1] : vector<2x2xi32> to vector<2xi32>
  %r = vector.broadcast %s : vector<2xi32> to vector<1x2xi32>
  return %r : vector<1x2xi32>
}
