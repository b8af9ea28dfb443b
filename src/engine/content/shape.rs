//! Describes a TOML format once, for both its checks and its JSON Schema.

use serde_json::{Map, Value as Json, json};

use super::TomlValue;
use crate::base::Keyword;

/// What a TOML value may be.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Bool,
    String,
    /// Letters of any script, digits and `_`.
    Id,
    /// The least and the most, inclusive.
    Integer(i64, i64),
    /// Like `Integer`, but it may have a fraction.
    Number(f64, f64),
    /// One of a few words; see [`Shape::keyword`].
    Word(fn() -> Vec<&'static str>),
    /// A string, or a table with `en` and `zh`.
    Text,
    /// A number, boolean or string, or a list of them.
    Param,
    /// Any value. Whoever reads it checks it.
    Any,
    List(&'static Shape),
    /// A table with keys of the author's choice.
    Map(&'static Shape),
    /// A table with only these keys.
    Table(&'static [TomlKey]),
    /// A table with these keys, and others of the author's choice that have the given shape. The
    /// type of a key's value tells which of the two it is, so a fixed key that a later version
    /// adds doesn't clash with an author's.
    Open(&'static [TomlKey], &'static Shape),
    /// The first of these that has the value's TOML type.
    Either(&'static [Shape]),
}

/// A key that a table may have.
#[derive(Clone, Copy, Debug)]
pub struct TomlKey {
    pub name: &'static str,
    pub shape: Shape,
    /// Its description in the JSON Schema.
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

const JSON_SCHEMA_DIALECT: &str = "http://json-schema.org/draft-07/schema#";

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

    /// The value of an option of any kind.
    pub const OPTION_VALUE: Shape =
        Shape::Either(&[Shape::Bool, Shape::Integer(0, i64::MAX), Shape::String]);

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

    /// The form of this shape that is a table, if it has one.
    fn table_form(&self) -> Option<&Shape> {
        match self.expanded() {
            table @ (Shape::Table(_) | Shape::Map(_) | Shape::Open(..)) => Some(table),
            Shape::Either(shapes) => shapes.iter().find_map(Shape::table_form),
            _ => None,
        }
    }

    /// The keys that a table of this shape is known to have.
    pub(super) fn fixed_keys(&self) -> &'static [TomlKey] {
        match self.table_form() {
            Some(Shape::Table(keys) | Shape::Open(keys, _)) => keys,
            _ => &[],
        }
    }

    /// The shape of the values under keys of the author's choice, if a table may have any.
    pub(super) fn of_other_keys(&self) -> Option<&'static Shape> {
        match self.table_form() {
            Some(Shape::Map(others) | Shape::Open(_, others)) => Some(others),
            _ => None,
        }
    }

    /// The shape of what a table holds under `name`.
    pub(super) fn of_key(&self, name: &str) -> Option<&'static Shape> {
        match self.fixed_keys().iter().find(|key| key.name == name) {
            Some(key) => Some(&key.shape),
            None => self.of_other_keys(),
        }
    }

    /// The form of this shape that has the same TOML type as `value`.
    pub(super) fn form_for(&self, value: &TomlValue) -> Option<&Shape> {
        match (self.expanded(), value) {
            (Shape::Either(shapes), _) => shapes.iter().find_map(|shape| shape.form_for(value)),
            (Shape::Any, _)
            | (Shape::Bool, TomlValue::Bool(_))
            | (Shape::String | Shape::Id | Shape::Word(_), TomlValue::String(_))
            | (Shape::Integer(..) | Shape::Number(..), TomlValue::Integer(_))
            | (Shape::Number(..), TomlValue::Float(_))
            | (Shape::List(_), TomlValue::List(_))
            | (Shape::Map(_) | Shape::Table(_) | Shape::Open(..), TomlValue::Table(_)) => {
                Some(self)
            }
            _ => None,
        }
    }

    /// Whether `value` is of the right TOML type. It may still be out of range or the like.
    pub(super) fn has_type_of(&self, value: &TomlValue) -> bool {
        self.form_for(value).is_some()
    }

    /// A JSON Schema for files of this shape.
    pub fn json_schema(&self, title: &str) -> Json {
        let mut schema = Map::new();
        schema.insert("$schema".into(), JSON_SCHEMA_DIALECT.into());
        schema.insert("title".into(), title.into());
        if let Json::Object(body) = self.value_schema() {
            schema.extend(body);
        }
        Json::Object(schema)
    }

    fn value_schema(&self) -> Json {
        match *self.expanded() {
            Shape::Any => json!({}),
            Shape::Bool => json!({ "type": "boolean" }),
            Shape::String | Shape::Id => json!({ "type": "string" }),
            Shape::Integer(min, max) => {
                json!({ "type": "integer", "minimum": min, "maximum": max })
            }
            Shape::Number(f64::MIN, f64::MAX) => json!({ "type": "number" }),
            Shape::Number(min, max) => json!({ "type": "number", "minimum": min, "maximum": max }),
            Shape::Word(words) => json!({ "type": "string", "enum": words() }),
            Shape::List(item) => json!({ "type": "array", "items": item.value_schema() }),
            Shape::Either(shapes) => {
                let choices: Vec<Json> = shapes.iter().map(Shape::value_schema).collect();
                json!({ "anyOf": choices })
            }
            _ => self.table_schema(),
        }
    }

    fn table_schema(&self) -> Json {
        let keys = self.fixed_keys();
        let mut properties = Map::new();
        for key in keys {
            let mut property = key.shape.value_schema();
            property["description"] = key.doc.into();
            properties.insert(key.name.into(), property);
        }
        let others = self
            .of_other_keys()
            .map_or(Json::Bool(false), Shape::value_schema);
        let mut schema =
            json!({ "type": "object", "properties": properties, "additionalProperties": others });

        let required: Vec<&str> = keys
            .iter()
            .filter(|key| key.required)
            .map(|key| key.name)
            .collect();
        if required.is_empty() {
            return schema;
        }
        if keys.iter().any(|key| key.name == "override") {
            schema["anyOf"] = json!([{ "required": required }, { "required": ["override"] }]);
        } else {
            schema["required"] = json!(required);
        }
        schema
    }
}
