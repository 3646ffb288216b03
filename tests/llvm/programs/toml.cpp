// A configuration parser: state machines, virtual calls and exceptions.
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <toml++/toml.h>

int main(int argc, char **argv) {
  int scale = argc > 1 ? atoi(argv[1]) : 1;
  std::ostringstream text;
  for (int i = 0; i < 1000 * scale; i++)
    text << "[server.s" << i << "]\nports = [0x" << i << ", " << i << ".5e2]\nname = \"n\\u00e9"
         << i << "\"\nsince = 1979-05-27T07:32:00Z\nlimits = { cpu = true, disk = 1_000 }\n";
  toml::table table = toml::parse(text.str());
  std::cout << toml::json_formatter(*table["server"]["s42"].as_table()) << '\n';
  try {
    table = toml::parse("a = 1\na = [2");
  } catch (const toml::parse_error &error) {
    std::cout << error << '\n';
  }
}
