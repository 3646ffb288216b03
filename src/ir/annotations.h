// What a source says about values, loops and accesses beyond their operations. Readers leave it in
// their own records, and a Language finds it on demand. In each of these, zeros say nothing.
#ifndef IR_ANNOTATIONS_H
#define IR_ANNOTATIONS_H

#include "ir/function.h"

// Of a parameter, or the result of a load or call. A value outside its range, or null against its
// promise, is poison.
typedef struct {
  uint64_t low, high;       // an integer lies in [low, high), which may wrap; equal for no range
  uint64_t dereferenceable; // bytes that can be read through a pointer
  uint32_t alignment;
  bool not_null;
  bool well_defined; // neither undef nor poison
} Promises;

// Of the loop whose back edge leaves a terminator. See also FUNCTION_MUST_PROGRESS.
typedef struct {
  bool must_progress; // it does not spin for ever without a side effect
  bool no_unroll, no_runtime_unroll;
  bool unroll, unroll_fully;
  bool keep_shape; // it awaits another transformation, or has a hint that is not understood
  uint32_t unroll_count;
} LoopHints;

// Of a load, store or call. Only the Language can tell what they mean.
typedef struct {
  uint32_t type;            // as which the memory is accessed; NONE is the same as no other
  uint32_t scopes, outside; // the alias scopes that it is in, and those that it stays out of
} AccessTags;

#endif
