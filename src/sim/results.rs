//! Results as they are saved: the counts, what was run, and the names to show them by.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lab::SeedRange;
use super::{SimOptions, Simulation, Tally, shell_line};
use crate::content::{Catalog, Diagnostic, Sources};
use crate::rules::Rulebook;
use crate::table::{Lang, Name, Text};

/// Rises when a field changes its meaning or goes, and not when one is added.
const FORMAT_VERSION: u64 = 1;
const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(flatten)]
    pub run: Provenance,
    pub names: Names,
}

/// What it takes to run the same games again, and to tell whether two runs belong together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub format: String,
    pub version: u64,
    /// The release of sgs that played.
    pub engine: String,
    /// The hash of all data and scripts.
    pub content: String,
    /// The ids of the mods that were loaded.
    pub mods: Vec<Name>,
    pub sets: Vec<String>,
    pub options: SimOptions,
    pub seeds: Vec<SeedRange>,
}

impl Provenance {
    pub fn new(format: &str, simulation: &Simulation, seeds: SeedRange) -> Provenance {
        let content = &simulation.program.book.content;
        Provenance {
            format: format.into(),
            version: FORMAT_VERSION,
            engine: env!("CARGO_PKG_VERSION").into(),
            content: content.hash.clone(),
            mods: content.packs.iter().filter(|pack| !pack.bundled).map(|pack| pack.id).collect(),
            sets: simulation.sources.sets.clone(),
            options: simulation.options.clone(),
            seeds: vec![seeds],
        }
    }

    /// The options as flags.
    pub fn flags(&self) -> String {
        let arguments = self.options.table.arguments(&Sources { mods: Vec::new(), sets: self.sets.clone() });
        shell_line(arguments.iter().map(String::as_str).chain(self.options.flags()))
    }

    pub fn facts(&self, lang: Lang) -> Vec<(String, String)> {
        let seeds: Vec<String> = self.seeds.iter().map(SeedRange::to_string).collect();
        let mods: Vec<&str> = self.mods.iter().map(|id| id.as_str()).collect();
        let facts = [
            (lang.pick("Options", "选项"), self.flags()),
            (lang.pick("Mods", "模组"), mods.join(", ")),
            (lang.pick("Seeds", "种子"), seeds.join(", ")),
            (lang.pick("Content", "内容"), format!("{:.12} (sgs {})", self.content, self.engine)),
        ];
        facts.into_iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| (label.into(), value)).collect()
    }

    /// Why the games of two runs can't be counted together.
    fn conflict(&self, other: &Provenance) -> Option<(Text, Text)> {
        let overlap = self.seeds.iter().find_map(|ours| other.seeds.iter().find_map(|theirs| ours.overlap(*theirs)));
        let both = |ours: &str, theirs: &str| text!("`{ours}` and `{theirs}`", "`{ours}` 与 `{theirs}`");
        Some(if self.engine != other.engine {
            (
                text!("different releases of sgs played them", "它们来自不同版本的 sgs"),
                both(&self.engine, &other.engine),
            )
        } else if self.options != other.options || self.sets != other.sets {
            (text!("their options differ", "它们的选项不同"), both(&self.flags(), &other.flags()))
        } else if self.content != other.content {
            let help = text!("a data file, a script or the list of mods changed", "数据文件、脚本或加载的模组有变动");
            (text!("their content differs", "它们的内容不同"), help)
        } else {
            let seeds = overlap?;
            let help = text!("give each run its own range with --seed", "请用 --seed 为每次运行指定不同的范围");
            (text!("their seeds overlap at {seeds}", "它们的种子在 {seeds} 处重叠"), help)
        })
    }
}

/// By the ids in a [`Tally`], so that a report needs no mods.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    pub mode: Text,
    pub sides: BTreeMap<Name, Text>,
    pub roles: BTreeMap<Name, Text>,
    pub generals: BTreeMap<Name, Text>,
    pub skills: BTreeMap<Name, Text>,
    pub cards: BTreeMap<Name, Text>,
}

impl Names {
    pub fn new(tally: &Tally, mode: Name, book: &Rulebook) -> Names {
        fn named<'a, T>(
            ids: impl Iterator<Item = &'a Name>,
            catalog: &Catalog<T>,
            name: impl Fn(Name, &T) -> Text,
        ) -> BTreeMap<Name, Text> {
            let entry =
                |short: &Name| catalog.find(*short, &[]).and_then(|id| Some((*short, name(id, catalog.get(id)?))));
            ids.filter_map(entry).collect()
        }
        let mode = book.mode(mode);
        let roles = || mode.roles.iter().filter(|role| tally.roles.contains_key(&role.id));
        let side = |side: Name| {
            let names = |lang| roles().filter(|role| role.side == side).map(move |role| role.name.get(lang));
            Text::each(|lang| names(lang).collect::<Vec<_>>().join(lang.pick(" + ", "、")))
        };
        Names {
            mode: mode.name.clone(),
            sides: tally.sides.keys().map(|id| (*id, side(*id))).collect(),
            roles: roles().map(|role| (role.id, role.name.clone())).collect(),
            generals: named(tally.generals.keys(), &book.content.generals, |_, general| general.name.clone()),
            skills: named(tally.skills.keys(), &book.skills, |id, _| book.title(id)),
            cards: named(tally.cards.keys(), &book.content.cards, |_, card| card.name.clone()),
        }
    }
}

impl Results {
    pub const FORMAT: &str = "sgs-sim";

    /// Reads saved runs and adds them up, if they are parts of one experiment.
    pub fn merge_files(paths: &[impl AsRef<Path>]) -> Result<Results, Diagnostic> {
        let mut runs: Vec<(&Path, Results)> = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let results = Results::read(path)?;
            for (earlier, known) in &runs {
                if let Some((Text { en, zh }, help)) = known.run.conflict(&results.run) {
                    let (earlier, path) = (earlier.display(), path.display());
                    let message = text!("can't merge {earlier} and {path}: {en}", "无法合并 {earlier} 与 {path}：{zh}");
                    return Err(Diagnostic::error(message).help(help));
                }
            }
            runs.push((path, results));
        }
        let merged = runs.into_iter().map(|(_, results)| results).reduce(Results::merge);
        merged.ok_or_else(|| Diagnostic::error(text!("there is nothing to report", "没有可汇总的结果")))
    }

    fn merge(mut self, other: Results) -> Results {
        self.tally.merge(other.tally);
        self.run.seeds.extend(other.run.seeds);
        SeedRange::tidy(&mut self.run.seeds);
        self.names.skills.extend(other.names.skills);
        self.names.cards.extend(other.names.cards);
        self
    }

    fn read(path: &Path) -> Result<Results, Diagnostic> {
        let place = path.display();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::error(text!("can't read {place}: {error}", "无法读取 {place}：{error}")))?;
        // This follows a byte order mark, which Windows shells add to redirected output.
        let (json, ..) = encoding_rs::UTF_8.decode(&bytes);
        let unfit = |line: usize, Text { en, zh }| {
            let message = text!("{place}:{line}: not the results of a run: {en}", "{place}:{line}：不是模拟结果：{zh}");
            Diagnostic::error(message)
                .help(text!("save them with `sgs sim --out FILE.json`", "请用 `sgs sim --out FILE.json` 保存结果"))
        };
        let malformed = |error: serde_json::Error| unfit(error.line(), Text::same(error.to_string()));

        let heading: serde_json::Value = serde_json::from_str(&json).map_err(malformed)?;
        if heading["format"] != Results::FORMAT {
            let (found, wanted) = (&heading["format"], Results::FORMAT);
            return Err(unfit(
                1,
                text!("its format is {found}, not \"{wanted}\"", "其格式为 {found}，而不是 \"{wanted}\""),
            ));
        }
        if let Some(version) = heading["version"].as_u64().filter(|version| *version > FORMAT_VERSION) {
            let message = text!(
                "{place} is from a newer sgs: its format is version {version}, and this one reads {FORMAT_VERSION}",
                "{place} 来自更新的 sgs：其格式版本为 {version}，而本程序只能读取版本 {FORMAT_VERSION}"
            );
            return Err(Diagnostic::error(message).help(text!("update sgs", "请升级 sgs")));
        }
        let results: Results = serde_json::from_str(&json).map_err(malformed)?;
        let seeds: u128 = results.run.seeds.iter().map(|range| u128::from(range.count)).sum();
        let adds_up = seeds == results.tally.games.into() && results.tally.is_possible();
        if adds_up {
            Ok(results)
        } else {
            Err(unfit(1, text!("its counts don't add up", "其中的计数前后矛盾")))
        }
    }
}
