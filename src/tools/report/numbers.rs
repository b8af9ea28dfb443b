//! How reports write numbers.

pub fn format_percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A difference between shares in percentage points, with its sign unless it rounds to zero.
pub fn format_points(difference: f64) -> String {
    let signed = format!("{:+.1}", difference * 100.0);
    match signed.as_str() {
        "+0.0" | "-0.0" => "0.0".into(),
        _ => signed,
    }
}

/// With commas between the thousands.
pub fn format_count(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
