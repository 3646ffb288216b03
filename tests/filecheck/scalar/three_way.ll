; RUN: sluice opt %s --passes late-algebra,dce --verify-each | FileCheck %s

; (a > b ? 1 : a < b ? -1 : 0), tested in each of the ways that a sort or a search does.
; CHECK-LABEL: @compare(
; CHECK-DAG: %[[LESS:.*]] = icmp slt i32 %a, %b
; CHECK-DAG: %[[SAME:.*]] = icmp eq i32 %a, %b
; CHECK-DAG: %[[MORE:.*]] = icmp sgt i32 %a, %b
; CHECK: @use(i1 %[[LESS]], i1 %[[SAME]], i1 %[[MORE]])
define void @compare(i32 %a, i32 %b) {
  %above = icmp sgt i32 %a, %b
  %below = icmp slt i32 %a, %b
  %rest = select i1 %below, i32 -1, i32 0
  %order = select i1 %above, i32 1, i32 %rest
  %less = icmp slt i32 %order, 0
  %same = icmp eq i32 %order, 0
  %more = icmp sgt i32 %order, 0
  call void @use(i1 %less, i1 %same, i1 %more)
  ret void
}

declare void @use(i1, i1, i1)
