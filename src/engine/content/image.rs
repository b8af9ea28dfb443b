//! A picture in a mod's folder.
//!
//! Anybody at a served table can fetch it, so its path must never lead to any other kind of file,
//! or out of the mod.

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::base::Text;
use crate::base::source::{
    Diagnostic, MAX_FILE_BYTES, MAX_FILE_MEGABYTES, has_extension, read_at_most,
};

/// The media type for each file extension that is allowed.
const MEDIA_TYPES: [(&str, &str); 5] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("gif", "image/gif"),
];

#[derive(Clone, Debug)]
pub struct Image {
    pub media_type: &'static str,
    mod_folder: PathBuf,
    /// The path within the mod, as its author wrote it.
    written: String,
}

impl Image {
    /// `mod_folder` is the folder of the mod that names the image.
    pub(super) fn find(mod_folder: Option<&Path>, written: &str) -> Result<Image, Diagnostic> {
        let Some(mod_folder) = mod_folder else {
            return Err(Diagnostic::error(text!(
                "only a mod's own files can name an image",
                "只有扩展自己的文件才能指定图片"
            )));
        };
        let path = path_inside(mod_folder, written).map_err(Diagnostic::error)?;
        let media_type = check_image_file(&path, written).map_err(Diagnostic::error)?;
        Ok(Image {
            media_type,
            mod_folder: mod_folder.into(),
            written: written.into(),
        })
    }

    /// Checks the path again first, since a link may have taken the file's place after loading.
    pub fn read(&self) -> Option<Vec<u8>> {
        let path = path_inside(&self.mod_folder, &self.written).ok()?;
        check_image_file(&path, &self.written).ok()?;
        read_at_most(&path, MAX_FILE_BYTES).ok()
    }
}

/// The real path that `written` leads to, if that is inside the mod's folder.
fn path_inside(mod_folder: &Path, written: &str) -> Result<PathBuf, Text> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(written).components().all(stays_inside) {
        return Err(leaves_the_mod(written));
    }
    if written.contains('\\') {
        return Err(text!(
            "`{written}` would work only on Windows: write `/` between folders",
            "`{written}` 只能在 Windows 上使用：请用 `/` 分隔文件夹"
        ));
    }
    let canonical = |path: PathBuf| {
        path.canonicalize()
            .map_err(|cause| unreadable(written, cause))
    };
    // The folder may be the empty path, which can't be canonicalized without the dot.
    let mod_folder = canonical(Path::new(".").join(mod_folder))?;
    let path = canonical(mod_folder.join(written))?;
    if !path.starts_with(&mod_folder) {
        return Err(leaves_the_mod(written));
    }
    Ok(path)
}

/// Returns the file's media type.
fn check_image_file(path: &Path, written: &str) -> Result<&'static str, Text> {
    let metadata = path
        .metadata()
        .map_err(|cause| unreadable(written, cause))?;
    let media_type = match media_type_of(path) {
        Some(media_type) if metadata.is_file() => media_type,
        _ => {
            return Err(text!(
                "`{written}` is not a PNG, JPEG, WebP or GIF file",
                "`{written}` 不是 PNG、JPEG、WebP 或 GIF 文件"
            ));
        }
    };
    if metadata.len() > MAX_FILE_BYTES {
        return Err(text!(
            "`{written}` is too large: the limit is {MAX_FILE_MEGABYTES} MB",
            "`{written}` 过大：上限为 {MAX_FILE_MEGABYTES} MB"
        ));
    }
    Ok(media_type)
}

fn media_type_of(path: &Path) -> Option<&'static str> {
    let (_, media_type) = MEDIA_TYPES
        .iter()
        .find(|(extension, _)| has_extension(path, extension))?;
    Some(media_type)
}

fn leaves_the_mod(written: &str) -> Text {
    text!(
        "`{written}` leaves the mod's folder: write a path inside it, such as \"images/scout.png\"",
        "`{written}` 超出了扩展文件夹：请写文件夹内的路径，例如 \"images/scout.png\""
    )
}

fn unreadable(written: &str, cause: io::Error) -> Text {
    text!(
        "cannot read `{written}`: {cause}",
        "无法读取 `{written}`：{cause}"
    )
}
