// Brings a Bril program down to the IR that LLVM input has: integers, floats and calls. Cells,
// checks and printing become calls of the run-time support in runtime/bril/, which becomes part of
// the result.
#ifndef TARGET_BRIL_LOWER_H
#define TARGET_BRIL_LOWER_H

#include "target/check_unset.h"

// Fills the empty module `low`, for MACHINE_NATIVE or MACHINE_WASM. A native program needs a main.
void bril_lower(Module *low, const CheckedProgram *program, MachineKind machine, Arena *scratch);

#endif
