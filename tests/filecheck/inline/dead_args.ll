; RUN: sluice opt --passes dead-args --verify-each %s -o %t.ll
; RUN: opt-19 -passes=verify -disable-output %t.ll
; RUN: FileCheck %s < %t.ll
; REQUIRES: opt-19

declare void @use(i8 signext)

; CHECK: define internal void @recurse(i8 signext %read)
; CHECK: call void @recurse(i8 signext 1)
define internal void @recurse(ptr nonnull %passed_on, i8 signext %read, i32 noundef %unread) {
  call void @use(i8 signext %read)
  call void @recurse(ptr nonnull %passed_on, i8 signext 1, i32 noundef 2)
  ret void
}

; CHECK: define internal void @escapes(i32 %unread)
define internal void @escapes(i32 %unread) {
  ret void
}

; CHECK: call void @recurse(i8 signext 3)
define ptr @main(ptr %p) {
  call void @recurse(ptr nonnull %p, i8 signext 3, i32 noundef 4)
  call void @escapes(i32 5)
  ret ptr @escapes
}
