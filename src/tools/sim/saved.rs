//! Saved results of either game: where they came from, reading them back, and adding them up.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::source::Diagnostic;
use crate::base::{Lang, Name, Text, shell_line};
use crate::engine::content::{Content, Sources};
use crate::tools::report::{Report, ReportFact, SeedRange};

/// Rises when a field changes its meaning or goes, and not when one is added. A new field needs a default, since
/// older files lack it.
const FORMAT_VERSION: u64 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The options of a run.
pub trait Flags: PartialEq {
    /// The words of a command line that give these options and this content.
    fn words(&self, sources: &Sources) -> Vec<String>;
}

pub trait Saved: DeserializeOwned {
    const FORMAT: &str;
    type Options: Flags + DeserializeOwned;
    /// The part that is flattened into it beside its [`Provenance`].
    type Counts: DeserializeOwned;

    fn run(&mut self) -> &mut Provenance<Self::Options>;

    /// `None` if the counts contradict each other.
    fn games(&self) -> Option<u64>;
}

/// Results of which several runs make one.
pub trait Additive: Saved {
    fn add(&mut self, other: Self);
}

/// What it takes to run the same games again, and to tell whether two runs belong together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance<O> {
    pub format: String,
    pub version: u64,
    /// The release of sgs that played.
    pub engine: String,
    /// The hash of all data and scripts.
    pub content: String,
    /// The ids of the mods that were loaded.
    pub mods: Vec<Name>,
    pub sets: Vec<String>,
    pub options: O,
    pub seeds: Vec<SeedRange>,
}

impl<O: Flags> Provenance<O> {
    pub fn new(
        format: &str,
        content: &Content,
        sources: &Sources,
        options: O,
        seeds: SeedRange,
    ) -> Self {
        Provenance {
            format: format.into(),
            version: FORMAT_VERSION,
            engine: RELEASE.into(),
            content: content.hash.clone(),
            mods: content
                .packs
                .iter()
                .filter(|pack| !pack.is_bundled())
                .map(|pack| pack.id)
                .collect(),
            sets: sources.sets.clone(),
            options,
            seeds: vec![seeds],
        }
    }

    /// The options as flags.
    pub fn flags(&self) -> String {
        let arguments = self.options.words(&Sources {
            mods: Vec::new(),
            sets: self.sets.clone(),
        });
        shell_line(arguments.iter().map(String::as_str))
    }

    /// A report that so far says only what was run.
    pub fn report(&self, last_fact: ReportFact, lang: Lang) -> Report {
        let seeds: Vec<String> = self.seeds.iter().map(SeedRange::to_string).collect();
        let mods: Vec<&str> = self.mods.iter().map(|id| id.as_str()).collect();
        let facts = [
            ("options", lang.pick("Options", "选项"), self.flags()),
            ("mods", lang.pick("Mods", "扩展"), mods.join(", ")),
            ("seeds", lang.pick("Seeds", "种子"), seeds.join(", ")),
            (
                "content",
                lang.pick("Content", "内容"),
                format!("{:.12} (sgs {})", self.content, self.engine),
            ),
        ];
        let facts = facts
            .into_iter()
            .map(|(key, label, value)| ReportFact { key, label, value })
            .chain([last_fact]);
        let facts = facts.filter(|fact| !fact.value.is_empty()).collect();
        Report {
            lang,
            format: format!("{} {FORMAT_VERSION}", self.format),
            facts,
            ..Report::default()
        }
    }

    /// Why the games of two runs can't be counted together.
    fn conflict(&self, other: &Provenance<O>) -> Option<(Text, Text)> {
        let overlap = self
            .seeds
            .iter()
            .find_map(|ours| other.seeds.iter().find_map(|theirs| ours.overlap(*theirs)));
        let both =
            |ours: &str, theirs: &str| text!("`{ours}` and `{theirs}`", "`{ours}` 与 `{theirs}`");
        Some(if self.engine != other.engine {
            (
                text!(
                    "different releases of sgs played them",
                    "它们来自不同版本的 sgs"
                ),
                both(&self.engine, &other.engine),
            )
        } else if self.options != other.options || self.sets != other.sets {
            (
                text!("their options differ", "它们的选项不同"),
                both(&self.flags(), &other.flags()),
            )
        } else if self.content != other.content {
            let help = text!(
                "a data file, a script or the list of mods changed",
                "数据文件、脚本或加载的扩展有变动"
            );
            (text!("their content differs", "它们的内容不同"), help)
        } else {
            let seeds = overlap?;
            let help = text!(
                "give each run its own range with --seed",
                "请用 --seed 为每次运行指定不同的范围"
            );
            (
                text!(
                    "their seeds overlap at {seeds}",
                    "它们的种子在 {seeds} 处重叠"
                ),
                help,
            )
        })
    }
}

/// The fields that every version keeps as they are. The rest of the file is skipped, whatever its shape.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    format: Value,
    version: Value,
    engine: Value,
}

impl Heading {
    fn is_from_later_release(&self) -> bool {
        let numbers = |release: &str| {
            release
                .split(['.', '-', '+'])
                .map_while(|part| part.parse().ok())
                .collect::<Vec<u64>>()
        };
        self.engine
            .as_str()
            .is_some_and(|engine| numbers(engine) > numbers(RELEASE))
    }
}

pub struct SavedFile<'a> {
    path: &'a Path,
    json: String,
    heading: Heading,
}

impl<'a> SavedFile<'a> {
    pub fn read(path: &'a Path) -> Result<SavedFile<'a>, Diagnostic> {
        let place = path.display();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
            .map_err(|error| {
                Diagnostic::error(text!(
                    "can't read {place}: {error}",
                    "无法读取 {place}：{error}"
                ))
            })?;
        // This follows a byte order mark, which Windows shells add to redirected output.
        let json = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        let heading = Heading::deserialize(&mut serde_json::Deserializer::from_str(&json));
        let file = SavedFile {
            path,
            heading: heading.map_err(|error| malformed(path, &error))?,
            json,
        };
        let is_ours = file
            .heading
            .format
            .as_str()
            .is_some_and(|format| format.starts_with("sgs-"));
        match file.heading.version.as_u64() {
            Some(version) if is_ours && version > FORMAT_VERSION => Err(file.too_new(text!(
                "its format is version {version}, and this one reads up to {FORMAT_VERSION}",
                "其格式版本为 {version}，而本程序最高只能读取版本 {FORMAT_VERSION}"
            ))),
            Some(1..) if is_ours => Ok(file),
            _ if is_ours => {
                let found = &file.heading.version;
                Err(unfit(
                    path,
                    1,
                    text!(
                        "`version` must be a whole number from 1, not {found}",
                        "`version` 应为正整数，而不是 {found}"
                    ),
                ))
            }
            _ => Err(unfit(
                path,
                1,
                text!("it has no `format` of sgs", "其中没有 sgs 的 `format`"),
            )),
        }
    }

    fn too_new(&self, Text { en, zh }: Text) -> Diagnostic {
        let place = self.path.display();
        Diagnostic::error(text!(
            "{place} is from a newer sgs: {en}",
            "{place} 来自更新的 sgs：{zh}"
        ))
        .help(text!("update sgs", "请升级 sgs"))
    }

    /// A later release may have new kinds of bot or of result without a new version of the format.
    fn unreadable(&self, otherwise: Diagnostic) -> Diagnostic {
        if !self.heading.is_from_later_release() {
            return otherwise;
        }
        let engine = self.heading.engine.as_str().unwrap_or_default();
        self.too_new(text!(
            "sgs {engine} wrote it, and this is {RELEASE}",
            "它由 sgs {engine} 生成，而本程序是 {RELEASE}"
        ))
    }

    pub fn holds<T: Saved>(&self) -> bool {
        self.heading.format == T::FORMAT
    }

    fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(&self.json)
    }

    fn results<T: Saved>(&self) -> Result<T, Diagnostic> {
        let path = self.path;
        if !self.holds::<T>() {
            let (found, wanted) = (&self.heading.format, T::FORMAT);
            let why = text!(
                "its format is {found}, not \"{wanted}\"",
                "其格式为 {found}，而不是 \"{wanted}\""
            );
            return Err(self.unreadable(unfit(path, 1, why)));
        }
        let mut results: T = self.parse().map_err(|error| {
            // An error in a flattened part is placed at the end of the file, unless that part is read alone.
            let in_part = self
                .parse::<T::Counts>()
                .err()
                .or_else(|| self.parse::<Provenance<T::Options>>().err());
            self.unreadable(malformed(path, &in_part.unwrap_or(error)))
        })?;
        let seeds: u128 = results
            .run()
            .seeds
            .iter()
            .map(|range| u128::from(range.count))
            .sum();
        if results.games().map(u128::from) == Some(seeds) {
            Ok(results)
        } else {
            Err(unfit(
                path,
                1,
                text!("its counts don't add up", "其中的计数前后矛盾"),
            ))
        }
    }

    /// Results that can't be added to others.
    pub fn sole<T: Saved>(files: &[SavedFile]) -> Result<T, Diagnostic> {
        let [file] = files else {
            let format = T::FORMAT;
            let message = text!(
                "results in the format `{format}` can't be merged",
                "格式为 `{format}` 的结果无法合并"
            );
            return Err(Diagnostic::error(message)
                .help(text!("name one file at a time", "请每次只指定一个文件")));
        };
        file.results()
    }

    /// Adds runs up, if they are parts of one experiment.
    pub fn merge<T: Additive>(files: &[SavedFile]) -> Result<T, Diagnostic> {
        let mut runs: Vec<(&Path, T)> = Vec::new();
        for file in files {
            let mut results: T = file.results()?;
            for (earlier, known) in &mut runs {
                if let Some((Text { en, zh }, help)) = known.run().conflict(results.run()) {
                    let (earlier, path) = (earlier.display(), file.path.display());
                    let message = text!(
                        "can't merge {earlier} and {path}: {en}",
                        "无法合并 {earlier} 与 {path}：{zh}"
                    );
                    return Err(Diagnostic::error(message).help(help));
                }
            }
            runs.push((file.path, results));
        }
        let merged = runs
            .into_iter()
            .map(|(_, results)| results)
            .reduce(|mut sum, mut other| {
                sum.run().seeds.append(&mut other.run().seeds);
                SeedRange::tidy(&mut sum.run().seeds);
                sum.add(other);
                sum
            });
        merged.ok_or_else(|| {
            Diagnostic::error(text!("there is nothing to report", "没有可汇总的结果"))
        })
    }
}

fn unfit(path: &Path, line: usize, Text { en, zh }: Text) -> Diagnostic {
    let place = path.display();
    Diagnostic::error(text!(
        "{place}:{line}: not the results of a run: {en}",
        "{place}:{line}：不是模拟结果：{zh}"
    ))
    .help(text!(
        "save them with `sgs sim --out FILE.json`",
        "请用 `sgs sim --out FILE.json` 保存结果"
    ))
}

fn malformed(path: &Path, error: &serde_json::Error) -> Diagnostic {
    unfit(path, error.line(), Text::same(error.to_string()))
}
