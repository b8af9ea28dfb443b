//! A TOML tree in which every key and value knows its place.

use crate::base::source::{Diagnostic, Location};
use crate::base::{Keyword, Text};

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

#[derive(Clone, Debug)]
pub struct TomlEntry {
    pub key: String,
    /// The key's place.
    pub location: Location,
    pub node: Node,
}

/// A tree has been checked against its [`Shape`](super::Shape) when it is read, so a getter that finds nothing has
/// nothing to report: the value was left out, or was wrong and has been reported.
impl Node {
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()
            .iter()
            .find(|entry| entry.key == key)
            .map(|entry| &entry.node)
    }

    pub fn entries(&self) -> &[TomlEntry] {
        if let TomlValue::Table(entries) = &self.value {
            entries
        } else {
            &[]
        }
    }

    pub fn into_entries(self) -> Vec<TomlEntry> {
        if let TomlValue::Table(entries) = self.value {
            entries
        } else {
            Vec::new()
        }
    }

    pub fn items(&self) -> &[Node] {
        if let TomlValue::List(items) = &self.value {
            items
        } else {
            &[]
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let TomlValue::String(string) = &self.value {
            Some(string)
        } else {
            None
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        if let TomlValue::Integer(number) = self.value {
            Some(number)
        } else {
            None
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let TomlValue::Float(number) = self.value {
            Some(number)
        } else {
            self.as_integer().map(|n| n as f64)
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let TomlValue::Bool(flag) = self.value {
            Some(flag)
        } else {
            None
        }
    }

    /// A plain string, or `{ en, zh }` with each standing in for the other.
    pub fn as_text(&self) -> Option<Text> {
        let (en, zh) = (self.string("en").or(self.as_str()), self.string("zh"));
        Some(Text {
            en: en.or(zh)?.into(),
            zh: zh.or(en)?.into(),
        })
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

    pub fn error(&self, message: Text) -> Diagnostic {
        self.place(Diagnostic::error(message))
    }

    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.location.clone())
    }

    /// The value, or nothing after reporting the failure at this node.
    pub fn report<T>(
        &self,
        result: Result<T, Diagnostic>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<T> {
        result
            .map_err(|failure| diagnostics.push(self.place(failure)))
            .ok()
    }
}

impl TomlEntry {
    pub fn error(&self, message: Text) -> Diagnostic {
        Diagnostic::error(message).at(self.location.clone())
    }
}
