; RUN: for name in convergent noduplicate address_taken funclet; do \
; RUN:   not sluice opt %s --passes treeify --function $name 2>&1; done | FileCheck %s
; RUN: for name in computed_goto token; do \
; RUN:   not sluice opt %s --passes make-reducible --function $name 2>&1; done \
; RUN:   | FileCheck --check-prefix=LOOP %s
; RUN: not sluice compile %s --target wasm 2>&1 | FileCheck --check-prefix=COMPILE %s
; RUN: sluice analyze structure %s --json | jq -e '.functions | length == 6' >/dev/null
; COMPILE: cannot compile to WebAssembly: this IR is for no stated target

declare void @barrier() convergent
declare void @once() noduplicate
declare void @work()
declare token @llvm.call.preallocated.setup(i32)
declare i32 @__CxxFrameHandler3(...)

@address = global ptr blockaddress(@address_taken, %join)

define void @convergent(i1 %c) {
  br i1 %c, label %side, label %join
side:
  br label %join
join:
; CHECK: refusals.ll:[[@LINE+1]]:3: error: cannot treeify @convergent: this convergent call
  call void @barrier()
  ret void
}

define void @noduplicate(i1 %c) {
  br i1 %c, label %side, label %join
side:
  br label %join
join:
; CHECK: error: cannot treeify @noduplicate: this noduplicate call
  call void @once()
  ret void
}

; CHECK: error: cannot treeify @address_taken: {{.*}} its address is taken
define void @address_taken(i1 %c) {
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  ret void
}

; CHECK: error: cannot treeify @funclet: this funclet
define void @funclet() personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %again unwind label %cleanup
again:
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}

; LOOP: error: cannot make @computed_goto reducible: this edge
define void @computed_goto(ptr %target) {
  indirectbr ptr %target, [label %ping, label %pong]
ping:
  br label %pong
pong:
  br label %ping
}

; LOOP: error: cannot make @token reducible: an irreducible loop defines this token
define void @token(i1 %c) {
  br i1 %c, label %ping, label %pong
ping:
  %setup = call token @llvm.call.preallocated.setup(i32 0)
  br label %pong
pong:
  br label %ping
}
