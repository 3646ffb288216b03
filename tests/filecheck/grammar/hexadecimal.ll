; One number has many spellings. After s0x, the highest bit that is set is the sign.
; RUN: sluice opt -O1 --verify-each %s | FileCheck %s

@table = constant [u0x2 x i8] [i8 u0xFF, i8 s0x2]

; CHECK-LABEL: @narrow(
; CHECK-NEXT: ret i32 -16
define i32 @narrow() {
  %slot = alloca i64, align u0x8
  switch i32 16, label %other [ i32 u0x10, label %hit ]
other:
  ret i32 0
hit:
  ret i32 s0x10
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: ret i1 true
define i1 @wide() {
  %same = icmp eq i128 u0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF, -0001
  ret i1 %same
}

; LLVM works the case out as it reads, and Sluice leaves the function alone.
; CHECK-LABEL: @computed(
; CHECK-NEXT: switch i32 3
define i32 @computed() {
  switch i32 3, label %other [ i32 add (i32 1, i32 2), label %hit ]
other:
  ret i32 0
hit:
  ret i32 1
}
