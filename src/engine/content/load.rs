//! Runs the steps of loading in order, from folders to [`Content`].

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use rustc_hash::FxHasher;
use sha2::{Digest, Sha256};

use super::build::ModelBuilder;
use super::definitions::Definitions;
use super::discover::{PackFiles, discover};
use super::later_packs::unneeded_packs;
use super::packs::ParsedPack;
use super::spellings::CardSpellings;
use super::{Content, DefinitionKind, Demand, HouseRules, Origin, Pack, decks, packs, sets};
use crate::base::source::Diagnostic;

/// How much of the SHA-256 is kept as the content's hash.
const HASH_BYTES: usize = 16;

/// What to load beside the bundled packs.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Folders. One that holds the pack `standard` replaces the bundled packs.
    pub mods: Vec<PathBuf>,
    /// The values of `--set`, such as `general.scout.hp=4`.
    pub sets: Vec<String>,
}

impl Content {
    /// Returns every problem, by file and line, with as much content as could be read in spite of
    /// them.
    ///
    /// If a mod is for a newer `api`, that is the only problem reported, and the content is the
    /// embedded packs alone.
    pub fn load(sources: &Sources) -> (Content, Vec<Diagnostic>) {
        Content::load_for(sources, &Demand::Everything)
    }

    /// Like [`Content::load`], but leaves out the later packs that nothing needs.
    pub fn load_for(sources: &Sources, demand: &Demand) -> (Content, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        let content = match discover(&sources.mods, &mut diagnostics) {
            Ok(found) => assemble(found, &sources.sets, demand, &mut diagnostics),
            Err(too_new) => {
                diagnostics = vec![too_new];
                let embedded = discover(&[], &mut Vec::new()).unwrap_or_default();
                assemble(embedded, &[], demand, &mut diagnostics)
            }
        };
        for diagnostic in &mut diagnostics {
            sets::attribute_to_set_flag(diagnostic);
        }
        Diagnostic::sort(&mut diagnostics);
        (content, diagnostics)
    }
}

fn assemble(
    mut found: Vec<PackFiles>,
    sets: &[String],
    demand: &Demand,
    diagnostics: &mut Vec<Diagnostic>,
) -> Content {
    let later_hash = hash_later_packs(&found);
    let found_count = found.len();
    parse_needed(&mut found, sets, demand, diagnostics);
    let is_complete = found.len() == found_count;

    let parsed_packs = packs::in_loading_order(found, diagnostics);
    let mut definitions = Definitions::new(packs::scopes(&parsed_packs));
    let mut packs = Vec::new();
    for ParsedPack {
        pack, documents, ..
    } in parsed_packs
    {
        definitions.add(&pack, documents, diagnostics);
        packs.push(pack);
    }
    for assignment in sets {
        sets::apply(&mut definitions, assignment, diagnostics);
    }
    let hash = content_hash(&packs, later_hash, sets);
    build_content(packs, is_complete, hash, &definitions, diagnostics)
}

/// Removes the later packs that nothing needs, and parses the data of all other packs.
fn parse_needed(
    packs: &mut Vec<PackFiles>,
    sets: &[String],
    demand: &Demand,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for pack in packs.iter_mut().filter(|pack| pack.origin != Origin::Later) {
        pack.parse_data(diagnostics);
    }
    if let Demand::NamedIn(text) = demand {
        let mut asked = vec![text.as_str()];
        asked.extend(sets.iter().map(String::as_str));
        let unneeded = unneeded_packs(packs, &asked);
        packs.retain(|pack| !unneeded.iter().any(|id| id == pack.id()));
    }
    for pack in packs.iter_mut().filter(|pack| pack.origin == Origin::Later) {
        pack.parse_data(diagnostics);
    }
}

fn build_content(
    packs: Vec<Pack>,
    is_complete: bool,
    hash: String,
    definitions: &Definitions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Content {
    let mut builder = ModelBuilder {
        definitions,
        diagnostics,
    };
    let cards = builder
        .cards()
        .with_later_packs(definitions.scopes.later_packs());
    let mut card_spellings = CardSpellings::default();
    for (id, card) in cards.iter() {
        card_spellings.add(id, &card.name);
    }
    let kingdoms = builder
        .build_all(DefinitionKind::Kingdom, ModelBuilder::kingdom)
        .iter()
        .map(|(id, kingdom)| (id.bare(), kingdom.clone()))
        .collect();
    let mut content = Content {
        packs,
        is_complete,
        scopes: definitions.scopes.clone(),
        cards,
        card_spellings,
        generals: builder.generals(),
        skills: builder.build_all(DefinitionKind::Skill, ModelBuilder::skill),
        skill_patches: builder.skill_patches(),
        decks: DefinitionKind::Deck.catalog(),
        modes: builder.build_all(DefinitionKind::Mode, ModelBuilder::mode),
        options: builder.build_all(DefinitionKind::TableOption, ModelBuilder::table_option),
        marks: builder.build_all(DefinitionKind::Marks, ModelBuilder::plain_text),
        terms: builder.build_all(DefinitionKind::Terms, ModelBuilder::plain_text),
        kingdoms,
        house_rules: HouseRules::from_tables(definitions.of(DefinitionKind::Doudizhu)),
        hash,
        overrides: definitions.overrides.clone(),
    };
    // Decks come last, because reading their cards needs the rest of the content.
    let decks = decks::build(&content, definitions, diagnostics);
    content.decks = decks.with_later_packs(definitions.scopes.later_packs());
    content
}

/// The later packs count whether or not they are loaded, so that the record of a served game fits
/// the content that resuming it needs. The release's number stands for those that are as
/// the binary has them.
fn hash_later_packs(found: &[PackFiles]) -> u64 {
    let mut hasher = FxHasher::default();
    let is_counted = |pack: &&PackFiles| pack.origin == Origin::Later && !pack.is_as_embedded();
    for pack in found.iter().filter(is_counted) {
        for text in pack.texts() {
            text.hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn content_hash(packs: &[Pack], later_hash: u64, sets: &[String]) -> String {
    let mut hasher = Sha256::new();
    // The length keeps the end of one text from being taken for the start of the next.
    let mut add = |label: &str, text: &str| {
        hasher.update(format!("{label} {}\n", text.len()));
        hasher.update(text);
    };
    // Another release may have corrected a rule, so that the same answers give another game.
    add("engine", env!("CARGO_PKG_VERSION"));
    add("later", &later_hash.to_string());
    for pack in packs.iter().filter(|pack| pack.origin != Origin::Later) {
        add("pack", pack.id.as_str());
        for file in &pack.data_files {
            add("data", &file.text);
        }
        for script in &pack.scripts {
            add("module", &script.module);
            add("script", &script.file.text);
        }
    }
    for assignment in sets {
        add("set", assignment);
    }
    hex::encode(&hasher.finalize()[..HASH_BYTES])
}
