; RUN: sluice opt %s --passes unroll,const-ops,const-branch,simplify-cfg,dce --verify-each | FileCheck %s
declare void @item(i32)
declare void @comma()

; CHECK-LABEL: @list(
; CHECK: call void @item(i32 0)
; CHECK: phi i32
; CHECK-NEXT: call void @comma()
; CHECK-NEXT: call void @item
define void @list(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %write ]
  %first = icmp eq i32 %i, 0
  br i1 %first, label %write, label %separate
separate:
  call void @comma()
  br label %write
write:
  call void @item(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
