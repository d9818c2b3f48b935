//! Text as people save it: UTF-8, UTF-16 or Windows-1252, with any line ends and loose accents.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// How much of the start of a file is searched for zero bytes.
const HEAD_BYTES: usize = 4096;

/// A file that holds something other than plain text, named for what it is.
#[derive(Debug, PartialEq, Eq)]
pub struct NotText(&'static str);

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "è {}, non un file di testo semplice", self.0)
    }
}

impl std::error::Error for NotText {}

/// The clean form of a file's bytes: LF line ends, NFC, no byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (encoding, body) = detect(bytes)?;
    if encoding != UTF_8 {
        return Ok(normalize(&encoding.decode_without_bom_handling(body).0).into_owned());
    }
    // Line by line, because files pasted together from two editors mix encodings.
    let text: String =
        body.split_inclusive(|&byte| byte == b'\n' || byte == b'\r').map(decode_line).collect();
    Ok(normalize(&text).into_owned())
}

/// LF line ends and NFC.
pub fn normalize(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if !text.is_ascii() && is_nfc_quick(text.chars()) != IsNormalized::Yes {
        text = text.nfc().collect::<String>().into();
    }
    text
}

/// The encoding, and the bytes after the byte order mark. UTF-8 stands for Windows-1252 too.
pub(super) fn detect(bytes: &[u8]) -> Result<(&'static Encoding, &[u8]), NotText> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(NotText("un file in UTF-32"));
    }
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return Ok((encoding, &bytes[mark..]));
    }
    if let Some(kind) = known_format(bytes) {
        return Err(NotText(kind));
    }
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    // In UTF-16 without a mark, every other byte of Latin text is zero.
    match (zeros(0), zeros(1)) {
        (0, 0) => Ok((UTF_8, bytes)),
        (even, odd) if odd * 3 > head.len() && even * 4 < odd => Ok((UTF_16LE, bytes)),
        (even, odd) if even * 3 > head.len() && odd * 4 < even => Ok((UTF_16BE, bytes)),
        _ if bytes.starts_with(b"MZ") => Err(NotText("un programma compilato")),
        _ => Err(NotText("un file binario")),
    }
}

pub(super) fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    // DOS editors end a file with Ctrl-Z.
    let bytes = bytes.strip_suffix(b"\x1A").unwrap_or(bytes);
    match std::str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

fn known_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 7] = [
        (b"%PDF-", "un documento PDF"),
        (b"{\\rtf", "un documento RTF"),
        (b"\xD0\xCF\x11\xE0", "un documento di Word o di Excel (.doc, .xls)"),
        (b"\x89PNG", "un'immagine PNG"),
        (b"\xFF\xD8\xFF", "un'immagine JPEG"),
        (b"\x7FELF", "un programma compilato"),
        (b"\x1F\x8B", "un archivio compresso"),
    ];
    const ZIP_MEMBERS: [(&[u8], &str); 3] = [
        (b"word/", "un documento di Word (.docx)"),
        (b"xl/", "un foglio di Excel (.xlsx)"),
        (b"vnd.oasis.opendocument", "un documento di LibreOffice"),
    ];
    if bytes.starts_with(b"PK\x03\x04") {
        let holds = |member: &[u8]| bytes.windows(member.len()).any(|window| window == member);
        let document = ZIP_MEMBERS.iter().find(|(member, _)| holds(member));
        return Some(document.map_or("un archivio zip", |&(_, kind)| kind));
    }
    SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|&(_, kind)| kind)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub const CLEAN: &str = "città €\n\nperché “sì”\n";

    /// [`CLEAN`] as different editors would save it.
    pub fn saved_forms() -> Vec<Vec<u8>> {
        let mut forms = Vec::new();
        for line_end in ["\n", "\r\n", "\r"] {
            let text = CLEAN.replace('\n', line_end);
            forms.push(WINDOWS_1252.encode(&text).0.into_owned());
            for text in [text.clone(), format!("\u{FEFF}{text}"), text.nfd().collect()] {
                forms.push(text.clone().into_bytes());
                forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            }
        }
        forms
    }

    #[test]
    fn every_saved_form_reads_like_the_clean_one() {
        for form in saved_forms() {
            assert_eq!(decode(&form).as_deref(), Ok(CLEAN), "{form:?}");
        }
    }

    #[test]
    fn binary_files_are_named() {
        assert_eq!(decode(b"PK\x03\x04..word/document.xml"), Err(NotText("un documento di Word (.docx)")));
        assert_eq!(decode(b"%PDF-1.7"), Err(NotText("un documento PDF")));
        assert_eq!(decode(b"ab\0\0\x01"), Err(NotText("un file binario")));
    }
}
