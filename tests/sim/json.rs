//! Reads the JSON that commands print. Each function panics if the value is missing, so that two
//! missing values can't pass as equal.

use serde_json::Value;

#[track_caller]
pub fn count(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub fn keys(object: &Value) -> Vec<&str> {
    let object = object.as_object().unwrap();
    object.keys().map(String::as_str).collect()
}

/// The sum of one field over all the values of an object.
#[track_caller]
pub fn total(object: &Value, field: &str) -> u64 {
    let entries = object.as_object().unwrap().values();
    entries.map(|entry| count(&entry[field])).sum()
}
