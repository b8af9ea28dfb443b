//! The examples and links in the README and in docs/, as a test for each page.
//!
//! A fenced block that names a file, as in "```lua scripts/x.lua", is added to that file in a mod
//! made for the page, which must pass `check` and `test`. On a page that runs `sgs new`, the mod
//! starts as that command writes it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use tempfile::TempDir;

/// The manifest of a page's mod, if the page writes none.
const DEFAULT_MANIFEST: &str = r#"[pack]
id = "example"
version = "0.1.0"
api = 1
requires = ["standard"]
"#;

fn main() -> ExitCode {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths = markdown_files(project, "README");
    paths.extend(markdown_files(&project.join("docs"), ""));
    let pages: Vec<Page> = paths.iter().map(|path| Page::read(path)).collect();
    // A page without links or examples passes, so this guards against reading none from any.
    assert!(pages.iter().any(|page| !page.links().is_empty()));
    assert!(pages.iter().any(Page::has_mod_files));

    let mut trials = Vec::new();
    for page in pages {
        let name = page.path.strip_prefix(project).unwrap().display();
        trials.push(Trial::test(name.to_string(), move || page.check()));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The pages in a folder whose names start with `prefix`. There must be some.
fn markdown_files(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if name.starts_with(prefix) && name.ends_with(".md") {
            paths.push(path);
        }
    }
    assert!(!paths.is_empty(), "{} has no pages", folder.display());
    paths
}

/// A fenced block of code.
struct CodeBlock {
    /// The number of the line with the opening fence.
    line: usize,
    language: String,
    /// The file of the page's mod that the code belongs to.
    file: Option<String>,
    code: String,
}

impl CodeBlock {
    /// A block with no code yet. `info` is what follows its opening fence.
    fn open(line: usize, info: &str) -> CodeBlock {
        let mut words = info.split_whitespace().map(String::from);
        CodeBlock {
            line,
            language: words.next().unwrap_or_default(),
            file: words.next(),
            code: String::new(),
        }
    }

    fn check_syntax(&self) -> Result<(), Failed> {
        match self.syntax_error() {
            Some(error) => Err(format!("the block at line {}: {error}", self.line).into()),
            None => Ok(()),
        }
    }

    fn syntax_error(&self) -> Option<String> {
        match self.language.as_str() {
            "lua" => {
                let lua = mlua::Lua::new();
                let compiled = lua.load(&self.code).into_function();
                compiled.err().map(|error| error.to_string())
            }
            "toml" => {
                let parsed = self.code.parse::<toml::Table>();
                parsed.err().map(|error| error.to_string())
            }
            _ => None,
        }
    }

    fn runs_sgs_new(&self) -> bool {
        self.code.lines().any(|line| line.starts_with("sgs new "))
    }
}

struct Page {
    path: PathBuf,
    /// The lines outside the blocks.
    prose: Vec<String>,
    blocks: Vec<CodeBlock>,
}

impl Page {
    fn read(path: &Path) -> Page {
        let mut page = Page {
            path: path.into(),
            prose: Vec::new(),
            blocks: Vec::new(),
        };
        let text = fs::read_to_string(path).unwrap();
        let mut lines = text.lines().enumerate();
        while let Some((index, line)) = lines.next() {
            let Some(info) = line.trim_start().strip_prefix("```") else {
                page.prose.push(line.into());
                continue;
            };
            let mut block = CodeBlock::open(index + 1, info);
            for (_, code_line) in lines.by_ref() {
                if code_line.trim() == "```" {
                    break;
                }
                block.code += code_line;
                block.code.push('\n');
            }
            page.blocks.push(block);
        }
        page
    }

    fn check(&self) -> Result<(), Failed> {
        self.check_links()?;
        for block in &self.blocks {
            block.check_syntax()?;
        }
        if self.has_mod_files() {
            self.check_mod()?;
        }
        Ok(())
    }

    /// The targets of the links, but for those that are written inside `code`.
    fn links(&self) -> Vec<&str> {
        let mut links = Vec::new();
        for line in &self.prose {
            for outside_code in line.split('`').step_by(2) {
                for after_opening in outside_code.split("](").skip(1) {
                    links.push(after_opening.split(')').next().unwrap());
                }
            }
        }
        links
    }

    fn check_links(&self) -> Result<(), Failed> {
        let mut broken = self.links();
        broken.retain(|link| !link.contains("://") && !self.target_exists(link));
        if broken.is_empty() {
            Ok(())
        } else {
            Err(format!("these links lead nowhere: {broken:?}").into())
        }
    }

    fn target_exists(&self, link: &str) -> bool {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() {
            self.path.clone()
        } else {
            self.path.with_file_name(file)
        };
        if !target.exists() {
            return false;
        }
        anchor.is_empty() || Page::read(&target).has_anchor(anchor)
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        let mut headings = self.prose.iter().filter(|line| line.starts_with('#'));
        headings.any(|heading| anchor_of(heading) == anchor)
    }

    fn has_mod_files(&self) -> bool {
        self.blocks.iter().any(|block| block.file.is_some())
    }

    /// Builds the page's mod, and runs `sgs check` and its scenarios.
    fn check_mod(&self) -> Result<(), Failed> {
        let temporary = TempDir::new()?;
        let folder = temporary.path();
        if self.blocks.iter().any(CodeBlock::runs_sgs_new) {
            sgs(folder, &["new", "."])?;
        }
        for block in &self.blocks {
            if let Some(file) = &block.file {
                append(&folder.join(file), &block.code)?;
            }
        }
        let manifest = folder.join("data/pack.toml");
        if !manifest.exists() {
            append(&manifest, DEFAULT_MANIFEST)?;
        }
        sgs(folder, &["check"])?;
        if folder.join("tests").exists() {
            sgs(folder, &["test"])?;
        }
        Ok(())
    }
}

/// The anchor that GitHub makes for a heading's line.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim();
    let mut anchor = words.to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
    anchor
}

fn append(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap())?;
    let mut file = fs::File::options().create(true).append(true).open(path)?;
    file.write_all(text.as_bytes())
}

fn sgs(folder: &Path, args: &[&str]) -> Result<(), Failed> {
    let output = Command::new(env!("CARGO_BIN_EXE_sgs"))
        .args(args)
        .current_dir(folder)
        .output()?;
    let printed = String::from_utf8([output.stderr, output.stdout].concat())?;
    if output.status.success() {
        Ok(())
    } else {
        Err(format!("sgs {}:\n{printed}", args.join(" ")).into())
    }
}
