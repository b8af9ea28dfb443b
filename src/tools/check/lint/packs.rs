//! Linting every script of some packs.

use std::sync::Arc;

use super::linter::{LintedFile, Linter};
use super::marks::MarkUses;
use crate::base::Name;
use crate::base::source::{Diagnostic, Location, SourceFile};
use crate::engine::lua::Program;
use crate::engine::lua::syntax::with_tree;

const MEGABYTE: usize = 1 << 20;
/// A larger script would take too long to parse.
const MAX_SCRIPT_BYTES: usize = MEGABYTE;

/// What is wrong in the scripts of these packs. What only follows from `load_errors` is left out.
pub fn lint_packs(
    program: &Program,
    packs: &[Name],
    load_errors: &[Diagnostic],
) -> Vec<Diagnostic> {
    let broken_files = files_with_errors(load_errors);
    let mut problems = Vec::new();
    for &pack in packs {
        let mut marks = MarkUses::default();
        for (file, is_compiled) in program.scripts_of(pack) {
            // Loading has already reported a script that doesn't compile.
            if !is_compiled {
                marks.has_unknown_writes = true;
                continue;
            }
            let source = LintedFile {
                book: &program.book,
                pack,
                file,
                broken_files: &broken_files,
            };
            match lint_file(source, &mut marks) {
                Some(found) => problems.extend(found),
                None => {
                    marks.has_unknown_writes = true;
                    problems.push(not_linted_warning(file));
                }
            }
        }
        problems.extend(marks.never_written_warnings(&program.book.content, pack));
    }
    problems
}

fn files_with_errors(errors: &[Diagnostic]) -> Vec<Arc<SourceFile>> {
    let locations = errors.iter().filter_map(|error| error.location.as_ref());
    let mut files: Vec<_> = locations.map(|location| location.file.clone()).collect();
    files.dedup_by(|a, b| Arc::ptr_eq(a, b));
    files
}

/// The problems of a file, or `None` if it is too large or can't be parsed.
fn lint_file(source: LintedFile, marks: &mut MarkUses) -> Option<Vec<Diagnostic>> {
    if source.file.text.len() > MAX_SCRIPT_BYTES {
        return None;
    }
    with_tree(&source.file.text, |tree| {
        let mut linter = Linter::new(source, marks);
        linter.lint_block(tree.nodes());
        linter.lint_functions();
        linter.lint_dialect(tree);
        linter.report_unknown_globals();
        linter.problems
    })
}

fn not_linted_warning(file: &Arc<SourceFile>) -> Diagnostic {
    let limit = MAX_SCRIPT_BYTES / MEGABYTE;
    let message = text!(
        "this script was not read for mistakes",
        "未能通读此脚本以查找错误"
    );
    let help = text!(
        "keep a script to the syntax in docs/lua.md, and under {limit} MB",
        "脚本应只使用 docs/lua.zh.md 所述的语法，且小于 {limit} MB"
    );
    Diagnostic::warning(message)
        .at(Location::of_line(file, 1))
        .help(help)
}
