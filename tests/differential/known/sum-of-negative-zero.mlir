// A sum of negative zeros is a negative zero. With no accumulator, the lowering starts from +0.
func.func @f() -> f32 {
  %zeros = arith.constant dense<-0.0> : vector<2xf32>
  %sum = vector.reduction <add>, %zeros : vector<2xf32> into f32
  return %sum : f32
}
