#include "format/llvm/read/operands.h"

ValueId ll_read_value(Reader *r, TypeId type) { return read_value(r, type); }

TypeId ll_read_typed_operand(Reader *r) { return read_typed_operand(r); }

void ll_read_successor(Reader *r) {
  EXPECT_WORD(&r->in, "label");
  LabelUse use = read_label_use(r);
  vec_push(r->lasting, &r->successors, use);
  block_at(r->fn, r->block)->succs.capacity++; // the list is made when all labels are known
}

void ll_check_address(Reader *r, TypeId pointer, TypeId pointee) {
  const Type *type = type_of(r, pointer);
  REQUIRE(r, type->kind == KIND_POINTER, "an address must be a pointer, not %.*s",
          TYPE_ARGS(r, pointer));
  REQUIRE(r, type->element == NONE || type->element == pointee, "%.*s does not point to %.*s",
          TYPE_ARGS(r, pointer), TYPE_ARGS(r, pointee));
}
