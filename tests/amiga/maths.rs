//! Our libraries' arithmetic, judged by the host's and by Commodore's own libraries.

use std::fmt::Write;

use super::programs::{Results, WAIT, assemble, builds, with};
use crate::common::{Sandbox, corpus_file};

const CASES: usize = 24;
const NEGATIVE: u32 = 8;
const ZERO: u32 = 4;
const OVERFLOW: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Fast,
    Double,
    Single,
    Integer,
}
use Form::*;

impl Form {
    /// As D0 and D1 hold it, rounded towards zero.
    fn encode(self, x: f64) -> u64 {
        let single = (x as f32).to_bits();
        let long = match self {
            Double => return x.to_bits(),
            Single => single,
            Integer => x as i32 as u32,
            Fast if x == 0.0 => 0,
            Fast => (single | 1 << 23) << 8 | single >> 31 << 7 | ((single >> 23 & 0xFF) - 62),
        };
        u64::from(long) << 32
    }

    fn decode(self, bits: u64) -> f64 {
        let long = (bits >> 32) as u32;
        match self {
            Double => f64::from_bits(bits),
            Single => f32::from_bits(long).into(),
            Integer => (long as i32).into(),
            Fast => {
                let size = f64::from(long >> 8) * 2_f64.powi((long & 0x7F) as i32 - 88);
                if long & 0x80 == 0 { size } else { -size }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Function {
    offset: i32,
    /// Of the arguments and of the result.
    forms: [Form; 2],
    /// Of the first argument.
    range: [f64; 2],
    judge: fn(f64, f64) -> f64,
}

struct Library {
    name: &'static str,
    form: Form,
    functions: Vec<Function>,
}

type Row = ([Form; 2], [f64; 2], fn(f64, f64) -> f64);

impl Library {
    fn new(name: &'static str, form: Form, rows: &[Row]) -> Self {
        let function = |(index, &(forms, range, judge)): (i32, _)| Function {
            offset: -30 - 6 * index,
            forms,
            range,
            judge,
        };
        Self { name, form, functions: (0..).zip(rows).map(function).collect() }
    }

    fn transcendental(name: &'static str, form: Form) -> Self {
        let (same, wide, unit) = ([form; 2], [-30.0, 30.0], [-1.0, 1.0]);
        let positive = [0.0, 1e6];
        let rows: [Row; 17] = [
            (same, wide, |x, _| x.atan()),
            (same, [-1000.0, 1000.0], |x, _| x.sin()),
            (same, wide, |x, _| x.cos()),
            (same, [-1.5, 1.5], |x, _| x.tan()),
            (same, wide, |x, _| x.sin()),
            (same, wide, |x, _| x.sinh()),
            (same, wide, |x, _| x.cosh()),
            (same, wide, |x, _| x.tanh()),
            (same, wide, |x, _| x.exp()),
            (same, positive, |x, _| x.ln()),
            (same, [0.0, 20.0], f64::powf),
            (same, positive, |x, _| x.sqrt()),
            ([form, Single], wide, |x, _| (x as f32).into()),
            ([Single, form], wide, |x, _| x),
            (same, unit, |x, _| x.asin()),
            (same, unit, |x, _| x.acos()),
            (same, positive, |x, _| x.log10()),
        ];
        Self::new(name, form, &rows)
    }

    /// mathffp's comparison and test take their arguments the other way round.
    fn basic(name: &'static str, form: Form) -> Self {
        let (same, near, far) = ([form; 2], [-4.0, 4.0], [-2e9, 2e9]);
        let rows: [Row; 12] = [
            ([form, Integer], far, |x, _| x.trunc()),
            ([Integer, form], far, |x, _| x),
            (
                [form, Integer],
                near,
                if form == Fast { |x, y| sign(y - x) } else { |x, y| sign(x - y) },
            ),
            ([form, Integer], near, if form == Fast { |_, y| sign(y) } else { |x, _| sign(x) }),
            (same, far, |x, _| x.abs()),
            (same, far, |x, _| -x),
            (same, near, |x, y| x + y),
            (same, near, |x, y| x - y),
            (same, far, |x, y| x * y),
            (same, far, |x, y| x / y),
            (same, near, |x, _| x.floor()),
            (same, near, |x, _| x.ceil()),
        ];
        Self::new(name, form, &rows)
    }

    /// Some are near zero, and some whole.
    fn cases(&self) -> Vec<Case> {
        let mut random = fastrand::Rng::with_seed(16);
        let mut case = |function: Function, index: usize| {
            let ([low, high], form) = (function.range, function.forms[0]);
            let x = (low + (high - low) * random.f64()) / [1.0, 1.0, 30.0, 1e4][index % 4];
            let x = if index % 12 == 1 && x.abs() > 1.0 { x.trunc() } else { x };
            let arguments = [x, 6.0 * random.f64() - 3.0].map(|it| form.decode(form.encode(it)));
            Case { function, arguments }
        };
        let all = self.functions.iter().flat_map(|&it| (0..CASES).map(move |index| (it, index)));
        all.map(|(function, index)| case(function, index)).collect()
    }

    fn call(&self, sandbox: &Sandbox, arguments: &[&str], cases: &[Case]) -> Vec<Answer> {
        let (is_fast, caller) = (u8::from(self.form == Fast), include_str!("caller.s"));
        let mut source = format!("POINTER_IN_D1 = {is_fast}\n{caller}\n{WAIT}\n");
        writeln!(source, "name: .asciz \"{}.library\"\n.even\ncases:", self.name).unwrap();
        for Case { function, arguments } in cases {
            let [x, y] = arguments.map(|it| function.forms[0].encode(it));
            let [x, y] = if self.form == Fast { [x | y >> 32, 0] } else { [x, y] };
            writeln!(source, ".long {}\n.quad {x}, {y}\n.long 0, 0, 0", function.offset).unwrap();
        }
        assemble(sandbox, "caller", &format!("{source}.long 0"));
        let results =
            Results::of(sandbox, &[&["caller"], arguments].concat(), 200 + cases.len() / 2);
        let answer = |(index, case): (u32, &Case)| {
            let long = |field: u32| results.long(results.address + 32 * index + 4 * field);
            let number = |field| {
                case.function.forms[1]
                    .decode(u64::from(long(field)) << 32 | u64::from(long(field + 1)))
            };
            Answer { value: number(1), flags: long(5), second: number(6) }
        };
        (0..).zip(cases).map(answer).collect()
    }
}

struct Case {
    function: Function,
    arguments: [f64; 2],
}

#[derive(Debug)]
struct Answer {
    value: f64,
    flags: u32,
    /// The cosine that comes with a sine.
    second: f64,
}

fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

fn libraries() -> [Library; 4] {
    [
        Library::basic("mathffp", Fast),
        Library::transcendental("mathtrans", Fast),
        Library::basic("mathieeedoubbas", Double),
        Library::transcendental("mathieeedoubtrans", Double),
    ]
}

#[test]
fn each_function_is_right_to_its_last_bit_or_so() {
    let sandbox = Sandbox::new();
    for library in libraries() {
        let cases = library.cases();
        let tolerance = if library.form == Fast { 2_f64.powi(-23) } else { 2_f64.powi(-51) };
        let is_near = |got: f64, right: f64| (got - right).abs() <= tolerance * right.abs();
        for (case, answer) in cases.iter().zip(library.call(&sandbox, &[], &cases)) {
            let (Function { offset, judge, .. }, [x, y]) = (case.function, case.arguments);
            let right = judge(x, y);
            let about = format!("{} {offset} of {x}, {y} is {right}: {answer:?}", library.name);
            assert!(is_near(answer.value, right), "{about}");
            let signed = if (library.name, offset) == ("mathffp", -42) { -right } else { right };
            let flags = [NEGATIVE, ZERO, 0][(sign(signed) + 1.0) as usize];
            assert_eq!(answer.flags & (NEGATIVE | ZERO | OVERFLOW), flags, "{about}");
            if library.name.ends_with("trans") && offset == -54 {
                assert!(is_near(answer.second, x.cos()), "{about}");
            }
        }
    }
}

#[test]
fn what_has_no_answer_sets_the_overflow_flag() {
    let sandbox = Sandbox::new();
    for library in libraries() {
        let faults: &[(usize, [f64; 2])] = match library.name.ends_with("trans") {
            true => {
                &[(8, [1e4, 0.0]), (9, [0.0; 2]), (9, [-1.0; 2]), (11, [-4.0; 2]), (14, [2.0; 2])]
            }
            false => &[(0, [1e10, 0.0]), (9, [1.0, 0.0])],
        };
        let case = |&(index, arguments): &(usize, _)| Case {
            function: library.functions[index],
            arguments,
        };
        let answers = library.call(&sandbox, &[], &faults.iter().map(case).collect::<Vec<_>>());
        assert!(answers.iter().all(|it| it.flags & OVERFLOW != 0), "{}: {answers:?}", library.name);
    }
}

/// Commodore's mathtrans is good to five or six digits, and its mathieeedoubtrans to twelve or so.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_libraries_on_the_corpus_workbench_give_the_same_answers() {
    let (sandbox, workbench) = (Sandbox::new(), corpus_file("amiga/disks/workbench-1.3.adf"));
    for build in builds() {
        for (library, tolerance) in
            libraries().iter().skip(1).zip([1e-4, 2.0 * f64::EPSILON, 1e-11])
        {
            let mut cases = library.cases();
            // Widening a single is exact, but here Commodore's IEEEDPFieee makes 29.99 of 29.22.
            cases.retain(|case| case.function.forms != [Single, Double]);
            let ours = library.call(&sandbox, &with(&build, &[]), &cases);
            let theirs = library.call(&sandbox, &with(&build, &["--system", &workbench]), &cases);
            for (case, (ours, theirs)) in cases.iter().zip(ours.iter().zip(theirs)) {
                let (offset, arguments) = (case.function.offset, case.arguments);
                let tolerance = if case.function.forms[1] == Single { 2e-7 } else { tolerance };
                for [one, other] in [[ours.value, theirs.value], [ours.second, theirs.second]] {
                    assert!(
                        (one - other).abs() <= tolerance * one.abs().max(1.0),
                        "{} {offset} of {arguments:?}: {ours:?}, {theirs:?}",
                        library.name
                    );
                }
            }
        }
    }
}
