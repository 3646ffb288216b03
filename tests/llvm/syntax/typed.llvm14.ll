; Typed pointers, and the constant expressions and attributes that went with them.
%list = type { %list*, i32 (%list*, ...)*, [2 x %leaf] }
%leaf = type { i8 addrspace(3)* }
%word = type i32
%many = type { %leaf********************************************************************** }

@head = global %list zeroinitializer
@view = alias i8, bitcast (%list* @head to i8*)
@chosen = ifunc void (), void ()* ()* @choose

declare void @use(i8* nocapture) argmemonly readonly nounwind willreturn

define void ()* @choose() {
  ret void ()* null
}

define %word @walk(%list* %0, <2 x %list*> %both) {
  %2 = alloca %list*
  store %list* %0, %list** %2
  %3 = getelementptr %list, %list* %0, i64 0, i32 1
  %4 = load i32 (%list*, ...)*, i32 (%list*, ...)** %3
  %5 = call i32 (%list*, ...) %4(%list* @head, %list** %2)
  %6 = getelementptr %list, <2 x %list*> %both, i64 1, i32 2, i32 %5, i32 0
  %7 = extractelement <2 x i8 addrspace(3)**> %6, i32 0
  %8 = bitcast i8 addrspace(3)** %7 to i8*
  call void @use(i8* %8)
  call void @use(i8* @view)
  call void @chosen()
  %9 = call i32 bitcast (void (i8*)* @use to i32 (i64)*)(i64 sdiv (i64 1, i64 ptrtoint (%list* @head to i64)))
  callbr void asm "", "X"(i8* blockaddress(@walk, %11)) to label %10 [label %11]
10:
  ret i32 %9
11:
  ret i32 zext (i1 icmp eq (%list* @head, %list* null) to i32)
}
