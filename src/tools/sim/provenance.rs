//! Where saved results came from: what it takes to play the same games again, and to tell whether
//! two runs belong together.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::{Lang, Name, Text, shell_line};
use crate::engine::content::{Content, Sources};
use crate::tools::report::{Report, ReportFact, SeedRange};

/// This rises when a field changes its meaning or is removed, and not when one is added. A new
/// field needs a default, since older files lack it.
pub const FORMAT_VERSION: u64 = 1;
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A report shows only this many digits of the content's hash.
const SHOWN_HASH_DIGITS: usize = 12;

/// The options of a run, which can be written as a command line.
pub trait ToFlags: PartialEq {
    /// The words of a command line that give these options and this content. `mods` are the ids of
    /// the mods that were loaded.
    fn to_flags(&self, sources: &Sources, mods: &[Name]) -> Vec<String>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance<O> {
    pub format: String,
    pub version: u64,
    /// The release of sgs that played the games.
    pub engine: String,
    /// The hash of all data and scripts.
    pub content: String,
    /// The ids of the mods that were loaded.
    pub mods: Vec<Name>,
    /// The overrides of `--set`.
    pub sets: Vec<String>,
    pub options: O,
    pub seeds: Vec<SeedRange>,
}

/// Why the games of two runs can't be counted together.
pub struct MergeConflict {
    pub reason: Text,
    pub help: Text,
}

impl<O: ToFlags> Provenance<O> {
    pub fn new(
        format: &str,
        content: &Content,
        sources: &Sources,
        options: O,
        seeds: SeedRange,
    ) -> Self {
        let mods = content.packs.iter().filter(|pack| !pack.is_bundled());
        Provenance {
            format: format.into(),
            version: FORMAT_VERSION,
            engine: RELEASE.into(),
            content: content.hash.clone(),
            mods: mods.map(|pack| pack.id).collect(),
            sets: sources.sets.clone(),
            options,
            seeds: vec![seeds],
        }
    }

    pub fn seed_count(&self) -> u128 {
        self.seeds.iter().map(|range| u128::from(range.count)).sum()
    }

    pub fn add_seeds(&mut self, mut seeds: Vec<SeedRange>) {
        seeds.extend_from_slice(&self.seeds);
        self.seeds = SeedRange::join_adjacent(seeds);
    }

    /// The options as they would be typed. The mods are left out, since their folders aren't saved.
    fn flags(&self) -> String {
        let sources = Sources {
            mods: Vec::new(),
            sets: self.sets.clone(),
        };
        let words = self.options.to_flags(&sources, &self.mods);
        shell_line(words.iter().map(String::as_str))
    }

    /// A report that so far says only what was run, with `last_fact` after the common facts.
    pub fn base_report(&self, last_fact: ReportFact, lang: Lang) -> Report {
        let mut facts = vec![
            ReportFact {
                key: "options",
                label: lang.pick("Options", "选项"),
                value: self.flags(),
            },
            ReportFact {
                key: "mods",
                label: lang.pick("Mods", "扩展"),
                value: self.mods.iter().join(", "),
            },
            ReportFact {
                key: "seeds",
                label: lang.pick("Seeds", "种子"),
                value: self.seeds.iter().join(", "),
            },
            ReportFact {
                key: "content",
                label: lang.pick("Content", "内容"),
                value: format!("{:.SHOWN_HASH_DIGITS$} (sgs {})", self.content, self.engine),
            },
            last_fact,
        ];
        facts.retain(|fact| !fact.value.is_empty());
        Report {
            lang,
            format: format!("{} {FORMAT_VERSION}", self.format),
            facts,
            ..Report::default()
        }
    }

    pub fn conflict_with(&self, other: &Provenance<O>) -> Option<MergeConflict> {
        if self.engine != other.engine {
            return Some(MergeConflict {
                reason: text!(
                    "different releases of sgs played them",
                    "它们来自不同版本的 sgs"
                ),
                help: quote_both(&self.engine, &other.engine),
            });
        }
        if self.options != other.options || self.sets != other.sets {
            return Some(MergeConflict {
                reason: text!("their options differ", "它们的选项不同"),
                help: quote_both(&self.flags(), &other.flags()),
            });
        }
        if self.content != other.content {
            return Some(MergeConflict {
                reason: text!("their content differs", "它们的内容不同"),
                help: text!(
                    "a data file, a script or the list of mods changed",
                    "数据文件、脚本或加载的扩展有变动"
                ),
            });
        }
        let seeds = self.first_shared_seeds(other)?;
        Some(MergeConflict {
            reason: text!(
                "their seeds overlap at {seeds}",
                "它们的种子在 {seeds} 处重叠"
            ),
            help: text!(
                "give each run its own range with --seed",
                "请用 --seed 为每次运行指定不同的范围"
            ),
        })
    }

    fn first_shared_seeds(&self, other: &Provenance<O>) -> Option<SeedRange> {
        let mut pairs = self.seeds.iter().cartesian_product(&other.seeds);
        pairs.find_map(|(ours, theirs)| ours.overlap(*theirs))
    }
}

fn quote_both(ours: &str, theirs: &str) -> Text {
    text!("`{ours}` and `{theirs}`", "`{ours}` 与 `{theirs}`")
}
