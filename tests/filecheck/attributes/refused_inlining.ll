; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

define internal i32 @plain(i32 %x) nounwind { ret i32 %x }
define internal i32 @hooked(i32 %x) "instrument-function-entry"="enter" { ret i32 %x }
define internal i32 @mysterious(i32 %x) "from-the-future" { ret i32 %x }
define internal i32 @checked(i32 %x) sanitize_address { ret i32 %x }
define internal i32 @forced(i32 %x) alwaysinline "target-features"="+sse2" { ret i32 %x }
define internal i32 @strict(i32 %x) alwaysinline strictfp { ret i32 %x }

; Each call gets its hooks, so none is inlined, merged or deleted, even where the caller has them too.
; CHECK-LABEL: @gets_hooks(
; CHECK-COUNT-2: call i32 @hooked(i32 1)
define void @gets_hooks() "instrument-function-entry"="enter" {
  call i32 @hooked(i32 1)
  call i32 @hooked(i32 1)
  ret void
}

; CHECK-LABEL: @unknown_on_both(
; CHECK: call i32 @mysterious(
define void @unknown_on_both() "from-the-future" {
  call i32 @mysterious(i32 1)
  ret void
}

; CHECK-LABEL: @unknown_on_call(
; CHECK: call i32 @plain(i32 %x) "from-the-future"
define i32 @unknown_on_call(i32 %x) {
  %r = call i32 @plain(i32 %x) "from-the-future"
  ret i32 %r
}

; CHECK-LABEL: @compiled_differently(
; CHECK-NEXT: call i32 @checked(
; CHECK-NEXT: call i32 @strict(
; CHECK-NEXT: ret
define i32 @compiled_differently(i32 %x) {
  %a = call i32 @checked(i32 %x)
  %b = call i32 @forced(i32 %a)
  %c = call i32 @strict(i32 %b)
  ret i32 %c
}
