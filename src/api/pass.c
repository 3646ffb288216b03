#include "api/ready.h"
#include "ir/debug_info.h"
#include "pass/levels.h"

// A remark keeps the names that the IR has, and ends in such as " (%3 is result)".
static Str source_names_of(const PassRun *run, Str text, const TextMentions *mentions) {
  enum { MOST_MENTIONS = 8 };
  Out out = out_to_memory(run->scratch);
  for (uint32_t i = 0; i < MIN(mentions->count, MOST_MENTIONS); i++) {
    TextMention mention = mentions->at[i];
    bool is_new = mention.kind == MENTION_VALUE && value_is_local(run->fn, mention.id);
    for (uint32_t earlier = 0; earlier < i; earlier++)
      is_new &=
          mentions->at[earlier].kind != MENTION_VALUE || mentions->at[earlier].id != mention.id;
    if (!is_new) continue;
    Str name = source_variable_of(run->scratch, run->fn, mention.id).name;
    Str shown = str_between(text.at + mention.begin, text.at + mention.end);
    if (name.length && !str_equal(name, (Str){shown.at + 1, shown.length - 1}))
      out_printf(&out, "%s%.*s is %.*s", out_text(&out).length ? ", " : " (", STR_ARGS(shown),
                 STR_ARGS(name));
  }
  if (out_text(&out).length) out_char(&out, ')');
  return out_text(&out);
}

static void add_remark(UNUSED void *user, const PassRun *run, InstId about, Str text,
                       const TextMentions *mentions) {
  ArenaMark mark = arena_mark(run->scratch);
  Location where =
      run->fn ? source_location(run->scratch, run->fn, about) : module_locate(run->module, NONE);
  Str names = run->fn && has_debug_info(run->fn) ? source_names_of(run, text, mentions) : STR("");
  diagnose(run->module->context, SL_REMARK, where, "%.*s%.*s [%s]", STR_ARGS(text), STR_ARGS(names),
           run->pass->name);
  arena_release(run->scratch, mark);
}

sl_status sl_optimize(sl_module *module, const sl_pass_options *options) {
  sl_status status = module_ready_to_stream(module);
  if (status != SL_OK) return status;
  sl_pass_options chosen = options ? *options : (sl_pass_options){0};
  PassObserver observer = {.remark = chosen.remarks ? add_remark : NULL};
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    pipeline_run(module, pipeline_choose(&trap.scratch, module, &chosen), &chosen, &observer);
  return trap_clear(&trap);
}

static unsigned lowest_level(const Pass *pass) {
  for (unsigned level = 1; level <= HIGHEST_LEVEL; level++)
    for (unsigned machine = 0; machine < MACHINE_COUNT; machine++)
      if (stage_has_pass(cost_models[machine].levels[level - 1], pass)) return level;
  return 0;
}

bool sl_pass_at(size_t index, sl_pass_info *info) {
  const Pass *pass = builtin_pass_at(index);
  if (!pass || !info) return false;
  const char *scope = pass->run_on_module ? "module" : pass->run_on_loop ? "loop" : "function";
  *info = (sl_pass_info){
      pass->name,    pass->summary,          pass->description,   scope,
      pass->follows, pass->form == FORM_SSA, pass->preserves_cfg, lowest_level(pass)};
  return true;
}

bool sl_pass_synonyms_at(size_t index, sl_pass_synonyms *synonyms) {
  const Pass *pass = builtin_pass_at(index);
  if (!pass || !synonyms) return false;
  *synonyms = (sl_pass_synonyms){pass->textbook_name, pass->llvm_name};
  return true;
}
