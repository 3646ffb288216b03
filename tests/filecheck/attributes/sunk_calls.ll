; What one call says of its arguments need not hold for the other.
; RUN: sluice opt --passes sink-common %s | FileCheck %s

declare ptr @use(ptr)

; CHECK-LABEL: @either(
; CHECK: join:
; CHECK: call ptr @use(ptr %{{[0-9]+}})
; CHECK-NEXT: ret void
define void @either(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %one, label %other
one:
  call ptr @use(ptr noalias nocapture readonly nofree returned %p)
  br label %join
other:
  call ptr @use(ptr %q)
  br label %join
join:
  ret void
}

; A group is kept whole, so it must be the same in both.
; CHECK-LABEL: @one_frees(
; CHECK: call ptr @use(ptr %p) #0
; CHECK: call ptr @use(ptr %q){{$}}
define void @one_frees(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %one, label %other
one:
  call ptr @use(ptr %p) #0
  br label %join
other:
  call ptr @use(ptr %q)
  br label %join
join:
  ret void
}
attributes #0 = { nofree nocallback }

declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)

; CHECK-LABEL: @one_is_aligned(
; CHECK: ptr align 16 %p
; CHECK: ptr align 1 %p
define void @one_is_aligned(i1 %c, ptr %p, <4 x i32> %v, <4 x i1> %m) {
  br i1 %c, label %one, label %other
one:
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr align 16 %p, <4 x i1> %m)
  br label %join
other:
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr align 1 %p, <4 x i1> %m)
  br label %join
join:
  ret void
}

declare void @print(ptr, ...)

; CHECK-LABEL: @passed_differently(
; CHECK: i8 signext %a
; CHECK: i8 zeroext %b
define void @passed_differently(i1 %c, ptr %p, i8 %a, i8 %b) {
  br i1 %c, label %one, label %other
one:
  call void (ptr, ...) @print(ptr %p, i8 signext %a)
  br label %join
other:
  call void (ptr, ...) @print(ptr %p, i8 zeroext %b)
  br label %join
join:
  ret void
}
