// The limits of a running Bril program, which the interpreter and compiled code share.
#ifndef IR_BRIL_LIMITS_H
#define IR_BRIL_LIMITS_H

#include <stddef.h>

#define DEFAULT_STACK_LIMIT ((size_t)512 << 20)
#define DEFAULT_HEAP_LIMIT ((size_t)4 << 30)

// What each call counts against the stack's limit, whatever its variables.
enum { BYTES_PER_CALL = 64 };

#endif
