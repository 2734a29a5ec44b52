//! Tests of every system, and what the systems' own tests share.

mod contract;
pub mod toy;
mod toy_tests;

use ciborium::Value;

/// The wanted values in a capture's chips, for a test to damage. Of an array it takes only the first
/// `max_items`, since the rest are alike.
pub fn values_in(
    value: &mut Value,
    max_items: usize,
    wants: fn(&Value) -> bool,
) -> Vec<&mut Value> {
    let within = |it| values_in(it, max_items, wants);
    match value {
        Value::Array(items) => items.iter_mut().take(max_items).flat_map(within).collect(),
        Value::Map(fields) => fields.iter_mut().map(|(_, it)| it).flat_map(within).collect(),
        _ => Vec::from_iter(wants(value).then_some(value)),
    }
}

pub fn numbers_in(value: &mut Value, max_items: usize) -> Vec<&mut Value> {
    values_in(value, max_items, Value::is_integer)
}
