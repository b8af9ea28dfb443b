//! Loaded content: every pack's data, checked and with overrides applied.
//!
//! Ids here are full (`pack:id`) unless a comment says that they are bare.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::image::Image;
use super::spellings::CardSpellings;
use super::{
    CardType, Catalog, DefinitionKind, Element, Face, HouseRules, ModeTable, Scopes, TableOption,
};
use crate::base::source::{Location, SourceFile};
use crate::base::{Name, Text};

/// The newest `api` that a pack may ask for.
pub const API_VERSION: i64 = 1;
/// The pack that every other builds on.
pub const BASE_PACK: &str = "standard";
/// The packs that every mod has been able to count on.
pub const ORIGINAL_PACKS: [&str; 7] = [
    BASE_PACK,
    "fire",
    "forest",
    "god",
    "maneuvering",
    "mountain",
    "wind",
];
/// The other bundled packs. A new one goes at the end, since a bare id means the first that has it.
pub const LATER_PACKS: [&str; 4] = ["fame", "revised", "hegemony", "contest"];
/// Far more than a game needs. Without a limit, decks that extend each other twice would double in
/// size at each step.
pub const MAX_DECK_CARDS: usize = 2000;

/// Everything that the loaded packs' data defines, with the text of their scripts.
#[derive(Clone, Debug)]
pub struct Content {
    /// Bundled packs first, and each pack after those it requires.
    pub packs: Vec<Pack>,
    /// False if a later pack was left out because nothing needs it.
    pub is_complete: bool,
    pub scopes: Scopes,
    pub cards: Catalog<CardKind>,
    pub(super) card_spellings: CardSpellings,
    pub generals: Catalog<General>,
    /// Only skills with a `[skill.ID]` table; scripts may define more.
    pub skills: Catalog<SkillInfo>,
    /// Overrides of skills that have no table, in loading order. Their targets are known once the
    /// scripts have run.
    pub skill_patches: Vec<SkillPatch>,
    pub decks: Catalog<Deck>,
    pub modes: Catalog<ModeInfo>,
    pub options: Catalog<TableOption>,
    /// `[marks]`: names of marks and piles. A pack that declares one shares it with the packs that
    /// know this one: see [`Scopes::known_to`].
    pub marks: Catalog<Text>,
    /// `[terms]`: the words for options and prompts.
    pub terms: Catalog<Text>,
    /// Kingdoms have bare ids, common to all packs.
    pub kingdoms: BTreeMap<Name, Kingdom>,
    pub house_rules: HouseRules,
    /// Identifies the data, scripts and `--set` values, whatever their paths, encodings and line
    /// ends, and whichever later packs were left out.
    pub hash: String,
    pub(super) overrides: FxHashSet<OverrideKey>,
}

/// Records that a pack has overridden a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OverrideKey {
    pub pack: Name,
    pub kind: DefinitionKind,
    /// A skill that has no table goes by its bare id.
    pub id: Name,
}

impl Content {
    /// What a player of one of these kingdoms can count as: each of them, or what it `becomes`.
    pub fn kingdom_choices(&self, kingdoms: &[Name]) -> Vec<Name> {
        let mut choices = Vec::new();
        for id in kingdoms {
            match self.kingdoms.get(id) {
                Some(kingdom) if !kingdom.becomes.is_empty() => choices.extend(&kingdom.becomes),
                _ => choices.push(*id),
            }
        }
        choices.into_iter().unique().collect()
    }

    /// The kingdoms that there are whichever later packs are loaded.
    pub fn usual_kingdoms(&self) -> impl Iterator<Item = (Name, &Kingdom)> {
        let kingdoms = self.kingdoms.iter().map(|(id, kingdom)| (*id, kingdom));
        kingdoms.filter(|(_, kingdom)| !kingdom.is_later)
    }

    /// Whether the data of one of these packs defines or overrides something.
    pub fn is_written_by(&self, packs: &[Name], kind: DefinitionKind, id: Name) -> bool {
        packs.iter().any(|&pack| {
            let overrides = |id| self.overrides.contains(&OverrideKey { pack, kind, id });
            id.pack() == Some(pack) || overrides(id) || overrides(id.bare())
        })
    }
}

#[derive(Clone, Debug)]
pub struct Pack {
    pub id: Name,
    pub name: Text,
    pub version: String,
    pub requires: Vec<Name>,
    pub origin: Origin,
    /// The mod's folder; absent for embedded packs.
    pub root: Option<PathBuf>,
    pub data_files: Vec<Arc<SourceFile>>,
    /// In path order.
    pub scripts: Vec<ScriptFile>,
    /// Data files and scripts that were reported as not being text, as far as they could be read.
    pub undecoded_files: Vec<Arc<SourceFile>>,
    pub location: Location,
}

/// Where a pack comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Bundled since api 1. Its ids are fixed, because a mod that requires it may have any other.
    Original,
    /// Bundled later. Mods written before it don't know of it, so it gives way to them wherever
    /// the two clash.
    Later,
    /// Any other pack of a folder that replaces the bundled ones.
    Extra,
    #[default]
    Mod,
}

impl Pack {
    pub fn is_bundled(&self) -> bool {
        self.origin != Origin::Mod
    }

    /// Whether one of its scripts has this word as a string.
    pub fn quotes(&self, word: &str) -> bool {
        let spellings = [format!("\"{word}\""), format!("'{word}'")];
        let mut texts = self.scripts.iter().map(|script| &script.file.text);
        texts.any(|text| spellings.iter().any(|quoted| text.contains(quoted)))
    }
}

#[derive(Clone, Debug)]
pub struct ScriptFile {
    /// What `require` calls it: the path below the pack's scripts folder, with `/` and without
    /// `.lua`.
    pub module: String,
    pub file: Arc<SourceFile>,
}

keywords! {
    /// Whom a card that answers something may be used for.
    pub enum Beneficiary {
        Oneself = "self" "自己",
        Anyone = "anyone" "任意角色",
    }
}

keywords! {
    pub enum Gender {
        Male = "male" "男",
        Female = "female" "女",
        None = "none" "无",
    }
}

/// A `[card.ID]`: what all the copies of a card have in common.
#[derive(Clone, Debug)]
pub struct CardKind {
    pub id: Name,
    pub name: Text,
    pub text: Text,
    pub card_type: CardType,
    /// The card that this one is a kind of; its own id by default. A card with no script behaves
    /// as its family does.
    pub family: Name,
    /// The element of the damage that its effect deals.
    pub element: Element,
    /// A weapon's attack range; 1 by default.
    pub range: i32,
    /// The distance that a horse adds or takes away; 1 by default.
    pub distance: i32,
    /// The pile of its holder's that lies under this equipment.
    pub pile: Option<Name>,
    /// `offsets`: the families and types of card that this one is used against.
    pub offsets_families: Vec<Name>,
    pub offsets_types: Vec<CardType>,
    /// `offsets_for`; "self" by default.
    pub offsets_for: Beneficiary,
    /// Whether it is asked for in a rescue, and for whom.
    pub rescues: Option<Beneficiary>,
    pub recastable: bool,
    /// Whether skills count it as a card that deals damage.
    pub damaging: bool,
    /// A mistake in its table has been reported, so the other fields may not be what was meant.
    pub has_errors: bool,
    pub params: Params,
    pub hints: Hints,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct General {
    pub id: Name,
    pub name: Text,
    pub title: Option<Text>,
    pub designer: Option<Text>,
    pub illustrator: Option<Text>,
    /// Of several, the player chooses one.
    pub kingdoms: Vec<Name>,
    pub gender: Gender,
    /// The starting hp.
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
    /// Scripts define skills, so these are resolved once the scripts have run.
    pub skills: Vec<SkillReference>,
    /// The generals that it makes a pair with, whichever of the two lists the other. Absent if
    /// its table lacks the key.
    pub companions: Option<Vec<Name>>,
    /// Plays only when named.
    pub hidden: bool,
    pub image: Option<Image>,
    pub location: Location,
}

impl General {
    /// Half its max hp, if it has the key `companions` and so is meant to be one of a pair.
    pub fn hearts(&self) -> Option<f64> {
        let hearts = f64::from(self.max_hp) / 2.0;
        self.companions.is_some().then_some(hearts)
    }

    /// The first kingdom, which stands for the general wherever nobody has chosen.
    pub fn kingdom(&self) -> Option<Name> {
        self.kingdoms.first().copied()
    }

    /// The kingdom that a player has from taking the general. Of several they have none, until
    /// they choose.
    pub fn sole_kingdom(&self) -> Option<Name> {
        match self.kingdoms[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// An item of a general's `skills`, not yet looked up.
#[derive(Clone, Debug)]
pub struct SkillReference {
    /// The id as it was written, bare or full.
    pub written: String,
    /// The pack that wrote it, which after an override is not the general's. Absent if it came
    /// from `--set`.
    pub pack: Option<Name>,
    pub location: Location,
}

/// A `[skill.ID]`. What the skill does is in its script.
#[derive(Clone, Debug)]
pub struct SkillInfo {
    pub name: Text,
    /// The rule, with `{param}` filled in.
    pub text: Text,
    /// It is only a text so far.
    pub is_draft: bool,
    pub params: Params,
    pub hints: Hints,
    pub location: Location,
}

/// A `[skill.ID]` with `override = true` for a skill that only a script defines.
#[derive(Clone, Debug)]
pub struct SkillPatch {
    /// The skill's id as it was written, bare or full.
    pub written: String,
    /// The pack that wrote it.
    pub pack: Name,
    pub name: Option<Text>,
    pub text: Option<Text>,
    pub is_draft: bool,
    pub params: Params,
    pub hints: Hints,
    pub location: Location,
}

/// Numbers, booleans, strings and lists of them, which a script reads as `skill.params`.
pub type Params = BTreeMap<String, toml::Value>;

/// Optional advice for bots.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// How much a card is worth keeping in hand, from 0 to 10.
    pub keep: Option<f32>,
    /// Added to what using the skill or card is thought to gain, in cards, from -10 to 10.
    pub bonus: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct Deck {
    pub name: Text,
    pub cards: Vec<Face>,
    /// Another deck extends it.
    pub is_extended: bool,
    /// A mistake has been reported that may have left cards out.
    pub has_errors: bool,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Kingdom {
    pub name: Text,
    /// `#rrggbb`.
    pub color: String,
    /// If any, its generals count as the one of these that their player chooses.
    pub becomes: Vec<Name>,
    /// Only a later pack declares it.
    pub is_later: bool,
    pub location: Location,
}

/// A `[mode.ID]`. How the mode is won is in its script.
#[derive(Clone, Debug)]
pub struct ModeInfo {
    pub name: Text,
    pub text: Text,
    pub table: ModeTable,
    /// `[mode.ID.roles.ROLE]`, in file order; none if everyone plays alone.
    pub roles: Vec<Role>,
    /// `[mode.ID.tables]`, such as `3 = ["lord", "rebel", "renegade"]`: the roles dealt for each
    /// number of players. A mode with roles can be played only by these numbers.
    pub tables: BTreeMap<usize, Vec<Name>>,
    /// Whether roles are dealt at random (the default) or by seat as listed.
    pub shuffle_roles: bool,
    /// Whether the leaders' lord skills work.
    pub lord_skills: bool,
    /// A player with no role is on the side of their kingdom.
    pub kingdom_sides: bool,
    /// Each player of these kingdoms plays only for themselves.
    pub lone_kingdoms: Vec<Name>,
    pub params: Params,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Role {
    /// A bare id, local to the mode.
    pub id: Name,
    pub name: Text,
    /// Roles of one side are allies; the role's own id by default.
    pub side: Name,
    /// Known to everyone from the start.
    pub open: bool,
    /// Takes the first turn and may use lord skills. Bots assume that the side loses with this
    /// player.
    pub leader: bool,
    /// Each player with this role plays only for themselves.
    pub alone: bool,
}

impl ModeInfo {
    /// How many play if a table doesn't say: the mode's own number, or else the nearest to `usual`
    /// that it allows, a larger one first.
    pub fn players_in_place_of(&self, usual: usize) -> usize {
        let mut sizes = self.tables.keys().copied();
        let largest = sizes.clone().next_back();
        let allowed = sizes.find(|size| *size >= usual).or(largest);
        self.table.players.or(allowed).unwrap_or(usual)
    }

    pub fn role(&self, id: Name) -> Option<&Role> {
        self.roles.iter().find(|role| role.id == id)
    }
}
