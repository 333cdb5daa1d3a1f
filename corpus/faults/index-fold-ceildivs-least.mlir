// MLIR: 22.1.8
// Cause: The folder negates the least integer, which overflows, so the quotient gets the wrong
//   sign.
// Argument: A negative number divided by 4 is negative.
// Pattern: fold:index.ceildivs
// Kind: wrong-value
// Root: index.ceildivs
// Ops: index.ceildivs
// Readings: index-64
// Options: --patterns canonicalization
func.func @f() -> index {
  %least = index.constant -9223372036854775808
  %four = index.constant 4
  %r = index.ceildivs %least, %four
  return %r : index
}
