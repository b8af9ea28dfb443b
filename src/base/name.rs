//! Interned names. The interner only grows, so a name stays valid across reloads.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Interned text is never freed, so text from scripts and sockets may add only this many bytes.
const MAX_UNTRUSTED_BYTES: usize = 32 << 20;
const BYTES_PER_ENTRY: usize = 64;

/// A word or an id (`pack:id`) that is copied and compared as a pointer.
#[derive(Clone, Copy)]
pub struct Name(&'static InternedName);

struct InternedName {
    text: &'static str,
    pack_and_bare: Option<(Name, Name)>,
}

#[derive(Default)]
struct Interner {
    names: FxHashMap<&'static str, Name>,
    bytes: usize,
}

static INTERNER: LazyLock<RwLock<Interner>> = LazyLock::new(RwLock::default);

/// A [`Name`] for a literal, interned once.
macro_rules! name {
    ($text:literal) => {{
        static NAME: std::sync::LazyLock<$crate::base::Name> =
            std::sync::LazyLock::new(|| $crate::base::Name::new($text));
        *NAME
    }};
}

impl Name {
    pub fn new(text: &str) -> Name {
        if let Some(name) = Name::existing(text) {
            return name;
        }
        let pack_and_bare = text
            .split_once(':')
            .filter(|(_, bare)| !bare.contains(':'))
            .map(|(pack, bare)| (Name::new(pack), Name::new(bare)));
        let mut interner = INTERNER.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(name) = interner.names.get(text) {
            return *name;
        }
        let text = &*Box::leak(Box::<str>::from(text));
        let name = Name(Box::leak(Box::new(InternedName {
            text,
            pack_and_bare,
        })));
        interner.bytes += text.len() + BYTES_PER_ENTRY;
        interner.names.insert(text, name);
        name
    }

    /// Interns text from outside, unless that would let it fill the memory.
    pub fn bounded(text: &str) -> Option<Name> {
        Name::existing(text).or_else(|| {
            let used = INTERNER
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .bytes;
            (used + text.len() < MAX_UNTRUSTED_BYTES).then(|| Name::new(text))
        })
    }

    pub fn existing(text: &str) -> Option<Name> {
        INTERNER
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .names
            .get(text)
            .copied()
    }

    pub fn qualified(pack: Name, bare: &str) -> Name {
        Name::new(&format!("{pack}:{bare}"))
    }

    /// [`Name::qualified`] for a name that is in use during play, where formatting and locking would be slow.
    pub fn in_pack(self, pack: Name) -> Name {
        thread_local!(static KNOWN: std::cell::RefCell<FxHashMap<(Name, Name), Name>> = Default::default());
        KNOWN.with_borrow_mut(|known| {
            *known
                .entry((pack, self))
                .or_insert_with(|| Name::qualified(pack, self.as_str()))
        })
    }

    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    pub fn pack(self) -> Option<Name> {
        self.0.pack_and_bare.map(|(pack, _)| pack)
    }

    /// The name without its pack.
    pub fn bare(self) -> Name {
        self.0.pack_and_bare.map_or(self, |(_, bare)| bare)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

/// Hashes the address: look names up in a hash map, but never let its order affect play.
impl Hash for Name {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        Name::bounded(&String::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("too many names"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_id_knows_its_parts() {
        let id = Name::new("raid:scout");
        assert_eq!(
            (id.pack(), id.bare()),
            (Some(name!("raid")), name!("scout"))
        );
        assert_eq!(id, Name::qualified(name!("raid"), "scout"));
    }
}
