//! What the sandbox's libraries hold beyond those of Lua 5.4, for the tools.

/// A function that Lua 5.4 lacks, and its type as an annotation writes it.
pub type LibraryFunction = (&'static str, &'static str);

const LIST_AND_TEST: &str = "fun(list: any[], test: fun(item: any, index: integer): any): any";
const LIST_AND_ITEM: &str = "fun(list: any[], item: any): boolean";
const TWO_LISTS: &str = "fun(list: any[], items: any[])";
const JOINS_LISTS: &str = "fun(...: any[]): any[]";
const TWO_TEXTS: &str = "fun(text: string, part: string): boolean";

/// Each library, with the functions that it has from Luau or FreeKill.
pub const EXTRA_FUNCTIONS: &[(&str, &[LibraryFunction])] = &[
    (
        "table",
        &[
            ("connect", JOINS_LISTS),
            ("connectIfNeed", JOINS_LISTS),
            ("contains", LIST_AND_ITEM),
            ("every", LIST_AND_TEST),
            ("filter", LIST_AND_TEST),
            ("find", "fun(list: any[], wanted: any): any"),
            ("forEach", LIST_AND_TEST),
            (
                "indexOf",
                "fun(list: any[], item: any, start?: integer): integer",
            ),
            ("insertIfNeed", LIST_AND_ITEM),
            ("insertTable", TWO_LISTS),
            ("insertTableIfNeed", TWO_LISTS),
            ("map", LIST_AND_TEST),
            ("random", "fun(list: any[], count?: integer): any"),
            ("removeOne", LIST_AND_ITEM),
            ("reverse", "fun(list: any[]): any[]"),
            ("shuffle", "fun(list: any[])"),
            ("simpleClone", "fun(original: table): table"),
            (
                "slice",
                "fun(list: any[], first?: integer, after?: integer): any[]",
            ),
            ("clone", "fun(original: table): table"),
        ],
    ),
    (
        "string",
        &[
            ("endsWith", TWO_TEXTS),
            ("split", "fun(text: string, separator?: string): string[]"),
            ("startsWith", TWO_TEXTS),
        ],
    ),
    (
        "math",
        &[
            (
                "clamp",
                "fun(x: number, least: number, most: number): number",
            ),
            ("round", "fun(x: number): integer"),
        ],
    ),
];

/// The functions of Lua 5.4 that Luau lacks and the sandbox adds, each after its library.
pub const RESTORED_FUNCTIONS: &[(&str, &str)] = &[("math", "tointeger")];
