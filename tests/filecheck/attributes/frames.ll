; RUN: sluice opt -O2 %s | FileCheck %s --implicit-check-not '{{ tail call|phi}}'

; CHECK: notail call void @marked(
define void @marked(i32 %n) noinline {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  call void @work()
  %m = sub i32 %n, 1
  notail call void @marked(i32 %m)
  ret void
end:
  ret void
}

; CHECK: call void @disabled(
define void @disabled(i32 %n) noinline "disable-tail-calls"="true" {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  call void @work()
  %m = sub i32 %n, 1
  call void @disabled(i32 %m)
  ret void
end:
  ret void
}

; The callee would read the copy from a frame that is gone.
; CHECK: call void @read(ptr %copy)
define void @copied(ptr byval(i64) %copy) {
  call void @read(ptr %copy)
  ret void
}

; CHECK: tail call void @work()
define void @allowed() "disable-tail-calls"="false" {
  call void @work()
  ret void
}

declare void @work()
declare void @read(ptr)

; CHECK: call void @strange(
define void @strange(i32 %n) noinline {
  call void @work()
  call void @strange(i32 %n) "unheard_of"
  ret void
}

; Its scopes hold within one call, and not between iterations.
; CHECK: tail call void @scoped(
define void @scoped(ptr %p, ptr %q) noinline {
  %v = load i32, ptr %p, !alias.scope !0
  store i32 %v, ptr %q, !noalias !0
  call void @scoped(ptr %q, ptr %p)
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
