#!/usr/bin/env bash
# Checks that the folders include each other in one direction only.
set -euo pipefail
cd "$(dirname "$0")/.."

# A folder may include itself, the public headers, and folders of a lower rank.
find include src -name '*.[ch]' -exec awk '
  BEGIN {
    count = split("support graph ir analysis pass format interp,target report api", ranks)
    for (i = 1; i <= count; i++)
      for (j = split(ranks[i], names, ","); j; j--) rank[names[j]] = i
  }
  function refuse(why) { printf "%s:%d: error: %s\n", FILENAME, FNR, why; failed = 1 }
  FNR == 1 { split(FILENAME, path, "/"); own = path[1] == "src" ? path[2] : "include" }
  /^# *include *"/ {
    split($0, quoted, "\"")
    if (split(quoted[2], parts, "/") == 1 && own != "include") next
    other = parts[1]
    if (own == "cli" || own == "include") refuse(own " may use only the public headers")
    else if (!(own in rank) || !(other in rank)) refuse("no rank is known for " own " or " other)
    else if (other != own && rank[other] >= rank[own]) refuse(own " may not include " other)
  }
  END { exit failed }' {} +
