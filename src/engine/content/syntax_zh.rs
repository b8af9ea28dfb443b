//! The TOML parser's messages in Chinese. They have the form `MISTAKE, expected THIS, THAT`.

/// The part before ", expected".
const MISTAKES: &[(&str, &str)] = &[
    ("`_` may only go between digits", "`_` 只能写在数字之间"),
    (
        "cannot recurse further; max recursion depth met",
        "嵌套过深",
    ),
    ("recursion limit", "嵌套过深"),
    ("extra `=`", "多了一个 `=`"),
    (
        "extra assignment between key-value pairs",
        "键值对之间多了 `=`",
    ),
    ("extra comma in array", "列表中多了逗号"),
    ("extra comma in inline table", "内联表中多了逗号"),
    (
        "integers with a radix cannot be signed",
        "带进制前缀的整数不能有正负号",
    ),
    ("invalid comment character", "注释中有无效字符"),
    ("invalid inline table element", "内联表中的项无效"),
    ("invalid key-value pair", "键值对无效"),
    ("invalid unquoted key", "不加引号的键中有无效字符"),
    ("invalid value", "值无效"),
    ("key with no value", "键没有值"),
    (
        "keys cannot be multi-line basic strings",
        "键不能是多行字符串",
    ),
    (
        "keys cannot be multi-line literal strings",
        "键不能是多行字符串",
    ),
    ("missing array opening", "缺少列表开头的 `[`"),
    (
        "missing assignment between key-value pairs",
        "键和值之间缺少 `=`",
    ),
    (
        "missing comma between array elements",
        "列表各项之间缺少逗号",
    ),
    (
        "missing comma between key-value pairs",
        "键值对之间缺少逗号",
    ),
    ("missing comment start", "缺少注释开头的 `#`"),
    ("missing escaped value", "`\\` 之后不是有效的转义"),
    ("missing inline table opening", "缺少内联表开头的 `{`"),
    ("missing key for inline table element", "内联表中的项缺少键"),
    ("missing opening quote", "缺少开头的引号"),
    ("missing table open", "缺少表头开头的 `[`"),
    ("missing value for key", "键没有值"),
    ("missing value", "缺少值"),
    ("radix must be lowercase", "进制前缀必须小写"),
    ("redundant integer number prefix", "多余的进制前缀"),
    ("redundant numeric sign", "多余的正负号"),
    ("string values must be quoted", "字符串必须加引号"),
    ("too few unicode value digits", "Unicode 转义的位数不足"),
    ("unclosed array table", "表头没有闭合"),
    ("unclosed array", "列表没有闭合"),
    ("unclosed inline table", "内联表没有闭合"),
    ("unclosed table", "表头没有闭合"),
    ("unexpected `=` in array", "列表中不应有 `=`"),
    (
        "unexpected content between comment and newline",
        "注释之后有多余的内容",
    ),
    ("unexpected content", "此处有多余的内容"),
    ("unexpected key or value", "此处不应有键或值"),
    ("unexpected leading zero", "数字不能以 0 开头"),
    ("unexpected sign", "此处不应有正负号"),
    ("unquoted keys cannot be empty", "键不能为空"),
    ("invalid string", "字符串无效"),
    ("invalid basic string", "字符串无效"),
    ("invalid literal string", "字符串无效"),
    ("invalid multi-line basic string", "多行字符串无效"),
    ("invalid multi-line literal string", "多行字符串无效"),
    ("invalid boolean", "布尔值无效"),
    ("invalid date-time", "日期或时间无效"),
    ("invalid float", "小数无效"),
    ("invalid mantissa", "小数的整数部分无效"),
    ("invalid fraction", "小数部分无效"),
    ("invalid exponent", "指数部分无效"),
    ("invalid key", "键无效"),
    ("invalid table", "表头无效"),
    ("invalid integer number", "整数无效"),
    ("invalid hexadecimal number", "十六进制数无效"),
    ("invalid octal number", "八进制数无效"),
    ("invalid binary number", "二进制数无效"),
];

/// The things that may be listed after it.
const EXPECTATIONS: &[(&str, &str)] = &[
    ("nothing", "到此结束"),
    ("newline", "换行"),
    ("key", "键"),
    ("value", "值"),
    ("digits", "数字"),
    ("numbers", "数字"),
    ("letters", "字母"),
    ("characters", "字符"),
    ("printable characters", "可打印字符"),
    ("basic string", "双引号字符串"),
    ("literal string", "带引号的字符串"),
    ("multi-line basic string", "多行字符串"),
    (
        "non-double-quote visible characters",
        "双引号以外的可见字符",
    ),
    ("non-single-quote characters", "单引号以外的字符"),
    (
        "non-single-quote visible characters",
        "单引号以外的可见字符",
    ),
    ("unicode hexadecimal value", "十六进制的 Unicode 码位"),
];

/// Whatever a later version of the parser words differently stays in English.
pub(super) fn in_chinese(message: &str) -> String {
    // This one goes on to name a type, so it can't be looked up whole.
    if message.starts_with("cannot extend value") {
        return "此键已经有值，不能再往其中添加键".into();
    }
    let Some((mistake, expected)) = message.split_once(", expected ") else {
        return translate(message, MISTAKES).into();
    };
    let mistake = translate(mistake, MISTAKES);
    let expected: Vec<&str> = expected
        .split(", ")
        .map(|item| translate(item, EXPECTATIONS))
        .collect();
    format!("{mistake}。此处应为：{}", expected.join("、"))
}

fn translate<'a>(english: &'a str, translations: &[(&str, &'a str)]) -> &'a str {
    match translations.iter().find(|(known, _)| *known == english) {
        Some((_, chinese)) => chinese,
        None => english,
    }
}
