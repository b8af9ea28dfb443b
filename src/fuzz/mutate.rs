//! Small changes to valid input, which leave most of its structure as it was.
//!
//! Many changes take a piece from a *donor*, which is other valid input of the same kind.

use serde_json::{Map, Number, Value, json};

use super::random_ext::RandomExt;
use crate::base::Random;

/// Pieces of text that often trouble a parser or a terminal.
const AWKWARD_TEXTS: &[&str] = &[
    "",
    " ",
    ",",
    ":",
    "::",
    ".",
    "-",
    "->",
    "=",
    "x",
    "×",
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "{cards}",
    "[",
    "]",
    "#",
    "\n",
    "\r",
    "\t",
    "\0",
    "\u{1b}[2J",
    "\u{202e}",
    "\u{301}",
    "\u{feff}",
    "İ",
    "ß",
    "ǅ",
    "，",
    "　",
    "１",
    "【",
    "杀",
    "♠",
    "♥\u{fe0f}",
    "👩‍👩‍👧",
    "<hr>",
    "0",
    "-1",
    "14",
    "256",
    "2000 x ",
    "99999999999999999999",
    "1e999",
    "nan",
];

/// Numbers at and around the limits of the games and of the integer types.
const AWKWARD_NUMBERS: &[i128] = &[
    0,
    0,
    1,
    1,
    2,
    3,
    5,
    9,
    10,
    11,
    14,
    16,
    64,
    99,
    200,
    255,
    256,
    9_999,
    65_535,
    65_536,
    -1,
    -1,
    -9_999,
    i32::MAX as i128,
    i32::MIN as i128,
    u32::MAX as i128,
    i64::MAX as i128,
    i64::MIN as i128,
    u64::MAX as i128,
];

/// Bytes that break a line, UTF-8 or JSON.
const AWKWARD_BYTES: &[u8] = b"\n\0\xff\xe6\"{[9";

const MAX_CHANGED_TOKENS: usize = 3;
const MAX_DONATED_TOKENS: usize = 6;
const MAX_CHANGED_BYTES: usize = 40;

/// Splits text into ASCII words and the single characters between them.
fn tokenize(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word_length = rest
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(rest.len());
        let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphanumeric)
}

/// Returns the text with one change.
pub fn text(random: &mut Random, text: &str, donor: &str) -> String {
    let mut tokens = tokenize(text);
    let donor_tokens = tokenize(donor);
    let start = random.between(0, tokens.len());
    let donated = &donor_tokens[random.below(donor_tokens.len())..];
    let end = (start + random.between(1, MAX_CHANGED_TOKENS)).min(tokens.len());

    match random.below(10) {
        0 => {
            tokens.drain(start..end);
        }
        1 => {
            let copies = tokens[start..end].repeat(random.one_of(&[1, 1, 2, 40, 400]));
            tokens.splice(start..start, copies);
        }
        2 => tokens.insert(start, random.one_of(AWKWARD_TEXTS)),
        3 => {
            tokens.splice(start..end, [random.one_of(AWKWARD_TEXTS)]);
        }
        4 => tokens[start..end].reverse(),
        5 | 6 => {
            let count = random.between(1, MAX_DONATED_TOKENS);
            tokens.splice(start..end, donated.iter().copied().take(count));
        }
        // Replacing one word with another is the change most likely to keep the syntax.
        _ => {
            let new_word = donated.iter().copied().find(|token| is_word(token));
            if let Some(word) = tokens[start..].iter_mut().find(|token| is_word(token)) {
                *word = new_word.unwrap_or_default();
            }
        }
    }
    tokens.concat()
}

/// Makes one change to the bytes.
pub fn bytes(random: &mut Random, bytes: &mut Vec<u8>) {
    let start = random.below(bytes.len());
    let end = (start + random.between(1, MAX_CHANGED_BYTES)).min(bytes.len());
    match random.below(6) {
        0 => bytes.truncate(start),
        1 => {
            bytes.drain(start..end);
        }
        2 => {
            let copy = bytes[start..end].to_vec();
            bytes.splice(start..start, copy);
        }
        3 => bytes.insert(start, random.one_of(AWKWARD_BYTES)),
        _ => {
            if let Some(byte) = bytes.get_mut(start) {
                *byte ^= 1 << random.below(u8::BITS as usize);
            }
        }
    }
}

/// Returns a TOML file with a change to its values, or now and then to its syntax.
pub fn toml(random: &mut Random, file: &str, donor: &str) -> String {
    if let Ok(mut value) = ::toml::from_str::<Value>(file)
        && let Ok(donor_value) = ::toml::from_str::<Value>(donor)
        && !random.one_in(5)
    {
        json(random, &mut value, &donor_value);
        // Some values, such as null, can't be written in TOML.
        if let Ok(changed) = ::toml::to_string(&value) {
            return changed;
        }
    }
    text(random, file, donor)
}

/// Changes one value inside `root`, and returns a description of the change. Each key is about as
/// likely as its neighbours, however much it holds.
pub fn json(random: &mut Random, root: &mut Value, donor: &Value) -> String {
    let mut value = root;
    let mut path = String::new();
    while child_count(value) > 0 {
        let is_root = path.is_empty();
        if !is_root && random.one_in(6) {
            break;
        }
        let index = random.below(child_count(value));
        if let Some(fields) = value.as_object() {
            let key = key_at(fields, index);
            path += &format!("/{key}");
            value = &mut value[key];
        } else {
            path += &format!("/{index}");
            value = &mut value[index];
        }
    }
    JsonMutator { random, donor }.change(value, &path);
    format!("{path} = {:.300}", value.to_string())
}

/// The JSON pointer of every value inside `value`.
pub fn paths(value: &Value) -> Vec<String> {
    let mut children = Vec::new();
    if let Value::Object(fields) = value {
        for (key, child) in fields {
            let escaped_key = key.replace('~', "~0").replace('/', "~1");
            children.push((escaped_key, child));
        }
    } else if let Value::Array(items) = value {
        for (index, child) in items.iter().enumerate() {
            children.push((index.to_string(), child));
        }
    }

    let mut all_paths = Vec::new();
    for (key, child) in children {
        all_paths.push(format!("/{key}"));
        for rest in paths(child) {
            all_paths.push(format!("/{key}{rest}"));
        }
    }
    all_paths
}

fn child_count(value: &Value) -> usize {
    match value {
        Value::Object(fields) => fields.len(),
        Value::Array(items) => items.len(),
        _ => 0,
    }
}

fn key_at(fields: &Map<String, Value>, index: usize) -> String {
    fields.keys().nth(index).unwrap().clone()
}

fn is_index(path_part: &str) -> bool {
    path_part.parse::<usize>().is_ok()
}

/// The last part of a JSON pointer that is no index into an array.
fn last_key(path: &str) -> Option<&str> {
    path.rsplit('/').find(|part| !is_index(part))
}

fn is_array_item(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(is_index)
}

struct JsonMutator<'a> {
    random: &'a mut Random,
    donor: &'a Value,
}

impl JsonMutator<'_> {
    /// Changes the value at `path`. One roll out of 12 picks the change: the lowest three replace
    /// a value of any type, and what the others do depends on the type.
    fn change(&mut self, value: &mut Value, path: &str) {
        let child = self.random.below(child_count(value));
        let roll = self.random.below(12);
        match (&mut *value, roll) {
            (_, 0) => *value = self.value_of_any_type(),
            (_, 1..3) | (Value::Null, 3..8) => *value = self.donated_value(path),
            (Value::Bool(flag), _) => *flag = !*flag,
            (Value::Number(number), 3..6) => {
                let step = self.random.one_of(&[-1, 1]);
                *value = json!(number.as_i64().unwrap_or(0).saturating_add(step));
            }
            (Value::Null | Value::Number(_), _) => *value = self.awkward_number(),
            (Value::String(string), _) => {
                let donated = self.donated_value(path);
                *string = text(self.random, string, donated.as_str().unwrap_or_default());
            }
            (Value::Array(items), _) if items.is_empty() || roll < 5 => {
                items.insert(child, self.new_item(path));
            }
            (Value::Array(items), 5 | 6) => {
                items.remove(child);
            }
            (Value::Array(items), 7) => items.clear(),
            (Value::Array(items), 8) => self.random.shuffle(items),
            (Value::Array(items), _) => {
                let copies = self.random.one_of(&[1, 1, 1, 12, 70]);
                items.extend(vec![items[child].clone(); copies]);
            }
            (Value::Object(fields), 3 | 4) if !fields.is_empty() => {
                let key = key_at(fields, child);
                let field = fields.shift_remove(&key).unwrap();
                fields.insert(text(self.random, &key, path), field);
            }
            (Value::Object(fields), 5 | 6) if !fields.is_empty() => {
                fields.shift_remove(&key_at(fields, child));
            }
            (Value::Object(fields), _) => {
                if let Value::Object(donated) = self.donated_value(path) {
                    fields.extend(donated);
                }
            }
        }
    }

    fn value_of_any_type(&mut self) -> Value {
        self.random.one_of(&[
            json!(null),
            json!(true),
            json!(0.5),
            json!(1e300),
            json!(""),
            json!([]),
            json!({}),
        ])
    }

    fn awkward_number(&mut self) -> Value {
        let number = self.random.one_of(AWKWARD_NUMBERS);
        Value::Number(Number::from_i128(number).unwrap())
    }

    fn new_item(&mut self, array_path: &str) -> Value {
        if self.random.one_in(3) {
            self.awkward_number()
        } else {
            self.donated_value(&format!("{array_path}/0"))
        }
    }

    /// A value of the donor's, mostly from a place like `path`.
    fn donated_value(&mut self, path: &str) -> Value {
        let all_paths = paths(self.donor);
        let similar_paths: Vec<String> = all_paths
            .iter()
            .filter(|other| last_key(other) == last_key(path))
            .filter(|other| is_array_item(other) == is_array_item(path))
            .cloned()
            .collect();
        let candidates = if similar_paths.is_empty() || self.random.one_in(8) {
            all_paths
        } else {
            similar_paths
        };
        match self.random.pick(&candidates) {
            Some(donor_path) => self.donor.pointer(donor_path).cloned().unwrap_or_default(),
            None => Value::Null,
        }
    }
}
