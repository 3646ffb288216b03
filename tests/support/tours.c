#include "support/tours.h"
#include "support/base.h"
#include "support/samples.h"

#define TRY(call)                                                                                  \
  do {                                                                                             \
    sl_status status_ = (call);                                                                    \
    if (status_ != SL_OK) return status_;                                                          \
  } while (0)

static void put_nodes(sl_sink sink, sl_nodes nodes) {
  for (size_t i = 0; i < nodes.count; i++)
    sink.write(sink.user, &(char){'a' + nodes.at[i] % 26}, 1);
}

static sl_status ask_tree(sl_dominators *tree, sl_sink sink) {
  sl_nodes nodes;
  sl_node nearest;
  TRY(sl_dominator_children(tree, 1, &nodes));
  TRY(sl_nearest_common_dominator(tree, 1, 2, &nearest));
  TRY(sl_frontier(tree, 1, &nodes));
  put_nodes(sink, nodes);
  TRY(sl_iterated_frontier(tree, (sl_nodes){(sl_node[]){1, 2}, 2}, NULL, NULL, &nodes));
  put_nodes(sink, nodes);
  return SL_OK;
}

static bool meet_flags(UNUSED void *user, void *into, const void *value) {
  bool *flag = into, grows = !*flag && *(const bool *)value;
  *flag |= grows;
  return grows;
}

static bool widen_flags(void *user, UNUSED sl_node header, void *into, const void *value) {
  return meet_flags(user, into, value);
}

static void pass_flag(UNUSED void *user, sl_node node, const void *value, void *result) {
  *(bool *)result = node == 1 || *(const bool *)value;
}

static sl_status solve(sl_graph *graph, sl_sink sink) {
  bool no = false, in[16], out[16];
  sl_lattice lattice = {SL_BACKWARD, sizeof no, &no, .meet = meet_flags, .transfer = pass_flag};
  TRY(sl_graph_solve(graph, &lattice, in, out));
  TRY(sl_graph_solve_widening(graph, &lattice, &(sl_widening){.widen = widen_flags}, in, out));
  sl_gen_kill problem = {.item_count = 2, .gen = &(sl_node_item){1, 1}, .gen_count = 1};
  sl_sets *sets;
  TRY(sl_graph_solve_sets(graph, &problem, &sets));
  sl_nodes items;
  sl_status status = sl_sets_items(sets, 2, SL_IN, &items.at, &items.count);
  if (status == SL_OK) put_nodes(sink, items);
  sl_sets_free(sets);
  return status;
}

static sl_status ask_graph(sl_graph *graph, sl_sink sink) {
  sl_nodes nodes;
  for (sl_order order = SL_PREORDER; order <= SL_LOOP_ORDER; order++) {
    TRY(sl_graph_order(graph, order, &nodes));
    put_nodes(sink, nodes);
  }
  TRY(sl_graph_never_exiting(graph, &nodes));
  sl_dominators *tree;
  TRY(sl_graph_dominators(graph, &tree));
  TRY(ask_tree(tree, sink));
  TRY(sl_graph_post_dominators(graph, &tree));
  TRY(ask_tree(tree, sink));
  sl_loop_edges edges;
  TRY(sl_graph_loop_edges(graph, 0, &edges));
  put_nodes(sink, edges.exits);
  const sl_step *steps;
  uint32_t count;
  TRY(sl_graph_structure(graph, &steps, &count));
  TRY(solve(graph, sink));
  return sl_graph_reset(graph, &(sl_graph_input){2, &(sl_edge){0, 1}, .edge_count = 1});
}

static sl_status graphs(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  sl_graph *graph;
  TRY(sl_function_graph(sl_function_named(module, "main"), &graph));
  sl_status status = ask_graph(graph, sink);
  sl_graph_free(graph);
  return status;
}

static sl_status optimising(sl_context *context, sl_module *module, sl_sink sink) {
  TRY(sl_optimize(module, &(sl_pass_options){.remarks = true}));
  TRY(sl_module_verify(module));
  TRY(sl_diagnostics_write(context, sink, true));
  return sl_module_write(module, SL_FORMAT_AUTO, sink);
}

static sl_status stream(sl_context *context, const char *program, sl_sink sink) {
  sl_module *module;
  sl_read_options options = {.streaming = true};
  TRY(sl_module_read(context, "tour", program, strlen(program), &options, &module));
  sl_status status = sl_optimize(module, NULL);
  if (status == SL_OK) status = sl_module_write(module, SL_FORMAT_AUTO, sink);
  sl_module_free(module);
  return status;
}

static sl_status streaming(sl_context *context, UNUSED sl_module *none, sl_sink sink) {
  TRY(stream(context, sample_bril, sink));
  return stream(context, sample_llvm, sink);
}

static sl_status reporting(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  for (sl_report report = SL_REPORT_CFG; report <= SL_REPORT_CALLS; report++)
    TRY(sl_module_report(module, report, &(sl_report_options){.json = report % 2}, sink));
  sl_report_options in_steps = {.trace = true, .each_instruction = true};
  TRY(sl_module_report(module, SL_REPORT_LIVE, &in_steps, sink));
  TRY(sl_module_report(module, SL_REPORT_RANGES, &in_steps, sink));
  TRY(sl_lint(&module, 1, &(sl_lint_options){.json = sink}, NULL));
  return sl_lint(&module, 1, NULL, NULL);
}

static sl_status drawing(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  TRY(sl_module_draw(module, SL_DRAW_CFG, NULL, sink));
  TRY(sl_module_draw(module, SL_DRAW_CALLS, &(sl_draw_options){.svg = true}, sink));
  return sl_module_draw(module, SL_DRAW_CFG, &(sl_draw_options){.svg = true}, sink);
}

static sl_status viewing(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  return sl_view(module, &(sl_view_options){.passes.level = 1}, sink);
}

static sl_status viewing_a_run(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  return sl_view(module, &(sl_view_options){.passes.level = 1, .run = &(sl_run_options){0}}, sink);
}

static sl_status running(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  TRY(sl_module_write(module, SL_FORMAT_JSON, sink));
  return sl_run(module, &(sl_run_options){(const char *[]){"5"}, 1, .output = sink}, NULL);
}

static sl_status compiling(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  TRY(sl_compile(module, &(sl_compile_options){.target = SL_TARGET_WASM}, sink));
  TRY(sl_compile(module, &(sl_compile_options){.target = SL_TARGET_LLVM}, sink));
  return sl_compile(module, &(sl_compile_options){.target = SL_TARGET_WAT}, sink);
}

static sl_status compiling_for_miden(UNUSED sl_context *context, sl_module *module, sl_sink sink) {
  return sl_compile(module, &(sl_compile_options){.target = SL_TARGET_MASM}, sink);
}

static const char json_program[] =
    "{\"functions\": [{\"name\": \"main\", \"instrs\": [{\"label\": \"top\"},"
    "{\"op\": \"const\", \"dest\": \"c\", \"type\": \"bool\", \"value\": false},"
    "{\"op\": \"br\", \"args\": [\"c\"], \"labels\": [\"top\", \"end\"]},"
    "{\"label\": \"end\"}, {\"op\": \"print\", \"args\": [\"c\"]}]}]}";

static sl_status standing_in(sl_context *context, UNUSED sl_module *module, sl_sink sink) {
  sl_bril_input json = {"json", json_program, sizeof json_program - 1};
  sl_bril_input text = {"text", sample_bril, strlen(sample_bril)};
  TRY(sl_bril_translate(context, json, SL_FORMAT_BRIL, false, sink));
  TRY(sl_bril_translate(context, text, SL_FORMAT_JSON, true, sink));
  return sl_bril_check(context, text);
}

static sl_status refusing(sl_context *context, UNUSED sl_module *module, sl_sink sink) {
  static const char *const programs[] = {"@main { x: int = add y z; jmp .nowhere; }",
                                         "{\"functions\": [", "define void @f() { ret i32 %x }"};
  for (size_t i = 0; i < COUNT_OF(programs); i++) {
    sl_module *none;
    sl_status status =
        sl_module_read(context, "bad", programs[i], strlen(programs[i]), NULL, &none);
    if (status != SL_ERROR_SYNTAX && status != SL_ERROR_INVALID) return status;
  }
  return sl_diagnostics_write(context, sink, false);
}

static sl_status build(sl_module *module, sl_sink sink) {
  sl_function *fn;
  sl_type pointer;
  TRY(sl_type_pointer(module, SL_TYPE_I64, &pointer));
  TRY(sl_function_new(module, "f", SL_TYPE_I64, &(sl_parameter){"n", SL_TYPE_I64}, 1, &fn));
  sl_builder b = sl_builder_at_end(fn, sl_block_first(fn));
  sl_value n = sl_parameter_at(fn, 0), one = sl_build_integer(&b, SL_TYPE_I64, 1);
  sl_block yes = sl_build_block(&b, "yes"), no = sl_build_block(&b, "no");
  sl_build_branch(&b, sl_build_compare(&b, SL_IF_LESS, one, n), yes, no);
  b.block = yes;
  sl_build_assign(&b, n, sl_build_binary(&b, SL_OP_SUB, n, one));
  sl_build_assign(&b, n, sl_build_call(&b, fn, &n, 1));
  sl_build_jump(&b, no);
  b.block = no;
  sl_build_return(&b, n);
  TRY(b.status);
  return sl_module_write(module, SL_FORMAT_AUTO, sink);
}

static sl_status building(sl_context *context, UNUSED sl_module *none, sl_sink sink) {
  sl_module *module;
  TRY(sl_module_new(context, &module));
  sl_status status = build(module, sink);
  sl_module_free(module);
  return status;
}

static sl_status build_typed(sl_module *module, sl_sink sink) {
  sl_type record, signature;
  sl_symbol table, print;
  sl_function *twice, *main;
  TRY(sl_type_struct(module, (sl_type[]){SL_TYPE_I32, SL_TYPE_PTR}, 2, false, &record));
  TRY(sl_type_function(module, SL_TYPE_I32, &(sl_type){SL_TYPE_PTR}, 1, true, &signature));
  TRY(sl_function_declare(module, "printf", signature, &print));
  TRY(sl_global_new(module, "a table", record, 0, &table));
  TRY(sl_global_set_integer(module, table, 0, 21));
  TRY(sl_global_set_address(module, table, 4, print, 0));
  TRY(sl_function_new(module, "twice", SL_TYPE_I32, &(sl_parameter){"n", SL_TYPE_I32}, 1, &twice));
  TRY(sl_function_new(module, "main", SL_TYPE_I32, NULL, 0, &main));
  sl_builder b = sl_builder_at_end(twice, sl_block_first(twice));
  sl_value n = sl_parameter_at(twice, 0);
  sl_build_line(&b, "tour.c", 1, 1);
  sl_build_return(&b, sl_build_intrinsic(&b, "sadd.sat", (sl_value[]){n, n}, 2));
  TRY(b.status);
  b = sl_builder_at_end(main, sl_block_first(main));
  sl_build_line(&b, "tour.c", 2, 1);
  sl_block again = sl_build_block(&b, "again"), done = sl_build_block(&b, "done");
  n = sl_build_variable(&b, SL_TYPE_I32, "a variable");
  sl_build_assign(
      &b, n,
      sl_build_load(&b, SL_TYPE_I32, sl_build_field(&b, record, sl_build_address(&b, table), 0)));
  sl_build_store(&b, sl_build_slot(&b, SL_TYPE_I32, "slot"), n);
  sl_build_access(&b, 0, true);
  sl_build_jump(&b, again);
  b.block = again;
  sl_build_assign(&b, n, sl_build_call(&b, twice, &n, 1));
  sl_build_switch(&b, n, done, &(sl_case){42, again}, 1);
  b.block = done;
  sl_build_return(&b,
                  sl_build_call_symbol(&b, print, (sl_value[]){sl_build_string(&b, "%d"), n}, 2));
  sl_build_block(&b, "never finished");
  TRY(b.status);
  TRY(sl_view(module, NULL, sink));
  TRY(sl_compile(module, &(sl_compile_options){.target = SL_TARGET_WASM}, sink));
  return sl_module_write(module, SL_FORMAT_AUTO, sink);
}

static sl_status building_typed(sl_context *context, UNUSED sl_module *none, sl_sink sink) {
  sl_module *module;
  TRY(sl_module_new_typed(context, "wasm32-wasi", &module));
  sl_status status = build_typed(module, sink);
  sl_module_free(module);
  return status;
}

static sl_status find_latch(UNUSED void *user, sl_function *fn, void **result) {
  *result = sl_block_named(fn, "latch") != SL_NONE ? fn : NULL;
  return SL_OK;
}

static sl_status rewire(const sl_pass_run *run) {
  sl_function *fn = run->function;
  void *has_latch;
  TRY(sl_analysis_result(fn, "has-latch", &has_latch));
  if (!has_latch) return SL_OK;
  sl_block latch = sl_block_named(fn, "latch"), middle;
  TRY(sl_remark(run, SL_NONE, "rewiring"));
  TRY(sl_edge_split(fn, latch, 0, "back", &middle));
  TRY(sl_edge_add(fn, middle, sl_block_named(fn, "done"), sl_value_named(fn, "more"), SL_NONE));
  TRY(sl_edge_redirect(fn, latch, 1, middle, SL_NONE));
  TRY(sl_edge_remove(fn, latch, 0));
  TRY(sl_block_merge(fn, latch));
  TRY(sl_block_split(fn, sl_inst_last(fn, latch), "tail", NULL));
  TRY(sl_remove_unreachable(fn, NULL));
  return sl_function_dump(fn, true, *(const sl_sink *)run->user);
}

static sl_status extending(sl_context *context, sl_module *module, sl_sink sink) {
  TRY(sl_register_analysis(context, &(sl_analysis){.name = "has-latch", .compute = find_latch}));
  TRY(sl_register_pass(context, &(sl_pass){.name = "rewire", .run = rewire, .user = &sink}));
  sl_pass_options options = {
      .passes = "rewire,dce", .remarks = true, .print_after = "all", .print_sink = sink};
  TRY(sl_optimize(module, &options));
  return sl_module_write(module, SL_FORMAT_AUTO, sink);
}

const Tour tours[] = {
    {"graphs", sample_bril, graphs},
    {"optimising Bril", sample_bril, optimising},
    {"optimising JSON", json_program, optimising},
    {"optimising LLVM IR", sample_llvm, optimising},
    {"streaming", NULL, streaming},
    {"reporting on Bril", sample_bril, reporting},
    {"reporting on LLVM IR", sample_llvm, reporting},
    {"drawing", sample_bril, drawing},
    {"viewing", sample_bril, viewing},
    {"viewing a run", json_program, viewing_a_run},
    {"running", sample_bril, running},
    {"compiling", sample_bril, compiling},
    {"compiling for Miden", json_program, compiling_for_miden},
    {"standing in for the Bril tools", NULL, standing_in},
    {"refusing", NULL, refusing},
    {"building", NULL, building},
    {"building a typed module", NULL, building_typed},
    {"extending", sample_llvm, extending},
    {0},
};

sl_status tour_take(const Tour *tour, sl_context *context, sl_sink sink) {
  sl_module *module = NULL;
  if (tour->program)
    TRY(sl_module_read(context, "tour", tour->program, strlen(tour->program), NULL, &module));
  sl_status status = tour->on_module(context, module, sink);
  sl_module_free(module);
  return status;
}
