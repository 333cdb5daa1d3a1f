// In a narrow format even small integers round. That is no fault apart from the reading.
// RUN: %exits 1 mlir-assay check %s --patterns canonicalization --solver=off --json | FileCheck %s
// CHECK-COUNT-3: "depends_on": ["reduction-boundary"]

#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}

func.func @in_f6E3M2FN(%a: vector<5xf6E3M2FN>, %b: vector<5xf6E3M2FN>, %bias: f6E3M2FN) -> f6E3M2FN {
  %zero = arith.constant 0.0 : f6E3M2FN
  %dot = vector.contract #dot %a, %b, %zero : vector<5xf6E3M2FN>, vector<5xf6E3M2FN> into f6E3M2FN
  %r = arith.addf %bias, %dot : f6E3M2FN
  return %r : f6E3M2FN
}

func.func @in_f8E5M2(%a: vector<5xf8E5M2>, %b: vector<5xf8E5M2>, %bias: f8E5M2) -> f8E5M2 {
  %zero = arith.constant 0.0 : f8E5M2
  %dot = vector.contract #dot %a, %b, %zero : vector<5xf8E5M2>, vector<5xf8E5M2> into f8E5M2
  %r = arith.addf %bias, %dot : f8E5M2
  return %r : f8E5M2
}

func.func @in_bf16(%a: vector<5xbf16>, %b: vector<5xbf16>, %bias: bf16) -> bf16 {
  %zero = arith.constant 0.0 : bf16
  %dot = vector.contract #dot %a, %b, %zero : vector<5xbf16>, vector<5xbf16> into bf16
  %r = arith.addf %bias, %dot : bf16
  return %r : bf16
}
