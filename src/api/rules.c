#include "pass/value/rule_table.h"
#include <sluice/pass.h>

bool sl_rule_at(size_t index, sl_rule_info *info) {
  if (index >= rule_text_count || !info) return false;
  const RuleText *text = &rule_texts[index];
  *info = (sl_rule_info){rule_strings + text->name, rule_strings + text->pattern,
                         rule_strings + text->result, rule_strings + text->condition,
                         rule_strings + text->profit};
  return true;
}
