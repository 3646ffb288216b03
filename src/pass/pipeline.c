// Turns what the user asked for into a list of steps.
#include "ir/function_names.h"
#include "pass/exec.h"
#include "pass/levels.h"

typedef struct {
  Arena *arena;
  const Module *module;
  const sl_pass_options *options;
  Pipeline skipped, steps;
  bool asked_for_ssa; // by name, and no step since has left the form
} Chooser;

static const Pass *find_pass(const Chooser *chooser, Str name) {
  if (names_command(name)) return exec_pass(chooser->arena, name);
  const Pass *pass = pass_find(chooser->module->context, name);
  if (!pass)
    fail(chooser->module->context, SL_ERROR_ARGUMENT,
         "there is no pass called '%.*s'; `sluice passes` lists them", STR_ARGS(name));
  return pass;
}

static bool contains(Pipeline steps, const Pass *pass) {
  FOR_EACH(Step, step, steps)
    if (strcmp(step->pass->name, pass->name) == 0) return true;
  return false;
}

static Pipeline parse_list(const Chooser *chooser, const char *names) {
  Pipeline list = {0};
  while (names && *(names += strspn(names, ", "))) {
    Str name = {names,
                names_command(str_of(names)) ? exec_step_length(names) : strcspn(names, ", ")};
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

// A command gets Bril with `set` and `get` only if the user asked for SSA form.
static void add_named(Chooser *chooser, const Pass *pass) {
  bool is_command = names_command(str_of(pass->name));
  if (is_command && !chooser->module->language->always_ssa) {
    bool keeps_ssa = chooser->asked_for_ssa || chooser->options->keep_ssa;
    if (chooser->steps.count && !names_command(str_of(vec_last(&chooser->steps).pass->name)))
      add_step(chooser, (Step){.pass = keeps_ssa ? &pass_place_consts : &pass_from_ssa});
  }
  add_with_prerequisites(chooser, pass);
  if (pass == &pass_ssa || pass == &pass_from_ssa || is_command)
    chooser->asked_for_ssa = pass == &pass_ssa;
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
  if (!name || strcmp(name, "all") == 0 || strcmp(name, "exec") == 0) return;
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
  FOR_EACH(Step, step, named) add_named(&chooser, step->pass);
  if (!options->passes) add_level(&chooser);
  add_ending(&chooser);
  check_print_after(&chooser);
  return chooser.steps;
}
