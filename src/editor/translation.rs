//! The Chinese for each description of the API. The English is the key, so a reworded one can't keep a stale translation.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::table::Lang;

static CHINESE: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("zh.toml")).expect("zh.toml is a table of strings"));

pub fn translate(english: &str, lang: Lang) -> &str {
    lang.pick(english, CHINESE.get(english).map_or(english, String::as_str))
}
