//! The Chinese for each description of the API. The English is the key, so a reworded one can't keep a stale translation.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::Value;

use crate::base::Lang;

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("zh.toml")).expect("zh.toml is a table of strings")
});

pub fn translate(english: &str, lang: Lang) -> &str {
    lang.pick(
        english,
        CHINESE.get(english).map_or(english, String::as_str),
    )
}

/// A JSON Schema as the text of a file.
pub fn schema(mut schema: Value, lang: Lang) -> String {
    translate_within(&mut schema, lang);
    format!("{schema:#}\n")
}

fn translate_within(schema: &mut Value, lang: Lang) {
    schema
        .as_array_mut()
        .into_iter()
        .flatten()
        .for_each(|item| translate_within(item, lang));
    for (key, value) in schema.as_object_mut().into_iter().flatten() {
        match value {
            Value::String(words) if key == "title" || key == "description" => {
                *words = translate(words, lang).into()
            }
            _ => translate_within(value, lang),
        }
    }
}
