@ VIDC's frames, and the time that its DMA takes. Then ten pictures, for half a second each, with
@ the cursor and a screen that wraps round. In the middle of each frame, the first four change a
@ colour, one at each depth. The rest change the end of the screen's memory, its start, the depth,
@ the cursor's place, the display's left edge, and whether there is DMA.

        .include "harness.inc"

        CURSOR = BUFFER
        RING = 0x14000
        SET_INIT = MEMC | VIDEO_INIT << 17
        SET_END = MEMC | VIDEO_END << 17
        SET_CONTROL = MEMC | MEMC_CONTROL << 17 | PAGES_32K

        .macro  frame_takes name, expected
        until_next FLYBACK
        until_next FLYBACK
        start_watch
        until_next FLYBACK
        bl      elapsed
        check   "\name", \expected, 6
        .endm

@ Counts the rounds of a loop from one flyback to the next.
        .macro  rounds name, a3000, a3010, tolerance, loop=plain_loop
        until_next FLYBACK
        until_next FLYBACK
        ioc     CLEAR_A, FLYBACK
        ioc     MASK_A, FLYBACK
        mov     r3, #0
        set     r4, BUFFER
        mvn     r5, #0
        try     \loop, SUPERVISOR
        ioc     MASK_A, 0
        mov     r0, r3
        by_model "\name", \a3000, \a3010, \tolerance
        .endm

@ Each depth has its own delay.
        .macro  depth code, delay
        vidc    0xE0, 0x30 | \code << 2
        vidc    0x8C, (109 - \delay) / 2 << 14
        vidc    0x90, (429 - \delay) / 2 << 14
        .endm

        .macro  wide_depth code, delay
        vidc    0xE0, 0x02 | \code << 2
        vidc    0x80, 511 << 14
        vidc    0x8C, (217 - \delay) / 2 << 14
        vidc    0x90, (857 - \delay) / 2 << 14
        vidc    0x94, 474 << 14
        .endm

        .macro  shows words:vararg
        adr     r8, .Lwrites\@
        bl      show
        b       .Lwrites\@ + 16
.Lwrites\@:
        .word   \words
        .endm

main:   pointer VIDEO_INIT, SCREEN + 0x13000
        pointer VIDEO_START, SCREEN
        pointer VIDEO_END, SCREEN + RING - 16
        pointer CURSOR_INIT, CURSOR
        frame_takes "a frame of 312 lines", 312 * 128
        until_next FLYBACK
        start_watch
        byte    CONTROL, 0x80
        check   "the control port shows flyback", 0x80
1:      byte    CONTROL, 0x80
        cmp     r0, #0
        bne     1b
        bl      elapsed
        @ From VIDC's data sheet. Arculator ends it where the border starts.
        documented "for all the lines outside the display", 56 * 128, 8
        byte    STATUS_A, FLYBACK
        check   "the flag outlasts it", FLYBACK
        vidc    0xA0, 299 << 14
        vidc    0xB4, 297 << 14
        frame_takes "300 lines", 300 * 128
        bl      set_mode_13
        vidc    0xE0, 0x2D
        frame_takes "pixels at 12 MHz", 312 * 128 * 2 / 3
        vidc    0x80, 511 << 14
        vidc    0xE0, 0x26
        frame_takes "longer lines at 16 MHz", 312 * 128
        vidc    0xE0, 0x23
        frame_takes "and at 24", 312 * 128 * 2 / 3
        bl      set_mode_13

stealing:
        rounds  "rounds in a frame with no DMA", 12284, 18428, 4
        control REFRESH_IN_FLYBACK
        rounds  "with refresh in flyback", 12146, 18221, 4
        control VIDEO_DMA
        depth   0, 19
        rounds  "with 10K of video", 12036, 18180, 4
        depth   2, 7
        rounds  "40K", 11297, 17442, 4
        depth   3, 5
        rounds  "80K", 10312, 16457, 4
        rounds  "loads and stores beside 80K", 7057, 11260, 4, copying_loop
        @ Arculator charges this loop almost nothing, though its fetches too must wait for the memory.
        rounds  "multiplications beside 80K", 4062, 5987, 420, multiplying_loop
        wide_depth 3, 5
        rounds  "160K", 8343, 14487, 4
        bl      set_mode_13

pictures:
        set     r0, SCREEN
        set     r1, 0x12345679
        mov     r2, r1
1:      add     r2, r1, r2, ror #7
        add     r1, r1, r2, ror #13
        str     r2, [r0], #4
        cmp     r0, #PHYSICAL + 0x80000
        blo     1b
        mov     r0, #VIDC
        mov     r3, #0
2:      add     r2, r1, r2, ror #7
        orr     r4, r3, r2, lsr #20
        str     r4, [r0]
        add     r3, r3, #4 << 24
        cmp     r3, #0x50 << 24
        blo     2b
        vidc    0x98, 303 << 13
        vidc    0xB8, 100 << 14
        vidc    0xBC, 161 << 14
        wide_depth 0, 19                        @ Arculator skips pixels at 8 MHz with one bit.
        shows   VIDC, 0x0400000F, VIDC, 0x04000F70
        vidc    0x80, 255 << 14
        vidc    0x94, 236 << 14
        depth   1, 11
        shows   VIDC, 0x0400000F, VIDC, 0x04000F70
        depth   2, 7
        shows   VIDC, 0x0400000F, VIDC, 0x04000F70
        depth   3, 5
        shows   VIDC, 0x0400000F, VIDC, 0x04000F70
        vidc    0x98, 90 << 13
        shows   (SET_END | 0x7FFF0 >> 2), 0, (SET_END | 0x40000 >> 2), 0
        vidc    0x98, 410 << 13
        shows   (SET_INIT | 0x28000 >> 2), 0, (SET_INIT | 0x30000 >> 2), 0
        shows   VIDC, 0xE000003C, VIDC, 0xE0000038
        shows   VIDC, (0x98 << 24 | 150 << 13), VIDC, (0x98 << 24 | 250 << 13)
        shows   VIDC, (0x8C << 24 | 52 << 14), VIDC, (0x8C << 24 | 60 << 14)
        shows   (SET_CONTROL | VIDEO_DMA), 0, SET_CONTROL, 0
        b       finish

@ For half a second, it makes the first write of a list in flyback, and the second in the border
@ after the 100th line.
show:   mov     r9, #25
        ldmia   r8, {r0-r3}
1:      until_next FLYBACK
        start_timer TIMER_1, (56 + 100) * 128 - 24
        str     r1, [r0]
        until_next TIMER_1_DONE
        str     r3, [r2]
        subs    r9, r9, #1
        bne     1b
        str     r1, [r0]
        mov     pc, lr

        .balign 16
plain_loop:
        add     r3, r3, #1
        .rept   6
        nop
        .endr
        b       plain_loop
copying_loop:
        add     r3, r3, #1
        ldmia   r4, {r5-r8}
        stmia   r4, {r5-r8}
        b       copying_loop
multiplying_loop:
        add     r3, r3, #1
        mul     r6, r4, r5
        mul     r6, r4, r5
        b       multiplying_loop
