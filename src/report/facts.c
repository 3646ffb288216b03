#include "report/facts.h"

void variable_write(Out *out, const Function *fn, const Naming *naming, ValueId variable) {
  if (value_at(fn, variable)->flags & VALUE_SHADOW) out_cstr(out, "shadow ");
  naming_write_value(out, fn, naming, variable);
}

void fact_write(Out *out, const Function *fn, const Naming *naming, FlowKind kind, Fact fact) {
  if (fact.variable == NONE) {
    fn->module->language->show_expression(out, fn, naming, fact.expression);
    return;
  }
  variable_write(out, fn, naming, fact.variable);
  if (kind != FLOW_REACHING) return;
  out_char(out, '@');
  if (fact.block == NONE)
    naming_write_virtual(out, naming, true);
  else
    naming_write_block(out, fn, naming, fact.block);
}

typedef struct {
  Arena *arena;
  FlowKind kind;
  const Function *fn;
  const Naming *naming;
  Spelling *spell;
  Texts texts;
} Speller;

static const uint32_t *order_by_text(void *user, Arena *scratch, const Fact *facts,
                                     uint32_t count) {
  Speller *speller = user;
  Texts plain = texts_make(scratch, count);
  for (uint32_t i = 0; i < count; i++) {
    fact_write(&plain.out, speller->fn, speller->naming, speller->kind, facts[i]);
    texts_end(&plain);
  }
  const uint32_t *order = texts_sorted(scratch, &plain);
  speller->texts = texts_respelt(speller->arena, &plain, order, speller->spell);
  return order;
}

SpeltFlow spelt_flow_build(Arena *arena, Arena *scratch, FlowKind kind, const Variables *variables,
                           const Graph *cfg, const Naming *naming, Spelling *spell,
                           FlowOptions options) {
  Speller speller = {arena, kind, variables->fn, naming, .spell = spell};
  options.order = order_by_text;
  options.user = &speller;
  Flow flow = flow_analyse_with(arena, scratch, kind, variables, cfg, options);
  return (SpeltFlow){flow, speller.texts};
}
