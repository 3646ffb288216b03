; Code with debug information passes through two functions that have none.
; REQUIRES: opt-19
; RUN: sluice opt --passes inline,dead-functions --verify-each %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: test -z "$(opt-19 -passes=verify -disable-output %t.ll 2>&1)"

declare i1 @again()

define internal void @leaf() !dbg !3 {
  br label %loop, !dbg !4
loop:
  %more = call i1 @again(), !dbg !4
  br i1 %more, label %loop, label %done, !dbg !4, !llvm.loop !5
done:
  ret void, !dbg !4
}

define internal void @middle() {
  call void @leaf()
  ret void
}

; CHECK-LABEL: @root(
; CHECK: br i1 %more, label %loop, label %done, !llvm.loop [[LOOP:![0-9]+]]{{$}}
; CHECK: [[LOOP]] = distinct !{[[LOOP]], !6}
define void @root() {
  call void @middle()
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "leaf.c", directory: "/")
!3 = distinct !DISubprogram(name: "leaf", file: !2, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, scope: !3)
!5 = distinct !{!5, !4, !6}
!6 = !{!"llvm.loop.mustprogress"}
!7 = !DISubroutineType(types: !{})
