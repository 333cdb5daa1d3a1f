// MLIR: 22.1.8
// Cause: Flattening asks for the bit width of the element type, which `index` lacks.
// Argument: `mlir-opt` crashes too.
// Pattern: MemRefRewritePattern@memref.alloc
// Kind: crash
// Root: memref.alloc
// Ops: memref.alloc
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@memref.alloc' --once
func.func @f(%arg0: index) {
  %alloc = memref.alloc(%arg0) : memref<?x1xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@memref.alloca
// Kind: crash
// Root: memref.alloca
// Ops: memref.alloca
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@memref.alloca' --once
func.func @f() {
  %alloca = memref.alloca() : memref<1x1xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@memref.load
// Kind: crash
// Root: memref.load
// Ops: memref.load
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@memref.load' --once
func.func @f(%arg0: index, %arg1: memref<?x?xindex>) {
  %0 = memref.load %arg1[%arg0, %arg0] : memref<?x?xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.load
// Kind: crash
// Root: vector.load
// Ops: vector.load
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@vector.load' --once
func.func @f(%arg0: index, %arg1: memref<1x1xindex>) {
  %0 = vector.load %arg1[%arg0, %arg0] : memref<1x1xindex>, vector<1x1xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.maskedload
// Kind: crash
// Root: vector.maskedload
// Ops: vector.maskedload
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@vector.maskedload' --once
func.func @f(%arg0: index, %arg1: memref<1x1xindex>, %arg2: vector<1xindex>, %arg3: vector<1xi1>) {
  %0 = vector.maskedload %arg1[%arg0, %arg0], %arg3, %arg2 : memref<1x1xindex>, vector<1xi1>, vector<1xindex> into vector<1xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.maskedstore
// Kind: crash
// Root: vector.maskedstore
// Ops: vector.maskedstore
// Needs: xindex
// Options: --patterns memref.flatten
func.func @f(%arg0: vector<1xi1>, %arg1: memref<1x1xindex>, %arg2: vector<1xindex>, %arg3: index) {
  vector.maskedstore %arg1[%arg3, %arg3], %arg0, %arg2 : memref<1x1xindex>, vector<1xi1>, vector<1xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@memref.store
// Kind: crash
// Root: memref.store
// Ops: memref.store
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@memref.store' --once
func.func @f(%arg0: index, %arg1: memref<1x1xindex>) {
  memref.store %arg0, %arg1[%arg0, %arg0] : memref<1x1xindex>
  return
}

// -----

// Pattern: MemRefRewritePattern@vector.store
// Kind: crash
// Root: vector.store
// Ops: vector.store
// Needs: xindex
// Options: --patterns 'memref.flatten/MemRefRewritePattern@vector.store' --once
func.func @f(%arg0: memref<?x?xindex>, %arg1: vector<index>, %arg2: index) {
  vector.store %arg1, %arg0[%arg2, %arg2] : memref<?x?xindex>, vector<index>
  return
}
