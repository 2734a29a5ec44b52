; Running an instruction at an exact T-state, and measuring how long it took.

; The first contended T-state, the lengths of a line and of a frame (less 65536), and
; the padding for `sync`.
timings_48k:    defw 14335, 224, 69888 - 65536, 400
timings_128k:   defw 14361, 228, 70908 - 65536, 402
first_contended:
                defw 0
line_length:    defw 0
frame_length:   defw 0
sync_padding:   defw 0

operand:        defw 0
wait_before:    defw 0
wait_after:     defw 0
probe_result:   defb 0

; Each probe is followed by how far into it its access begins, and its uncontended length.
read_memory:    ld a,(hl)
                ret
                defs 1
                defb 4, 7
read_port:      in a,(c)
                ret
                defb 8, 12

; Readies `probe` to begin its access to `address`, so many lines and T-states after the first
; contended one.
aim             macro probe, address, lines, t_states
                ld hl,address
                ld (operand),hl
                ld ix,probe
                ld b,lines
                ld de,t_states
                call take_aim
                endm

take_aim:       ld (call_probe + 1),ix
                push bc
                push de
                call choose_timings
                pop de
                pop bc
                ld hl,(first_contended)
                add hl,de
                ld de,(line_length)
                inc b
                jr _count
_line:          add hl,de
_count:         djnz _line
                ld d,b
                ld e,(ix+3)
                or a
                sbc hl,de               ; when the probe begins
                push hl
                ld de,-100              ; see `trial`
                add hl,de
                ld (wait_before),hl
                pop hl
                ld d,b
                ld e,(ix+4)
                add hl,de
                ld e,51
                add hl,de
                ex de,hl
                ld hl,(frame_length)
                or a
                sbc hl,de
                ld (wait_after),hl
                ret

choose_timings: ld hl,timings_48k
                ld a,(is_128k)
                or a
                jr z,_copy
                ld hl,timings_128k
_copy:          ld de,first_contended
                ld bc,8
                ldir
                ret

; Runs the probe, then looks for an interrupt at what would be T-state DE of the next frame had
; the probe not been contended. Sets carry if there is one.
trial:          ld hl,(wait_after)
                add hl,de
                ld (wait_to_look + 1),hl
                call sync               ; returns at T-state 43
                ld hl,(wait_before)     ; 16
                call delay
                ld hl,(operand)         ; 16
                ld b,h                  ; 4
                ld c,l                  ; 4
call_probe:     call 0                  ; 17, which makes 100; its RET takes 10
                ld (probe_result),a     ; 13
wait_to_look:   ld hl,0                 ; 10
                inc de                  ; 6
                call delay
                or a                    ; 4
                ei                      ; 4
                nop                     ; 4, which makes 51
                di
                ret

; Returns in A by how many T-states, up to 16, contention delays the probe.
measure_delay:  ld de,-16
_try:           push de
                call trial
                pop de
                jr c,_found
                inc e
                jr nz,_try
                ld d,e
                call trial
                ccf
                sbc a,a                 ; 255 if the interrupt came late
                ret
_found:         xor a
                sub e
                ret

; HALT takes an interrupt up to 3 T-states late. Contended reads always end at the same
; point of the ULA's cycle, and from there the padding leads to a HALT that is exactly on time.
sync:           ei
                halt
                ld hl,14320
                call delay
                ld hl,$4000
                rept 6
                ld a,(hl)
                endm
                ld hl,(sync_padding)
                call delay
                ei
                halt
                ret

; Takes HL T-states, its CALL included. HL must be 235 or more.
delay:          ld de,-235
                add hl,de
                srl h
                rr l
                jr c,_twos              ; taken, this is 1 longer than going through the NOP
                nop
_twos:          srl h
                rr l
                jr c,_again
                nop
_again:         jr c,_fours
                nop
_fours:         srl h
                rr l
                jr nc,_eights
                ld a,r
_eights:        srl h
                rr l
                jr nc,_sixteens
                ld a,r
                nop
_sixteens:      srl h
                rr l
                jr nc,_rest
                ld a,r
                defs 3                  ; NOPs
_rest:          inc hl
_thirty_two:    dec hl
                defs 2
                ld a,h
                or l
                jp nz,_thirty_two
                ret
