//! Describes a TOML format once, for both its checks and its JSON Schema.

use serde_json::{Map, Value as Json, json};

use crate::base::Keyword;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Bool,
    String,
    /// Letters of any script, digits and `_`.
    Id,
    /// The least and the most, inclusive.
    Integer(i64, i64),
    Number(f64, f64),
    /// One of a few words; see [`Shape::keyword`].
    Word(fn() -> Vec<&'static str>),
    /// A string, or a table with `en` and `zh`.
    Text,
    /// A number, boolean or string, or a list of them.
    Param,
    List(&'static Shape),
    /// A table with keys of the author's choice.
    Map(&'static Shape),
    Table(&'static [TomlKey]),
    /// A table with these keys, and others of the author's choice that have the given shape. The type of its value
    /// tells which a key is, so a new key takes no name from an author.
    Open(&'static [TomlKey], &'static Shape),
    /// The first of these that has the value's TOML type.
    Either(&'static [Shape]),
}

#[derive(Clone, Copy, Debug)]
pub struct TomlKey {
    pub name: &'static str,
    pub shape: Shape,
    pub doc: &'static str,
    /// A table with `override = true` may leave it out all the same.
    pub required: bool,
}

impl TomlKey {
    pub const fn optional(name: &'static str, shape: Shape, doc: &'static str) -> TomlKey {
        TomlKey {
            name,
            shape,
            doc,
            required: false,
        }
    }

    pub const fn required(name: &'static str, shape: Shape, doc: &'static str) -> TomlKey {
        TomlKey {
            name,
            shape,
            doc,
            required: true,
        }
    }
}

const LANGUAGES: &[TomlKey] = &[
    TomlKey::optional("en", Shape::String, "In English."),
    TomlKey::optional("zh", Shape::String, "In Chinese."),
];

const SCALAR: Shape = Shape::Either(&[
    Shape::Number(f64::MIN, f64::MAX),
    Shape::Bool,
    Shape::String,
]);

impl Shape {
    pub const STRINGS: Shape = Shape::List(&Shape::String);

    pub const fn keyword<K: Keyword>() -> Shape {
        Shape::Word(|| K::words().collect())
    }

    /// Spells out the shapes that stand for a choice of others.
    pub(super) fn expanded(&self) -> &Shape {
        match self {
            Shape::Text => &Shape::Either(&[Shape::String, Shape::Table(LANGUAGES)]),
            Shape::Param => &Shape::Either(&[SCALAR, Shape::List(&SCALAR)]),
            shape => shape,
        }
    }

    /// A table's fixed keys, and the shape of any others that it may have.
    pub(super) fn keys(&self) -> Option<(&'static [TomlKey], Option<&'static Shape>)> {
        match *self.expanded() {
            Shape::Table(keys) => Some((keys, None)),
            Shape::Map(others) => Some((&[], Some(others))),
            Shape::Open(keys, others) => Some((keys, Some(others))),
            Shape::Either(shapes) => shapes.iter().find_map(Shape::keys),
            _ => None,
        }
    }

    /// The shape of what a table holds under `name`.
    pub(super) fn of_key(&self, name: &str) -> Option<&'static Shape> {
        let (keys, others) = self.keys()?;
        keys.iter()
            .find(|key| key.name == name)
            .map(|key| &key.shape)
            .or(others)
    }

    /// A JSON Schema for files of this shape.
    pub fn json_schema(&self, title: &str) -> Json {
        let mut schema =
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title });
        if let (Json::Object(schema), Json::Object(body)) = (&mut schema, self.describe()) {
            schema.extend(body);
        }
        schema
    }

    fn describe(&self) -> Json {
        match *self.expanded() {
            Shape::Bool => json!({ "type": "boolean" }),
            Shape::String | Shape::Id => json!({ "type": "string" }),
            Shape::Integer(least, most) => {
                json!({ "type": "integer", "minimum": least, "maximum": most })
            }
            Shape::Number(f64::MIN, f64::MAX) => json!({ "type": "number" }),
            Shape::Number(least, most) => {
                json!({ "type": "number", "minimum": least, "maximum": most })
            }
            Shape::Word(words) => json!({ "type": "string", "enum": words() }),
            Shape::List(item) => json!({ "type": "array", "items": item.describe() }),
            Shape::Either(shapes) => {
                json!({ "anyOf": shapes.iter().map(Shape::describe).collect::<Vec<_>>() })
            }
            _ => self.describe_table(),
        }
    }

    fn describe_table(&self) -> Json {
        let (keys, others) = self.keys().unwrap_or_default();
        let mut properties = Map::new();
        for key in keys {
            let mut property = key.shape.describe();
            property["description"] = key.doc.into();
            properties.insert(key.name.into(), property);
        }
        let others = others.map_or(Json::Bool(false), Shape::describe);
        let mut schema =
            json!({ "type": "object", "properties": properties, "additionalProperties": others });
        let required: Vec<_> = keys
            .iter()
            .filter(|key| key.required)
            .map(|key| key.name)
            .collect();
        if !required.is_empty() && keys.iter().any(|key| key.name == "override") {
            schema["anyOf"] = json!([{ "required": required }, { "required": ["override"] }]);
        } else if !required.is_empty() {
            schema["required"] = json!(required);
        }
        schema
    }
}
