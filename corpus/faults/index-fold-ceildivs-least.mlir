// Pattern: fold:index.ceildivs
// Kind: wrong-value
// Readings: index-64
// Options: --patterns canonicalization
// Cause: The folder negates the least integer, which overflows, so the quotient gets the wrong
//   sign.
// Confirmed: A negative number divided by 4 is negative.
func.func @f() -> index {
  %least = index.constant -9223372036854775808
  %four = index.constant 4
  %r = index.ceildivs %least, %four
  return %r : index
}
