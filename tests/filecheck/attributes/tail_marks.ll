; Under tailcc a call that is marked `tail` must become a jump, so inlining has to keep the mark.
; RUN: sluice opt -O1 %s | FileCheck %s

define internal tailcc void @go_on(ptr %next, ptr %data) alwaysinline {
  tail call tailcc void %next(ptr %data)
  ret void
}

; CHECK-LABEL: @jumps(
; CHECK-NEXT: tail call tailcc void %next(ptr %data)
define tailcc void @jumps(ptr %next, ptr %data) {
  tail call tailcc void @go_on(ptr %next, ptr %data)
  ret void
}

; CHECK-LABEL: @lends_slot(
; CHECK: {{^}}  call tailcc void %next(ptr %slot)
define void @lends_slot(ptr %next) {
  %slot = alloca i32
  call tailcc void @go_on(ptr %next, ptr %slot)
  ret void
}
