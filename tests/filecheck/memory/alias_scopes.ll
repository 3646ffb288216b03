; RUN: sluice opt --passes forward-loads,hoist-loads --verify-each %s | FileCheck %s

declare void @llvm.experimental.noalias.scope.decl(metadata) memory(inaccessiblemem: readwrite) willreturn
declare void @unknown()

; CHECK-LABEL: @apart(
; CHECK: ret i32 1
define i32 @apart(ptr %p, ptr %q) {
  store i32 1, ptr %p, !alias.scope !3
  store i32 2, ptr %q, !noalias !5
  call void @unknown(), !noalias !3
  %value = load i32, ptr %p, !alias.scope !3
  ret i32 %value
}

; The store stays out of only one of the load's scopes.
; CHECK-LABEL: @partly(
; CHECK: ret i32 %value
define i32 @partly(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q, !noalias !4
  %value = load i32, ptr %p, !alias.scope !5
  ret i32 %value
}

; A scope that begins in each iteration says nothing of the next one.
; CHECK-LABEL: @in_loop(
; CHECK: loop:
; CHECK: load i32, ptr %p
define void @in_loop(ptr %p, ptr %q, ptr %r) {
top:
  br label %loop
loop:
  %to = phi ptr [ %q, %top ], [ %r, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !3)
  %value = load i32, ptr %p, !alias.scope !3
  store i32 0, ptr %to, !noalias !3
  %more = icmp ne i32 %value, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
!5 = !{!1, !2}
