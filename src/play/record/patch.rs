//! Differences between JSON values, so that a record holds only what changes.
//!
//! As in a JSON merge patch, an object changes the fields that it names, `null` removes one, and
//! anything else replaces the value. Unlike there, a list is edited in place, by `{"#": {INDEX:
//! PATCH}}` or `{"#": [AT, REMOVED, ITEM...]}`.

use serde_json::{Map, Value, json};

const EDIT: &str = "#";

/// `None` if they are the same.
pub fn difference(old: &Value, new: &Value) -> Option<Value> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => changed_fields(old, new),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => changed_items(old, new),
        (Value::Array(old), Value::Array(new)) if !old.is_empty() && !new.is_empty() => {
            Some(splice_between(old, new))
        }
        _ if old == new => None,
        _ => Some(without_nulls(new.clone())),
    }
}

fn changed_fields(old: &Map<String, Value>, new: &Map<String, Value>) -> Option<Value> {
    let mut patch = Map::new();
    for (key, value) in new {
        if let Some(change) = difference(old.get(key).unwrap_or(&Value::Null), value) {
            patch.insert(key.clone(), change);
        }
    }
    for (key, value) in old {
        if !new.contains_key(key) && !value.is_null() {
            patch.insert(key.clone(), Value::Null);
        }
    }
    if patch.is_empty() {
        None
    } else {
        Some(patch.into())
    }
}

/// For lists of the same length.
fn changed_items(old: &[Value], new: &[Value]) -> Option<Value> {
    let mut edits = Map::new();
    for (index, (old, new)) in old.iter().zip(new).enumerate() {
        if let Some(change) = difference(old, new) {
            edits.insert(index.to_string(), change);
        }
    }
    if edits.is_empty() {
        None
    } else {
        Some(json!({ EDIT: edits }))
    }
}

/// Replaces what lies between the beginning and the end that two lists share.
fn splice_between(old: &[Value], new: &[Value]) -> Value {
    let head = shared_length(old.iter(), new.iter());
    let tail = shared_length(old[head..].iter().rev(), new[head..].iter().rev());
    let removed = old.len() - head - tail;
    let mut splice = vec![json!(head), json!(removed)];
    for added in &new[head..new.len() - tail] {
        splice.push(without_nulls(added.clone()));
    }
    json!({ EDIT: splice })
}

fn shared_length<'a>(
    old: impl Iterator<Item = &'a Value>,
    new: impl Iterator<Item = &'a Value>,
) -> usize {
    let pairs = old.zip(new);
    pairs
        .take_while(|(old, new)| difference(old, new).is_none())
        .count()
}

/// `None` if the patch doesn't fit.
pub fn apply(value: &mut Value, patch: &Value) -> Option<()> {
    if let Some(edit) = patch.get(EDIT) {
        return edit_list(value.as_array_mut()?, edit);
    }
    let (Value::Object(fields), Value::Object(changes)) = (&mut *value, patch) else {
        *value = patch.clone();
        return Some(());
    };
    for (key, change) in changes {
        if change.is_null() {
            fields.remove(key);
        } else {
            apply(fields.entry(key).or_insert(Value::Null), change)?;
        }
    }
    Some(())
}

fn edit_list(items: &mut Vec<Value>, edit: &Value) -> Option<()> {
    if let Value::Object(edits) = edit {
        for (index, patch) in edits {
            let index: usize = index.parse().ok()?;
            apply(items.get_mut(index)?, patch)?;
        }
        return Some(());
    }
    let [start, removed, added @ ..] = &edit.as_array()?[..] else {
        return None;
    };
    let start = as_index(start)?;
    let end = start.checked_add(as_index(removed)?)?;
    if end > items.len() {
        return None;
    }
    items.splice(start..end, added.iter().cloned());
    Some(())
}

fn as_index(number: &Value) -> Option<usize> {
    number.as_u64()?.try_into().ok()
}

/// A field that is absent reads as `null`.
pub fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            let present = fields.into_iter().filter(|(_, field)| !field.is_null());
            present
                .map(|(key, field)| (key, without_nulls(field)))
                .collect()
        }
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
        prop_oneof![Just(Value::Null), (0..3).prop_map(Value::from)].prop_recursive(
            3,
            24,
            4,
            |inner| {
                let fields = prop::collection::vec(
                    (prop::sample::select(&["a", "b", "c"][..]), inner.clone()),
                    0..3,
                );
                let list = prop::collection::vec(inner, 0..4);
                prop_oneof![
                    list.prop_map(Value::from),
                    fields.prop_map(|fields| fields.into_iter().collect())
                ]
            },
        )
    }

    proptest! {
        #[test]
        fn a_patch_turns_the_old_value_into_the_new(old in values(), new in values()) {
            let mut patched = without_nulls(old.clone());
            if let Some(patch) = difference(&old, &new) {
                prop_assert!(apply(&mut patched, &patch).is_some());
            }
            prop_assert_eq!(patched, without_nulls(new));
        }
    }

    #[test]
    fn a_patch_that_does_not_fit_is_refused() {
        for patch in [
            json!({"#": {"2": 1}}),
            json!({"#": [1, 2]}),
            json!({"#": []}),
            json!({"#": {"0": {"#": 1}}}),
        ] {
            assert_eq!(apply(&mut json!([1, 2]), &patch), None, "{patch}");
        }
    }
}
