//! Loading from start to end.

use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::build::Builder;
use super::definitions::{DefinitionKind, Definitions};
use super::discover::{PackFiles, discover};
use super::notation::CardSpellings;
use super::{Content, HouseRules, Node, Pack, TomlEntry, decks, packs, sets};
use crate::base::source::Diagnostic;

/// What to load beside the bundled packs.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Folders. One that holds the pack `standard` replaces the bundled packs.
    pub mods: Vec<PathBuf>,
    /// The values of `--set`, such as `general.scout.hp=4`.
    pub sets: Vec<String>,
}

impl Content {
    /// Returns every problem, by file and line, with as much content as could be read in spite of them.
    /// A mod for a newer `api` is the only problem that is told, and the content is then the embedded packs alone.
    pub fn load(sources: &Sources) -> (Content, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        match discover(&sources.mods, &mut diagnostics) {
            Ok(found) => Content::assemble(found, &sources.sets, diagnostics),
            Err(too_new) => Content::assemble(
                discover(&[], &mut Vec::new()).unwrap_or_default(),
                &[],
                vec![too_new],
            ),
        }
    }

    fn assemble(
        found: Vec<PackFiles>,
        sets: &[String],
        mut diagnostics: Vec<Diagnostic>,
    ) -> (Content, Vec<Diagnostic>) {
        let (packs, documents): (Vec<_>, Vec<_>) =
            packs::arrange(found, &mut diagnostics).into_iter().unzip();
        let hash = fingerprint(&packs, &documents, sets);

        let mut definitions = Definitions::new(packs::scopes(&packs));
        for (pack, documents) in packs.iter().zip(documents) {
            definitions.add(pack, documents, &mut diagnostics);
        }
        for assignment in sets {
            sets::apply(&mut definitions, assignment, &mut diagnostics);
        }

        let mut builder = Builder {
            definitions: &definitions,
            diagnostics: &mut diagnostics,
        };
        let words =
            |_: &mut Builder, _, entry: &TomlEntry| entry.node.as_text().unwrap_or_default();
        let cards = builder.cards();
        let kingdoms = builder.each(DefinitionKind::Kingdom, Builder::kingdom);
        let mut content = Content {
            packs,
            scopes: definitions.scopes.clone(),
            card_spellings: CardSpellings::new(&cards),
            cards,
            generals: builder.each(DefinitionKind::General, Builder::general),
            skills: builder.each(DefinitionKind::Skill, Builder::skill),
            skill_patches: builder.skill_patches(),
            decks: DefinitionKind::Deck.catalog(),
            modes: builder.each(DefinitionKind::Mode, Builder::mode),
            marks: builder.each(DefinitionKind::Marks, words),
            terms: builder.each(DefinitionKind::Terms, words),
            kingdoms: kingdoms
                .iter()
                .map(|(id, kingdom)| (id.bare(), kingdom.clone()))
                .collect(),
            house_rules: HouseRules::new(&definitions),
            hash,
            overrides: definitions.overrides.clone(),
        };
        content.decks = decks::build(&content, &definitions, &mut diagnostics);

        diagnostics.iter_mut().for_each(sets::name_the_flag);
        Diagnostic::sort(&mut diagnostics);
        (content, diagnostics)
    }
}

fn fingerprint(packs: &[Pack], documents: &[Vec<Node>], sets: &[String]) -> String {
    let mut hasher = Sha256::new();
    let mut add = |label: &str, text: &str| {
        hasher.update(format!("{label} {}\n", text.len()));
        hasher.update(text);
    };
    // Another release may have corrected a rule, so that the same answers no longer give the same game.
    add("engine", env!("CARGO_PKG_VERSION"));
    for (pack, documents) in packs.iter().zip(documents) {
        add("pack", pack.id.as_str());
        documents
            .iter()
            .for_each(|document| add("data", &document.location.file.text));
        for script in &pack.scripts {
            add("module", &script.module);
            add("script", &script.file.text);
        }
    }
    sets.iter().for_each(|assignment| add("set", assignment));
    hasher
        .finalize()
        .iter()
        .take(16)
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
