; What keeps other functions from being inlined does not keep one that must be.
; REQUIRES: llc-19
; RUN: sluice opt -O1 --verify-each %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='call {{.*}} @forced' < %t.ll
; RUN: llc-19 %t.ll -o %t.s

target triple = "x86_64-pc-linux-gnu"

declare void @use(ptr)
declare i32 @setjmp(ptr)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
declare ptr @llvm.returnaddress(i32)

define available_externally void @forced_array(i64 %size) alwaysinline {
  %top = call ptr @llvm.stacksave.p0()
  %bytes = alloca i8, i64 %size
  call void @use(ptr %bytes)
  call void @llvm.stackrestore.p0(ptr %top)
  ret void
}

define available_externally ptr @forced_address() alwaysinline {
  %address = call ptr @llvm.returnaddress(i32 0)
  ret ptr %address
}

define available_externally ptr @forced_goto(i32 %key, ptr %p) alwaysinline {
top:
  callbr void asm sideeffect "# $0 ${1:l}", "i,!i"(i32 %key) to label %off [label %on]
off:
  ret ptr null
on:
  ret ptr %p
}

; CHECK-LABEL: @user(
; CHECK: alloca i8, i64 %size
; CHECK: call ptr @llvm.returnaddress
; CHECK: callbr void asm {{.*}}(i32 3)
; CHECK: call i32 @setjmp
define void @user(i64 %size) {
  call void @forced_array(i64 %size)
  %address = call ptr @forced_address()
  %buffer = call ptr @forced_goto(i32 3, ptr %address)
  call i32 @setjmp(ptr %buffer)
  ret void
}
