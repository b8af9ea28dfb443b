//! A TOML tree in which every key and value has its location.

use crate::base::source::{Diagnostic, Location};
use crate::base::{Keyword, Text};

/// A TOML value and where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: TomlValue,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum TomlValue {
    String(String),
    Integer(i64),
    Float(f64),
    Bool(bool),
    List(Vec<Node>),
    /// In file order.
    Table(Vec<TomlEntry>),
    /// A wrong value that has been reported. It stays so that its key doesn't count as missing.
    Invalid,
}

/// One key of a table, with its value.
#[derive(Clone, Debug)]
pub struct TomlEntry {
    pub key: String,
    /// The location of the key.
    pub location: Location,
    pub node: Node,
}

/// A tree is checked against its [`Shape`](super::Shape) when it is read. So a getter that finds
/// nothing has nothing to report: the value was left out, or was wrong and has been reported.
impl Node {
    /// The value under `key`, if this is a table.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().find(|entry| entry.key == key)?;
        Some(&entry.node)
    }

    /// Empty unless this is a table.
    pub fn entries(&self) -> &[TomlEntry] {
        match &self.value {
            TomlValue::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn into_entries(self) -> Vec<TomlEntry> {
        match self.value {
            TomlValue::Table(entries) => entries,
            _ => Vec::new(),
        }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            TomlValue::List(items) => items,
            _ => &[],
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            TomlValue::String(string) => Some(string),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self.value {
            TomlValue::Integer(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self.value {
            TomlValue::Float(number) => Some(number),
            TomlValue::Integer(number) => Some(number as f64),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.value {
            TomlValue::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    /// A string, a whole number or a boolean, as it would be typed in a flag.
    pub fn as_typed(&self) -> Option<String> {
        match &self.value {
            TomlValue::String(string) => Some(string.clone()),
            TomlValue::Integer(number) => Some(number.to_string()),
            TomlValue::Bool(flag) => Some(flag.to_string()),
            _ => None,
        }
    }

    /// A plain string, or `{ en, zh }`.
    pub fn as_text(&self) -> Option<Text> {
        let en = self.string("en").or(self.as_str());
        text_from_either(en, self.string("zh"))
    }

    pub fn string(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn integer<T: TryFrom<i64>>(&self, key: &str) -> Option<T> {
        self.get(key)?.as_integer()?.try_into().ok()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key)?.as_bool()
    }

    pub fn keyword<K: Keyword>(&self, key: &str) -> Option<K> {
        K::parse(self.string(key)?)
    }

    pub fn text(&self, key: &str) -> Option<Text> {
        self.get(key)?.as_text()
    }

    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    pub fn table(&self, key: &str) -> &[TomlEntry] {
        self.get(key).map_or(&[], Node::entries)
    }

    /// The keys of the table under `key`.
    pub(super) fn keys_of(&self, key: &str) -> Vec<&str> {
        let entries = self.table(key).iter();
        entries.map(|entry| entry.key.as_str()).collect()
    }

    /// The strings in the list under `key`, each with its node.
    pub fn strings(&self, key: &str) -> impl Iterator<Item = (&str, &Node)> {
        self.list(key)
            .iter()
            .filter_map(|item| Some((item.as_str()?, item)))
    }

    /// Whether nothing in it was wrong.
    pub fn is_valid(&self) -> bool {
        !matches!(self.value, TomlValue::Invalid)
            && self.items().iter().all(Node::is_valid)
            && self.entries().iter().all(|entry| entry.node.is_valid())
    }

    /// Whether this table has `override = true`. A wrong value there counts too, since the author
    /// most likely meant it, and treating the table as new would only cause more errors.
    pub(super) fn is_override(&self) -> bool {
        self.get("override")
            .is_some_and(|flag| flag.as_bool() != Some(false))
    }

    /// An error located at this node.
    pub fn error(&self, message: Text) -> Diagnostic {
        self.locate(Diagnostic::error(message))
    }

    /// Gives a diagnostic the location of this node.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.location.clone())
    }

    /// The value, or nothing after reporting the failure at this node.
    pub fn report<T>(
        &self,
        result: Result<T, Diagnostic>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                diagnostics.push(self.locate(error));
                None
            }
        }
    }
}

impl TomlEntry {
    /// An error located at the key.
    pub fn error(&self, message: Text) -> Diagnostic {
        Diagnostic::error(message).at(self.location.clone())
    }

    /// A definition's `name`, or else its id.
    pub(super) fn display_name(&self) -> Text {
        let name = self.node.text("name");
        name.unwrap_or_else(|| Text::same(&self.key))
    }
}

/// A text in which a language that is left out takes the words of the other.
pub(super) fn text_from_either(en: Option<&str>, zh: Option<&str>) -> Option<Text> {
    Some(Text {
        en: en.or(zh)?.into(),
        zh: zh.or(en)?.into(),
    })
}
