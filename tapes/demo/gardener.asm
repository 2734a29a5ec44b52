; The gardener. Her sprite is 16 pixels square; her body is the middle 8 columns of its last 14 rows.

; Speeds are in sixteenths of a pixel a frame, downwards.
JUMP_SPEED      equ -58
SPRING_SPEED    equ -90
GRAVITY         equ 4
MAX_FALL_SPEED  equ 64
GRACE_FRAMES    equ 5           ; a jump still works this long after the edge

FRAME_BYTES     equ 32
MIRRORED        equ 4 * FRAME_BYTES

fall_speed:     defb 0
fall_fraction:  defb 0
footing:        defb 0          ; frames of grace left
facing:         defb 0          ; 0 or MIRRORED
stride:         defb 0          ; frames spent walking

place_gardener: ld hl,(ROOM_START)
                ld (gardener_x),hl
                ld a,l
                and MIRRORED            ; she faces the middle of the room
                ld (facing),a
                xor a
                ld (fall_speed),a
                ld (fall_fraction),a
                ld (footing),a
                ret

; A pixel and a half a frame: one, then two.
walk:           ld a,(controls)
                and GO_LEFT + GO_RIGHT
                ld de,1                 ; D: facing; E: step
                cp GO_RIGHT
                jr z,_go
                ld de,MIRRORED * 256 + 255
                cp GO_LEFT
                jr z,_go
                xor a
                ld (stride),a
                ret
_go:            ld a,d
                ld (facing),a
                ld hl,stride
                inc (hl)
                ld a,(clock)
                rra
                call c,_step
_step:          ld bc,(gardener_x)
                ld a,c
                add a,e
                ld c,a
                call kinds_in_body
                and SOLID
                ret nz
                ld (gardener_x),bc
                ret

rise_or_fall:   call choose_speed
                ld (fall_speed),a
                ld hl,fall_fraction
                add a,(hl)
                ld e,a
                and 15
                ld (hl),a
                rept 4
                sra e                   ; whole pixels
                endm
                ret z
                ld bc,(gardener_x)
                jp m,_rise
_fall:          call kinds_underfoot
                jr nz,_moved
                inc b
                dec e
                jr nz,_fall
                jr _moved
_rise:          dec b
                call kinds_in_body
                and SOLID
                jr nz,_bump
                inc e
                jr nz,_rise
                jr _moved
_bump:          inc b
                xor a
                ld (fall_speed),a
_moved:         ld (gardener_x),bc
                ret

; Returns this frame's speed in A.
choose_speed:   ld a,(fall_speed)
                or a
                jp m,_in_the_air
                ld bc,(gardener_x)
                call kinds_underfoot
                ld hl,footing
                jr z,_off_the_edge
                and SPRINGY
                jr nz,_spring
                ld (hl),GRACE_FRAMES
                call _wants_to_jump
                jr nz,_jump
                ret
_off_the_edge:  ld a,(hl)
                or a
                jr z,_in_the_air
                dec (hl)
                call _wants_to_jump
                jr nz,_jump
_in_the_air:    ld a,(fall_speed)
                add a,GRAVITY
                ret m
                cp MAX_FALL_SPEED
                ret c
                ld a,MAX_FALL_SPEED
                ret
_jump:          ld (hl),0
                ld hl,jump_sound
                call start_sound
                ld a,JUMP_SPEED
                ret
_spring:        ld (hl),0
                ld hl,spring_sound
                call start_sound
                ld a,SPRING_SPEED
                ret
_wants_to_jump: ld a,(controls)
                and FIRE + GO_UP
                ret

; These three take her position in B (y) and C (x), return kinds in A, and keep BC and DE.

; Sets Z if nothing bears her.
kinds_underfoot:
                ld a,b
                and 7
                jr nz,_nothing
                ld a,16
                call kinds_across
                and SOLID + LEDGE + SPRINGY
                ret
_nothing:       xor a
                ret

kinds_in_body:  push de
                ld a,2
                call kinds_across
                ld e,a
                ld a,9
                call kinds_across
                or e
                ld e,a
                ld a,15
                call kinds_across
                or e
                pop de
                ret

; The one or two cells that her body crosses, A pixels from her top. Leaves HL at the last in KINDS.
kinds_across:   add a,b
                and %11111000
                ld l,a
                ld h,0
                add hl,hl
                add hl,hl
                ld a,h
                add a,high KINDS
                ld h,a
                ld a,c
                add a,4
                rrca
                rrca
                rrca
                and 31
                or l
                ld l,a
                ld a,c
                and 7
                cp 4
                ld a,(hl)
                ret z
                inc l
                or (hl)
                ret

draw_gardener:  ld a,(footing)
                cp GRACE_FRAMES
                ld a,1 * FRAME_BYTES    ; in mid-stride while off the ground
                jr nz,_draw
                ld a,(stride)
                add a,3
                rlca
                rlca
                rlca
                and 3 * FRAME_BYTES
_draw:          ld hl,facing
                or (hl)
                ld hl,gardener
                ld bc,(gardener_x)
                ld d,BRIGHT + WHITE
                jp draw_sprite

; A: frames since she was hurt, up to 31.
draw_puff:      rlca
                rlca
                and 3 * FRAME_BYTES
                ld hl,puff
                ld bc,(gardener_x)
                ld d,BRIGHT + YELLOW
                jp draw_sprite
