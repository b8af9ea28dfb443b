//! Deciding which encoding a mod's file is in.
//!
//! The guessing here is written by hand only because 0.1.0 promised to read UTF-16 with no byte
//! order mark, and GB18030 that happens to be valid UTF-8, which no library does. It must not grow.
//! A wrong guess is caught by `sgs check`, which reports every file that is not read as UTF-8.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

/// A file with no mark is taken for UTF-16 if more than one byte in this many is such a zero as
/// ASCII characters leave in UTF-16.
const MAX_UTF16_BYTES_PER_ZERO: usize = 10;
/// The common hanzi, those of GB2312, have a second byte of at least this.
const MIN_HANZI_SECOND_BYTE: u8 = 0xa1;

/// The encoding that a file was read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileEncoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    /// Assumed for any bytes that are none of the above, so the file may really be in Big5,
    /// Windows-1252 or another legacy encoding.
    Gb18030,
    /// Read as GB18030, although the bytes are valid UTF-8 as well.
    Gb18030AlsoValidUtf8,
}

impl FileEncoding {
    pub(super) fn of(bytes: &[u8]) -> FileEncoding {
        let encoding = encoding_of(bytes);
        if encoding == UTF_8 {
            FileEncoding::Utf8
        } else if encoding == UTF_16LE {
            FileEncoding::Utf16Le
        } else if encoding == UTF_16BE {
            FileEncoding::Utf16Be
        } else if std::str::from_utf8(bytes).is_ok() {
            FileEncoding::Gb18030AlsoValidUtf8
        } else {
            FileEncoding::Gb18030
        }
    }

    pub(super) fn codec(self) -> &'static Encoding {
        match self {
            FileEncoding::Utf8 => UTF_8,
            FileEncoding::Utf16Le => UTF_16LE,
            FileEncoding::Utf16Be => UTF_16BE,
            FileEncoding::Gb18030 | FileEncoding::Gb18030AlsoValidUtf8 => GB18030,
        }
    }

    /// The name that editors show.
    pub fn name(self) -> &'static str {
        match self {
            FileEncoding::Utf8 => "UTF-8",
            FileEncoding::Utf16Le => "UTF-16 LE",
            FileEncoding::Utf16Be => "UTF-16 BE",
            FileEncoding::Gb18030 | FileEncoding::Gb18030AlsoValidUtf8 => "GB18030",
        }
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    if bytes.contains(&0) {
        // In UTF-16, one byte of every ASCII character is zero, and always the same one of the two.
        let even_zeros = count_zeros(bytes.iter().step_by(2));
        let odd_zeros = count_zeros(bytes.iter().skip(1).step_by(2));
        if even_zeros.abs_diff(odd_zeros) * MAX_UTF16_BYTES_PER_ZERO > bytes.len() {
            return if odd_zeros > even_zeros {
                UTF_16LE
            } else {
                UTF_16BE
            };
        }
    }
    match std::str::from_utf8(bytes) {
        Ok(text) if !is_misread_chinese(text) => UTF_8,
        _ => GB18030,
    }
}

fn count_zeros<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.filter(|byte| **byte == 0).count()
}

/// A few hanzi in GB18030 can happen to be valid UTF-8 (杀 reads as ɱ). They then come out as rare
/// letters in words that have no ASCII letter, which real text seldom has.
fn is_misread_chinese(text: &str) -> bool {
    if text.is_ascii() || !text.chars().all(|c| c.is_ascii() || could_be_hanzi(c)) {
        return false;
    }
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    words.any(|word| word.contains(is_rare_letter) && !word.contains(|c: char| c.is_ascii()))
}

/// Whether the character's bytes in UTF-8 are also those of a common hanzi in GB18030.
fn could_be_hanzi(c: char) -> bool {
    let mut buffer = [0; 4];
    let bytes = c.encode_utf8(&mut buffer).as_bytes();
    matches!(bytes, [_, second] if *second >= MIN_HANZI_SECOND_BYTE)
}

/// Extended Latin, phonetic signs, and the scripts from Armenian to N'Ko. Latin-1, Greek and
/// Cyrillic are too likely to be meant.
fn is_rare_letter(c: char) -> bool {
    matches!(c, '\u{100}'..='\u{36f}' | '\u{530}'..='\u{7ff}')
}
