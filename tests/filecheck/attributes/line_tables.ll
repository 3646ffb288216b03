; RUN: sluice opt --passes inline %s | FileCheck %s --implicit-check-not inlinedAt

declare void @work()
define void @inner() "no-inline-line-tables" !dbg !4 {
  call void @work(), !dbg !5
  ret void
}

; CHECK-LABEL: @outer(
; CHECK-NEXT: call void @work(), !dbg ![[PLACE:[0-9]+]]
; CHECK: ![[PLACE]] = !DILocation(line: 6, scope: !6)
define void @outer() "no-inline-line-tables" !dbg !6 {
  call void @inner(), !dbg !7
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "x.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "inner", file: !1, type: !3, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "outer", file: !1, type: !3, unit: !0)
!7 = !DILocation(line: 6, scope: !6)
