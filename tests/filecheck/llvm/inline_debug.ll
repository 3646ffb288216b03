; REQUIRES: opt-19
; RUN: sluice opt --passes inline,dead-functions --verify-each %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: sluice check %t.ll
; RUN: test -z "$(opt-19 -passes=verify -disable-output %t.ll 2>&1)"

declare void @note(i32)

define internal void @leaf(i32 %n) !dbg !10 {
entry:
    #dbg_value(i32 %n, !11, !DIExpression(), !12)
  br label %loop
loop:
  %again = call i1 @opaque(), !dbg !12
  br i1 %again, label %loop, label %end, !dbg !13, !llvm.loop !14
end:
  ret void
}

define internal void @middle(i32 %n) !dbg !20 {
  call void @leaf(i32 %n), !dbg !21
  ret void
}

define internal void @without_locations() {
  %r = call i1 @opaque()
  ret void
}

define internal void @into_plain(i32 %n) !dbg !40 {
    #dbg_value(i32 %n, !41, !DIExpression(), !42)
  call void @note(i32 %n), !dbg !42
  call void @note(i32 %n), !dbg !42
  ret void
}

define void @small() !dbg !50 {
  call void @note(i32 0), !dbg !51
  ret void
}

; CHECK-LABEL: define void @top(
; CHECK: #dbg_value(i32 7, !11, !DIExpression(), [[START:![0-9]+]])
; CHECK: call i1 @opaque(), !dbg [[START]]
; CHECK-NEXT: br i1 {{.*}}, !dbg [[END:![0-9]+]], !llvm.loop [[LOOP:![0-9]+]]
; CHECK: call i1 @opaque(), !dbg [[CALL:![0-9]+]]
; CHECK: call void @note(i32 0), !dbg [[FIRST:![0-9]+]]
; CHECK: call void @note(i32 0), !dbg [[SECOND:![0-9]+]]
define void @top() !dbg !30 {
  call void @middle(i32 7), !dbg !31
  call void @without_locations(), !dbg !32
  call void @small(), !dbg !33
  call void @small(), !dbg !33
  ret void
}

; CHECK-LABEL: define void @plain(
; CHECK-NOT: dbg
; CHECK: ret void
define void @plain() {
  call void @into_plain(i32 1)
  ret void
}

; A debug record does not take a function's address.
; CHECK-NOT: define
; CHECK-LABEL: define void @points_at_it(
; CHECK-NEXT: #dbg_value(ptr poison,
; CHECK-NOT: @pointed_at
; CHECK: define i1 @opaque
define void @points_at_it() !dbg !70 {
    #dbg_value(ptr @pointed_at, !71, !DIExpression(), !72)
  call void @pointed_at(), !dbg !72
  ret void
}

define internal void @pointed_at() {
  call void @note(i32 1)
  call void @note(i32 2)
  ret void
}

define i1 @opaque() noinline !dbg !60 {
  ret i1 false
}

; CHECK: [[IN_TOP:![0-9]+]] = distinct !DILocation(line: 31, scope: !30)
; CHECK-NEXT: [[IN_MIDDLE:![0-9]+]] = distinct !DILocation(line: 21, scope: !20, inlinedAt: [[IN_TOP]])
; CHECK-NEXT: [[START]] = !DILocation(line: 12, column: 3, scope: !10, inlinedAt: [[IN_MIDDLE]])
; CHECK-NEXT: [[END]] = !DILocation(line: 13, scope: !10, inlinedAt: [[IN_MIDDLE]])
; CHECK-NEXT: [[LOOP]] = distinct !{[[LOOP]], [[START]], [[END]], !15}
; CHECK-NEXT: [[CALL]] = !DILocation(line: 32, scope: !30)
; CHECK-NEXT: [[ONE:![0-9]+]] = distinct !DILocation(line: 33, scope: !30)
; CHECK-NEXT: [[EARLIER:![0-9]+]] = distinct !DILocation(line: 52, scope: !50, inlinedAt: [[ONE]])
; CHECK-NEXT: [[FIRST]] = !DILocation(line: 51, scope: !60, inlinedAt: [[EARLIER]])
; CHECK-NEXT: [[OTHER:![0-9]+]] = distinct !DILocation(line: 33, scope: !30)
; CHECK-NEXT: [[EARLIER:![0-9]+]] = distinct !DILocation(line: 52, scope: !50, inlinedAt: [[OTHER]])
; CHECK-NEXT: [[SECOND]] = !DILocation(line: 51, scope: !60, inlinedAt: [[EARLIER]])

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "leaf", spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "n", arg: 1, scope: !10)
!12 = !DILocation(line: 12, column: 3, scope: !10)
!13 = !DILocation(line: 13, scope: !10)
!14 = distinct !{!14, !12, !13, !15}
!15 = !{!"llvm.loop.mustprogress"}
!20 = distinct !DISubprogram(name: "middle", spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 21, scope: !20)
!30 = distinct !DISubprogram(name: "top", spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocation(line: 31, scope: !30)
!32 = !DILocation(line: 32, scope: !30)
!33 = !DILocation(line: 33, scope: !30)
!40 = distinct !DISubprogram(name: "into_plain", spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocalVariable(name: "n", arg: 1, scope: !40)
!42 = !DILocation(line: 42, scope: !40)
!50 = distinct !DISubprogram(name: "small", spFlags: DISPFlagDefinition, unit: !0)
!51 = !DILocation(line: 51, inlinedAt: !52, scope: !60)
!52 = distinct !DILocation(line: 52, scope: !50)
!60 = distinct !DISubprogram(name: "opaque", spFlags: DISPFlagDefinition, unit: !0)
!70 = distinct !DISubprogram(name: "points_at_it", spFlags: DISPFlagDefinition, unit: !0)
!71 = !DILocalVariable(name: "p", scope: !70)
!72 = !DILocation(line: 72, scope: !70)
