//! Expressions of numbers, labels, registers and memory: the debugger's addresses and conditions.

mod parser;

use std::{fmt, str::FromStr};

use super::{Symbols, View, registers::Part};
use crate::machine::{Access, Address, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    text: String,
    root: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    Number(i64),
    Name(String),
    Memory { bytes: u32, address: Box<Node> },
    Binary(Operator, Box<Node>, Box<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    LogicalOr,
    LogicalAnd,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Or,
    Xor,
    And,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Expression {
    /// `access` is the one that set a watch off, and gives `value` and `address` their meaning.
    pub fn evaluate(&self, view: View, access: Option<Access>) -> Result<i64, Refusal> {
        self.root.evaluate(view, access)
    }

    /// Refuses a name that means nothing, even where evaluation would not reach it.
    pub fn check_names(&self, view: View, access: Option<Access>) -> Result<(), Refusal> {
        let mut names = Vec::new();
        self.root.collect_names(&mut names);
        names.into_iter().try_for_each(|name| look_up(name, view, access).map(drop))
    }

    /// Whether only a new symbol file can change its value.
    pub fn is_fixed_by(&self, symbols: &Symbols) -> bool {
        let mut names = Vec::new();
        self.root.collect_names(&mut names);
        !self.text.contains('[') && names.iter().all(|name| symbols.value(name).is_some())
    }
}

impl FromStr for Expression {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Ok(Self {
            root: parser::parse(text)?,
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
        })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Node {
    fn evaluate(&self, view: View, access: Option<Access>) -> Result<i64, Refusal> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(name) => look_up(name, view, access),
            Self::Memory { bytes, address } => {
                let start = view.wrap(address.evaluate(view, access)? as u32);
                Ok(view.number(start.into(), *bytes).into())
            }
            Self::Binary(operator, left, right) => match (operator, left.evaluate(view, access)?) {
                (Operator::LogicalAnd, 0) => Ok(0),
                (Operator::LogicalOr, left) if left != 0 => Ok(1),
                (_, left) => operator.apply(left, right.evaluate(view, access)?),
            },
        }
    }

    fn collect_names<'a>(&'a self, names: &mut Vec<&'a str>) {
        match self {
            Self::Number(_) => {}
            Self::Name(name) => names.push(name),
            Self::Memory { address, .. } => address.collect_names(names),
            Self::Binary(_, left, right) => {
                left.collect_names(names);
                right.collect_names(names);
            }
        }
    }
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> Result<i64, Refusal> {
        let places = right.clamp(0, 63);
        Ok(match self {
            Self::LogicalOr => (left != 0 || right != 0).into(),
            Self::LogicalAnd => (left != 0 && right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::And => left & right,
            Self::ShiftLeft => left << places,
            Self::ShiftRight => left >> places,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide | Self::Remainder if right == 0 => {
                return Err(Refusal::new("division by zero"));
            }
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
        })
    }
}

/// A register comes before a label, and a label before the debugger's own names.
fn look_up(name: &str, view: View, access: Option<Access>) -> Result<i64, Refusal> {
    let register = Part::find(view.machine, name).map(|part| part.value());
    if let Some(value) = register.or_else(|| view.symbols.value(name)) {
        return Ok(value.into());
    }
    match (name.to_ascii_lowercase().as_str(), access) {
        ("frame", _) => Ok(view.machine.now().frame as i64),
        ("cycle", _) => Ok(view.machine.now().cycle.into()),
        ("value", Some(access)) => Ok(access.value.into()),
        ("address", Some(access)) => Ok(access.address.into()),
        _ => Err(Refusal(format!("{name:?} is neither a register nor a known label"))),
    }
}

/// `[BANK:]ADDR`, where the address is an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub bank: Option<u8>,
    pub offset: Expression,
}

impl Place {
    pub fn locate(&self, view: View) -> Result<Address, Refusal> {
        let value = self.offset.evaluate(view, None)?;
        let wraps = view.processor().has_spare_address_bits;
        let offset = u32::try_from(value).ok().map(|it| if wraps { view.wrap(it) } else { it });
        let address = offset.map(|offset| Address { bank: self.bank, offset });
        address.filter(|&it| view.machine.peek(it).is_some()).ok_or_else(|| {
            let bank = self.bank.map(|bank| format!("{bank}:")).unwrap_or_default();
            Refusal(format!("the {} has no address {bank}{value}", view.machine.profile().name))
        })
    }
}

impl From<u32> for Place {
    fn from(address: u32) -> Self {
        let offset = Expression { text: address.to_string(), root: Node::Number(address.into()) };
        Self { bank: None, offset }
    }
}
