// builder_speed INSTRUCTIONS THREADS STAGES: builds a module as a simple front end would, with each
// local in a stack slot; with STAGES of 3, also optimises and writes it. Prints the seconds of each
// stage, and the number of instructions. With WITH_LLVM it does so through LLVM's C API.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef enum { ADD, SUBTRACT, MULTIPLY, EXCLUSIVE_OR, AND, OPERATION_COUNT } Operation;

#ifdef WITH_LLVM
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>

typedef LLVMValueRef Value, Function;
typedef LLVMBasicBlockRef Block;

static LLVMContextRef context;
static LLVMModuleRef module;
static LLVMBuilderRef b;
static LLVMTargetMachineRef machine;
static LLVMTypeRef i32, signature;
static Function current;

static void start_module(unsigned threads) {
  (void)threads;
  LLVMTargetRef target;
  char *triple = LLVMGetDefaultTargetTriple();
  if (LLVMInitializeNativeTarget() || LLVMGetTargetFromTriple(triple, &target, NULL)) abort();
  machine = LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelDefault, LLVMRelocPIC,
                                    LLVMCodeModelDefault);
  context = LLVMContextCreate();
  LLVMContextSetDiscardValueNames(context, true);
  module = LLVMModuleCreateWithNameInContext("", context);
  LLVMSetTarget(module, triple);
  LLVMSetModuleDataLayout(module, LLVMCreateTargetDataLayout(machine));
  b = LLVMCreateBuilderInContext(context);
  i32 = LLVMInt32TypeInContext(context);
  signature =
      LLVMFunctionType(i32, (LLVMTypeRef[]){i32, LLVMPointerTypeInContext(context, 0)}, 2, 0);
}
static Block new_block(void) { return LLVMAppendBasicBlockInContext(context, current, ""); }
static void enter(Block block) { LLVMPositionBuilderAtEnd(b, block); }
static Function start_function(const char *name) {
  current = LLVMAddFunction(module, name, signature);
  enter(new_block());
  return current;
}
static Value parameter(unsigned index) { return LLVMGetParam(current, index); }
static Value constant(int number) { return LLVMConstInt(i32, (unsigned)number, false); }
static Value slot(void) { return LLVMBuildAlloca(b, i32, ""); }
static Value load(Value address) { return LLVMBuildLoad2(b, i32, address, ""); }
static void store(Value address, Value value) { LLVMBuildStore(b, value, address); }
static Value element(Value array, Value index) {
  return LLVMBuildGEP2(b, i32, array, &index, 1, "");
}
static Value binary(Operation operation, Value left, Value right) {
  static const LLVMOpcode opcodes[] = {LLVMAdd, LLVMSub, LLVMMul, LLVMXor, LLVMAnd};
  return LLVMBuildBinOp(b, opcodes[operation], left, right, "");
}
static Value call(Function callee, Value n, Value array) {
  return LLVMBuildCall2(b, signature, callee, (Value[]){n, array}, 2, "");
}
static void jump(Block target) { LLVMBuildBr(b, target); }
static void branch_if_less(Value left, Value right, Block yes, Block no) {
  LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntSLT, left, right, ""), yes, no);
}
static void finish_function(Value result) { LLVMBuildRet(b, result); }
static void optimize(void) {
  if (LLVMRunPasses(module, "default<O2>", machine, LLVMCreatePassBuilderOptions())) abort();
}
static void write_module(void) {
  if (LLVMPrintModuleToFile(module, "/dev/null", NULL)) abort();
}

#else
#include <sluice/sluice.h>

typedef sl_value Value;
typedef sl_function *Function;
typedef sl_block Block;

static sl_module *module;
static sl_builder b;

static void check(sl_status status) {
  if (status != SL_OK) abort();
}
static void start_module(unsigned threads) {
  sl_context *context = sl_context_new(NULL);
  sl_context_set_threads(context, threads);
  check(sl_module_new_typed(context, NULL, &module));
}
static Block new_block(void) { return sl_build_block(&b, NULL); }
static void enter(Block block) { b.block = block; }
static Function start_function(const char *name) {
  static const sl_parameter parameters[] = {{NULL, SL_TYPE_I32}, {NULL, SL_TYPE_PTR}};
  Function function;
  check(sl_function_new(module, name, SL_TYPE_I32, parameters, 2, &function));
  b = sl_builder_at_end(function, sl_block_first(function));
  return function;
}
static Value parameter(unsigned index) { return sl_parameter_at(b.function, index); }
static Value constant(int number) { return sl_build_integer(&b, SL_TYPE_I32, number); }
static Value slot(void) { return sl_build_slot(&b, SL_TYPE_I32, NULL); }
static Value load(Value address) { return sl_build_load(&b, SL_TYPE_I32, address); }
static void store(Value address, Value value) { sl_build_store(&b, address, value); }
static Value element(Value array, Value index) {
  return sl_build_element(&b, SL_TYPE_I32, array, index);
}
static Value binary(Operation operation, Value left, Value right) {
  static const sl_op ops[] = {SL_OP_ADD, SL_OP_SUB, SL_OP_MUL, SL_OP_XOR, SL_OP_AND};
  return sl_build_binary(&b, ops[operation], left, right);
}
static Value call(Function callee, Value n, Value array) {
  return sl_build_call(&b, callee, (Value[]){n, array}, 2);
}
static void jump(Block target) { sl_build_jump(&b, target); }
static void branch_if_less(Value left, Value right, Block yes, Block no) {
  sl_build_branch(&b, sl_build_compare(&b, SL_IF_LESS, left, right), yes, no);
}
static void finish_function(Value result) {
  sl_build_return(&b, result);
  check(b.status);
}
static void optimize(void) { check(sl_optimize(module, NULL)); }
static bool discard(void *file, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, file) == size;
}
static void write_module(void) {
  FILE *file = fopen("/dev/null", "w");
  check(sl_module_write(module, SL_FORMAT_LLVM, (sl_sink){discard, file}));
  fclose(file);
}
#endif

enum { LOCALS = 6, DEEPEST = 2, CALLEES = 64 };

static uint64_t seed = 1;
static long instructions;
static Value locals[LOCALS];
static Function callees[CALLEES];
static unsigned function_count;

static unsigned below(unsigned bound) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)((seed >> 32) * bound >> 32);
}

static Value local(void) {
  instructions++;
  return load(locals[below(LOCALS)]);
}

static Value array_element(void) {
  instructions++;
  return element(parameter(1), local());
}

static Value expression(unsigned depth) {
  if (!depth && below(4)) return local();
  instructions++;
  if (!depth) return load(array_element());
  Value left = expression(depth - 1);
  Value right = below(3) ? expression(below(depth)) : constant((int)below(100) + 2);
  return binary(below(OPERATION_COUNT), left, right);
}

static void statements(unsigned depth);

// An `if`, or a counting loop.
static void compound(unsigned depth, bool loops) {
  Value counter = locals[depth];
  Block test = new_block(), body = new_block(), done = new_block();
  jump(test);
  enter(test);
  Value left = load(counter);
  branch_if_less(left, loops ? parameter(0) : expression(1), body, done);
  enter(body);
  statements(depth + 1);
  store(counter, binary(ADD, load(counter), constant(1)));
  jump(loops ? test : done);
  enter(done);
  instructions += 8;
}

static void statements(unsigned depth) {
  for (unsigned count = depth ? 1 + below(4) : 4 + below(8); count--;) {
    unsigned kind = below(12);
    if (kind < 3 && depth < DEEPEST) {
      compound(depth, kind == 0);
      continue;
    }
    Value value = expression(1 + below(2));
    if (kind == 3 && function_count >= CALLEES) {
      value = call(callees[below(CALLEES)], value, parameter(1));
      instructions++;
    }
    store(kind < 6 ? array_element() : locals[DEEPEST + below(LOCALS - DEEPEST)], value);
    instructions++;
  }
}

static void function(void) {
  char name[16];
  snprintf(name, sizeof name, "f%u", function_count);
  Function made = start_function(name);
  for (int i = 0; i < LOCALS; i++) locals[i] = slot();
  for (int i = 0; i < LOCALS; i++)
    store(locals[i], i < DEEPEST ? constant(0) : load(element(parameter(1), constant(i))));
  statements(0);
  finish_function(expression(2));
  instructions += 2 * LOCALS + 2 * (LOCALS - DEEPEST) + 1;
  callees[function_count++ % CALLEES] = made;
}

static void print_lap(void) {
  static double before;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
  if (before > 0) printf("%.6f ", now - before);
  before = now;
}

int main(int argc, char **argv) {
  if (argc != 4) return EXIT_FAILURE;
  start_module((unsigned)strtol(argv[2], NULL, 10));
  print_lap();
  for (long wanted = strtol(argv[1], NULL, 10); instructions < wanted;) function();
  print_lap();
  if (strtol(argv[3], NULL, 10) == 3) {
    optimize();
    print_lap();
    write_module();
    print_lap();
  }
  printf("%ld\n", instructions);
  return EXIT_SUCCESS;
}
