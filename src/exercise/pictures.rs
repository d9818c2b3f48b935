//! The pictures of a statement, from the script's folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use pulldown_cmark::{Event, Parser, Tag, TextMergeStream};

use super::own_file::beside;
use super::{Task, Workshop};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::text::shortened;
use crate::runtime::Host;

const MAX_BYTES: usize = 5 * MIB;

/// By the address that the statement gives, one that holds the picture itself.
pub type Pictures = BTreeMap<String, Arc<str>>;

impl Workshop {
    /// A picture that cannot be had gives a warning, and leaves its description on the sheet.
    pub(super) fn pictures(&mut self, task: &Task, warnings: &mut Vec<Diagnostic>) -> Pictures {
        let mut pictures = Pictures::new();
        for event in TextMergeStream::new(Parser::new(&task.statement)) {
            if matches!(&event, Event::Text(text) if text.split_once("![").is_some_and(|(_, rest)| rest.contains("](")))
            {
                let warning = Diagnostic::warning(
                    "un'immagine non sarà sul foglio: è scritta in un modo che Markdown non legge",
                );
                warnings.push(
                    warning.help("se il nome ha degli spazi scrivi `![descrizione](<il mio schema.png>)`"),
                );
            }
            let Event::Start(Tag::Image { dest_url: address, .. }) = event else { continue };
            let [folder, path] =
                [".", &address.replace("%20", " ")].map(|path| beside(&self.interpreter.vm, task.span, path));
            let picture = match self.pictures.get(&path) {
                _ if address.contains("://") => {
                    Err("è in rete, e i fogli non ne hanno bisogno: salvala accanto a questo file".into())
                }
                Some(known) => Ok(known.clone()),
                None => self.embedded(&path, &folder),
            };
            match picture {
                Ok(picture) => {
                    self.pictures.insert(path, picture.clone());
                    pictures.insert(address.into_string(), picture);
                }
                Err(why) => {
                    let warning =
                        format!("l'immagine `{}` non sarà sul foglio: {why}", shortened(&address, 100));
                    warnings.push(Diagnostic::warning(warning));
                }
            }
        }
        pictures
    }

    fn embedded(&mut self, path: &Path, folder: &Path) -> Result<Arc<str>, String> {
        let bytes = self.capture.read_teachers_file(path, MAX_BYTES).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::FileTooLarge => format!("supera {} MiB", MAX_BYTES / MIB),
            _ => io_cause(&cause),
        })?;
        if !self.capture.identify(path).starts_with(self.capture.identify(folder)) {
            return Err("è fuori dalla cartella di questo file".into());
        }
        let kind = media_type(&bytes).ok_or("non è un PNG, un JPEG o un SVG")?;
        Ok(format!("data:image/{kind};base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes)).into())
    }
}

fn media_type(bytes: &[u8]) -> Option<&'static str> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    if bytes.starts_with(b"\x89PNG") {
        Some("png")
    } else if bytes.starts_with(b"\xFF\xD8\xFF") {
        Some("jpeg")
    } else {
        (opening.trim_start_matches('\u{FEFF}').trim_start().starts_with('<') && opening.contains("<svg"))
            .then_some("svg+xml")
    }
}
