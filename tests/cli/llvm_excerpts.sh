#!/usr/bin/env bash
# A function without the rest of its module can be analysed, and `opt` says why it needs more.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq clang-19
cd "$TMP"

cat >pasted.ll <<'EOF'
*** IR Dump After SROAPass on h ***
define dso_local i32 @geo::sum<int>(int const*, int) const(ptr noundef %p) #0 !dbg !5 {
  %pair = alloca %"class.std::pair", align 8
  br label %1
1:                                                ; preds = %1, %0
  %field = getelementptr inbounds %struct.node, ptr %p, i32 0, i32 3, i64 2, !dbg !7
  %both = call %struct.pair @std::make(int, int)(i32 1, ptr @table), !dbg !8
  %first = extractvalue %struct.pair %both, 0
    #dbg_value(i32 %first, !9, !DIExpression(), !8)
  %done = icmp eq i32 %first, 0
  call void @free(ptr %field) #3
  br i1 %done, label %2, label %1, !llvm.loop !13
2:
  ret i32 %first
}
EOF
expect_output '["1"]' jq -c '[.functions[].loops[].header]' <(sluice analyze loops --json pasted.ll)
expect_output '["std::make(int, int)","free"]' jq -c '.functions[0].callees' \
  <(sluice analyze calls --json pasted.ll)
sluice graph cfg pasted.ll -o pasted.svg
sluice view -O0 pasted.ll -o pasted.html
expect_error 'looks like part of a module' sluice opt pasted.ll
for lacking in 'ret void, !dbg !13' 'call void @g() ret void' '%p = alloca %pair ret void'; do
  expect_error 'looks like part of a module' sluice opt <<<"define void @f() { $lacking }"
done
sed -i '4s/%1/%lost/' pasted.ll
expect_error 'pasted.ll:4:' sluice analyze cfg pasted.ll

# The bodies of real modules, with nothing else, have the control flow that they had.
VARIANTS="O0-debug O2 O0-llvm14" "$ROOT/tests/llvm/make-corpus" corpus corners unwinding
edges='[.functions[].blocks[] | [.name, .succs]]'
for module in corpus/*.ll; do
  expect_same <(sluice analyze cfg --json "$module" | jq -c "$edges") \
    <(sed -n '/^define/,/^}/p' "$module" | sluice analyze cfg --json | jq -c "$edges")
done
