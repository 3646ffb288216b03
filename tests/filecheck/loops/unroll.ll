; RUN: sluice opt %s --passes unroll,const-ops,const-branch,simplify-cfg,dce --verify-each | FileCheck %s
declare void @use(ptr)
declare void @barrier() convergent
declare void @once() noduplicate

; No constant enters the loop, and its ends are still three steps apart.
; CHECK-LABEL: @pointers(
; CHECK-COUNT-3: call void @use
; CHECK-NEXT: ret void
define void @pointers(ptr %begin) {
entry:
  %end = getelementptr inbounds i8, ptr %begin, i64 12
  br label %loop
loop:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  call void @use(ptr %p)
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @small(
; CHECK: br i1 %more
define void @small() optsize {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(ptr null)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @unique(
; CHECK: call void @barrier
; CHECK-NOT: call void @barrier
; CHECK: call void @once
; CHECK-NOT: call void
; CHECK: ret void
define void @unique() convergent {
entry:
  br label %first
first:
  %i = phi i1 [ true, %entry ], [ false, %first ]
  call void @barrier()
  br i1 %i, label %first, label %second
second:
  %j = phi i1 [ true, %first ], [ false, %second ]
  call void @once()
  br i1 %j, label %second, label %done
done:
  ret void
}
