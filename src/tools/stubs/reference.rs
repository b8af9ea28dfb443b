//! The reference pages for the Lua API and the timings, in Markdown.

use itertools::Itertools;

use super::api::{self, ApiEntry, EVENT_PLACEHOLDER};
use super::translation::translate;
use super::words::{self, DocumentedWord};
use crate::base::{Keyword, Lang};
use crate::engine::lua::api::{Access, CLASSES, Class};
use crate::engine::lua::tables;
use crate::engine::narration::describe_timing;
use crate::engine::state::{Subject, Timing};

const DO_NOT_EDIT: &str = "<!-- Generated from the engine's own lists. Don't edit it. -->";

pub fn api_page(lang: Lang) -> String {
    let introduction = lang.pick(
        include_str!("pages/api.md"),
        include_str!("pages/api.zh.md"),
    );
    let mut page = MarkdownPage::new(lang, introduction);
    page.write_declarations();
    page.write_modifiers();
    page.write_objects();
    page.write_events();
    page.write_shared_members();
    page.write_tables();
    page.write_words();
    page.finish()
}

/// One page serves both languages.
pub fn timings_page() -> String {
    let mut page = MarkdownPage::new(Lang::En, include_str!("pages/timings.md"));
    let rows = Timing::ALL.iter().copied().map(timing_row).collect();
    page.table("Timing | 时机 | Event | Whose | When", rows);
    page.finish()
}

/// The cells of one row of a table.
type MarkdownRow = Vec<String>;

fn timing_row(timing: Timing) -> MarkdownRow {
    let mut word = code(timing.word());
    // The page's introduction explains the mark.
    if timing.is_left_out_of_history() {
        word += " †";
    }
    let event = Class::of_event(timing.event_kind()).name;
    let whose = match timing.subject() {
        Subject::Player => "player",
        Subject::Source => "source",
        Subject::Involved => "involved",
        Subject::Everyone => "everyone",
    };
    let english = describe_timing(timing, Lang::En);
    let chinese = describe_timing(timing, Lang::Zh);
    vec![
        word,
        timing.zh().into(),
        format!("[{event}](lua-api.md#{})", anchor(event)),
        whose.into(),
        format!("{english}<br>{chinese}"),
    ]
}

fn entry_row(entry: &ApiEntry, lang: Lang) -> MarkdownRow {
    let mut usage = match &entry.params {
        Some(params) => code(&format!("{}({params})", entry.name)),
        None => code(entry.name),
    };
    // This marks the members that change the game.
    if matches!(entry.access, Some(Access::Action | Access::EventAction(_))) {
        usage += " ●";
    }
    let mut meaning = translate(entry.doc, lang).to_string();
    if let Some(Access::EventAction(timings)) = entry.access
        && !timings.is_empty()
    {
        let mut words = timings.iter().map(|timing| code(timing.word()));
        meaning += &match lang {
            Lang::En => format!(" Only at {}.", words.join(", ")),
            Lang::Zh => format!("仅限 {}。", words.join("、")),
        };
    }
    vec![usage, code(entry.returns), meaning]
}

/// The words of a type. In Chinese each is followed by its rules term.
fn word_list(words: &[DocumentedWord], lang: Lang) -> String {
    let words = words.iter();
    match lang {
        Lang::En => words.map(|entry| code(entry.word)).join(", "),
        Lang::Zh => words
            .map(|entry| format!("`{}` {}", entry.word, entry.term))
            .join("，"),
    }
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

/// Whether several classes have the group of members with this heading. Such a group is listed
/// once, and the classes link to it.
fn is_shared_group(heading: &str) -> bool {
    let has_group = |class: &&Class| class.groups.iter().any(|(other, _)| *other == heading);
    !heading.is_empty() && CLASSES.iter().filter(has_group).count() > 1
}

struct MarkdownPage {
    /// Headings, paragraphs and tables, which blank lines will separate.
    blocks: Vec<String>,
    lang: Lang,
}

impl MarkdownPage {
    fn new(lang: Lang, introduction: &str) -> MarkdownPage {
        MarkdownPage {
            blocks: vec![DO_NOT_EDIT.into(), introduction.trim_end().into()],
            lang,
        }
    }

    fn finish(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }

    fn chapter(&mut self, english: &str, chinese: &str) {
        let heading = self.lang.pick(english, chinese);
        self.blocks.push(format!("## {heading}"));
    }

    /// Starts the section of a type. `includes` are the headings whose members it has too.
    fn section(&mut self, name: &str, doc: &str, includes: &[&str]) {
        self.blocks.push(format!("### {name}"));
        self.blocks.push(translate(doc, self.lang).into());
        if !includes.is_empty() {
            let mut links = includes.iter().map(|heading| link(heading));
            self.blocks.push(match self.lang {
                Lang::En => format!("It also has: {}.", links.join(", ")),
                Lang::Zh => format!("另含：{}。", links.join("、")),
            });
        }
    }

    /// Adds a table, unless it has no rows.
    fn table(&mut self, header: &str, rows: Vec<MarkdownRow>) {
        let Some(first_row) = rows.first() else {
            return;
        };
        let rule = "|---".repeat(first_row.len()) + "|";
        let mut lines = vec![format!("| {header} |"), rule];
        for row in &rows {
            let mut cells = row.iter().map(|cell| cell.replace('|', "\\|"));
            lines.push(format!("| {} |", cells.join(" | ")));
        }
        self.blocks.push(lines.join("\n"));
    }

    fn entry_table(&mut self, entries: impl IntoIterator<Item = impl Into<ApiEntry>>) {
        let lang = self.lang;
        let rows = entries
            .into_iter()
            .map(|entry| entry_row(&entry.into(), lang))
            .collect();
        let header = lang.pick("Member | Gives | Meaning", "成员 | 值 | 含义");
        self.table(header, rows);
    }

    fn write_declarations(&mut self) {
        self.chapter("Declaring", "声明");
        self.section("sgs", api::NAMESPACE_DOC, &[]);
        self.entry_table(api::namespace_entries());
        self.section("Skill", api::SKILL_DOC, &[]);
        self.entry_table(api::skill_entries());
    }

    fn write_modifiers(&mut self) {
        let lang = self.lang;
        self.chapter("Modifiers", "修正项");
        let mut rows = Vec::new();
        for DocumentedWord { word, term, doc } in words::modifiers(lang) {
            rows.push(vec![code(word), term.into(), doc]);
        }
        let header = lang.pick("Modifier | Rules term | Value", "修正项 | 规则用语 | 值");
        self.table(header, rows);
    }

    fn write_objects(&mut self) {
        self.chapter("Objects", "对象");
        self.section("List", api::LIST_DOC, &[]);
        self.entry_table(api::list_entries());
        for class in &CLASSES {
            if !api::is_event(class) {
                self.write_class(class);
            }
        }
    }

    fn write_events(&mut self) {
        self.chapter("Events", "事件");
        for class in api::event_classes() {
            self.write_class(class);
        }
    }

    fn write_class(&mut self, class: &Class) {
        let mut shared_headings = Vec::new();
        for (heading, _) in class.groups {
            if is_shared_group(heading) {
                shared_headings.push(translate(heading, self.lang));
            }
        }
        self.section(class.name, class.doc, &shared_headings);
        for (heading, members) in class.groups {
            if is_shared_group(heading) {
                continue;
            }
            if !heading.is_empty() {
                let heading = translate(heading, self.lang);
                self.blocks.push(format!("#### {heading}"));
            }
            self.entry_table(members.iter());
        }
    }

    fn write_shared_members(&mut self) {
        self.chapter("Shared members", "共有成员");
        let groups = CLASSES.iter().flat_map(|class| class.groups);
        for (heading, members) in groups.unique_by(|(heading, _)| *heading) {
            if is_shared_group(heading) {
                let heading = translate(heading, self.lang);
                self.blocks.push(format!("### {heading}"));
                self.entry_table(members.iter());
            }
        }
    }

    fn write_tables(&mut self) {
        let lang = self.lang;
        self.chapter("Tables", "表");
        for table in tables::ALL {
            let includes: Vec<&str> = table.includes.iter().map(|other| other.name).collect();
            self.section(table.name, table.doc, &includes);
            let mut rows = Vec::new();
            for key in table.keys {
                let lua_type = key.lua_type.replace(EVENT_PLACEHOLDER, "Event");
                let meaning = translate(key.doc, lang).into();
                rows.push(vec![code(key.name), code(&lua_type), meaning]);
            }
            self.table(lang.pick("Key | Type | Meaning", "键 | 类型 | 含义"), rows);
        }
    }

    fn write_words(&mut self) {
        let lang = self.lang;
        self.chapter("Words", "关键字");
        let mut keyword_rows = Vec::new();
        for (name, words) in words::keywords() {
            keyword_rows.push(vec![code(name), word_list(&words, lang)]);
        }
        self.table(lang.pick("Type | Words", "类型 | 取值"), keyword_rows);

        let mut union_rows = Vec::new();
        for (name, definition, doc) in words::unions() {
            let meaning = translate(doc, lang).into();
            union_rows.push(vec![code(name), code(&definition), meaning]);
        }
        let header = lang.pick("Type | Is | Meaning", "类型 | 定义 | 含义");
        self.table(header, union_rows);
    }
}
