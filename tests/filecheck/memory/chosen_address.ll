; A load through a choice of two slots, as from std::max, leaves neither of them in memory.
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s --implicit-check-not alloca

declare void @work()

; CHECK-LABEL: @by_phi(
define i32 @by_phi(i32 %x, i32 %y, i1 %first) {
top:
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  br i1 %first, label %left, label %right
left:
  call void @work()
  br label %join
right:
  br label %join
join:
  %chosen = phi ptr [ %a, %left ], [ %b, %right ]
  %value = load i32, ptr %chosen
  ret i32 %value
}

; CHECK-LABEL: @by_select(
; CHECK-NEXT: select i1 %first, i32 %x, i32 %y
define i32 @by_select(i32 %x, i32 %y, i1 %first) {
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  %chosen = select i1 %first, ptr %a, ptr %b
  %value = load i32, ptr %chosen
  ret i32 %value
}
