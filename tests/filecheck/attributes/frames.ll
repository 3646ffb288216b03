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
