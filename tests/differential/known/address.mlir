// No fault of either side: nothing says where a buffer lies.
func.func @f(%m: memref<2xi32>) -> index {
  %address = memref.extract_aligned_pointer_as_index %m : memref<2xi32> -> index
  return %address : index
}
