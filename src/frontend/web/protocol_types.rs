//! Generates `client/protocol.ts`, the protocol's types in TypeScript, against which the browser
//! client's JSDoc is checked. A test fails if the committed file is out of date.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::protocol::{ClientMessage, ServerMessage, VERSION};

const GENERATED_PATH: &str = "src/frontend/web/client/protocol.ts";
const UPDATE_COMMAND: &str = "UPDATE_GENERATED=1 cargo test --lib protocol_types";

/// Rust holds options as untyped JSON, so these two types can't be derived.
const OPTION_TYPES: &str = "\
/** The value of a setting: a number, the id of one choice, or a list of ids. */
export type SettingValue = number | string | string[];

export type Options = Record<string, SettingValue>;
";

/// Collects the declaration of a type and of every type that it mentions.
struct TypeDeclarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for TypeDeclarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types such as `String` and `Vec` have no file of their own, and no declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        if self.by_name.contains_key(&name) {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}", T::decl(&self.config));
        self.by_name.insert(name, declaration);
        T::visit_dependencies(self);
    }
}

fn generate() -> String {
    let mut declarations = TypeDeclarations {
        // `JSON.parse` makes a `number` of every number, even one that is 64 bits wide in Rust.
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    declarations.visit::<ClientMessage>();
    declarations.visit::<ServerMessage>();

    let mut file = format!(
        "// Generated from src/protocol by `{UPDATE_COMMAND}`. Do not edit.\n\n\
         export type ProtocolVersion = {VERSION};\n\n\
         {OPTION_TYPES}"
    );
    for declaration in declarations.by_name.values() {
        file.push('\n');
        // Each variant of a message gets a line of its own, so that changes are easy to review.
        let declaration = declaration.replace(" | { \"", "\n| { \"");
        for line in declaration.lines() {
            file += line.trim_end();
            file.push('\n');
        }
    }
    file
}

#[test]
fn the_browser_has_the_types_of_the_real_messages() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(GENERATED_PATH);
    let generated = generate();
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    assert!(
        committed == generated,
        "{GENERATED_PATH} is out of date: run `{UPDATE_COMMAND}`"
    );
}
