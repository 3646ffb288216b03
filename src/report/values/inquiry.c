#include "report/values/inquiry.h"

static uint32_t text_of_constant(Inquiry *inquiry, ValueId constant) {
  Function *fn = inquiry->copy->fn;
  Texts *texts = &inquiry->result->constants;
  while (inquiry->text_of.count <= constant) vec_push(&fn->arena, &inquiry->text_of, NONE);
  if (inquiry->text_of.at[constant] == NONE) {
    inquiry->text_of.at[constant] = texts_count(texts);
    fn->module->language->show_value(&texts->out, fn, NULL, constant);
    texts_end(texts);
  }
  return inquiry->text_of.at[constant];
}

static bool find_constant(Inquiry *inquiry, ValueId value, Known *known) {
  const Function *fn = inquiry->copy->fn;
  if (value_at(fn, value)->kind == VALUE_VARIABLE) value = constant_of(inquiry->constants, value);
  if (value == NONE || value_is_local(fn, value) || value_is_undefined(fn, value)) return false;
  known->text = text_of_constant(inquiry, value);
  if (value_is_constant(fn, value)) known->low = known->high = (int64_t)value_at(fn, value)->bits;
  return true;
}

static bool find_range(Inquiry *inquiry, ValueId value, BlockId block, Known *known) {
  const Function *fn = inquiry->copy->fn;
  if (!has_range(fn, value) || value_at(fn, value)->type == TYPE_BOOL) return false;
  Range range = range_at(inquiry->ranges, value, block);
  known->low = range.low;
  known->high = range.high;
  return !range_is_empty(range) &&
         (range.low != least_signed(range.width) || range.high != most_signed(range.width));
}

void inquiry_add(Inquiry *inquiry, ValueId variable, ValueId value, BlockId block) {
  Known known = {variable, NONE, 0, 0};
  if (inquiry->ranges ? find_range(inquiry, value, block, &known)
                      : find_constant(inquiry, value, &known))
    vec_push(inquiry->arena, &inquiry->result->all, known);
}

KnownRun inquiry_end_run(Inquiry *inquiry, uint32_t first, KnownRun like) {
  KnownValues *result = inquiry->result;
  KnownRun run = {first, result->all.count - first};
  result->is_too_large |= result->all.count > MIN(inquiry->options->most_entries, INT32_MAX);
  inquiry->merged += run.count;
  result->is_too_large |=
      inquiry->options->most_merged && inquiry->merged > inquiry->options->most_merged;
  if (run.count != like.count) return run;
  for (uint32_t i = 0; i < run.count; i++)
    if (!known_equal(&result->all.at[first + i], &result->all.at[like.first + i])) return run;
  result->all.count = first;
  return like;
}
