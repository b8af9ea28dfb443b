//! Reads saved results of either game, checks them, and adds them up.
//!
//! Files that earlier releases saved must stay readable, so the serde names of everything that
//! implements [`SavedResults`] are frozen.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::provenance::{FORMAT_VERSION, MergeConflict, Provenance, RELEASE, ToFlags};
use crate::base::Text;
use crate::base::source::Diagnostic;

/// No more than this is read, so that naming a huge or endless file can't use up the memory.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// The name of every format of ours starts with this.
const FORMAT_PREFIX: &str = "sgs-";

/// One kind of results that can be saved as JSON and read again.
pub trait SavedResults: DeserializeOwned {
    const FORMAT: &str;
    type Options: ToFlags + DeserializeOwned;
    /// The part that is flattened into the results beside their [`Provenance`].
    type Counts: DeserializeOwned;

    fn provenance(&self) -> &Provenance<Self::Options>;

    /// The number of games by the counts, which must equal the number of seeds.
    fn games(&self) -> u64;

    /// Whether the counts agree with each other.
    fn is_possible(&self) -> bool;
}

/// Results that can be added to those of another run with different seeds.
pub trait MergeableResults: SavedResults {
    fn merge(&mut self, other: Self);
}

/// The fields that every version keeps as they are. Reading this skips the rest of the file,
/// whatever its shape.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    format: Value,
    version: Value,
    engine: Value,
}

/// A file of results whose heading has been read, and whose version we know.
pub struct SavedFile<'a> {
    path: &'a Path,
    json: String,
    heading: Heading,
}

impl<'a> SavedFile<'a> {
    pub fn read(path: &'a Path) -> Result<SavedFile<'a>, Diagnostic> {
        let json = read_text(path).map_err(|error| {
            let path = path.display();
            Diagnostic::error(text!(
                "can't read {path}: {error}",
                "无法读取 {path}：{error}"
            ))
        })?;
        // Unlike `from_str`, this doesn't mind what a later version may put after the object.
        let heading = Heading::deserialize(&mut serde_json::Deserializer::from_str(&json))
            .map_err(|error| malformed(path, &error))?;
        let file = SavedFile {
            path,
            json,
            heading,
        };
        file.check_heading()?;
        Ok(file)
    }

    /// Whether the file says that it has this kind of results.
    pub fn holds<T: SavedResults>(&self) -> bool {
        self.heading.format == T::FORMAT
    }

    /// Reads results that can't be merged, and so refuses more than one file.
    pub fn read_single<T: SavedResults>(files: &[SavedFile]) -> Result<T, Diagnostic> {
        let [file] = files else {
            let format = T::FORMAT;
            let message = text!(
                "results in the format `{format}` can't be merged",
                "格式为 `{format}` 的结果无法合并"
            );
            let help = text!("name one file at a time", "请每次只指定一个文件");
            return Err(Diagnostic::error(message).help(help));
        };
        file.results()
    }

    /// Adds runs up, if they are parts of one experiment.
    pub fn merge<T: MergeableResults>(files: &[SavedFile]) -> Result<T, Diagnostic> {
        let mut runs: Vec<T> = Vec::new();
        for file in files {
            let run: T = file.results()?;
            for (earlier_file, earlier_run) in files.iter().zip(&runs) {
                if let Some(conflict) = earlier_run.provenance().conflict_with(run.provenance()) {
                    return Err(cannot_merge(earlier_file.path, file.path, conflict));
                }
            }
            runs.push(run);
        }

        let mut runs = runs.into_iter();
        let Some(mut total) = runs.next() else {
            let message = text!("there is nothing to report", "没有可汇总的结果");
            return Err(Diagnostic::error(message));
        };
        for run in runs {
            total.merge(run);
        }
        Ok(total)
    }

    fn check_heading(&self) -> Result<(), Diagnostic> {
        let format = self.heading.format.as_str().unwrap_or_default();
        if !format.starts_with(FORMAT_PREFIX) {
            let reason = text!("it has no `format` of sgs", "其中没有 sgs 的 `format`");
            return Err(self.invalid(reason));
        }
        let version = &self.heading.version;
        match version.as_u64() {
            Some(1..=FORMAT_VERSION) => Ok(()),
            None | Some(0) => Err(self.invalid(text!(
                "`version` must be a whole number from 1, not {version}",
                "`version` 应为正整数，而不是 {version}"
            ))),
            Some(_) => Err(self.too_new(text!(
                "its format is version {version}, and this one reads up to {FORMAT_VERSION}",
                "其格式版本为 {version}，而本程序最高只能读取版本 {FORMAT_VERSION}"
            ))),
        }
    }

    fn results<T: SavedResults>(&self) -> Result<T, Diagnostic> {
        let results: T = self
            .parse_results()
            .map_err(|error| self.later_release_error().unwrap_or(error))?;
        let has_a_game_per_seed = u128::from(results.games()) == results.provenance().seed_count();
        if !results.is_possible() || !has_a_game_per_seed {
            return Err(self.invalid(text!("its counts don't add up", "其中的计数前后矛盾")));
        }
        Ok(results)
    }

    fn parse_results<T: SavedResults>(&self) -> Result<T, Diagnostic> {
        if !self.holds::<T>() {
            let found = &self.heading.format;
            let expected = T::FORMAT;
            return Err(self.invalid(text!(
                "its format is {found}, not \"{expected}\"",
                "其格式为 {found}，而不是 \"{expected}\""
            )));
        }
        let error = match self.parse() {
            Ok(results) => return Ok(results),
            Err(error) => error,
        };
        // serde places an error in a flattened part at the end of the file. Reading each such part
        // alone finds the right line.
        self.parse::<T::Counts>()?;
        self.parse::<Provenance<T::Options>>()?;
        Err(error)
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        serde_json::from_str(&self.json).map_err(|error| malformed(self.path, &error))
    }

    /// A later release may have new kinds of bot or of results without a new version of the format.
    /// So if such a release wrote a file that can't be parsed, that is the error to give.
    fn later_release_error(&self) -> Option<Diagnostic> {
        let engine = self.heading.engine.as_str()?;
        if release_numbers(engine) <= release_numbers(RELEASE) {
            return None;
        }
        Some(self.too_new(text!(
            "sgs {engine} wrote it, and this is {RELEASE}",
            "它由 sgs {engine} 生成，而本程序是 {RELEASE}"
        )))
    }

    fn too_new(&self, reason: Text) -> Diagnostic {
        let path = self.path.display();
        let Text { en, zh } = reason;
        let message = text!(
            "{path} is from a newer sgs: {en}",
            "{path} 来自更新的 sgs：{zh}"
        );
        Diagnostic::error(message).help(text!("update sgs", "请升级 sgs"))
    }

    /// An error in the file as a whole, which is placed at its first line.
    fn invalid(&self, reason: Text) -> Diagnostic {
        not_results(self.path, 1, reason)
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_BYTES)
        .read_to_end(&mut bytes)?;
    // This obeys a byte order mark, which Windows shells add to redirected output.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// The leading numbers of a release, such as `[1, 2, 0]` for "1.2.0-beta".
fn release_numbers(release: &str) -> Vec<u64> {
    release
        .split(['.', '-', '+'])
        .map_while(|part| part.parse().ok())
        .collect()
}

fn cannot_merge(first: &Path, second: &Path, conflict: MergeConflict) -> Diagnostic {
    let first = first.display();
    let second = second.display();
    let Text { en, zh } = conflict.reason;
    let message = text!(
        "can't merge {first} and {second}: {en}",
        "无法合并 {first} 与 {second}：{zh}"
    );
    Diagnostic::error(message).help(conflict.help)
}

fn malformed(path: &Path, error: &serde_json::Error) -> Diagnostic {
    not_results(path, error.line(), Text::same(error.to_string()))
}

fn not_results(path: &Path, line: usize, reason: Text) -> Diagnostic {
    let path = path.display();
    let Text { en, zh } = reason;
    let message = text!(
        "{path}:{line}: not the results of a run: {en}",
        "{path}:{line}：不是模拟结果：{zh}"
    );
    let help = text!(
        "save them with `sgs sim --out FILE.json`",
        "请用 `sgs sim --out FILE.json` 保存结果"
    );
    Diagnostic::error(message).help(help)
}
