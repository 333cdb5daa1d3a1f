// Without its guard the swap is right only if the slice reads some of the source.
// RUN: mlir-assay apply %s --patterns swapping_patterns | FileCheck %s --check-prefix=GUARDED
// RUN: mlir-assay apply %s --patterns swap_padding_elide_conditional | FileCheck %s --implicit-check-not=scf.if
// RUN: mlir-assay check %s --patterns swap_padding_elide_conditional --json | FileCheck %s --check-prefix=VERDICT

// GUARDED: scf.if
// CHECK: tensor.extract_slice
// CHECK: tensor.pad
// VERDICT: "verdict": "proved"
// VERDICT-SAME: "slice-reads-source"
func.func @slice_of_pad(%t: tensor<?xi8>, %p: i8, %offset: index, %size: index) -> tensor<?xi8> {
  %padded = tensor.pad %t low[2] high[3] {
  ^body(%i: index):
    tensor.yield %p : i8
  } : tensor<?xi8> to tensor<?xi8>
  %r = tensor.extract_slice %padded[%offset] [%size] [1] : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
