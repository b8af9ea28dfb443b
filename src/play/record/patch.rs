//! Differences between JSON values, so that a record holds only what changes.
//!
//! As in a JSON merge patch, an object changes the fields that it names, `null` removes one, and anything else replaces
//! the value. Unlike there, a list is edited in place, by `{"#": {INDEX: PATCH}}` or `{"#": [AT, REMOVED, ITEM...]}`.

use serde_json::{Map, Value, json};

const EDIT: &str = "#";

/// `None` if they are the same.
pub fn difference(old: &Value, new: &Value) -> Option<Value> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let changed = new.iter().filter_map(|(key, value)| {
                difference(old.get(key).unwrap_or(&Value::Null), value)
                    .map(|patch| (key.clone(), patch))
            });
            let gone = old
                .iter()
                .filter(|(key, value)| !new.contains_key(*key) && !value.is_null());
            let fields: Map<_, _> = changed
                .chain(gone.map(|(key, _)| (key.clone(), Value::Null)))
                .collect();
            (!fields.is_empty()).then(|| fields.into())
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let items = old.iter().zip(new).enumerate();
            let items: Map<_, _> = items
                .filter_map(|(index, (old, new))| Some((index.to_string(), difference(old, new)?)))
                .collect();
            (!items.is_empty()).then(|| json!({ EDIT: items }))
        }
        (Value::Array(old), Value::Array(new)) if !old.is_empty() && !new.is_empty() => {
            let same = |(old, new): &(&Value, &Value)| difference(old, new).is_none();
            let head = old.iter().zip(new).take_while(same).count();
            let tail = old[head..]
                .iter()
                .rev()
                .zip(new[head..].iter().rev())
                .take_while(same)
                .count();
            let added = new[head..new.len() - tail]
                .iter()
                .cloned()
                .map(without_nulls);
            let splice: Vec<Value> = [head.into(), (old.len() - head - tail).into()]
                .into_iter()
                .chain(added)
                .collect();
            Some(json!({ EDIT: splice }))
        }
        _ => (old != new).then(|| without_nulls(new.clone())),
    }
}

/// `None` if the patch doesn't fit.
pub fn apply(value: &mut Value, patch: &Value) -> Option<()> {
    match (&mut *value, patch.get(EDIT), patch) {
        (Value::Array(items), Some(Value::Object(edits)), _) => {
            for (index, patch) in edits {
                apply(items.get_mut(index.parse::<usize>().ok()?)?, patch)?;
            }
        }
        (Value::Array(items), Some(Value::Array(splice)), _) => {
            let number = |index: usize| usize::try_from(splice.get(index)?.as_u64()?).ok();
            let range = number(0)?
                ..number(0)?
                    .checked_add(number(1)?)
                    .filter(|end| *end <= items.len())?;
            items.splice(range, splice[2..].iter().cloned());
        }
        (_, Some(_), _) => return None,
        (Value::Object(fields), _, Value::Object(patch)) => {
            for (key, patch) in patch {
                match patch {
                    Value::Null => drop(fields.remove(key)),
                    _ => apply(fields.entry(key).or_insert(Value::Null), patch)?,
                }
            }
        }
        _ => *value = patch.clone(),
    }
    Some(())
}

/// A field that is absent reads as `null`.
pub fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, it)| (key, without_nulls(it)))
            .collect(),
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
