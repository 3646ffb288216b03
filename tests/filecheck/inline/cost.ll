; RUN: sluice opt -O2 --verify-each --remarks %s -o %t.ll 2>&1 | FileCheck %s
; NEEDS: inline

declare void @work(i32, i32, i32, i32, i32)

define void @medium(i32 %x, i1 %wanted) {
  br i1 %wanted, label %all, label %end
all:
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  call void @work(i32 %x, i32 %x, i32 %x, i32 %x, i32 %x)
  br label %end
end:
  ret void
}

; CHECK: did not inline @medium: it costs 64 or more, and the limit for any call is
define void @unknown(i32 %x, i1 %wanted) {
  call void @medium(i32 %x, i1 %wanted)
  ret void
}

; CHECK: inlined @medium into @constant: it costs at most 0,
define void @constant(i32 %x) {
  call void @medium(i32 %x, i1 false)
  ret void
}

; CHECK: inlined @medium into @looping: it costs at most 64, and the limit for a call in a loop
define void @looping(i32 %x, i1 %wanted) {
  br label %loop
loop:
  call void @medium(i32 %x, i1 %wanted)
  br label %loop
}

; CHECK: did not inline @medium: it costs 64 or more, and the limit for a caller marked optsize
define void @small(i32 %x, i1 %wanted) optsize {
  br label %loop
loop:
  call void @medium(i32 %x, i1 %wanted)
  br label %loop
}
