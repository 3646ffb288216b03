#include "report/picture/calls.h"
#include "ir/function_names.h"
#include "report/picture/dot.h"
#include "report/picture/svg_parts.h"

enum { WIDEST_NAME = 60 }; // in columns

typedef struct {
  Out *out;
  Arena *arena, *scratch;
  ProgramCalls program;
  IdVec shown;  // the program's nodes that are in the picture
  Node *number; // of each of the program's nodes in `shown`, or NONE
  ArcVec calls; // between such numbers
} Drawing;

static Node show(Drawing *drawing, Node node) {
  if (drawing->number[node] == NONE) {
    drawing->number[node] = drawing->shown.count;
    vec_push(drawing->arena, &drawing->shown, node);
  }
  return drawing->number[node];
}

static void choose_nodes(Drawing *drawing, const char *pattern) {
  const ProgramCalls *program = &drawing->program;
  drawing->number = NEW_IDS(drawing->arena, program->calls.graph.node_count);
  FOR_EACH(const Node, node, program->defined)
    if (function_is_chosen(program->symbol[*node]->body, pattern)) show(drawing, *node);
  uint32_t chosen_count = drawing->shown.count;
  FOR_EACH(const Node, caller, program->defined)
    FOR_EACH(const Node, callee, graph_succs(&program->calls.graph, *caller)) {
      if (MIN(drawing->number[*caller], drawing->number[*callee]) >= chosen_count) continue;
      Node from = show(drawing, *caller), to = show(drawing, *callee);
      vec_push(drawing->arena, &drawing->calls, (Arc){from, to});
    }
}

static bool is_recursion(const Drawing *drawing, Node from, Node to) {
  const uint32_t *component = drawing->program.calls.component;
  return component[drawing->shown.at[from]] == component[drawing->shown.at[to]];
}

static Str name_of(const Drawing *drawing, Node node) {
  NameBuffer buffer;
  Str name = brief_name(&buffer, drawing->program.symbol[node]->name, NAME_QUALIFIED), rest = name;
  text_take_columns(&rest, WIDEST_NAME);
  Out out = out_to_memory(drawing->arena);
  out_str(&out, str_between(name.at, rest.at));
  if (rest.length) out_cstr(&out, "…");
  return out_text(&out);
}

// Its place and what is special about it, or nothing.
static Str details_of(const Drawing *drawing, Node node) {
  const ProgramCalls *program = &drawing->program;
  const Function *fn = program->symbol[node]->body;
  Out out = out_to_memory(drawing->arena);
  if (!fn) return out_text(&out);
  if (!bitset_has(program->reachable, node)) out_cstr(&out, " (never reached)");
  if (bitset_has(program->calls.address_taken, node)) out_cstr(&out, " (address taken)");
  if (program->indirect_calls[node])
    out_printf(&out, " (%u indirect call%s)", program->indirect_calls[node],
               program->indirect_calls[node] == 1 ? "" : "s");
  place_write_aside(&out, &(Places){drawing->arena, .module = fn->module}, function_position(fn));
  return str_between(out.begin + (out.cursor != out.begin), out.cursor);
}

static void write_dot(const Drawing *drawing) {
  const ProgramCalls *program = &drawing->program;
  Out *out = drawing->out;
  dot_open(out, "calls");
  out_cstr(out, "  rankdir=LR;\n");
  for (Node number = 0; number < drawing->shown.count; number++) {
    Node node = drawing->shown.at[number];
    Str details = details_of(drawing, node);
    out_printf(out, "  f%u [label=\"", number);
    dot_label_text(out, name_of(drawing, node));
    if (details.length) out_cstr(out, "\\n");
    dot_label_text(out, details);
    out_cstr(out, !program->symbol[node]->body ? "\", shape=oval];\n"
                  : bitset_has(program->reachable, node)
                      ? "\"];\n"
                      : "\", color=gray60, fontcolor=gray50];\n");
  }
  FOR_EACH(const Arc, call, drawing->calls)
    out_printf(out, "  f%u -> f%u%s;\n", call->from, call->to,
               is_recursion(drawing, call->from, call->to) ? " [color=purple]" : "");
  out_cstr(out, "}\n");
}

// The layout wants one entry. It is a last node, which is not drawn, above each part of the graph
// that nothing outside calls.
static Graph rooted_graph(Drawing *drawing) {
  Arena *arena = drawing->arena;
  const uint32_t *component = drawing->program.calls.component;
  Node *root = NEW(arena, Node);
  *root = drawing->shown.count;
  BitWord *is_entered = bitset_new(arena, drawing->program.calls.graph.node_count);
  FOR_EACH(const Arc, call, drawing->calls)
    if (!is_recursion(drawing, call->from, call->to))
      bitset_add(is_entered, component[drawing->shown.at[call->to]]);
  for (Node number = 0; number < *root; number++)
    if (bitset_insert(is_entered, component[drawing->shown.at[number]]))
      vec_push(arena, &drawing->calls, (Arc){*root, number});
  NodeLists succs = node_lists_from_arcs(arena, *root + 1, drawing->calls.at, drawing->calls.count);
  return graph_from_succs(arena, *root + 1, succs, (NodeSpan){root, 1});
}

static void write_svg(Drawing *drawing) {
  const ProgramCalls *program = &drawing->program;
  uint32_t count = drawing->shown.count;
  Graph graph = rooted_graph(drawing);
  Row *rows = NEW_ZEROED(drawing->arena, Row, 2 * (size_t)count);
  Size *sizes = NEW_ZEROED(drawing->arena, Size, count + 1);
  for (Node number = 0; number < count; number++) {
    Str name = rows[2 * (size_t)number].text = name_of(drawing, drawing->shown.at[number]);
    Str details = rows[2 * (size_t)number + 1].text =
        details_of(drawing, drawing->shown.at[number]);
    uint32_t height = TITLE_HEIGHT + (details.length ? ROW_HEIGHT + 2 * ROW_INSET : 0);
    uint32_t first = text_take_columns(&name, UINT16_MAX) + 2;
    uint32_t second = text_take_columns(&details, UINT16_MAX);
    sizes[number] = (Size){columns_width(MAX(first, second)) + 2 * TEXT_PADDING, height};
  }
  Layout layout = layout_build(drawing->arena, drawing->scratch, &graph, sizes);
  svg_open(drawing->out, layout.width, layout.height);
  for (Node number = 0; number < count; number++)
    for (uint32_t i = 0; i < graph_succs(&graph, number).count; i++) {
      Path path = layout_path(&layout, &graph, number, i);
      svg_edge(drawing->out, &path, LINK_PLAIN);
    }
  for (Node number = 0; number < count; number++) {
    Node node = drawing->shown.at[number];
    const Row *own = rows + 2 * (size_t)number;
    svg_card(drawing->out, layout.boxes[number],
             &(Card){own, own[1].text.length ? 2 : 1, .is_terminal = !program->symbol[node]->body,
                     .is_faded = !bitset_has(program->reachable, node)});
  }
  out_cstr(drawing->out, "</svg>\n");
}

void calls_draw(Out *out, ModuleSpan modules, const sl_draw_options *options) {
  Trap trap;
  if (TRAP_SET(out->arena->context, &trap)) {
    require_chosen_function(modules.at, modules.count, options->function);
    Drawing drawing = {out, out->arena, &trap.scratch,
                       .program = program_calls_build(out->arena, &trap.scratch, modules)};
    choose_nodes(&drawing, options->function);
    if (options->svg)
      write_svg(&drawing);
    else
      write_dot(&drawing);
  }
  trap_propagate(&trap);
}
