// Usage: dominators [FILE.ll]; without a file, it reads one graph from standard input.
//
// Times dominator trees by Sluice's public API, LLVM and Boost, on the same graphs, and checks that
// the answers are the same. Each peer has its graph ready, and Sluice's time includes being handed
// its own. Prints the number of nodes, then the nanoseconds a node for Sluice, for that handing
// over alone, for LLVM and for Boost.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>
#include <chrono>
#include <cstdio>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <sluice/graph.h>

namespace {

using BoostGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
using Clock = std::chrono::steady_clock;

// One graph, in the form that each library takes.
struct Subject {
  llvm::Function *function;
  std::vector<llvm::BasicBlock *> blocks;
  std::vector<uint32_t> starts{0}, targets;
  BoostGraph boost_graph;

  explicit Subject(llvm::Function &from) : function(&from), boost_graph(from.size()) {
    llvm::DenseMap<llvm::BasicBlock *, uint32_t> numbers;
    for (llvm::BasicBlock &block : from) {
      numbers[&block] = blocks.size();
      blocks.push_back(&block);
    }
    for (llvm::BasicBlock *block : blocks) {
      for (llvm::BasicBlock *successor : llvm::successors(block)) {
        targets.push_back(numbers[successor]);
        boost::add_edge(numbers[block], targets.back(), boost_graph);
      }
      starts.push_back(targets.size());
    }
  }

  sl_graph_input input() const {
    sl_graph_input input{};
    input.node_count = blocks.size();
    input.starts = starts.data();
    input.targets = targets.data();
    return input;
  }
};

void require(bool condition, const char *what) {
  if (condition) return;
  std::fprintf(stderr, "dominators: %s\n", what);
  std::exit(EXIT_FAILURE);
}

// Standard input has the number of nodes, then for each its number of successors and those.
void read_graph(llvm::Module &module) {
  auto number = [] {
    unsigned value = 0;
    require(std::scanf("%u", &value) == 1, "the graph is cut off");
    return value;
  };
  llvm::IRBuilder<> builder(module.getContext());
  auto *type = llvm::FunctionType::get(builder.getVoidTy(), {builder.getInt32Ty()}, false);
  auto *function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "f", module);
  std::vector<llvm::BasicBlock *> blocks(number());
  for (auto &block : blocks) block = llvm::BasicBlock::Create(module.getContext(), "", function);
  for (llvm::BasicBlock *block : blocks) {
    builder.SetInsertPoint(block);
    std::vector<llvm::BasicBlock *> targets(number());
    for (auto &target : targets) target = blocks.at(number());
    if (targets.empty()) {
      builder.CreateRetVoid();
    } else if (targets.size() == 1) {
      builder.CreateBr(targets[0]);
    } else if (targets.size() == 2) {
      builder.CreateCondBr(builder.getTrue(), targets[0], targets[1]);
    } else {
      auto *branch = builder.CreateSwitch(function->getArg(0), targets[0], targets.size());
      for (size_t i = 1; i < targets.size(); i++) branch->addCase(builder.getInt32(i), targets[i]);
    }
  }
}

void hand_over(sl_graph *graph, const Subject &subject) {
  sl_graph_input input = subject.input();
  require(sl_graph_reset(graph, &input) == SL_OK, "Sluice refused the graph");
}

const sl_node *sluice_idoms(sl_graph *graph) {
  sl_dominators *tree = nullptr;
  require(sl_graph_dominators(graph, &tree) == SL_OK, "Sluice failed");
  return sl_immediate_dominators(tree);
}

void boost_idoms(const Subject &subject, std::vector<size_t> &idoms) {
  idoms.assign(subject.blocks.size(), BoostGraph::null_vertex());
  auto index = boost::get(boost::vertex_index, subject.boost_graph);
  boost::lengauer_tarjan_dominator_tree(subject.boost_graph, 0,
                                        boost::make_iterator_property_map(idoms.begin(), index));
}

void check_answers(const Subject &subject, const sl_node *ours) {
  llvm::DominatorTree tree(*subject.function);
  std::vector<size_t> idoms;
  boost_idoms(subject, idoms);
  bool is_all_reachable = true; // else Boost's answer is not defined
  for (llvm::BasicBlock *block : subject.blocks)
    is_all_reachable &= tree.isReachableFromEntry(block);
  for (size_t i = 0; i < subject.blocks.size(); i++) {
    const llvm::DomTreeNode *node = tree.getNode(subject.blocks[i]);
    const llvm::BasicBlock *idom = node && node->getIDom() ? node->getIDom()->getBlock() : nullptr;
    require(idom == (ours[i] == SL_NONE ? nullptr : subject.blocks[ours[i]]), "LLVM disagrees");
    require(!is_all_reachable || static_cast<sl_node>(idoms[i]) == ours[i], "Boost disagrees");
  }
}

// The best of several turns, in nanoseconds.
template <typename Work> double best_time(const std::vector<Subject> &subjects, Work work) {
  const auto deadline = Clock::now() + std::chrono::milliseconds(40);
  auto best = Clock::duration::max();
  for (int turn = 0; turn < 2 || Clock::now() < deadline; turn++) {
    const auto start = Clock::now();
    for (const Subject &subject : subjects) work(subject);
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::nano>(best).count();
}

} // namespace

int main(int argc, char **argv) {
  llvm::LLVMContext llvm_context;
  llvm::SMDiagnostic problem;
  auto module = argc > 1 ? llvm::parseIRFile(argv[1], problem, llvm_context)
                         : std::make_unique<llvm::Module>("shape", llvm_context);
  require(module != nullptr, "LLVM cannot read the file");
  if (argc == 1) read_graph(*module);
  std::vector<Subject> subjects;
  size_t nodes = 0;
  for (llvm::Function &function : *module)
    if (!function.empty()) nodes += subjects.emplace_back(function).blocks.size();

  sl_context *context = sl_context_new(nullptr);
  sl_graph *graph = nullptr;
  sl_graph_input empty{};
  require(sl_graph_new(context, &empty, &graph) == SL_OK, "out of memory");
  for (const Subject &subject : subjects) {
    hand_over(graph, subject);
    check_answers(subject, sluice_idoms(graph));
  }
  llvm::DominatorTree tree;
  std::vector<size_t> idoms;
  double handing = best_time(subjects, [&](const Subject &each) { hand_over(graph, each); });
  double whole = best_time(subjects, [&](const Subject &each) {
    hand_over(graph, each);
    sluice_idoms(graph);
  });
  double by_llvm =
      best_time(subjects, [&](const Subject &each) { tree.recalculate(*each.function); });
  double by_boost = best_time(subjects, [&](const Subject &each) { boost_idoms(each, idoms); });
  std::printf("%zu %.2f %.2f %.2f %.2f\n", nodes, whole / nodes, handing / nodes, by_llvm / nodes,
              by_boost / nodes);
  sl_graph_free(graph);
  sl_context_free(context);
}
