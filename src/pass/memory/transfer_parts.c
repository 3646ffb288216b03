#include "pass/memory/transfer_parts.h"
#include "analysis/alias.h"
#include "pass/edit/bytes.h"

static ValueId emit_pointer(PassRun *run, InstId call, uint32_t position, uint32_t offset,
                            TypeId pointee) {
  Function *fn = run->fn;
  Emitter at = {fn, call};
  ValueId pointer = emit_byte_offset(at, inst_arg(inst_at(fn, call), position), offset);
  TypeId type = pointer_type_for(fn, run->scratch, value_at(fn, pointer)->type, pointee);
  return type == value_at(fn, pointer)->type ? pointer
                                             : emit_value(at, OP_BITCAST, type, &pointer, 1);
}

static void describe_part(PassRun *run, InstId id, InstId whole, uint32_t position,
                          uint32_t offset) {
  Function *fn = run->fn;
  const Language *language = run->module->language;
  Inst *access = inst_at(fn, id);
  const Inst *call = inst_at(fn, whole);
  access->detail = transfer_alignment(call, position, offset);
  // A call that has been changed may be only a part of what its annotations describe.
  if (language->tag_part && !(call->flags & FLAGS_DISPLACED))
    language->tag_part(fn, &run->module->workers[run->worker].arena, access, offset,
                       access_size(fn, access));
}

ValueId emit_transferred_load(PassRun *run, InstId call, uint32_t offset, TypeId type) {
  ValueId pointer = emit_pointer(run, call, TRANSFER_FROM, offset, type);
  InstId load = emit_inst((Emitter){run->fn, call}, OP_LOAD, type, &pointer, 1);
  describe_part(run, load, call, TRANSFER_FROM, offset);
  return inst_at(run->fn, load)->dest;
}

void emit_transferred_store(PassRun *run, InstId call, uint32_t offset, ValueId value) {
  ValueId pointer = emit_pointer(run, call, TRANSFER_TO, offset, value_at(run->fn, value)->type);
  InstId store = emit_inst((Emitter){run->fn, call}, OP_STORE, TYPE_VOID, ARGS(pointer, value));
  describe_part(run, store, call, TRANSFER_TO, offset);
}
