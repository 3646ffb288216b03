#include "pass/call/splice_frame.h"
#include "ir/call.h"

bool can_copy_arguments(const Function *callee) {
  for (uint32_t i = 0; callee->by_value && i < callee->params.count; i++) {
    TypeId type = callee->by_value[i].type;
    bool is_in_default_space = !value_type(callee, callee->params.at[i])->count;
    if (type != NONE && (!function_type_at(callee, type)->alignment || !is_in_default_space))
      return false;
  }
  return true;
}

void copy_arguments(Function *caller, Arena *scratch, InstId call, const Function *callee) {
  for (uint32_t i = 0; callee->by_value && i < callee->params.count; i++) {
    ByValue passed = callee->by_value[i];
    if (passed.type == NONE) continue;
    const Type *type = function_type_at(caller, passed.type);
    uint32_t alignment = MAX(passed.alignment, type->alignment);
    ValueId original = inst_arg(inst_at(caller, call), i + 1);
    InstId slot = inst_emit(
        caller, block_at(caller, caller->entry)->first, OP_ALLOCA, value_at(caller, original)->type,
        NONE,
        ARGS(value_constant(caller, TYPE_I32, 1), value_constant(caller, TYPE_I64, alignment)));
    inst_at(caller, slot)->detail = passed.type;
    inst_at(caller, slot)->syntax = NULL;
    ValueId copy = inst_at(caller, slot)->dest;
    InstId transfer =
        intrinsic_emit(caller, scratch, call, INTRINSIC_MEMCPY, NONE,
                       ARGS(copy, original, value_constant(caller, TYPE_I64, type->size),
                            value_constant(caller, TYPE_BOOL, 0)));
    inst_at(caller, transfer)->detail =
        call_aligned(inst_at(caller, transfer)->detail, 1, alignment);
    inst_args(inst_at(caller, call))[i + 1] = copy;
  }
}

bool raise_slots(Function *caller, InstId first, BlockId home) {
  bool has_others = false;
  for (InstId id = first; id < caller->insts.count; id++) {
    const Inst *inst = inst_at(caller, id);
    if (inst->op != OP_ALLOCA) continue;
    InstId top = block_at(caller, caller->entry)->first;
    if (inst->block != home || !value_is_constant(caller, inst_arg(inst, 0)))
      has_others = true;
    else if (id != top)
      inst_move_before(caller, top, id);
  }
  return has_others;
}

// Every version of LLVM reads these two names.
void restore_stack(Function *caller, Arena *scratch, BlockId head, BlockId rest) {
  const Effects effects = EFFECT_READS | EFFECT_WRITES;
  TypeId pointer = module_pointer_type(caller->module, scratch, TYPE_I8);
  ValueId save = library_callee(caller, scratch, STR("llvm.stacksave"),
                                (TypeShape){FORM_FUNCTION, pointer, 0, NULL}, effects);
  ValueId restore = library_callee(caller, scratch, STR("llvm.stackrestore"),
                                   (TypeShape){FORM_FUNCTION, TYPE_VOID, 1, &pointer}, effects);
  if (save == NONE || restore == NONE) return;
  InstId saved = call_emit(caller, block_at(caller, head)->last, pointer, NONE, ARGS(save));
  call_emit(caller, block_first_after_phis(caller, rest), TYPE_VOID, NONE,
            ARGS(restore, inst_at(caller, saved)->dest));
}
