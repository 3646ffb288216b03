; RUN: sluice opt --passes forward-loads --verify-each %s | FileCheck %s

; CHECK-LABEL: @other_type_or_member(
; CHECK-NOT: load
define i32 @other_type_or_member(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !11
  store float 2.0, ptr %q, !tbaa !10
  store i32 3, ptr %q, !tbaa !12
  store i32 4, ptr %q, !tbaa !14
  %value = load i32, ptr %p, !tbaa !11
  ret i32 %value
}

; As a char, as a plain int, as the same member of a struct within another, in a second tree of
; types, under another node with the same contents, and without a type.
; CHECK-LABEL: @may_alias(
; CHECK-COUNT-7: load i32
define void @may_alias(ptr %p, ptr %q) {
  load i32, ptr %p, !tbaa !11
  store i8 0, ptr %q, !tbaa !8
  load i32, ptr %p, !tbaa !11
  store i32 0, ptr %q, !tbaa !9
  load i32, ptr %p, !tbaa !11
  store i32 0, ptr %q, !tbaa !13
  load i32, ptr %p, !tbaa !11
  store i32 0, ptr %q, !tbaa !15
  load i32, ptr %p, !tbaa !11
  store i32 0, ptr %q, !tbaa !17
  load i32, ptr %p, !tbaa !11
  store i32 0, ptr %q
  load i32, ptr %p, !tbaa !11
  ret void
}

; CHECK-LABEL: @punned(
; CHECK: ret i32 1073741824
define i32 @punned(ptr %p) {
  store i32 1, ptr %p, !tbaa !9
  store float 2.0, ptr %p, !tbaa !10
  %value = load i32, ptr %p, !tbaa !9
  ret i32 %value
}

; A load that stands for two keeps a type only if both had it.
; CHECK-LABEL: @merged(
; CHECK-NEXT: load i32, ptr %p, !tbaa !9
; CHECK-NEXT: load i32, ptr %q{{$}}
define void @merged(ptr %p, ptr %q) {
  load i32, ptr %p, !tbaa !9
  load i32, ptr %p, !tbaa !9
  load i32, ptr %q, !tbaa !9
  load i32, ptr %q, !tbaa !8
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!"outer", !2, i64 0, !4, i64 4}
!6 = !{!"another root"}
!7 = !{!"word", !6, i64 0}
!8 = !{!1, !1, i64 0}
!9 = !{!2, !2, i64 0}
!10 = !{!3, !3, i64 0}
!11 = !{!4, !2, i64 0}
!12 = !{!4, !2, i64 4}
!13 = !{!5, !2, i64 4}
!14 = !{!5, !2, i64 0}
!15 = !{!7, !7, i64 0}
!16 = !{!"int", !1, i64 0}
!17 = !{!16, !16, i64 0}
