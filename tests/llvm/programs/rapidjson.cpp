// JSON with schemas and pointers: templates, unions, bit tricks and number formatting.
#include <cstdio>
#include <cstdlib>
#include <rapidjson/document.h>
#include <rapidjson/pointer.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/schema.h>
#include <string>

int main(int argc, char **argv) {
  int scale = argc > 1 ? atoi(argv[1]) : 1;
  using namespace rapidjson;
  std::string text = "[";
  for (int i = 0; i < 5000 * scale; i++)
    text += "{\"id\":" + std::to_string(i) + ",\"name\":\"n\\u00e9" + std::to_string(i % 97) +
            "\",\"x\":" + std::to_string(i * 0.37) + "e-3},";
  text.back() = ']';
  Document rules, data;
  rules.Parse(R"({"type":"array","items":{"required":["id"],
                  "properties":{"name":{"pattern":"^n.[0-9]+$"},"x":{"maximum":1.8}}}})");
  data.Parse<kParseFullPrecisionFlag>(text.c_str());
  SchemaDocument schema(rules);
  SchemaValidator validator(schema);
  bool valid = data.Accept(validator);
  Pointer("/7/tags/0").Set(data, "new");
  StringBuffer place, all;
  validator.GetInvalidDocumentPointer().Stringify(place);
  PrettyWriter<StringBuffer> writer(all);
  data.Accept(writer);
  std::printf("%d %s %zu\n%.700s\n", valid, place.GetString(), all.GetSize(), all.GetString());
}
