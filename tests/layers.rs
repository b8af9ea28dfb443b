//! Imports follow the table of layers in docs/architecture.md, and no files import each other in a loop.
//!
//! An import counts as one of the file that defines the item, however many modules pass it on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, Visibility};

/// A module's path from the crate's root, or an item's.
type ItemPath = Vec<String>;
type Imports = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

/// What one file says about other files. Its unit tests are left out, since they may reach further.
#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    /// Each name that a `use` brings in, with its path as written.
    aliases: BTreeMap<String, ItemPath>,
    globs: Vec<ItemPath>,
    /// The paths that its own code needs.
    needed: Vec<ItemPath>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let names_test = |list: &syn::MetaList| list.tokens.to_string().contains("test");
    attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("cfg"))
        .any(|attribute| attribute.meta.require_list().is_ok_and(names_test))
}

fn item_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        // Such as `keywords! { pub enum Phase { .. } }`.
        Item::Macro(item) => {
            let text = item.mac.tokens.to_string();
            let (_, rest) = text.split_once("pub enum ")?;
            return rest.split_whitespace().next().map(String::from);
        }
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn add_use(&mut self, mut path: ItemPath, tree: &UseTree, is_passed_on: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_passed_on);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(path.clone(), tree, is_passed_on);
                }
                return;
            }
            UseTree::Glob(_) => {
                if !is_passed_on {
                    self.needed.push(path.clone());
                }
                return self.globs.push(path);
            }
            UseTree::Name(item) => (item.ident.to_string(), None),
            UseTree::Rename(item) => (item.ident.to_string(), Some(item.rename.to_string())),
        };
        if name != "self" {
            path.push(name);
        }
        let alias = alias.unwrap_or_else(|| path.last().unwrap().clone());
        if !is_passed_on {
            self.needed.push(path.clone());
        }
        self.aliases.insert(alias, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_for_tests(&item.attrs) {
            let is_passed_on = !matches!(item.vis, Visibility::Inherited);
            self.add_use(Vec::new(), &item.tree, is_passed_on);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let steps = path.segments.iter().map(|step| step.ident.to_string());
            self.needed.push(steps.collect());
        }
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    /// `read` gives the text of a module's file.
    fn parse(read: &dyn Fn(&[String]) -> String) -> Crate {
        let mut modules = BTreeMap::new();
        let mut unread = vec![ItemPath::new()];
        while let Some(path) = unread.pop() {
            let file = syn::parse_file(&read(&path)).unwrap();
            for item in &file.items {
                if let Item::Mod(child) = item
                    && child.content.is_none()
                    && !is_for_tests(&child.attrs)
                {
                    unread.push([path.clone(), vec![child.ident.to_string()]].concat());
                }
            }
            let mut module = Module::default();
            module.visit_file(&file);
            module.defined = file.items.iter().filter_map(item_name).collect();
            modules.insert(path, module);
        }
        Crate(modules)
    }

    /// The file that defines what a path names, or `None` for another crate's item. The flag is set where the path
    /// names the module itself.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<(ItemPath, bool)> {
        let Some((step, rest)) = path.split_first() else {
            return Some((from.to_vec(), true));
        };
        let module = &self.0[from];
        let child = [from, std::slice::from_ref(step)].concat();
        match step.as_str() {
            "crate" => return self.resolve(&[], rest),
            "self" => return self.resolve(from, rest),
            "super" => return self.resolve(&from[..from.len() - 1], rest),
            _ => {}
        }
        let alias = module.aliases.get(step);
        // A function may have the name of the module that it comes from.
        let names_item = rest.is_empty() && alias.is_some();
        if self.0.contains_key(&child) && !names_item {
            return self.resolve(&child, rest);
        }
        if let Some(alias) = alias {
            let is_other_crate =
                alias.len() == 1 || (alias[0] == *step && !self.0.contains_key(&child));
            if is_other_crate {
                return None;
            }
            let (file, is_module) = self.resolve(from, alias)?;
            return if is_module {
                self.resolve(&file, rest)
            } else {
                Some((file, false))
            };
        }
        let is_ours = |glob: &&ItemPath| {
            let child = [from, &glob[..1]].concat();
            matches!(glob[0].as_str(), "crate" | "super") || self.0.contains_key(&child)
        };
        let globbed = module.globs.iter().filter(is_ours);
        let mut files = globbed.filter_map(|glob| self.resolve(from, glob));
        let home =
            files.find(|(file, is_module)| *is_module && self.0[file].defined.contains(step));
        Some((home.map_or(from.to_vec(), |(file, _)| file), false))
    }

    fn imports(&self) -> Imports {
        let mut imports = Imports::new();
        for (path, module) in &self.0 {
            let found = module
                .needed
                .iter()
                .filter_map(|needed| self.resolve(path, needed));
            let files = found.map(|(file, _)| file).filter(|file| file != path);
            imports.insert(path.clone(), files.collect());
        }
        imports
    }
}

fn project_imports() -> Imports {
    let read = |path: &[String]| {
        let stem = Path::new("src").join(path.join("/"));
        let places = [
            stem.with_extension("rs"),
            stem.join("mod.rs"),
            stem.join("lib.rs"),
        ];
        places
            .iter()
            .find_map(|place| fs::read_to_string(place).ok())
            .unwrap()
    };
    Crate::parse(&read).imports()
}

/// The shortest way from a file back to itself.
fn loop_through(start: &ItemPath, imports: &Imports) -> Option<Vec<String>> {
    let mut seen = BTreeSet::new();
    let mut routes = std::collections::VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        for next in &imports[*route.last().unwrap()] {
            if next == start {
                return Some(route.iter().map(|file| file.join("/")).collect());
            }
            if seen.insert(next) {
                routes.push_back([route.clone(), vec![next]].concat());
            }
        }
    }
    None
}

fn loops(imports: &Imports) -> Vec<String> {
    let found = imports
        .keys()
        .filter_map(|file| loop_through(file, imports));
    found.map(|files| files.join(" -> ")).collect()
}

/// The folders and files that the manual's table names, each with its row, counted from the top.
fn rows() -> Vec<(ItemPath, usize)> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `"));
    let mut rows = Vec::new();
    for (row, line) in table.take_while(|line| line.starts_with('|')).enumerate() {
        for name in line.split('|').nth(1).unwrap().split(',') {
            let name = name.trim().trim_matches('`').trim_end_matches('/');
            rows.push((name.split('/').map(String::from).collect(), row));
        }
    }
    rows
}

#[test]
fn a_file_imports_only_from_its_own_layer_and_those_below() {
    let rows = rows();
    let layer = |file: &ItemPath| {
        let found = rows.iter().find(|(layer, _)| file.starts_with(layer));
        found.unwrap_or_else(|| panic!("`{}` is missing from the table", file.join("/")))
    };
    let mut wrong = Vec::new();
    for (file, imported) in project_imports() {
        for other in &imported {
            let (own_layer, own_row) = layer(&file);
            let (other_layer, other_row) = layer(other);
            if own_layer != other_layer && other_row <= own_row {
                wrong.push(format!("{} imports {}", file.join("/"), other.join("/")));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_loop() {
    let imports = project_imports();
    assert!(
        imports.values().flatten().count() > 1000,
        "the imports were not found"
    );
    let loops = loops(&imports);
    assert!(loops.is_empty(), "{}", loops.join("\n"));
}

#[test]
fn a_loop_is_found_behind_a_module_that_passes_items_on() {
    let read = |path: &[String]| {
        let text = match path.join("/").as_str() {
            "" => "mod a; mod b; mod c; pub use a::A; pub use b::*;",
            "a" => "use super::B; pub struct A(B);",
            "b" => "pub struct B(Box<crate::A>);",
            _ => "use super::{A, B}; use std::fmt;",
        };
        text.to_string()
    };
    assert_eq!(loops(&Crate::parse(&read).imports()), ["a -> b", "b -> a"]);
}

/// Newcomers find their way by these names, so a move must not leave them behind.
#[test]
fn the_manual_names_only_source_files_that_exist() {
    let entries = ["src", "tests"].into_iter().flat_map(walkdir::WalkDir::new);
    let files: Vec<_> = entries.map(|entry| entry.unwrap().into_path()).collect();
    for page in ["docs/architecture.md", "docs/secrets.md"] {
        let text = fs::read_to_string(page).unwrap();
        let named: Vec<&str> = text
            .split('`')
            .filter(|code| code.ends_with(".rs"))
            .collect();
        assert!(!named.is_empty());
        for name in named {
            let exists = files.iter().any(|file| file.ends_with(name));
            assert!(exists, "{page} names `{name}`");
        }
    }
}
