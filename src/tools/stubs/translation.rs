//! The Chinese for each description of the API and of the schemas, from `zh.toml`. The English is
//! the key, so a description that is reworded can't keep a stale translation.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::Value;

use crate::base::Lang;

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("zh.toml")).expect("zh.toml is a table of strings")
});

/// The description in this language, or in English if it has no translation.
pub fn translate(english: &str, lang: Lang) -> &str {
    match lang {
        Lang::En => english,
        Lang::Zh => CHINESE.get(english).map_or(english, String::as_str),
    }
}

/// A JSON Schema as the text of a file, with its titles and descriptions translated.
pub fn translated_schema(mut schema: Value, lang: Lang) -> String {
    translate_descriptions(&mut schema, lang);
    format!("{schema:#}\n")
}

fn translate_descriptions(schema: &mut Value, lang: Lang) {
    match schema {
        Value::Array(items) => {
            for item in items {
                translate_descriptions(item, lang);
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                match value {
                    Value::String(text) if key == "title" || key == "description" => {
                        *text = translate(text, lang).into();
                    }
                    _ => translate_descriptions(value, lang),
                }
            }
        }
        _ => {}
    }
}
