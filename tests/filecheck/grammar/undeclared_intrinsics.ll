; An intrinsic needs no declaration, and its name no types.
; REQUIRES: llvm-as-19
; RUN: sluice opt -O2 --verify-each %s -o %t.ll && llvm-as-19 --disable-output %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: sluice opt -O1 --function overloaded %s | llvm-as-19 --disable-output

; CHECK-LABEL: @known(
; CHECK-NEXT: ret i32 3
define i32 @known() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  store i32 7, ptr %slot
  %seven = load i32, ptr %slot
  %count = call i32 @llvm.ctpop.i32(i32 %seven)
  ret i32 %count
}

; CHECK-LABEL: @overloaded(
; CHECK-NEXT: call i8 @llvm.bitreverse{{.*}}(i8 %x)
; CHECK: call i16 @llvm.bitreverse{{.*}}(i16
define i16 @overloaded(i8 %x) {
  %same = add i8 %x, 0
  %byte = call i8 @llvm.bitreverse(i8 %same)
  %wide = zext i8 %byte to i16
  %word = call i16 @llvm.bitreverse(i16 %wide)
  ret i16 %word
}
