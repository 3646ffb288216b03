// A libFuzzer target for the reader of FUZZED_FORMAT. What it accepts goes on through the analyses,
// the passes, the writers and the interpreter, and must come out readable and meaning the same.
#include "support/captured.h"
#include "support/hash.h"
#include "testing/random.h"
#include <limits.h>
#include <sluice/sluice.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FUZZED_FORMAT
#define FUZZED_FORMAT SL_FORMAT_BRIL
#endif

enum { STEPS = 2000, MEMORY = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// An input that may import is cut at form feeds into the program and two files beside it, in a
// folder that holds nothing else.
static const char *const file_names[] = {"input", "a", "b"};
static char folder[PATH_MAX], input_path[PATH_MAX] = "input";

static const char *path_of(char *path, const char *name) {
  if (snprintf(path, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX) abort();
  return path;
}

static void remove_folder(void) {
  char path[PATH_MAX];
  for (size_t i = 0; i < COUNT_OF(file_names); i++) remove(path_of(path, file_names[i]));
  remove(folder);
}

static void make_folder(void) {
  snprintf(folder, sizeof folder, "%s/sluice-fuzz-XXXXXX", P_tmpdir);
  if (!mkdtemp(folder) || atexit(remove_folder) != 0) abort();
  path_of(input_path, file_names[0]);
}

// Returns the program.
static Str write_files(Str rest) {
  Str parts[COUNT_OF(file_names)];
  for (size_t i = 0; i < COUNT_OF(file_names); i++) {
    const char *end = rest.at + rest.length, *cut = memchr(rest.at, '\f', rest.length);
    parts[i] = str_between(rest.at, cut ? cut : end);
    rest = str_between(cut ? cut + 1 : end, end);
    char path[PATH_MAX];
    FILE *file = fopen(path_of(path, file_names[i]), "wb");
    if (!file || fwrite(parts[i].at, 1, parts[i].length, file) != parts[i].length || fclose(file))
      abort();
  }
  return parts[0];
}

static bool contains(Str text, const char *part) {
  return text.length && memmem(text.at, text.length, part, strlen(part));
}

static bool discard(UNUSED void *user, UNUSED const char *bytes, UNUSED size_t size) {
  return true;
}
static const sl_sink nowhere = {discard, NULL};

static bool to_stderr(UNUSED void *user, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stderr) == size;
}

static void insist(sl_context *context, bool holds, const char *claim) {
  if (holds) return;
  fprintf(stderr, "broken claim: %s\n", claim);
  sl_diagnostics_write(context, (sl_sink){to_stderr, NULL}, false);
  abort();
}

// Null for what is refused, which must come with a reason.
static sl_module *try_reading(sl_context *context, Str text, sl_format format,
                              sl_checking checking) {
  sl_module *module;
  sl_diagnostics_clear(context);
  sl_read_options options = {.format = format, .checking = checking};
  if (sl_module_read(context, input_path, text.at, text.length, &options, &module) != SL_OK)
    insist(context, sl_diagnostic_count(context), "a refusal has a message");
  return module;
}

static sl_module *write_and_read(sl_context *context, sl_module *module, sl_format format) {
  Captured written = {0};
  sl_module *again = NULL;
  sl_status status = sl_module_write(module, format, capture_into(&written));
  // JSON can hold names that the text form cannot.
  bool is_unspellable = status == SL_ERROR_UNSUPPORTED && format != FUZZED_FORMAT;
  if (!is_unspellable) {
    insist(context, status == SL_OK, "what was read can be written");
    again = try_reading(context, (Str){written.text, written.size}, format, SL_CHECK_ALL);
    if (!again && sl_function_count(module)) fputs(written.text, stderr);
    insist(context, again || !sl_function_count(module), "what was written can be read");
  }
  captured_free(&written);
  return again;
}

static sl_status run(sl_module *module, uint64_t steps, sl_sink output) {
  const sl_function *main = sl_function_named(module, "main");
  const char *arguments[8];
  size_t count = MIN(sl_parameter_count(main), COUNT_OF(arguments));
  for (size_t i = 0; i < count; i++)
    arguments[i] = sl_value_type(main, sl_parameter_at(main, i)) == SL_TYPE_BOOL ? "true" : "3";
  sl_run_options options = {.arguments = arguments,
                            .argument_count = count,
                            .output = output,
                            .step_limit = steps,
                            .stack_limit = steps * (MEMORY / STEPS),
                            .heap_limit = MEMORY};
  return sl_run(module, &options, NULL);
}

static void analyse(sl_context *context, Str text) {
  sl_module *module = try_reading(context, text, FUZZED_FORMAT, SL_CHECK_LABELS);
  if (!module) return;
  Random random = {hash_str(text)};
  for (int i = 0; i < 2; i++) {
    sl_report_options options = {.json = i, .sets = i, .width = 80};
    sl_report report = random_below(&random, SL_REPORT_STRUCTURE + 1);
    insist(context, sl_module_report(module, report, &options, nowhere) == SL_OK, "it is analysed");
  }
  sl_drawing drawing = random_below(&random, SL_DRAW_POSTDOM + 1);
  sl_draw_options options = {.svg = random_chance(&random, 50)};
  insist(context, sl_module_draw(module, drawing, &options, nowhere) == SL_OK, "it is drawn");
  if (random_chance(&random, 25))
    insist(context, sl_view(module, &(sl_view_options){.passes.passes = ""}, nowhere) == SL_OK,
           "it is viewed");
  sl_module_free(module);
}

static void run_leniently(sl_context *context, Str text) {
  sl_module *module = try_reading(context, text, FUZZED_FORMAT, SL_CHECK_AT_RUN);
  if (module) run(module, STEPS, nowhere);
  sl_module_free(module);
}

static void list_random_passes(Random *random, char *list, size_t size) {
  uint32_t known = 0;
  sl_pass_info pass;
  while (sl_pass_at(known, &pass)) known++;
  for (size_t used = 0, left = 1 + random_below(random, 6); left--;) {
    sl_pass_at(random_below(random, known), &pass);
    used += (size_t)snprintf(list + used, size - used, "%s,", pass.name);
  }
}

// `wanted` is what the program printed before, or null if it did not run to its end.
static void optimise(sl_context *context, sl_module *module, const sl_pass_options *options,
                     const char *wanted) {
  sl_status status = sl_optimize(module, options);
  if (options->passes && (status == SL_ERROR_LIMIT || status == SL_ERROR_UNSUPPORTED)) return;
  const char *passes = options->passes ? options->passes : "-O2";
  insist(context, status == SL_OK, passes);
  sl_module *again = write_and_read(context, module, FUZZED_FORMAT);
  if (wanted) {
    Captured printed = {0};
    status = run(again, 100 * (uint64_t)STEPS, capture_into(&printed));
    insist(context, status == SL_OK && strcmp(printed.text, wanted) == 0, passes);
    captured_free(&printed);
  }
  sl_target target = sl_function_count(module) ? sl_inst_limit(sl_function_at(module, 0)) % 4 : 0;
  status = sl_compile(module, &(sl_compile_options){.target = target}, nowhere);
  insist(context, status == SL_OK || sl_diagnostic_count(context), "a refusal has a message");
  sl_module_free(again);
}

static sl_status optimise_into(Captured *written, sl_context *context, Str text, bool streaming) {
  sl_module *module;
  sl_sink sink = capture_into(written);
  sl_read_options options = {.format = FUZZED_FORMAT, .streaming = streaming};
  sl_status status = sl_module_read(context, input_path, text.at, text.length, &options, &module);
  if (status == SL_OK)
    status = sl_optimize(module, &(sl_pass_options){.level = 1 + text.length % 2});
  if (status == SL_OK) status = sl_module_write(module, SL_FORMAT_AUTO, sink);
  sl_module_free(module);
  return status;
}

static void compare_streaming(sl_context *context, Str text) {
  Captured whole = {0}, streamed = {0};
  bool accepted = optimise_into(&whole, context, text, false) == SL_OK;
  insist(context, accepted == (optimise_into(&streamed, context, text, true) == SL_OK),
         "streaming accepts the same");
  insist(context, strcmp(whole.text, streamed.text) == 0, "streaming writes the same");
  captured_free(&whole);
  captured_free(&streamed);
}

static void transform(sl_context *context, Str text) {
  sl_module *module = try_reading(context, text, FUZZED_FORMAT, SL_CHECK_ALL);
  if (!module) return;
  insist(context, sl_module_verify(module) == SL_OK, "what was read is well formed");
  if (FUZZED_FORMAT != SL_FORMAT_LLVM) {
    sl_module_free(write_and_read(context, module, SL_FORMAT_BRIL));
    sl_module_free(write_and_read(context, module, SL_FORMAT_JSON));
  }
  Captured printed = {0};
  const char *wanted = run(module, STEPS, capture_into(&printed)) == SL_OK ? printed.text : NULL;
  sl_diagnostics_clear(context);
  Random random = {hash_str(text)};
  sl_pass_options options = {.verify_each = true,
                             .ignore_optnone = true,
                             .remarks = random_chance(&random, 20),
                             .keep_ssa = random_chance(&random, 20),
                             .treeify_budget = 5000};
  char passes[256];
  if (random_chance(&random, 40)) {
    list_random_passes(&random, passes, sizeof passes);
    options.passes = passes;
    options.only = true;
  }
  optimise(context, module, &options, wanted);
  captured_free(&printed);
  sl_module_free(module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  if (FUZZED_FORMAT != SL_FORMAT_LLVM && (contains(text, "import") || contains(text, "\\u"))) {
    // A path with a slash, which JSON can also write as an escape, could lead out of the folder.
    if (contains(text, "/") || contains(text, "\\u002")) return 0;
    if (!*folder) make_folder();
    text = write_files(text);
  }
  sl_context *context = sl_context_new(NULL);
  analyse(context, text);
  if (FUZZED_FORMAT != SL_FORMAT_LLVM) run_leniently(context, text);
  if (hash_str(text) % 4 == 0) compare_streaming(context, text);
  transform(context, text);
  sl_context_free(context);
  return 0;
}
