// RUN: mlir-assay apply %s --patterns linalg_elementwise_greedy_fusion | FileCheck %s
// RUN: mlir-assay check %s --patterns linalg_elementwise_greedy_fusion

!t = tensor<?xi8>
#i = affine_map<(i) -> (i)>
#two = {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
#three = {indexing_maps = [#i, #i, #i, #i], iterator_types = ["parallel"]}

// CHECK-LABEL: func @three_distinct
// CHECK: linalg.generic
// CHECK-NOT: linalg.generic
func.func @three_distinct(%a: !t, %b: !t, %c: !t, %d: !t, %out: !t) -> !t {
  %x = linalg.generic #two ins(%a, %b : !t, !t) outs(%out : !t) {
  ^body(%u: i8, %v: i8, %o: i8):
    %s = arith.subi %u, %v : i8
    linalg.yield %s : i8
  } -> !t
  %r = linalg.generic #three ins(%x, %c, %a : !t, !t, !t) outs(%out : !t) {
  ^body(%u: i8, %v: i8, %w: i8, %o: i8):
    %s = arith.xori %u, %v : i8
    %t = arith.addi %s, %w : i8
    linalg.yield %t : i8
  } -> !t
  return %r : !t
}

// CHECK-LABEL: func @four_distinct
// CHECK-COUNT-2: linalg.generic
func.func @four_distinct(%a: !t, %b: !t, %c: !t, %d: !t, %out: !t) -> !t {
  %x = linalg.generic #two ins(%a, %b : !t, !t) outs(%out : !t) {
  ^body(%u: i8, %v: i8, %o: i8):
    %s = arith.subi %u, %v : i8
    linalg.yield %s : i8
  } -> !t
  %r = linalg.generic #three ins(%x, %c, %d : !t, !t, !t) outs(%out : !t) {
  ^body(%u: i8, %v: i8, %w: i8, %o: i8):
    %s = arith.xori %u, %v : i8
    %t = arith.addi %s, %w : i8
    linalg.yield %t : i8
  } -> !t
  return %r : !t
}
