//! A kind of object, such as `Player`, and the search for its members.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::member::Member;
use crate::base::Name;
use crate::engine::lua::errors::LuaCallError;
use crate::engine::lua::global_names::unknown_name;

/// A list of members with its heading in the reference. Classes that share a list share its
/// heading, and a class's own list usually has an empty one.
pub type MemberGroup = (&'static str, &'static [Member]);

pub struct Class {
    pub name: &'static str,
    pub doc: &'static str,
    pub groups: &'static [MemberGroup],
    members_by_name: OnceLock<FxHashMap<Name, &'static Member>>,
}

impl Class {
    pub(super) const fn new(
        name: &'static str,
        doc: &'static str,
        groups: &'static [MemberGroup],
    ) -> Class {
        Class {
            name,
            doc,
            groups,
            members_by_name: OnceLock::new(),
        }
    }

    pub fn members(&self) -> impl Iterator<Item = &'static Member> + use<> {
        self.groups.iter().flat_map(|(_, members)| *members)
    }

    pub fn member(&self, name: Name) -> Option<&'static Member> {
        let members_by_name = self.members_by_name.get_or_init(|| {
            self.members()
                .map(|member| (Name::new(member.name), member))
                .collect()
        });
        members_by_name.get(&name).copied()
    }

    /// Whether this very member, and not just one of its name, is in one of the class's lists.
    pub(super) fn has(&self, member: &Member) -> bool {
        let address = std::ptr::from_ref(member);
        self.groups
            .iter()
            .any(|(_, members)| members.as_ptr_range().contains(&address))
    }

    pub(super) fn unknown_member(&self, name: Name) -> LuaCallError {
        let known: Vec<&str> = self.members().map(|member| member.name).collect();
        unknown_name(self.name, name.as_str(), &known)
    }
}
