; RUN: sluice opt %s --passes simplify-switches,gvn,dce --verify-each | FileCheck %s

; CHECK-LABEL: @one_range(
; CHECK: add i32 %x, -48
; CHECK-NEXT: icmp ugt i32 %{{.*}}, 2
define void @one_range(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 50, label %digit
                                i32 48, label %digit
                                i32 49, label %digit ]
digit:
  call void @use(i32 0, i8 0, i64 0)
  br label %other
other:
  ret void
}

; The hole at 2 takes the default's values.
; CHECK-LABEL: @columns(
; CHECK: %[[INDEX:.*]] = add i32 %x, 1
; CHECK-NEXT: icmp ugt i32 %[[INDEX]], 4
; CHECK: mul i32 %[[INDEX]], 10
; CHECK: lshr i64 38654838533,
; CHECK: getelementptr inbounds [5 x i64]
; CHECK: [5 x i64] [i64 7, i64 -1, i64 1000, i64 0, i64 3]
define void @columns(i32 %x) {
entry:
  switch i32 %x, label %join [ i32 -1, label %a
                               i32 0, label %b
                               i32 1, label %c
                               i32 3, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
join:
  %line = phi i32 [ 30, %entry ], [ 0, %a ], [ 10, %b ], [ 20, %c ], [ 40, %d ]
  %bits = phi i8 [ 0, %entry ], [ 5, %a ], [ 7, %b ], [ 2, %c ], [ 9, %d ]
  %table = phi i64 [ 0, %entry ], [ 7, %a ], [ -1, %b ], [ 1000, %c ], [ 3, %d ]
  call void @use(i32 %line, i8 %bits, i64 %table)
  ret void
}

declare void @use(i32, i8, i64)
