// Text formatting: 128-bit arithmetic, long double, exceptions and many small functions.
#define FMT_HEADER_ONLY
#include <cstdlib>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <vector>

int main(int argc, char **argv) {
  int scale = argc > 1 ? atoi(argv[1]) : 1;
  size_t size = 0;
  for (int i = 1; i < 20000 * scale; i++)
    size +=
        fmt::format("{:>12.5e}|{:#x}|{}|{:*^9}", 1.0 / i, i * 7919u, i * 0.1f, i % 3 == 0).size();
  fmt::print("{} {:.30f} {:a} {}\n", size, 0.1, 1.5, 1.0L / 3);
  fmt::print("{} {}\n", std::vector<int>{1, 2, 3}, std::map<std::string, char>{{"a\n", 'b'}});
#ifdef __cpp_exceptions
  try {
    fmt::print(fmt::runtime("{:d}"), "text");
  } catch (const fmt::format_error &error) {
    fmt::print("{}\n", error.what());
  }
#endif
}
