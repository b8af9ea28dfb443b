//! A picture in a mod's folder. Anybody at a served table can fetch it, so it must never lead to another file.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::base::Text;
use crate::base::source::{Diagnostic, MAX_FILE_MEGABYTES, has_extension};

const MEDIA_TYPES: [(&str, &str); 5] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("gif", "image/gif"),
];
const MAX_BYTES: u64 = MAX_FILE_MEGABYTES << 20;

#[derive(Clone, Debug)]
pub struct Image {
    pub media_type: &'static str,
    root: PathBuf,
    written: String,
}

impl Image {
    /// `root` is the folder of the mod that names it.
    pub(super) fn find(root: Option<&Path>, written: &str) -> Result<Image, Diagnostic> {
        let unowned = || {
            text!(
                "only a mod's own files can name an image",
                "只有扩展自己的文件才能指定图片"
            )
        };
        let found = root
            .ok_or_else(unowned)
            .and_then(|root| Ok((root, locate(root, written)?.1)));
        let (root, media_type) = found.map_err(Diagnostic::error)?;
        Ok(Image {
            media_type,
            root: root.into(),
            written: written.into(),
        })
    }

    /// It is looked for afresh, since a link may have taken its place.
    pub fn read(&self) -> Option<Vec<u8>> {
        let (mut bytes, (path, _)) = (Vec::new(), locate(&self.root, &self.written).ok()?);
        File::open(path)
            .ok()?
            .take(MAX_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        Some(bytes)
    }
}

fn locate(root: &Path, written: &str) -> Result<(PathBuf, &'static str), Text> {
    let outside = || {
        text!(
            "`{written}` leaves the mod's folder: write a path inside it, such as \"images/scout.png\"",
            "`{written}` 超出了扩展文件夹：请写文件夹内的路径，例如 \"images/scout.png\""
        )
    };
    if !Path::new(written)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    {
        return Err(outside());
    }
    if written.contains('\\') {
        return Err(text!(
            "`{written}` would work only on Windows: write `/` between folders",
            "`{written}` 只能在 Windows 上使用：请用 `/` 分隔文件夹"
        ));
    }
    let unreadable = |cause| {
        text!(
            "cannot read `{written}`: {cause}",
            "无法读取 `{written}`：{cause}"
        )
    };
    let root = Path::new(".")
        .join(root)
        .canonicalize()
        .map_err(unreadable)?;
    let path = root.join(written).canonicalize().map_err(unreadable)?;
    if !path.starts_with(&root) {
        return Err(outside());
    }
    let facts = path.metadata().map_err(unreadable)?;
    match MEDIA_TYPES
        .iter()
        .find(|(ending, _)| facts.is_file() && has_extension(&path, ending))
    {
        None => Err(text!(
            "`{written}` is not a PNG, JPEG, WebP or GIF file",
            "`{written}` 不是 PNG、JPEG、WebP 或 GIF 文件"
        )),
        Some(_) if facts.len() > MAX_BYTES => Err(text!(
            "`{written}` is too large: the limit is {MAX_FILE_MEGABYTES} MB",
            "`{written}` 过大：上限为 {MAX_FILE_MEGABYTES} MB"
        )),
        Some((_, media_type)) => Ok((path, media_type)),
    }
}
