// Which parts of a job Sluice can take over.
#include "cc.h"
#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

// The lists below end in null. Those of options hold starts of words, and serve both the driver's
// spelling and that of `clang -cc1`.
static const char *const needs_llvm_passes[] = {"-fsanitize=",
                                                "-fsanitize-coverage",
                                                "-fexperimental-sanitize",
                                                "-fprofile-",
                                                "-fcs-profile",
                                                "-ftest-coverage",
                                                "-coverage-data",
                                                "-coverage-notes",
                                                "-fmemory-profile",
                                                "-fpseudo-probe",
                                                "-flto",
                                                "-fthinlto",
                                                "-fembed-",
                                                "-fpass-plugin",
                                                "-finstrument-function",
                                                "-pg",
                                                "-Rpass",
                                                "-opt-record-file",
                                                "-fmerge-functions",
                                                "-fopenmp-targets",
                                                "-fopenmp-is-",
                                                "-fsycl",
                                                "-fobjc-arc",
                                                NULL};

// What only clang's back end would act on, although the IR need not show it.
static const char *const needs_llvm_back_end[] = {
    "-stack-protector",  "-fstack-size-section", "-stack-usage-file",
    "-fwarn-stack-size", "-target-abi",          "-ftrap-function",
    "-exception-model",  "-working-directory",   NULL};

// Values of -mllvm that concern no pass of the optimiser. The driver adds some itself.
static const char *const back_end_settings[] = {"-wasm-",
                                                "-x86-",
                                                "-aarch64-",
                                                "-arm-",
                                                "-riscv-",
                                                "-treat-scalable",
                                                "-enable-machine-outliner",
                                                NULL};

static const char *const simd_features[] = {"+simd128", "+relaxed-simd", NULL};

static const char *const languages[] = {"c", "c++", "cpp-output", "c++-cpp-output", "ir", NULL};

static bool starts_with_any(const char *word, const char *const *starts) {
  while (*starts && !starts_with(word, *starts)) starts++;
  return *starts;
}

static bool is_any(const char *word, const char *const *words) {
  while (word && *words && strcmp(word, *words) != 0) words++;
  return word && *words;
}

static const char *first_of(Words words, const char *const *starts) {
  for (size_t i = 0; i < words.count; i++)
    if (starts_with_any(words.at[i], starts)) return words.at[i];
  return NULL;
}

static const char *setting_for_llvm_passes(Words job) {
  for (size_t i = 1; i < job.count; i++)
    if (strcmp(job.at[i - 1], "-mllvm") == 0 && !starts_with_any(job.at[i], back_end_settings))
      return job.at[i];
  return NULL;
}

static unsigned level_of(Words words) {
  const char *option = words_last_starting(words, "-O");
  if (!option || strcmp(option, "-O0") == 0) return 0;
  return is_any(option, (const char *const[]){"-O", "-O1", "-Og", NULL}) ? 1 : 2;
}

static bool makes_code(Words job) {
  static const char *const actions[] = {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"};
  bool has_action = false;
  for (size_t i = 0; i < COUNT_OF(actions); i++) has_action |= words_have(job, actions[i]);
  return has_action && job.count > 1 && strcmp(job.at[1], "-cc1") == 0 && words_value(job, "-o") &&
         words_value(job, "-x") && !words_have(job, "-disable-llvm-passes") &&
         !words_have(job, "-disable-llvm-optzns") && !words_last_starting(job, "-ast-");
}

// Why a job for WebAssembly needs clang's back end, or null.
static const char *obstacle_to_wasm(Words job, const char *triple) {
  if (words_last_starting(job, "-debug-info-kind=")) return "DWARF";
  if (!words_have(job, "-emit-obj")) return "assembly text";
  if (!starts_with(triple, "wasm32") || strstr(triple, "emscripten")) return triple;
  const char *setting = words_last_starting(job, "-wasm-");
  return setting ? setting : first_of(job, needs_llvm_back_end);
}

Route route_job(Words job) {
  if (!makes_code(job)) return (Route){.kind = ROUTE_CLANG};
  const char *triple = words_value(job, "-triple"), *language = words_value(job, "-x");
  bool is_for_wasm =
      triple && starts_with(triple, "wasm") && !words_last_starting(job, "-emit-llvm");
  Route route = {.kind = ROUTE_CLANG, .level = level_of(job), .need = "LLVM's own passes"};
  if (!route.level && !is_for_wasm) return route;
  route.cause = is_any(language, languages) ? first_of(job, needs_llvm_passes) : language;
  if (route.cause || (route.cause = setting_for_llvm_passes(job))) return route;
  route.need = "LLVM's back end";
  route.cause = is_for_wasm ? obstacle_to_wasm(job, triple) : NULL;
  if (is_for_wasm && !route.cause)
    route.kind = ROUTE_WASM;
  else if (route.level)
    route.kind = ROUTE_CLANG_BACK_END;
  route.has_simd = route.kind == ROUTE_WASM && first_of(job, simd_features);
  return route;
}

// Such as <4 x i32>.
static bool names_vector_type(const char *at, const char *end) {
  while ((at = memchr(at, '<', (size_t)(end - at)))) {
    const char *digits = ++at;
    while (at < end && isdigit((unsigned char)*at)) at++;
    if (at > digits && end - at > 2 && starts_with(at, " x ")) return true;
  }
  return false;
}

const char *route_objection(Route route, const char *ir, size_t size) {
  const char *end = ir + size;
  if (route.has_simd && names_vector_type(ir, end)) return "SIMD needs LLVM's back end";
  for (const char *at = ir; (at = memmem(at, (size_t)(end - at), "@llvm.", strlen("@llvm.")));) {
    at += strlen("@llvm.");
    if (starts_with(at, "coro.")) return "a coroutine needs LLVM's own passes";
    if (starts_with(at, "matrix.")) return "a matrix type needs LLVM's own passes";
    if (route.kind == ROUTE_WASM && starts_with(at, "global.annotations"))
      return "an annotation needs LLVM's back end";
  }
  return NULL;
}

const char *route_option_of_driver(Words arguments) {
  return first_of(arguments, (const char *const[]){"-MJ", "-gen-cdb-", "-fproc-stat-report", NULL});
}

const char *route_piped_input(Words arguments) {
  for (size_t i = 0; i < arguments.count; i++) {
    const char *word = arguments.at[i], *path = word + (*word == '@');
    struct stat file;
    if (is_any(word, (const char *const[]){"-o", "-MF", NULL}))
      i++;
    else if (*path != '-' && stat(path, &file) == 0 &&
             (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)))
      return path;
  }
  return NULL;
}

bool route_only_preprocesses(Words arguments) {
  for (size_t i = 0; i < arguments.count; i++)
    if (strcmp(arguments.at[i], "-E") == 0) return !i || !starts_with(arguments.at[i - 1], "-X");
  return false;
}

bool route_is_source_name(const char *name) {
  static const char *const extensions[] = {".c", ".cc", ".cpp", ".cxx", ".C", ".i", ".ii", NULL};
  return is_any(strrchr(name, '.'), extensions);
}

static bool is_ordinary_option(const char *word) {
  static const char *const ordinary[] = {
      "-D",        "-U",       "-I",        "-W",         "-O",       "-f",
      "-m",        "-g",       "-w",        "-MD",        "-MMD",     "-MP",
      "-MF",       "-MT",      "-MQ",       "-std=",      "-stdlib=", "--target=",
      "--sysroot", "-isystem", "-iquote",   "-idirafter", "-nostd",   "-pthread",
      "-pipe",     "-ansi",    "-pedantic", "-Qunused",   NULL};
  static const char *const others[] = {"-fsyntax-only", "-fno-integrated", "-fmodule",   "-ftime",
                                       "-gen-",         "-mllvm",          "-mcpu=help", NULL};
  return starts_with_any(word, ordinary) && !starts_with_any(word, others) &&
         !starts_with_any(word, needs_llvm_passes) && !route_option_of_driver((Words){&word, 1});
}

static bool is_ordinary_output(const char *path) {
  struct stat file;
  return !path || (strcmp(path, "-") != 0 && (lstat(path, &file) != 0 || S_ISREG(file.st_mode)));
}

bool route_is_one_compilation(Words arguments, unsigned *level) {
  static const char *const with_value[] = {"-o",        "-D",       "-U",         "-I",
                                           "-MF",       "-MT",      "-MQ",        "-target",
                                           "-isystem",  "-iquote",  "-idirafter", "-isysroot",
                                           "--sysroot", "-include", "-imacros",   NULL};
  size_t sources = 0;
  for (size_t i = 0; i < arguments.count; i++) {
    const char *word = arguments.at[i];
    if (is_any(word, with_value))
      i++;
    else if (*word != '-' && *word != '@' && route_is_source_name(word))
      sources++;
    else if (strcmp(word, "-c") != 0 && !is_ordinary_option(word))
      return false;
  }
  *level = level_of(arguments);
  return sources == 1 && words_have(arguments, "-c") &&
         is_ordinary_output(words_value(arguments, "-o")) &&
         (*level || (words_last_starting(arguments, "--target=wasm") &&
                     !words_last_starting(arguments, "-g")));
}
