// Turns what the user asked for into a list of steps.
#include "ir/function_names.h"
#include "pass/levels.h"

typedef struct {
  Arena *arena;
  const Module *module;
  const sl_pass_options *options;
  Pipeline skipped, steps;
} Chooser;

static const Pass *find_pass(const Chooser *chooser, Str name) {
  const Pass *pass = pass_find(chooser->module->context, name);
  if (!pass)
    fail(chooser->module->context, SL_ERROR_ARGUMENT,
         "there is no pass called '%.*s'; `sluice passes` lists them", STR_ARGS(name));
  return pass;
}

static bool contains(Pipeline steps, const Pass *pass) {
  FOR_EACH(Step, step, steps)
    if (step->pass == pass) return true;
  return false;
}

static Pipeline parse_list(const Chooser *chooser, const char *names) {
  Pipeline list = {0};
  while (names && *(names += strspn(names, ", "))) {
    Str name = {names, strcspn(names, ", ")};
    vec_push(chooser->arena, &list, (Step){.pass = find_pass(chooser, name)});
    names += name.length;
  }
  return list;
}

static bool suits(const Chooser *chooser, const Pass *pass) {
  return !pass->suits || pass->suits(chooser->module);
}

static void add_step(Chooser *chooser, Step step) {
  if (suits(chooser, step.pass) && !contains(chooser->skipped, step.pass))
    vec_push(chooser->arena, &chooser->steps, step);
}

static void add_with_prerequisites(Chooser *chooser, const Pass *pass) {
  if (!suits(chooser, pass))
    diagnose(chooser->module->context, SL_WARNING, NOWHERE,
             "pass '%s' does nothing to %s, and is left out", pass->name,
             chooser->module->language->name);
  Pipeline chain = {0};
  do {
    if (contains(chain, pass))
      fail(chooser->module->context, SL_ERROR_ARGUMENT, "pass '%s' follows itself", pass->name);
    vec_push(chooser->arena, &chain, (Step){.pass = pass});
    bool pulls = pass->follows && !chooser->options->only;
    pass = pulls ? find_pass(chooser, str_of(pass->follows)) : NULL;
  } while (pass && !contains(chooser->steps, pass));
  while (chain.count) add_step(chooser, vec_pop(&chain));
}

static void add_level(Chooser *chooser) {
  unsigned level = chooser->options->level ? chooser->options->level : HIGHEST_LEVEL;
  if (level > HIGHEST_LEVEL)
    fail(chooser->module->context, SL_ERROR_ARGUMENT, "there is no level %u; the highest is %d",
         level, HIGHEST_LEVEL);
  Pipeline steps = stage_steps(chooser->arena, cost_model(chooser->module)->levels[level - 1]);
  FOR_EACH(const Step, step, steps) {
    bool undoes_ssa = step->pass == &pass_from_ssa;
    if (undoes_ssa && (chooser->options->keep_ssa || chooser->module->language->always_ssa)) break;
    add_step(chooser, *step);
  }
}

// These do nothing where there is nothing left to do.
static void add_ending(Chooser *chooser) {
  if (chooser->module->language->always_ssa) return;
  bool keep_ssa = chooser->options->keep_ssa;
  if (!keep_ssa && !chooser->options->passes && contains(chooser->steps, &pass_from_ssa)) return;
  vec_push(chooser->arena, &chooser->steps, (Step){.pass = keep_ssa ? &pass_ssa : &pass_from_ssa});
  if (keep_ssa) vec_push(chooser->arena, &chooser->steps, (Step){.pass = &pass_place_consts});
}

static void check_print_after(const Chooser *chooser) {
  const char *name = chooser->options->print_after;
  sl_context *context = chooser->module->context;
  if (name && !chooser->options->print_sink.write)
    fail(context, SL_ERROR_ARGUMENT, "print_after needs a print_sink");
  if (!name || strcmp(name, "all") == 0) return;
  const Pass *pass = find_pass(chooser, str_of(name));
  if (pass != &pass_ssa && !contains(chooser->steps, pass))
    diagnose(context, SL_WARNING, NOWHERE,
             "nothing is printed after '%s': it is not among the passes chosen", name);
}

Pipeline pipeline_choose(Arena *arena, const Module *module, const sl_pass_options *options) {
  Chooser chooser = {.arena = arena, .module = module, .options = options};
  require_chosen_function(&module, 1, options->function);
  chooser.skipped = parse_list(&chooser, options->skip);
  Pipeline named = parse_list(&chooser, options->passes);
  FOR_EACH(Step, step, named) add_with_prerequisites(&chooser, step->pass);
  if (!options->passes) add_level(&chooser);
  add_ending(&chooser);
  check_print_after(&chooser);
  return chooser.steps;
}
