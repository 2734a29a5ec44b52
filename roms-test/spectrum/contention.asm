; The ULA delays contended accesses by 6, 5, 4, 3, 2, 1, 0 and 0 T-states in turn as it draws.

                include "harness.asm"
                include "timing.asm"

title:          defb "Contention",0

delays          macro name, probe, address, lines, t_states, expected
                aim probe, address, lines, t_states
                call measure_delay
                expect name, expected
                endm

run_checks:     delays "Before the paper", read_memory, $4000, 0, -1, 0
                delays "T + 0", read_memory, $4000, 0, 0, 6
                delays "T + 1", read_memory, $4000, 0, 1, 5
                delays "T + 2", read_memory, $4000, 0, 2, 4
                delays "T + 3", read_memory, $4000, 0, 3, 3
                delays "T + 4", read_memory, $4000, 0, 4, 2
                delays "T + 5", read_memory, $4000, 0, 5, 1
                delays "T + 6", read_memory, $4000, 0, 6, 0
                delays "End of a line", read_memory, $7FFF, 0, 120, 6
                delays "Right border", read_memory, $4000, 0, 128, 0
                delays "Last line", read_memory, $4000, 191, 1, 5
                delays "Bottom border", read_memory, $4000, 192, 0, 0
                delays "Upper memory", read_memory, $8000, 0, 0, 0
                delays "Port 00FF", read_port, $00FF, 0, 0, 0
                delays "Port 00FE", read_port, $00FE, 0, 0, 5
                delays "Port 40FE", read_port, $40FE, 0, 0, 6
                delays "Port 40FF", read_port, $40FF, 0, 0, 12

                page 1
                aim read_memory, $C000, 0, 0
                call measure_delay
                check "Bank 1 at C000", 0, 6
                page 4
                delays "Bank 4 at C000", read_memory, $C000, 0, 0, 0
                ret
