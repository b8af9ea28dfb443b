//! Small changes to sound input, which leave most of its structure as it was.

use serde_json::{Value, json};

use super::Dice;
use crate::base::Random;

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "", " ", ",", ":", "::", ".", "-", "->", "=", "x", "×", "\"", "'", "\\", "{", "}", "{cards}", "[", "]", "#", "\n", "\r", "\t",
    "\0", "\u{1b}[2J", "\u{202e}", "\u{301}", "\u{feff}", "İ", "ß", "ǅ", "，", "　", "１", "【", "杀", "♠", "♥\u{fe0f}", "👩‍👩‍👧", "<hr>",
    "0", "-1", "14", "256", "2000 x ", "99999999999999999999", "1e999", "nan",
];
#[rustfmt::skip]
const NUMBERS: &[i128] = &[
    0, 0, 1, 1, 2, 3, 5, 9, 10, 11, 14, 16, 64, 99, 200, 255, 256, 9_999, 65_535, 65_536, -1, -1, -9_999, i32::MAX as i128,
    i32::MIN as i128, u32::MAX as i128, i64::MAX as i128, i64::MIN as i128, u64::MAX as i128,
];

/// Words, and each character between them.
pub fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = rest
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// One change, often with a piece of `donor`, which is other input of the same kind.
pub fn text(random: &mut Random, text: &str, donor: &str) -> String {
    let (mut own, donated) = (tokens(text), tokens(donor));
    let (at, from) = (random.below(own.len() + 1), random.below(donated.len()));
    let end = (at + 1 + random.below(3)).min(own.len());
    let is_word = |token: &&str| token.starts_with(|c: char| c.is_alphanumeric());
    match random.below(10) {
        0 => drop(own.drain(at..end)),
        1 => drop(own.splice(
            at..at,
            own[at..end].repeat(random.one_of(&[1, 1, 2, 40, 400])),
        )),
        2 => own.insert(at, random.one_of(SCRAPS)),
        3 => drop(own.splice(at..end, [random.one_of(SCRAPS)])),
        4 => own[at..end].reverse(),
        5 | 6 => drop(own.splice(
            at..end,
            donated[from..].iter().copied().take(1 + random.below(6)),
        )),
        _ => {
            let word = donated[from..]
                .iter()
                .copied()
                .find(is_word)
                .unwrap_or_default();
            own[at..]
                .iter_mut()
                .filter(|token| is_word(token))
                .take(1)
                .for_each(|token| *token = word);
        }
    }
    own.concat()
}

pub fn bytes(random: &mut Random, bytes: &mut Vec<u8>) {
    let at = random.below(bytes.len());
    let end = (at + 1 + random.below(40)).min(bytes.len());
    match random.below(6) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        3 => bytes.insert(at, random.one_of(b"\n\0\xff\xe6\"{[9")),
        _ => bytes
            .iter_mut()
            .skip(at)
            .take(1)
            .for_each(|byte| *byte ^= 1 << random.below(8)),
    }
}

/// The JSON pointer of every value inside `value`.
pub fn paths(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields
            .iter()
            .map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        _ => Vec::new(),
    };
    let below = |(key, child): (String, &Value)| {
        std::iter::once(String::new())
            .chain(paths(child))
            .map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(below).collect()
}

/// Changes one value, and says which. Each key is about as likely as its neighbours, however much it holds.
pub fn json(random: &mut Random, root: &mut Value, donor: &Value) -> String {
    let (mut value, mut path) = (root, String::new());
    while children(value) > 0 && (path.is_empty() || !random.one_in(6)) {
        let index = random.below(children(value));
        let key = value
            .as_object()
            .and_then(|fields| fields.keys().nth(index).cloned());
        path += &format!("/{}", key.clone().unwrap_or(index.to_string()));
        value = match key {
            Some(key) => &mut value[key],
            None => &mut value[index],
        };
    }
    change(random, value, &path, donor);
    format!("{path} = {:.300}", value.to_string())
}

fn children(value: &Value) -> usize {
    value
        .as_object()
        .map(|fields| fields.len())
        .or(value.as_array().map(Vec::len))
        .unwrap_or(0)
}

/// A value from a place like `path`, or failing that from anywhere.
fn donation(random: &mut Random, path: &str, donor: &Value) -> Value {
    let key = |path: &str| {
        path.rsplit('/')
            .find(|part| part.parse::<usize>().is_err())
            .map(str::to_string)
    };
    let is_item = |path: &str| {
        path.rsplit('/')
            .next()
            .is_some_and(|last| last.parse::<usize>().is_ok())
    };
    let all = paths(donor);
    let alike: Vec<String> = all
        .iter()
        .filter(|it| key(it) == key(path) && is_item(it) == is_item(path))
        .cloned()
        .collect();
    let among = if alike.is_empty() || random.one_in(8) {
        &all
    } else {
        &alike
    };
    random
        .pick(among)
        .and_then(|path| donor.pointer(path))
        .cloned()
        .unwrap_or_default()
}

fn change(random: &mut Random, value: &mut Value, path: &str, donor: &Value) {
    let number = |random: &mut Random| {
        Value::Number(serde_json::Number::from_i128(random.one_of(NUMBERS)).unwrap())
    };
    let (at, kind) = (random.below(children(value)), random.below(12));
    match value {
        _ if kind == 0 => {
            *value = random.one_of(&[
                json!(null),
                json!(true),
                json!(0.5),
                json!(1e300),
                json!(""),
                json!([]),
                json!({}),
            ]);
        }
        _ if kind < 3 => *value = donation(random, path, donor),
        Value::Null if kind < 8 => *value = donation(random, path, donor),
        Value::Null => *value = number(random),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(old) if kind < 6 => {
            *value = json!(
                old.as_i64()
                    .unwrap_or(0)
                    .saturating_add(random.one_of(&[-1, 1]))
            )
        }
        Value::Number(_) => *value = number(random),
        Value::String(words) => {
            let other = donation(random, path, donor);
            *words = text(random, words, other.as_str().unwrap_or_default());
        }
        Value::Array(items) if items.is_empty() || kind < 5 => {
            let item = if random.one_in(3) {
                number(random)
            } else {
                donation(random, &format!("{path}/0"), donor)
            };
            items.insert(at, item);
        }
        Value::Array(items) => match kind {
            5 | 6 => drop(items.remove(at)),
            7 => items.clear(),
            8 => random.shuffle(items),
            _ => items.extend(vec![items[at].clone(); random.one_of(&[1, 1, 1, 12, 70])]),
        },
        Value::Object(fields) if kind < 7 && !fields.is_empty() => {
            let key = fields.keys().nth(at).cloned().unwrap_or_default();
            let old = fields.shift_remove(&key);
            fields.extend(
                old.filter(|_| kind < 5)
                    .map(|old| (text(random, &key, path), old)),
            );
        }
        Value::Object(fields) => fields.extend(
            donation(random, path, donor)
                .as_object()
                .cloned()
                .unwrap_or_default(),
        ),
    }
}

/// A change to a TOML file's values, or now and then to its syntax.
pub fn toml(random: &mut Random, file: &str, donor: &str) -> String {
    let [value, other] = [file, donor].map(|text| ::toml::from_str::<Value>(text).ok());
    let changed = value
        .zip(other)
        .filter(|_| !random.one_in(5))
        .and_then(|(mut value, other)| {
            json(random, &mut value, &other);
            ::toml::to_string(&value).ok()
        });
    changed.unwrap_or_else(|| text(random, file, donor))
}
