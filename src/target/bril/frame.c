// The frame lies in the heap, so that its size does not limit how deep calls may nest.
#include "pass/edit/ssa_build.h"
#include "target/bril/lowering.h"

typedef struct {
  Cursor at;
  uint32_t *index; // in the frame, for each value that there was; or NONE
  uint32_t value_count;
  ValueId address, bytes;
} Frame;

static ValueId index_of(const Frame *frame, ValueId value) {
  bool is_kept = value < frame->value_count && frame->index[value] != NONE;
  return is_kept ? put_number(&frame->at, TYPE_I32, frame->index[value]) : NONE;
}

static void use_frame(Frame *frame, InstId id) {
  const Cursor *at = &frame->at;
  Function *fn = at->fn;
  frame->at.before = id;
  for (uint32_t i = 0; i < inst_at(fn, id)->arg_count; i++) {
    ValueId variable = inst_arg(inst_at(fn, id), i), index = index_of(frame, variable);
    if (index == NONE) continue;
    ValueId word = put_support(at, SUPPORT_READ_FRAME, ARGS(frame->address, index));
    ValueId value = put_from_word(at, word, value_at(fn, variable)->type);
    inst_args(inst_at(fn, id))[i] = value;
  }
  if (inst_at(fn, id)->op == OP_RET)
    put_support(at, SUPPORT_CLOSE_FRAME, ARGS(frame->address, frame->bytes));
  ValueId index = index_of(frame, inst_at(fn, id)->dest);
  if (index == NONE) return;
  assert(inst_at(fn, id)->op == OP_COPY);
  ValueId word = put_to_word(at, inst_arg(inst_at(fn, id), 0));
  put_support(at, SUPPORT_WRITE_FRAME, ARGS(frame->address, index, word));
  inst_remove(fn, id);
}

static void move_to_frame(Cursor at, Site site, const BitWord *variables, uint32_t value_count) {
  Function *fn = at.fn;
  Frame frame = {at, NEW_IDS(at.scratch, value_count), .value_count = value_count};
  uint32_t count = 0;
  FOR_BITS(variable, variables, bitset_words(value_count)) frame.index[variable] = count++;
  at.before = block_at(fn, fn->entry)->first;
  frame.bytes = put_number(&at, TYPE_I64, count * sizeof(uint64_t));
  frame.address =
      put_support(&at, SUPPORT_OPEN_FRAME, ARGS(frame.bytes, put_number(&at, TYPE_I32, site)));
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) use_frame(&frame, id);
}

void enter_ssa(Cursor at, Site site, Worker *worker) {
  Function *fn = at.fn;
  Analyses analyses = analyses_make(fn, worker->spare, worker->scratch);
  PassRun run = {.module = fn->module,
                 .fn = fn,
                 .scratch = worker->scratch,
                 .analyses = &analyses,
                 .spare = worker->spare};
  uint32_t value_count = fn->values.count;
  const BitWord *costly;
  if (ssa_try_rebuild(&run, NULL, &costly) != NONE) return;
  move_to_frame(at, site, costly, value_count);
  ssa_rebuild(&run, NULL);
}
