// The calling convention of WebAssembly's C ABI. A result of several words goes through memory that
// a first argument points to, and variadic arguments lie in memory that a last one points to. The
// caller copies what it passes by value, and narrow integers are extended as their attributes say.
#include "pass/lower/builtins.h"
#include "pass/lower/parts.h"

enum { ARGUMENT_SLOT = 4 }; // the least that a variadic argument takes

typedef struct {
  Lowering *l;
  ValueId result_pointer, variadic_pointer; // the function's own, or NONE
  // One slot serves all calls, since each is done with it before the next begins.
  Place outgoing;
  uint64_t used, most_used;
} Caller;

static void add_words(const Module *module, Arena *arena, TypeId type, IdVec *words) {
  if (type <= TYPE_PTR) {
    if (type != TYPE_VOID) vec_push(arena, words, type);
    return;
  }
  Layout scalars = composite_layout(module, arena, type);
  FOR_EACH(const Part, scalar, scalars) {
    if (!is_wide(type_at(&module->types, scalar->type))) {
      vec_push(arena, words, scalar->type);
      continue;
    }
    Layout layout = wide_layout(module, arena, scalar->type);
    FOR_EACH(const Part, word, layout) vec_push(arena, words, word->type);
  }
}

FlatSignature signature_flattened(const Module *module, Arena *arena,
                                  const CallSignature *signature) {
  FlatSignature flat = {TYPE_VOID, {0}};
  add_words(module, arena, signature->result.type, &flat.params);
  if (flat.params.count == 1) flat.result = vec_pop(&flat.params);
  if (flat.params.count) flat.params.at[0] = TYPE_PTR, flat.params.count = 1;
  for (uint32_t i = 0; i < signature->fixed; i++)
    add_words(module, arena, signature->params[i].type, &flat.params);
  if (signature->is_variadic) vec_push(arena, &flat.params, TYPE_PTR);
  return flat;
}

static bool returns_in_memory(const Lowering *l, TypeId type) {
  if (type <= TYPE_PTR) return false;
  IdVec words = {0};
  add_words(l->fn->module, l->scratch, type, &words);
  return words.count > 1;
}

static TypeId passed_type(const CallSignature *signature, uint32_t index) {
  return index < signature->count ? signature->params[index].type : signature->result.type;
}

bool passes_half(const Module *module, Arena *arena, const CallSignature *signature) {
  for (uint32_t i = 0; i <= signature->count; i++) {
    if (passed_type(signature, i) <= TYPE_PTR) continue;
    Layout scalars = composite_layout(module, arena, passed_type(signature, i));
    FOR_EACH(const Part, scalar, scalars) {
      const Type *type = type_at(&module->types, scalar->type);
      if (type->kind == KIND_FLOAT && type->bits == 16) return true;
    }
  }
  return false;
}

// `callee` may be null.
static void check_signature(const Lowering *l, const CallSignature *signature,
                            const Symbol *callee) {
  bool is_local =
      callee && (callee->row->linkage == LINK_INTERNAL || callee->row->linkage == LINK_PRIVATE);
  if (!is_local && passes_half(l->fn->module, l->scratch, signature))
    lowering_refuse(l, "passing a `half` to or from another module");
  for (uint32_t i = 0; l->target->passes_vectors && i <= signature->count; i++)
    if (composite_layout(l->fn->module, l->scratch, passed_type(signature, i)).has_vector)
      lowering_refuse(l, "passing a SIMD vector");
}

static bool is_extended(const Lowering *l, Passing passing) {
  const Type *type = described(l, passing.type);
  return passing.extension && type->kind == KIND_INTEGER && type->bits % 32;
}

static TypeId extended_type(const Lowering *l, Passing passing) {
  uint32_t width = described(l, passing.type)->bits;
  return width < 32 ? TYPE_I32 : integer_type(l, (width + 63) / 64 * 64);
}

static ValueId extend(Lowering *l, ValueId value, Passing passing) {
  if (!is_extended(l, passing)) return value;
  return make_cast(l, passing.extension == EXTEND_SIGN ? OP_SEXT : OP_ZEXT, value,
                   extended_type(l, passing));
}

// Defines `narrow` before `before`, with the promise that the other side has extended it.
static void receive_extended(Lowering *l, InstId before, ValueId narrow, ValueId wide,
                             Passing passing) {
  value_at(l->fn, narrow)->kind = VALUE_VARIABLE;
  InstId id = inst_new(l->fn, OP_TRUNC, narrow, &wide, 1);
  inst_at(l->fn, id)->flags = passing.extension == EXTEND_SIGN ? FLAG_NSW : FLAG_NUW;
  inst_insert_before(l->fn, before, id);
}

static uint64_t aligned(uint64_t offset, uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

static Place reserve(Caller *c, uint64_t size, uint32_t alignment) {
  Lowering *l = c->l;
  if (c->outgoing.pointer == NONE) c->outgoing = make_slot(l, 0, 1);
  uint64_t offset = aligned(c->used, alignment);
  c->used = offset + size;
  if (c->used > INT32_MAX) lowering_refuse(l, "passing over 2 GiB");
  c->most_used = MAX(c->most_used, c->used);
  c->outgoing.alignment = MAX(c->outgoing.alignment, alignment);
  return (Place){place_address(l, c->outgoing, offset), alignment, false};
}

static ValueId pass_argument(Caller *c, ValueId value, Passing passing) {
  Lowering *l = c->l;
  if (!passing.by_value) return extend(l, value, passing);
  const Type *type = described(l, passing.pointee);
  uint32_t alignment = MAX(passing.alignment ? passing.alignment : type->alignment, 1);
  Place copy = reserve(c, type->size, alignment);
  make_copy(l, copy, (Place){value, alignment, false}, type->size);
  return copy.pointer;
}

// C's va_arg looks for an __int128 at a multiple of 16, although the data layout says 8 up to
// LLVM 19.
static uint32_t variadic_alignment(const Lowering *l, TypeId id) {
  const Type *type = described(l, id);
  return type->kind == KIND_INTEGER && type->bits == 128 ? 16 : MAX(type->alignment, ARGUMENT_SLOT);
}

static ValueId pass_variadic(Caller *c, ValueId *values, uint32_t count) {
  Lowering *l = c->l;
  uint32_t alignment = ARGUMENT_SLOT;
  for (uint32_t i = 0; i < count; i++) {
    const Type *type = value_type(l->fn, values[i]);
    if (type->kind == KIND_INTEGER && type->bits < 32)
      values[i] = make_cast(l, OP_ZEXT, values[i], TYPE_I32);
    alignment = MAX(alignment, variadic_alignment(l, type_id(l, values[i])));
  }
  ValueId list = count ? reserve(c, 0, alignment).pointer : make_int(l, TYPE_PTR, 0);
  for (uint32_t i = 0; i < count; i++) {
    TypeId type = type_id(l, values[i]);
    make_store(l, reserve(c, described(l, type)->size, variadic_alignment(l, type)), 0, values[i]);
  }
  return list;
}

static bool is_plain(const CallSignature *signature) {
  bool is_special =
      signature->is_variadic || signature->result.extension || signature->result.type > TYPE_PTR;
  for (uint32_t i = 0; i < signature->count; i++) {
    Passing param = signature->params[i];
    is_special |= param.extension || param.by_value || param.type > TYPE_PTR;
  }
  return !is_special;
}

static void receive_result(Caller *c, Passing passing, Place memory) {
  Lowering *l = c->l;
  Function *fn = l->fn;
  InstId call = l->before;
  ValueId result = inst_at(fn, call)->dest;
  if (result == NONE) return;
  l->before = inst_at(fn, call)->next;
  if (memory.pointer != NONE) {
    inst_at(fn, call)->dest = value_at(fn, result)->def = NONE;
    value_replace(fn, result, make_load(l, memory, 0, passing.type));
  } else if (is_extended(l, passing)) {
    inst_set_dest(fn, call, value_new_variable(fn, extended_type(l, passing), NONE));
    receive_extended(l, l->before, result, inst_at(fn, call)->dest, passing);
  }
}

static void lower_call(Caller *c) {
  Lowering *l = c->l;
  CallSignature signature = call_signature(l->fn, l->scratch, inst_at(l->fn, l->before));
  if (is_plain(&signature)) return;
  check_signature(l, &signature, inst_callee(l->fn, inst_at(l->fn, l->before)));
  c->used = 0;
  IdVec args = {0};
  vec_push(l->scratch, &args, current_arg(l, 0));
  Place memory = {NONE, 0, false};
  if (returns_in_memory(l, signature.result.type)) {
    const Type *type = described(l, signature.result.type);
    memory = reserve(c, type->size, type->alignment);
    vec_push(l->scratch, &args, memory.pointer);
  }
  for (uint32_t i = 0; i < signature.count; i++) {
    ValueId value = pass_argument(c, current_arg(l, i + 1), signature.params[i]);
    vec_push(l->scratch, &args, value);
  }
  if (signature.is_variadic) {
    uint32_t extra = signature.count - signature.fixed;
    args.count -= extra;
    ValueId list = pass_variadic(c, args.at + args.count, extra);
    vec_push(l->scratch, &args, list);
  }
  Inst *call = inst_at(l->fn, l->before);
  inst_resize_args(l->fn, call, args.count);
  memcpy(inst_args(call), args.at, args.count * sizeof *args.at);
  if (c->used) call->effects |= EFFECT_READS | EFFECT_WRITES;
  call->syntax = NULL;
  receive_result(c, signature.result, memory);
}

ValueId make_next_argument(Lowering *l, ValueId list, TypeId type) {
  Place cursor = {list, ARGUMENT_SLOT, false};
  uint32_t alignment = variadic_alignment(l, type);
  ValueId at = make_load(l, cursor, 0, TYPE_I32);
  if (alignment > ARGUMENT_SLOT)
    at = make_with(l, OP_AND, make_with(l, OP_ADD, at, alignment - 1), -(int64_t)alignment);
  make_store(l, cursor, 0,
             make_with(l, OP_ADD, at, (int64_t)aligned(described(l, type)->size, ARGUMENT_SLOT)));
  return make_load(l, (Place){make_from_bits(l, at, TYPE_PTR), alignment, false}, 0, type);
}

static void lower_parameters(Caller *c, const CallSignature *signature) {
  Lowering *l = c->l;
  Function *fn = l->fn;
  IdVec old = fn->params;
  fn->params = (IdVec){0};
  check_signature(l, signature, symbol_at(fn->module, fn->symbol));
  if (returns_in_memory(l, fn->return_type)) {
    c->result_pointer = value_new_parameter(fn, TYPE_PTR, NONE);
    fn->return_type = TYPE_VOID;
  } else if (is_extended(l, signature->result)) {
    fn->return_type = extended_type(l, signature->result);
  }
  for (uint32_t i = 0; i < old.count; i++) {
    Passing passing = signature->params[i];
    if (is_extended(l, passing)) {
      ValueId wide = value_new_parameter(fn, extended_type(l, passing), NONE);
      receive_extended(l, block_at(fn, fn->entry)->first, old.at[i], wide, passing);
    } else {
      value_at(fn, old.at[i])->position = fn->params.count;
      vec_push(&fn->arena, &fn->params, old.at[i]);
    }
  }
  if (signature->is_variadic) c->variadic_pointer = value_new_parameter(fn, TYPE_PTR, NONE);
}

static void lower_return(Caller *c, Passing passing) {
  Lowering *l = c->l;
  ValueId value = current_arg(l, 0);
  if (c->result_pointer == NONE) {
    value = extend(l, value, passing);
    inst_args(inst_at(l->fn, l->before))[0] = value;
    return;
  }
  make_store(l, (Place){c->result_pointer, described(l, passing.type)->alignment, false}, 0, value);
  inst_at(l->fn, l->before)->arg_count = 0;
}

static void start_arguments(Caller *c) {
  Lowering *l = c->l;
  if (c->variadic_pointer == NONE) lowering_refuse(l, "va_start in a function without `...`");
  make_store(l, (Place){current_arg(l, 1), ARGUMENT_SLOT, false}, 0, c->variadic_pointer);
  replace_current(l, NONE);
}

void lower_calls(Lowering *l) {
  Function *fn = l->fn;
  CallSignature signature = symbol_at(fn->module, fn->symbol)->row->signature;
  Caller c = {l, NONE, NONE, .outgoing.pointer = NONE};
  if (!is_plain(&signature)) lower_parameters(&c, &signature);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, l->before = id);
      if (inst->op == OP_RET && inst->arg_count)
        lower_return(&c, signature.result);
      else if (inst->op == OP_CALL && !inst_intrinsic(fn, inst))
        lower_call(&c);
      else if (inst->op == OP_CALL && builtin_called(fn, inst) == BUILTIN_VA_START)
        start_arguments(&c);
    }
  if (c.outgoing.pointer == NONE) return;
  ValueId size = make_int(l, TYPE_I32, (int64_t)c.most_used),
          alignment = make_int(l, TYPE_I64, c.outgoing.alignment);
  ValueId *args = inst_args(value_def(fn, c.outgoing.pointer));
  args[0] = size;
  args[1] = alignment;
}
