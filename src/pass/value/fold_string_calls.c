// The functions of <string.h>, on constant strings.
#include "ir/call.h"
#include "pass/edit/bytes.h"
#include "pass/edit/emit.h"
#include "pass/value/library_call.h"

static ValueId result_of(const LibraryCall *call, int64_t number) {
  return value_constant(call->fn, call->type, (uint64_t)number);
}

static ValueId size_constant(Function *fn, size_t size) {
  TypeId type = integer_of_size(function_type_at(fn, TYPE_PTR)->size);
  return value_constant(fn, type != NONE ? type : TYPE_I64, size);
}

// `most` is SIZE_MAX where there is no limit. memcmp may not look beyond what is known.
static ValueId fold_comparison(const LibraryCall *call, uint64_t most, bool stops_at_zero) {
  if (!most || call->args[0] == call->args[1]) return result_of(call, 0);
  Str a = constant_string(call, call->args[0]);
  Str b = a.at ? constant_string(call, call->args[1]) : a;
  if (!b.at) return NONE;
  size_t known = MIN(a.length, b.length) + 1;
  int order = memcmp(a.at, b.at, MIN(known, most));
  return order || stops_at_zero || most <= known ? result_of(call, (order > 0) - (order < 0))
                                                 : NONE;
}

static ValueId fold_search(const LibraryCall *call, bool from_end) {
  Function *fn = call->fn;
  Str text = value_is_constant(fn, call->args[1]) ? constant_string(call, call->args[0]) : (Str){0};
  if (!text.at) return NONE;
  char wanted = (char)value_at(fn, call->args[1])->bits;
  const char *found = from_end ? strrchr(text.at, wanted) : strchr(text.at, wanted);
  if (!found) return result_of(call, 0);
  InstId step = emit_inst((Emitter){fn, call->id}, OP_GEP, TYPE_PTR,
                          ARGS(call->args[0], size_constant(fn, (size_t)(found - text.at))));
  inst_at(fn, step)->detail = TYPE_I8;
  return inst_at(fn, step)->dest;
}

static ValueId fold_copy(const LibraryCall *call) {
  Function *fn = call->fn;
  Str text = constant_string(call, call->args[1]);
  if (!text.at) return NONE;
  intrinsic_emit(fn, call->run->scratch, call->id, INTRINSIC_MEMCPY, NONE,
                 ARGS(call->args[0], call->args[1], size_constant(fn, text.length + 1),
                      value_constant(fn, TYPE_BOOL, false)));
  return call->args[0];
}

ValueId fold_string_call(const LibraryCall *call) {
  if (call_is(call, STR("strlen"), "ip")) {
    Str text = constant_string(call, call->args[0]);
    return text.at ? result_of(call, (int64_t)text.length) : NONE;
  }
  if (call_is(call, STR("strcmp"), "ipp")) return fold_comparison(call, SIZE_MAX, true);
  if (call_is(call, STR("strchr"), "ppi")) return fold_search(call, false);
  if (call_is(call, STR("strrchr"), "ppi")) return fold_search(call, true);
  if (call_is(call, STR("strcpy"), "ppp")) return fold_copy(call);
  bool of_strings = call_is(call, STR("strncmp"), "ippi");
  if ((of_strings || call_is(call, STR("memcmp"), "ippi")) &&
      value_is_constant(call->fn, call->args[2]))
    return fold_comparison(call, value_at(call->fn, call->args[2])->bits, of_strings);
  return NONE;
}
