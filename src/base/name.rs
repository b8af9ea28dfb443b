//! Interned names. The interner only grows, so a name stays valid across reloads.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Interned text is never freed, so text from scripts and sockets may add only this many bytes.
const MAX_UNTRUSTED_BYTES: usize = 32 << 20;
/// A rough figure for what a name costs beyond its text: its record and its slot in the map.
const BYTES_PER_ENTRY: usize = 64;

/// A word or an id (`pack:id`) that is copied and compared as a pointer.
#[derive(Clone, Copy)]
pub struct Name(&'static InternedName);

struct InternedName {
    text: &'static str,
    /// Present if the text is a full id.
    parts: Option<IdParts>,
}

/// The two halves of `pack:bare`.
#[derive(Clone, Copy)]
struct IdParts {
    pack: Name,
    bare: Name,
}

impl IdParts {
    fn parse(text: &str) -> Option<IdParts> {
        let (pack, bare) = text.split_once(':')?;
        if bare.contains(':') {
            return None;
        }
        Some(IdParts {
            pack: Name::new(pack),
            bare: Name::new(bare),
        })
    }
}

#[derive(Default)]
struct Interner {
    names: FxHashMap<&'static str, Name>,
    bytes: usize,
}

static INTERNER: LazyLock<RwLock<Interner>> = LazyLock::new(RwLock::default);

fn read_interner() -> RwLockReadGuard<'static, Interner> {
    INTERNER.read().unwrap_or_else(PoisonError::into_inner)
}

thread_local! {
    /// The results of [`Name::in_pack`], by pack and bare id.
    static FULL_IDS: RefCell<FxHashMap<(Name, Name), Name>> = RefCell::default();
}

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
        // This interns the parts, so it must come before the lock is taken.
        let parts = IdParts::parse(text);
        let mut interner = INTERNER.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have added the name in the meantime.
        if let Some(name) = interner.names.get(text) {
            return *name;
        }
        let text: &'static str = Box::leak(text.into());
        let name = Name(Box::leak(Box::new(InternedName { text, parts })));
        interner.bytes += text.len() + BYTES_PER_ENTRY;
        interner.names.insert(text, name);
        name
    }

    /// Interns text from outside, unless that would let it fill the memory.
    pub fn from_untrusted(text: &str) -> Option<Name> {
        if let Some(name) = Name::existing(text) {
            return Some(name);
        }
        let used_bytes = read_interner().bytes;
        if used_bytes + text.len() >= MAX_UNTRUSTED_BYTES {
            return None;
        }
        Some(Name::new(text))
    }

    /// The name with this text, if it has been interned already.
    pub fn existing(text: &str) -> Option<Name> {
        read_interner().names.get(text).copied()
    }

    /// The full id `pack:bare`.
    pub fn qualified(pack: Name, bare: &str) -> Name {
        Name::new(&format!("{pack}:{bare}"))
    }

    /// A cached [`Name::qualified`], for use during play, where formatting and locking would be
    /// slow.
    pub fn in_pack(self, pack: Name) -> Name {
        FULL_IDS.with_borrow_mut(|full_ids| {
            *full_ids
                .entry((pack, self))
                .or_insert_with(|| Name::qualified(pack, self.as_str()))
        })
    }

    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    pub fn pack(self) -> Option<Name> {
        self.0.parts.map(|parts| parts.pack)
    }

    /// The name without its pack.
    pub fn bare(self) -> Name {
        self.0.parts.map_or(self, |parts| parts.bare)
    }

    /// This id in the form that `written` has: with its pack only if `written` names one. A typo
    /// is compared with this.
    pub fn spelled_like(self, written: &str) -> &'static str {
        if written.contains(':') {
            self.as_str()
        } else {
            self.bare().as_str()
        }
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
        let text = String::deserialize(deserializer)?;
        Name::from_untrusted(&text).ok_or_else(|| serde::de::Error::custom("too many names"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_id_knows_its_parts() {
        let id = Name::new("raid:scout");
        assert_eq!(id.pack(), Some(name!("raid")));
        assert_eq!(id.bare(), name!("scout"));
        assert_eq!(id, Name::qualified(name!("raid"), "scout"));
    }
}
