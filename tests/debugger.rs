//! The debugger, driven through scripts, its prompt and gdb.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStderr, Command, Stdio},
};

use crate::common::{Outcome, Sandbox, corpus_file, counting_arm_rom, tap_with_code};

const GAME: &str = "
        ORG 32768
start:  DI
        LD SP,$9000
        LD A,LIVES_AT_START
        LD (lives),A
main:   CALL work
worked: LD HL,lives
lose:   DEC (HL)
        LD A,5
border: OUT ($FE),A
        LD HL,start
        LD DE,$A000
        LD BC,100
copy:   LDIR
copied: EI
wait:   HALT
woken:  CALL skip
        DEFB 42
skipped: LD A,(lives)
        JR main
work:   PUSH BC
        LD B,10
spin:   DJNZ spin
        POP BC
inner:  CALL leaf
        RET
leaf:   RET
skip:   POP HL
        INC HL
        PUSH HL
        RET
lives:  DEFB 0
";

/// Writes `game.tap` and `game.sym`. `extra` goes before the routine `work`.
fn assemble(sandbox: &Sandbox, lives: u8, extra: &str) {
    let source = GAME.replace("LIVES_AT_START", &lives.to_string());
    sandbox.write("game.asm", source.replace("work: ", &format!(" {extra}\nwork: ")));
    sandbox.tool("pasmo", &["game.asm", "game.bin", "game.sym"]);
    sandbox.write("game.tap", tap_with_code(&sandbox.read("game.bin")));
}

struct Game(Sandbox);

impl Game {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        assemble(&sandbox, 3, "");
        Self(sandbox)
    }

    fn try_run(&self, commands: &str) -> Outcome {
        let arguments = ["game.tap", "--model", "48k", "--symbols", "game.sym"];
        self.0.try_run(&arguments, &format!("until pc start; {commands}"))
    }

    #[track_caller]
    fn run(&self, commands: &str) -> String {
        self.try_run(commands).success()
    }
}

#[test]
fn breakpoints_stop_before_their_instruction_and_print_nothing() {
    let game = Game::new();
    // One breakpoint is left to the machine's plain loop; two are not.
    for other in ["", "break 1"] {
        let printed = game.run(&format!(
            "break lose; {other}; continue; expect pc == lose && [lives] == 3
             continue; expect pc == lose && [lives] == 2
             delete all; break lose if [hl] == 250; continue; expect memory lives 250
             delete all; break if b == 4 and pc > work; continue; expect pc == spin"
        ));
        assert_eq!(printed, "");
    }
    game.try_run("break 1; continue max 5").fails(3, "gave up after 5 frames");
}

#[test]
fn an_instruction_that_repeats_or_waits_is_reached_once() {
    for label in ["copy", "wait"] {
        Game::new().run(&format!(
            "break {label}; continue; expect [lives] == 2; continue; expect [lives] == 1"
        ));
    }
}

#[test]
fn watches_stop_after_the_access() {
    Game::new().run(
        "watch lives; continue; expect pc == main; continue; expect pc == lose + 1; delete 1
         watch out $FE if value == 5; continue; expect pc == border + 2; delete 2
         watch $A000 100 if address == $A009; continue; expect bc == 90; delete 3
         watch read 2:lives; continue; expect pc == copy; continue; expect pc == skipped + 3; delete 4
         watch in $FE; continue; expect pc < $4000",
    );
}

#[test]
fn next_and_out_pass_over_calls_repeats_and_interrupts() {
    Game::new().run(
        "until pc main; next; expect pc == worked
         until pc copy; next; expect pc == copied && bc == 0
         step; next; expect pc == woken; next; expect pc == skipped
         until pc spin; out; expect pc == worked
         until pc leaf; out; expect pc == inner + 3
         until pc main; break leaf; next; expect pc == leaf",
    );
}

#[test]
fn back_is_the_inverse_of_step() {
    let game = Game::new();
    for steps in [1, 7, 40_000] {
        let look = "regs; status; peek lives";
        let printed = game.run(&format!("step 20; {look}; step {steps}; back {steps}; {look}"));
        let (before, after) = printed.split_at(printed.len() / 2);
        assert_eq!(before, after);
    }
    game.0.try_run(&[], "step 3; back 4").fails(1, "only 3 instructions");
}

#[test]
fn going_back_finds_each_earlier_write_in_turn() {
    let printed = Game::new().run(
        "break lose if [lives] == 200; continue; delete 1
         back write lives; expect pc == lose && [lives] == 201
         back write lives if value == 3; expect pc == main - 3 && [lives] == 0
         frames 3; break leaf; back hit; expect pc == leaf; back pc start; expect pc == start",
    );
    let first = printed.lines().next().unwrap();
    assert!(first.contains("(lose) wrote 200 to") && first.contains("which held 201"), "{first}");
    Game::new().try_run("back write $B000 if value == 77").fails(1, "has not happened");
}

#[test]
fn a_change_that_the_processor_did_not_make_is_found_too() {
    let printed = Game::new().run("frames 2; poke $B000 9; frames 2; back write $B000; peek $B000");
    assert!(printed.contains("from 0 to 9") && printed.ends_with("\n0\n"), "{printed}");
}

#[test]
fn a_breakpoint_in_the_roms_loader_is_not_passed() {
    let game = Game::new();
    game.0
        .run(&["game.tap", "--model", "48k"], "break $05E7; continue max 500; expect pc == $05E7");
}

#[test]
fn code_memory_and_the_stack_are_shown_with_labels() {
    let printed = Game::new().run(
        "until pc main; disassemble; step; stack 1; memory start 3; register a -1; print a + 1",
    );
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines[..2], ["main:", "> $8009  CD 2A 80     CALL work"]);
    let [.., stack, memory, sum] = lines[..] else { panic!("{printed}") };
    assert_eq!((stack, sum), ("$8FFE  $800C  worked", "256 $100"));
    assert!(memory.starts_with("$8000  F3 31 00 ") && memory.ends_with(" .1."));
}

#[test]
fn every_command_reads_an_address_in_the_same_way() {
    let game = Game::new();
    for address in
        ["32769", "$8001", "#8001", "8001h", "0x8001", "2:1", "start+1", "2:start+1", "pc+1"]
    {
        let commands = format!("peek {address}; poke {address} 0Fh; expect memory {address} 15");
        let printed = game.run(&format!("{commands}; memory {address} 1"));
        assert!(printed.starts_with("49\n") && printed.contains("01  0F "), "{address}: {printed}");
    }
    game.try_run("peek nowhere+1").fails(1, "neither an address nor a known label");
    game.try_run("peek 80x1").fails(2, "must be a number");
}

#[test]
fn a_trace_has_each_instruction_and_interrupt() {
    let game = Game::new();
    game.run("trace all.txt; until pc woken");
    let trace = String::from_utf8(game.0.read("all.txt")).unwrap();
    let count = |words| trace.lines().filter(|line| line.contains(words)).count();
    assert_eq!(["DJNZ spin", "LDIR", "HALT", "(interrupt)"].map(count), [10, 100, 1, 1]);
    assert!(trace.lines().nth(1).unwrap().ends_with("$8001  LD SP,$9000              SP=9000"));
}

#[test]
fn a_profile_counts_the_documented_t_states() {
    let printed = Game::new()
        .run("until pc work; profile start; until pc inner; profile stop; frames 1; profile 1");
    // PUSH 11, LD 7, DJNZ 9 times 13 and then 8, POP 10.
    assert!(printed.starts_with("153 cycles"), "{printed}");
    let last: Vec<_> = printed.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last[..3], ["81.7%", "125", "10"]);
}

#[test]
fn an_expectation_that_fails_says_what_was_found() {
    let game = Game::new();
    game.run("screenshot before.png; expect screenshot before.png; expect text \"Bytes: code\"");
    game.try_run("frames 2; expect screenshot before.png").fails(1, "differs from before.png in");
    game.try_run("expect memory start 243 0")
        .fails(1, "expected 243 0 at $8000 (start), but found 243 49");
    game.try_run("expect text \"Game over\"").fails(1, "not there");
    game.try_run("expect pc != start").fails(1, "expected pc != start");
}

#[test]
fn mistakes_get_one_line() {
    let game = Game::new();
    for (commands, status, words) in [
        ("break nowhere", 1, "\"nowhere\" is neither"),
        ("break main if 0 && typo", 1, "\"typo\" is neither"),
        ("watch 65536", 1, "has no address 65536"),
        ("break main if (a", 2, "`)` is missing"),
        ("print 1 / 0", 1, "division by zero"),
        ("register a 256", 1, "does not fit"),
        ("delete 9", 1, "number 9"),
        ("symbols game.asm", 1, "game.asm: line 2"),
        ("trace missing/all.txt", 1, "missing/all.txt"),
    ] {
        game.try_run(commands).fails(status, words);
    }
    game.0.try_run(&["--gdb", "0"], "").fails(1, "only the 68000");
}

/// The program, running beside the test. It is ended when this is dropped.
struct Running {
    child: Child,
    notices: BufReader<ChildStderr>,
}

impl Running {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command();
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { notices: BufReader::new(child.stderr.take().unwrap()), child }
    }

    fn enter(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// What follows `words` in the next notice that has them.
    fn await_notice(&mut self, words: &str) -> String {
        let mut lines = (&mut self.notices).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.split_once(words)?.1.to_owned())).expect(words)
    }

    fn finish(mut self) -> String {
        self.child.stdin = None;
        let printed = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        assert!(self.child.wait().unwrap().success());
        printed
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn the_prompt_finds_the_symbols_and_outlives_a_mistake() {
    let game = Game::new();
    let mut prompt = Running::start(&game.0, &["debug", "game.tap", "-e", "until pc start"]);
    prompt.enter("bogus\nb lose; c\npeek lives");
    prompt.await_notice("no command is called \"bogus\"");
    assert_eq!(prompt.await_notice("Breakpoint 1: "), "reached $800F (lose)");
    prompt.await_notice("DEC (HL)");
    assert_eq!(prompt.finish(), "3\n");
}

#[test]
fn a_rebuilt_file_is_run_again_and_breakpoints_follow_their_labels() {
    let game = Game::new();
    let arguments = ["debug", "game.tap", "--watch", "-e", "until pc lose; peek lives"];
    let mut prompt = Running::start(&game.0, &arguments);
    prompt.enter("break leaf");
    prompt.await_notice("1: break");
    // The files are built elsewhere, so that they change in one short moment.
    let rebuilt = Sandbox::new();
    assemble(&rebuilt, 7, "DEFS 5");
    for name in ["game.sym", "game.tap"] {
        game.0.write(name, rebuilt.read(name));
    }
    prompt.await_notice("Reloaded game.tap");
    prompt.enter("continue; print pc - leaf; quit");
    assert_eq!(prompt.finish(), "3\n7\n0 $0\n");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_busy_prompt_and_its_files_are_finished() {
    for (signal, line) in [("-TERM", "regs"), ("-HUP", "regs"), ("-TERM", "continue max 9999999")] {
        let sandbox = Sandbox::new();
        let mut prompt = Running::start(&sandbox, &["debug", "-e", "record run.wav; frames 5"]);
        let (mut input, mut output) = (prompt.child.stdin.take(), prompt.child.stdout.take());
        std::thread::spawn(move || std::io::copy(output.as_mut().unwrap(), &mut std::io::sink()));
        let lines = format!("bogus\n{}", format!("{line}\n").repeat(100));
        std::thread::spawn(
            move || {
                while input.as_mut().unwrap().write_all(lines.as_bytes()).is_ok() {}
            },
        );
        prompt.await_notice("bogus");
        sandbox.tool("sh", &["-c", &format!("kill {signal} {}", prompt.child.id())]);
        // The pipes hold a few hundred rounds. It would otherwise go on for ever.
        assert!((&mut prompt.notices).lines().nth(20_000).is_none(), "{signal} during {line}");
        assert!(prompt.child.wait().unwrap().success());
        assert!(sandbox.sound("run.wav").len() > 4500);
    }
}

/// A ROM that puts RAM at address 0, and goes on to `code` at $FC0018.
fn amiga_with(code: &[u16]) -> Sandbox {
    let vectors = [0x0000, 0x8000, 0x00FC, 0x0008];
    // move.b #3,$BFE201; move.b #2,$BFE001
    let overlay_off = [0x13FC, 0x0003, 0x00BF, 0xE201, 0x13FC, 0x0002, 0x00BF, 0xE001];
    let words = [&vectors[..], &overlay_off, code].concat();
    let mut rom: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    rom.resize(256 << 10, 0);
    let sandbox = Sandbox::new();
    sandbox.write("count.rom", rom);
    sandbox
}

/// It counts in D0, and stores each count at $1000.
fn amiga() -> Sandbox {
    amiga_with(&[
        0x7000, // FC0018  moveq #0,d0
        0x5280, // FC001A  addq.l #1,d0
        0x6102, // FC001C  bsr.s $FC0020
        0x60FA, // FC001E  bra.s $FC001A
        0x21C0, 0x1000, // FC0020  move.l d0,$1000.w
        0x4E75, // FC0024  rts
    ])
}

const AMIGA: [&str; 4] = ["--model", "a500", "--rom", "count.rom"];

#[test]
fn the_same_commands_serve_the_68000() {
    let printed = amiga().run(
        &AMIGA,
        "break $FC001C if d0 == 9000; continue; delete 1; next; expect pc == $FC001E && l[$1000] == 9000
         watch $1000 4; continue; expect pc == $FC0024; delete 2; stack 1; out; expect pc == $FC001E
         back 3; expect pc == $FC001C
         back write $1003 if value == 0; disassemble pc 1; expect d0 == 35 * 256",
    );
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines[0], "$007FFC  $00FC001E");
    assert!(
        lines[2].starts_with("> $FC0020  21C0 1000") && lines[2].ends_with("MOVE.L D0,$1000.W")
    );
}

#[test]
fn next_waits_through_a_stop_and_its_interrupt() {
    let sandbox = amiga_with(&[
        0x21FC, 0x00FC, 0x0030, 0x006C, // FC0018  move.l #$FC0030,$6C.w
        0x33FC, 0xC020, 0x00DF, 0xF09A, // FC0020  allow the vertical blank's interrupt
        0x4E72, 0x2000, // FC0028  stop #$2000
        0x5280, // FC002C  addq.l #1,d0
        0x60F8, // FC002E  bra.s $FC0028
        0x33FC, 0x0020, 0x00DF, 0xF09C, // FC0030  clear its request
        0x4E73, // FC0038  rte
    ]);
    sandbox.run(
        &AMIGA,
        "frames 2; until pc $FC0028; trace all.txt; next; next; expect pc == $FC002E && frame == 3",
    );
    let trace = String::from_utf8(sandbox.read("all.txt")).unwrap();
    let steps: Vec<_> = trace.lines().filter_map(|line| line.split_whitespace().nth(2)).collect();
    assert_eq!(steps, ["STOP", "(stopped)", "(interrupt)", "MOVE.W", "RTE", "ADDQ.L"]);
}

/// Runs a script of gdb's on the machine, and gives all that gdb prints. `CONNECT` connects the two.
fn run_gdb(sandbox: &Sandbox, machine: &[&str], script: &str) -> String {
    let mut server = Running::start(sandbox, &[&["debug", "--gdb", "0"], machine].concat());
    let port = server.await_notice("waiting for gdb on 127.0.0.1:");
    sandbox
        .write("script.gdb", script.replace("CONNECT", &format!("target remote 127.0.0.1:{port}")));
    let mut gdb = Command::new("gdb-multiarch");
    gdb.current_dir(sandbox.path("")).args(["-nx", "-batch", "-x", "script.gdb"]);
    let output = gdb.output().expect("gdb-multiarch is installed");
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    server.finish();
    printed
}

/// The lines in which a script has said where it is.
fn places(printed: &str) -> Vec<&str> {
    printed.lines().filter_map(|line| line.strip_prefix("at ")).collect()
}

#[test]
fn gdb_breaks_steps_watches_and_goes_back() {
    let show = r#"printf "at %x %d %d\n", $pc, $d0, *(int *)0x1000"#;
    let script = format!(
        "set endian big\nCONNECT
         break *0xfc0020\ncontinue\ncontinue\n{show}
         stepi\n{show}\nreverse-stepi\n{show}\nreverse-continue\n{show}
         delete\nset $d0 = 70\nset *(int *)0x1000 = 5\n{show}
         watch *(int *)0x1000\ncontinue\n{show}
         monitor print d0 + 1\ndetach\n"
    );
    let printed = run_gdb(&amiga(), &AMIGA, &script);
    let expected =
        ["fc0020 2 1", "fc0024 2 2", "fc0020 2 1", "fc0020 1 0", "fc0020 70 5", "fc0024 70 70"];
    assert_eq!(places(&printed), expected, "{printed}");
    assert!(printed.contains("71 $47"), "{printed}");
}

#[test]
fn gdb_serves_the_arm() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rom", counting_arm_rom());
    let show = r#"printf "at %x %d %d %x\n", $pc, $r0, *(int *)0x2001000, $cpsr"#;
    let script = format!(
        "CONNECT
         break *0x380001c\ncontinue\ncontinue\n{show}\nx/i $pc
         stepi\n{show}\nreverse-stepi\n{show}
         delete\nset $r0 = 70\nset $cpsr = 0x40000083\nmaintenance flush register-cache\n{show}
         watch *(int *)0x2001000\ncontinue\n{show}\ndetach\n"
    );
    let printed = run_gdb(&sandbox, &["--rom", "own.rom"], &script);
    // On the ARM, gdb takes one more step after a watchpoint.
    let expected = [
        "380001c 2 1 c3",
        "3800020 2 2 c3",
        "380001c 2 1 c3",
        "380001c 70 1 40000083",
        "3800014 70 70 c3",
    ];
    assert_eq!(places(&printed), expected, "{printed}");
    assert!(printed.contains("str\tr0, [r1]"), "{printed}");
}

#[test]
fn gdb_sets_hardware_breakpoints() {
    let show = r#"printf "at %x %d\n", $pc, $d0"#;
    let script = format!(
        "set endian big\nCONNECT
         hbreak *0xfc0020\ncontinue\ncontinue\n{show}
         break *0xfc0020\ncontinue\ndelete 2\ncontinue\n{show}
         reverse-continue\n{show}\ndetach\n"
    );
    let printed = run_gdb(&amiga(), &AMIGA, &script);
    assert_eq!(places(&printed), ["fc0020 2", "fc0020 4", "fc0020 3"], "{printed}");
    assert_eq!(printed.matches("Breakpoint 1, ").count(), 5, "{printed}");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_manic_miner_runs_back_to_the_instruction_that_took_a_life() {
    // Willy stands still until the air runs out.
    let printed = Sandbox::new().run(
        &[&corpus_file("spectrum/willy/manic-miner.tap")],
        "until pc 33792; frames 100; hold enter; until pc 34574; release enter
         expect memory 33879 2; frames 8000; expect memory 33879 1
         back write 33879; regs; disassemble pc 1",
    );
    assert!(printed.starts_with("$8940 (35136) wrote "), "{printed}");
    assert!(printed.contains("\nPC=8940 ") && printed.ends_with("DEC (HL)\n"), "{printed}");
}
