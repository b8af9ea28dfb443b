//! The examples and links in the README and in docs/, as a test for each page.
//!
//! A fenced block that names a file, as in "```lua scripts/x.lua", is added to that file in a mod made for the page,
//! which must pass `check` and `test`. On a page that runs `sgs new`, the mod starts as that command writes it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use tempfile::TempDir;

const MANIFEST: &str =
    "[pack]\nid = \"example\"\nversion = \"0.1.0\"\napi = 1\nrequires = [\"standard\"]\n";

fn main() -> ExitCode {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let readmes = pages_in(project).filter(|page| {
        page.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("README")
    });
    let trial = |path: PathBuf| {
        let name = path.strip_prefix(project).unwrap().display().to_string();
        Trial::test(name, move || {
            let page = Page::read(&path);
            page.check_links(&path)?;
            page.blocks.iter().try_for_each(Block::parse)?;
            page.run()
        })
    };
    let trials = readmes
        .chain(pages_in(&project.join("docs")))
        .map(trial)
        .collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn pages_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

struct Block {
    line: usize,
    language: String,
    file: Option<String>,
    code: String,
}

impl Block {
    fn parse(&self) -> Result<(), Failed> {
        let error = match self.language.as_str() {
            "lua" => mlua::Lua::new()
                .load(&self.code)
                .into_function()
                .err()
                .map(|error| error.to_string()),
            "toml" => self
                .code
                .parse::<toml::Table>()
                .err()
                .map(|error| error.to_string()),
            _ => None,
        };
        error.map_or(Ok(()), |error| {
            Err(format!("the block at line {}: {error}", self.line).into())
        })
    }
}

#[derive(Default)]
struct Page {
    prose: Vec<String>,
    blocks: Vec<Block>,
}

impl Page {
    fn read(path: &Path) -> Page {
        let (mut page, text) = (Page::default(), fs::read_to_string(path).unwrap());
        let mut lines = (1..).zip(text.lines());
        while let Some((line, text)) = lines.next() {
            let Some(info) = text.trim_start().strip_prefix("```") else {
                page.prose.push(text.into());
                continue;
            };
            let code = lines
                .by_ref()
                .map(|(_, text)| text)
                .take_while(|text| text.trim() != "```");
            let code = code.flat_map(|text| [text, "\n"]).collect();
            let mut words = info.split_whitespace().map(String::from);
            page.blocks.push(Block {
                line,
                language: words.next().unwrap_or_default(),
                file: words.next(),
                code,
            });
        }
        page
    }

    /// Whether a heading has this anchor, as GitHub makes them.
    fn has_anchor(&self, anchor: &str) -> bool {
        let headings = self.prose.iter().filter(|line| line.starts_with('#'));
        headings
            .map(|line| {
                line.trim_start_matches('#')
                    .trim()
                    .to_lowercase()
                    .replace(' ', "-")
            })
            .any(|heading| {
                heading
                    .chars()
                    .filter(|c| c.is_alphanumeric() || ['-', '_'].contains(c))
                    .eq(anchor.chars())
            })
    }

    fn check_links(&self, path: &Path) -> Result<(), Failed> {
        let outside_code = self
            .prose
            .iter()
            .flat_map(|line| line.split('`').step_by(2));
        let links = outside_code
            .flat_map(|text| text.split("](").skip(1))
            .filter_map(|rest| rest.split(')').next());
        let is_broken = |link: &&str| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.into()
            } else {
                path.with_file_name(file)
            };
            !target.exists() || !anchor.is_empty() && !Page::read(&target).has_anchor(anchor)
        };
        let broken: Vec<&str> = links
            .filter(|link| !link.contains("://"))
            .filter(is_broken)
            .collect();
        if broken.is_empty() {
            Ok(())
        } else {
            Err(format!("these links lead nowhere: {broken:?}").into())
        }
    }

    fn run(&self) -> Result<(), Failed> {
        let files: Vec<_> = self
            .blocks
            .iter()
            .filter_map(|block| Some((block.file.as_ref()?, &block.code)))
            .collect();
        if files.is_empty() {
            return Ok(());
        }
        let folder = TempDir::new()?;
        let folder = folder.path();
        if self
            .blocks
            .iter()
            .any(|block| block.code.lines().any(|line| line.starts_with("sgs new ")))
        {
            sgs(folder, &["new", "."])?;
        }
        for (file, code) in files {
            append(&folder.join(file), code)?;
        }
        if !folder.join("data/pack.toml").exists() {
            append(&folder.join("data/pack.toml"), MANIFEST)?;
        }
        sgs(folder, &["check"])?;
        if folder.join("tests").exists() {
            sgs(folder, &["test"])
        } else {
            Ok(())
        }
    }
}

fn append(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap())?;
    fs::File::options()
        .create(true)
        .append(true)
        .open(path)?
        .write_all(text.as_bytes())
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
