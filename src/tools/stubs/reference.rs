//! The API and the timings as Markdown pages.

use super::annotations::EVENT;
use super::api::{self, ApiEntry};
use super::translation::translate;
use super::words::{self, DocumentedWord};
use crate::base::{Keyword, Lang};
use crate::engine::lua::api::{Access, CLASSES, Class};
use crate::engine::lua::tables;
use crate::engine::narration::describe_timing;
use crate::engine::state::{Subject, Timing};

const NOTICE: &str = "<!-- Generated from the engine's own lists. Don't edit it. -->";

struct MarkdownPage {
    blocks: Vec<String>,
    lang: Lang,
}

pub fn api_page(lang: Lang) -> String {
    let mut page = MarkdownPage::new(
        lang,
        lang.pick(
            include_str!("pages/api.md"),
            include_str!("pages/api.zh.md"),
        ),
    );
    page.declarations();
    page.objects();
    page.tables();
    page.words();
    page.finish()
}

pub fn timings_page() -> String {
    let mut page = MarkdownPage::new(Lang::En, include_str!("pages/timings.md"));
    let rows = Timing::ALL.iter().map(|timing| {
        let event = Class::of_event(timing.event_kind()).name;
        let whose = match timing.subject() {
            Subject::Player => "player",
            Subject::Source => "source",
            Subject::Involved => "involved",
            Subject::Everyone => "everyone",
        };
        vec![
            code(timing.word()) + if timing.is_fleeting() { " †" } else { "" },
            timing.zh().into(),
            format!("[{event}](lua-api.md#{})", anchor(event)),
            whose.into(),
            [Lang::En, Lang::Zh]
                .map(|lang| describe_timing(*timing, lang))
                .join("<br>"),
        ]
    });
    page.table("Timing | 时机 | Event | Whose | When", rows.collect());
    page.finish()
}

fn code(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("`{text}`")
    }
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-")
}

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", anchor(heading))
}

/// Whether several classes have the group of members with this heading.
fn is_shared(heading: &str) -> bool {
    let has_it = |class: &&Class| class.groups.iter().any(|(its, _)| *its == heading);
    !heading.is_empty() && CLASSES.iter().filter(has_it).count() > 1
}

impl MarkdownPage {
    fn new(lang: Lang, introduction: &str) -> MarkdownPage {
        MarkdownPage {
            blocks: vec![NOTICE.into(), introduction.trim_end().into()],
            lang,
        }
    }

    fn finish(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }

    fn part(&mut self, en: &str, zh: &str) {
        self.blocks.push(format!("## {}", self.lang.pick(en, zh)));
    }

    fn section(&mut self, name: &str, doc: &str, includes: &[&str]) {
        self.blocks
            .extend([format!("### {name}"), translate(doc, self.lang).into()]);
        if !includes.is_empty() {
            let links: Vec<String> = includes.iter().map(|name| link(name)).collect();
            self.blocks.push(match self.lang {
                Lang::En => format!("It also has: {}.", links.join(", ")),
                Lang::Zh => format!("另含：{}。", links.join("、")),
            });
        }
    }

    fn table(&mut self, header: &str, rows: Vec<Vec<String>>) {
        let Some(first) = rows.first() else { return };
        let mut lines = vec![format!("| {header} |"), "|---".repeat(first.len()) + "|"];
        for row in &rows {
            let cells: Vec<String> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
            lines.push(format!("| {} |", cells.join(" | ")));
        }
        self.blocks.push(lines.join("\n"));
    }

    fn entries(&mut self, entries: impl IntoIterator<Item = ApiEntry>) {
        let lang = self.lang;
        let row = |ApiEntry {
                       name,
                       params,
                       returns,
                       doc,
                       access,
                   }| {
            let mut meaning = translate(doc, lang).to_string();
            if let Some(Access::Verb(timings @ [_, ..])) = access {
                let words: Vec<String> = timings.iter().map(|timing| code(timing.word())).collect();
                meaning += &lang.pick(
                    format!(" Only at {}.", words.join(", ")),
                    format!("仅限 {}。", words.join("、")),
                );
            }
            let call = params.map_or(name.into(), |params: String| format!("{name}({params})"));
            let changes = matches!(access, Some(Access::Action | Access::Verb(_)));
            vec![
                code(&call) + if changes { " ●" } else { "" },
                code(returns),
                meaning,
            ]
        };
        self.table(
            lang.pick("Member | Gives | Meaning", "成员 | 值 | 含义"),
            entries.into_iter().map(row).collect(),
        );
    }

    fn declarations(&mut self) {
        self.part("Declaring", "声明");
        self.section("sgs", api::NAMESPACE_DOC, &[]);
        self.entries(api::namespace());
        self.section("Skill", api::SKILL_DOC, &[]);
        self.entries(api::skill());
        self.part("Modifiers", "修正项");
        let modifiers = words::modifiers(self.lang).into_iter();
        let rows = modifiers
            .map(|DocumentedWord { word, term, doc }| vec![code(word), term.into(), doc])
            .collect();
        self.table(
            self.lang
                .pick("Modifier | Rules term | Value", "修正项 | 规则用语 | 值"),
            rows,
        );
    }

    fn objects(&mut self) {
        self.part("Objects", "对象");
        self.section("List", api::LIST_DOC, &[]);
        self.entries(api::list());
        CLASSES
            .iter()
            .filter(|class| !api::is_event(class))
            .for_each(|class| self.class(class));
        self.part("Events", "事件");
        api::event_classes().for_each(|class| self.class(class));
        self.part("Shared members", "共有成员");
        let mut seen = Vec::new();
        for (heading, members) in CLASSES.iter().flat_map(|class| class.groups) {
            if is_shared(heading) && !seen.contains(heading) {
                seen.push(heading);
                self.blocks
                    .push(format!("### {}", translate(heading, self.lang)));
                self.entries(members.iter().map(ApiEntry::from));
            }
        }
    }

    fn class(&mut self, class: &Class) {
        let (shared, own): (Vec<_>, Vec<_>) = class
            .groups
            .iter()
            .partition(|(heading, _)| is_shared(heading));
        let shared: Vec<&str> = shared
            .iter()
            .map(|(heading, _)| translate(heading, self.lang))
            .collect();
        self.section(class.name, class.doc, &shared);
        for (heading, members) in own {
            self.blocks.extend(
                (!heading.is_empty()).then(|| format!("#### {}", translate(heading, self.lang))),
            );
            self.entries(members.iter().map(ApiEntry::from));
        }
    }

    fn tables(&mut self) {
        self.part("Tables", "表");
        let lang = self.lang;
        for table in tables::ALL {
            self.section(
                table.name,
                table.doc,
                &table
                    .includes
                    .iter()
                    .map(|table| table.name)
                    .collect::<Vec<_>>(),
            );
            let rows = table.keys.iter().map(|key| {
                vec![
                    code(key.name),
                    code(&key.lua_type.replace(EVENT, "Event")),
                    translate(key.doc, lang).into(),
                ]
            });
            self.table(
                lang.pick("Key | Type | Meaning", "键 | 类型 | 含义"),
                rows.collect(),
            );
        }
    }

    fn words(&mut self) {
        self.part("Words", "关键字");
        let lang = self.lang;
        let spell = |DocumentedWord { word, term, .. }: &DocumentedWord| {
            lang.pick(code(word), format!("`{word}` {term}"))
        };
        let keywords = words::keywords().into_iter().map(|(name, words)| {
            vec![
                code(name),
                words
                    .iter()
                    .map(spell)
                    .collect::<Vec<_>>()
                    .join(lang.pick(", ", "，")),
            ]
        });
        self.table(lang.pick("Type | Words", "类型 | 取值"), keywords.collect());
        let unions = words::unions().into_iter();
        let rows = unions
            .map(|(name, union, doc)| vec![code(name), code(&union), translate(doc, lang).into()]);
        self.table(
            lang.pick("Type | Is | Meaning", "类型 | 定义 | 含义"),
            rows.collect(),
        );
    }
}
