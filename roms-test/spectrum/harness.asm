; What every test shares: detecting the model, and printing each check. A test includes this first,
; defines `title` and `run_checks`, and ends on "All passed" or "FAILED" with the machine stopped.

VECTORS         equ $BE00
INTERRUPT       equ $BFBF       ; the stack lies just below, where nothing is contended
PAGING          equ $7FFD
BASIC_ROM       equ %00010000
ROM_OPEN        equ $1601
TAB             equ 23
ENTER           equ 13

; Compares A with what a 48K or a 128K should give, and prints the outcome.
check           macro name, on_48k, on_128k
                call report
                defb on_48k, on_128k, name, 0
                endm

; The same, for a value that does not depend on the model.
expect          macro name, value
                check name, value, value
                endm

; A: a value for the paging port, to which the BASIC ROM is added.
page            macro value
                ld a,BASIC_ROM + value
                ld bc,PAGING
                out (c),a
                endm

                org 32768
                di
                ld sp,INTERRUPT
                call catch_interrupts
                call detect_model
                ld a,2
                call ROM_OPEN
                ld a,ENTER              ; the top line is the floating bus test's
                rst 16
                ld hl,title
                call print
                ld hl,on_a_48k
                ld a,(is_128k)
                or a
                jr z,_model
                ld hl,on_a_128k
_model:         call print
                call run_checks
                ld hl,(verdict)
                call print
                halt

on_a_48k:       defb ", 48K",ENTER,0
on_a_128k:      defb ", 128K",ENTER,0
all_passed:     defb "All passed",0
failed:         defb "FAILED",0
column:         defb TAB,20,0
is_right:       defb " ok",ENTER,0
is_wrong:       defb " not ",0
verdict:        defw all_passed
is_128k:        defb 0

; An interrupt sets carry, leaves interrupts off, and takes 33 T-states.
catch_interrupts:
                ld hl,VECTORS
                ld de,VECTORS + 1
                ld bc,256
                ld (hl),high INTERRUPT
                ldir
                ld hl,$C937             ; SCF, RET
                ld (INTERRUPT),hl
                ld a,high VECTORS
                ld i,a
                im 2
                ret

; This loop goes round 3880 times in a 48K's frame, and 3937 times in a 128K's.
detect_model:   ei
                halt
                ld hl,-3910
                or a
                ei
_count:         inc hl
                jr nc,_count
                inc h
                ld a,h
                ld (is_128k),a
                ret

report:         pop hl
                ld b,a
                ld c,(hl)
                inc hl
                ld a,(is_128k)
                or a
                jr z,_expected
                ld c,(hl)
_expected:      inc hl
                call print
                push hl
                ld hl,column
                call print
                xor a                   ; the rest of the TAB
                rst 16
                ld a,b
                call print_number
                ld a,b
                cp c
                ld hl,is_right
                jr z,print
                ld hl,failed
                ld (verdict),hl
                ld hl,is_wrong
                call print
                ld a,c
                call print_number
                ld a,ENTER
                rst 16
                ret

; HL: text that ends in 0, and is left just past it.
print:          ld a,(hl)
                inc hl
                or a
                ret z
                rst 16
                jr print

; A, in three columns.
print_number:   ld d," "                ; what a zero looks like so far
                ld e,100
                call _digit
                ld e,10
                call _digit
                add a,"0"
                rst 16
                ret
_digit:         ld h,"0" - 1
_subtract:      inc h
                sub e
                jr nc,_subtract
                add a,e
                push af
                ld a,h
                cp "0"
                jr z,_zero
                ld d,"0"
                jr _put
_zero:          ld a,d
_put:           rst 16
                pop af
                ret
