#!/usr/bin/env bash
# Files as people save them give the clean file's result; what is no program is named for what it is.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
cp "$ROOT/examples/squares.bril" clean.bril
sluice convert clean.bril -o clean.json
cat >clean.ll <<'IR'
@g = global i32 1
define i32 @f(i32 %n) {
  %slot = alloca i32
  store i32 %n, ptr %slot
  %x = load i32, ptr %slot
  ret i32 %x
}
IR

# LLVM IR keeps the spacing of what is not rewritten.
optimised() { sluice opt "$@" | tr -d '\r\t\n '; }

for extension in bril json ll; do
  clean=clean.$extension
  wanted=$(optimised $clean)
  mkdir "café $extension"
  sed 's/$/\r/' $clean >crlf.$extension
  sed 's/^  */\t/' $clean >tabs.$extension
  { printf '\xef\xbb\xbf' && cat $clean; } >bom.$extension
  printf %s "$(<$clean)" >unended.$extension
  cp $clean "café $extension/ünï.${extension^^}"
  cp $clean no-extension
  for file in {crlf,tabs,bom,unended}.$extension "café $extension"/* no-extension; do
    expect_equal "$(optimised "$file")" "$wanted"
    expect_equal "$(optimised <"$file")" "$wanted"
  done

  iconv -t UTF-16 $clean >wide.$extension
  iconv -t UTF-16BE $clean >unmarked.$extension
  expect_error UTF-16 sluice check wide.$extension
  expect_error UTF-16 sluice check unmarked.$extension
  printf ' \n' >blank.$extension
  if [[ $extension == ll ]]; then # a module may hold nothing
    sluice opt -O2 blank.ll | expect_same - blank.ll
  else
    expect_error 'is empty' sluice check blank.$extension
  fi
done

cp clean.json misnamed.bril
expect_status 0 sluice check --from json misnamed.bril
sluice convert clean.bril -o upper.JSON
expect_same upper.JSON clean.json

expect_error 'is empty' sluice check /dev/null
expect_error 'folder' sluice check .
expect_error 'binary file' sluice check "$SLUICE"
expect_error 'clang -g -S -emit-llvm' sluice lint "$ROOT/examples/minic.c"
expect_error 'this is an archive' sluice lint <<<'!<arch>'
printf '@main {\n  \0\n}\n' >stray.bril
expect_error 'stray.bril:2:3:' sluice check stray.bril
printf 'BC\xc0\xde\x35\x14\0\0' >module.ll
expect_error 'llvm-dis' sluice check module.ll
truncate -s 3G huge.bril
expect_error 'larger than 2 GiB' sluice check huge.bril
