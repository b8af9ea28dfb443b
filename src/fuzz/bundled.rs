//! The bundled content, loaded once for all fuzzers.

use std::sync::LazyLock;

use crate::engine::content::Sources;
use crate::engine::lua::Program;

pub static BUNDLED: LazyLock<Program> = LazyLock::new(|| {
    let (program, problems) = Program::load(&Sources::default());
    assert_eq!(problems, []);
    program
});
