| A ROM at $F00000, where AROS looks for modules as Kickstart does. Once AmigaDOS has started, and
| before any script, it loads the patches into memory and runs them.

        .set    RTF_AFTERDOS, 4
        .set    AllocMem, -198
        .set    FreeMem, -210
        .set    CloseLibrary, -414
        .set    OpenLibrary, -552
        .set    InternalLoadSeg, -756

tag:    .word   0x4AFC
        .long   tag, 0xF7FFF0           | searching the rest would take seconds
        .byte   RTF_AFTERDOS, 1, 0, 0
        .long   name, name, initialise

initialise:
        movem.l d2-d3/a2/a6,-(sp)
        move.l  4.w,a6
        lea     dos(pc),a1
        moveq   #0,d0
        jsr     OpenLibrary(a6)
        move.l  d0,a6
        pea     patches(pc)             | the "file" is this pointer
        move.l  sp,d0
        clr.l   -(sp)
        move.l  sp,a2                   | for the size of a stack
        sub.l   a0,a0
        lea     functions(pc),a1
        jsr     InternalLoadSeg(a6)
        addq.l  #8,sp
        move.l  a6,a1
        move.l  4.w,a6
        lsl.l   #2,d0
        move.l  d0,a2
        jsr     CloseLibrary(a6)
        move.l  a2,d0
        beq.s   1f
        jsr     4(a2)
1:      movem.l (sp)+,d2-d3/a2/a6
        moveq   #0,d0
        rts

functions:
        .long   read, allocate, free

| Takes the file in D1, a buffer in D2 and a length in D3. Gives how much there was.
read:   movem.l a2-a3,-(sp)
        move.l  d1,a2
        move.l  (a2),a0
        move.l  d2,a1
        lea     end(pc),a3
        moveq   #0,d0
1:      cmp.l   d3,d0
        beq.s   2f
        cmp.l   a3,a0
        beq.s   2f
        move.b  (a0)+,(a1)+
        addq.l  #1,d0
        bra.s   1b
2:      move.l  a0,(a2)
        movem.l (sp)+,a2-a3
        rts

allocate:
        jmp     AllocMem(a6)
free:   jmp     FreeMem(a6)

name:   .asciz  "Orangery's patches"
dos:    .asciz  "dos.library"
        .even
patches:
        .incbin "Patches"
end:
