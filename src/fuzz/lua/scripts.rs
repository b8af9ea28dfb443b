//! Writes a random script for everything in the pack, and drops declarations until the rest loads.

use std::sync::Arc;

use super::generator::{ScriptGenerator, script_header};
use super::pack::{CARDS, CONTENT, EQUIPMENT, MODE, SKILL_COUNT, skill_id};
use crate::base::source::{Diagnostic, SourceFile};
use crate::base::{Lang, Random};
use crate::engine::content::ScriptFile;
use crate::engine::lua::Program;
use crate::fuzz::asserts::assert_has_cause_and_place;
use crate::fuzz::runner::FuzzCase;

pub struct RandomScript {
    pub id: String,
    /// The call that makes the script, and then each declaration.
    pieces: Vec<String>,
    /// It takes the place of the first piece if that is refused, so that other files can still
    /// name the script.
    fallback_header: String,
}

impl RandomScript {
    fn new(random: &mut Random, factory: &str, id: &str, valid_spec: &str) -> RandomScript {
        RandomScript {
            id: id.into(),
            pieces: ScriptGenerator::new(random).script(factory, id),
            fallback_header: script_header(factory, id, valid_spec),
        }
    }

    fn to_file(&self) -> ScriptFile {
        ScriptFile {
            module: self.id.clone(),
            file: Arc::new(SourceFile::new(self.id.clone(), self.pieces.concat())),
        }
    }

    /// Drops the pieces that the errors point into, and returns whether that changed anything.
    fn drop_faulty_pieces(&mut self, errors: &[Diagnostic]) -> bool {
        let offsets: Vec<usize> = errors
            .iter()
            .filter_map(|error| error.location.as_ref())
            .filter(|place| place.file.path == self.id)
            .map(|place| place.span.start)
            .collect();

        let old_pieces = self.pieces.clone();
        let mut start = 0;
        for (index, piece) in old_pieces.iter().enumerate() {
            let span = start..start + piece.len();
            start = span.end;
            if !offsets.iter().any(|offset| span.contains(offset)) {
                continue;
            }
            if index == 0 {
                self.pieces[index] = self.fallback_header.clone();
            } else {
                self.pieces[index].clear();
            }
        }
        self.pieces != old_pieces
    }
}

/// The scripts of the generals' skills come first, and then those of the cards and the mode.
pub fn write_scripts(random: &mut Random) -> Vec<RandomScript> {
    let mut scripts = Vec::new();
    for index in 0..SKILL_COUNT {
        scripts.push(RandomScript::new(random, "skill", &skill_id(index), "{}"));
    }
    for id in EQUIPMENT {
        scripts.push(RandomScript::new(random, "skill", id, "{}"));
    }
    for id in CARDS {
        let valid_spec = "{ targets = 1, effect = function() end }";
        scripts.push(RandomScript::new(random, "card", id, valid_spec));
    }
    let valid_spec = "{ winners = function() end }";
    scripts.push(RandomScript::new(random, "mode", MODE, valid_spec));
    scripts
}

/// Loads the scripts again and again, each time without the pieces that were refused.
pub fn load_scripts(case: &mut FuzzCase, scripts: &mut [RandomScript]) -> Program {
    loop {
        case.input = listing(scripts.iter());
        let mut content = CONTENT.clone();
        let pack = content.packs.last_mut().unwrap();
        pack.scripts = scripts.iter().map(RandomScript::to_file).collect();
        let mut problems = Vec::new();
        let program = Program::from_content(content, &mut problems);
        for problem in &problems {
            assert_has_cause_and_place(problem);
        }

        let errors: Vec<Diagnostic> = problems.into_iter().filter(Diagnostic::is_error).collect();
        if errors.is_empty() {
            return program;
        }
        for error in &errors {
            // That would be the generator's mistake, and would hide the rest of the file.
            assert!(!error.message.en.contains("syntax error"), "{error:?}");
        }
        let mut has_dropped_any = false;
        for script in scripts.iter_mut() {
            has_dropped_any |= script.drop_faulty_pieces(&errors);
        }
        assert!(
            has_dropped_any,
            "valid code is blamed: {}",
            errors[0].render(Lang::En, false)
        );
    }
}

/// The text of the scripts, to be printed if a case fails.
pub fn listing<'a>(scripts: impl IntoIterator<Item = &'a RandomScript>) -> String {
    let mut text = String::new();
    for script in scripts {
        text += &format!("-- {}.lua\n{}\n", script.id, script.pieces.concat());
    }
    text
}
