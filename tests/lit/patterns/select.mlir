// RUN: mlir-assay apply %s --patterns canonicalization | FileCheck %s
// RUN: mlir-assay check %s --patterns canonicalization | FileCheck %s --check-prefix=VERDICT

// VERDICT: proved
// CHECK-LABEL: func @select_of_equals
// CHECK-SAME: %{{.*}}: i64, %[[B:.*]]: i64)
// CHECK-NEXT: return %[[B]]
func.func @select_of_equals(%a: i64, %b: i64) -> i64 {
  %equal = arith.cmpi eq, %a, %b : i64
  %r = arith.select %equal, %a, %b : i64
  return %r : i64
}
