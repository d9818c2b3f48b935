//! One file among the submissions, and whether it can be a student's work.

use std::path::PathBuf;

use super::Unassigned;
use super::names::moodle_parts;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::MIB;
use crate::grade::digest::digest;
use crate::grade::languages::{self, Language};
use crate::grade::listing::Listing;
use crate::source::{decode, html};
use crate::system::files;

/// No student writes a longer program by hand.
pub const MAX_SOURCE_BYTES: usize = MIB;
/// A fingerprint tells apart only the versions of one file, and the teacher sees it in a spreadsheet.
const FINGERPRINT_DIGITS: usize = 10;
/// Where Moodle puts what was typed into the page.
const ONLINE_TEXT: &str = "onlinetext.html";
/// The extensions of what compilers and editors leave behind.
const LEFTOVERS: &str =
    "exe o obj out a so dll pyc pdb ilk d cbp depend layout dev win sln vcxproj filters user ini db bak swp";
/// The stems of the files that come with a project.
const NOTES: [&str; 6] = ["readme", "leggimi", "license", "makefile", "cmakelists", "requirements"];

#[derive(Clone, Debug)]
pub struct Found {
    /// It starts from the top of the submissions, and is never empty. An inner archive counts as a folder.
    pub path: Vec<String>,
    /// Where it is on disk, or why it cannot be used.
    pub contents: Result<PathBuf, String>,
    pub aside: Option<Aside>,
}

/// Why a file is not taken for work. It is listed only where it may be all that there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Leftover,
    Note,
    EarlierVersion,
    OtherAssignment,
    RemovedExercise,
    /// It is empty, or the teacher has dealt with it, so it is never listed.
    Settled,
}

impl Aside {
    pub fn reason(self) -> Option<&'static str> {
        Some(match self {
            Aside::Leftover => "è un programma già compilato o un file dell'editor: manca il sorgente",
            Aside::Note => "accompagna il progetto, ma non c'è nessun programma",
            Aside::EarlierVersion => "è solo in una versione precedente della consegna",
            Aside::OtherAssignment => "è la consegna di un altro compito",
            Aside::RemovedExercise => "è di un esercizio che non è più nel compito",
            Aside::Settled => return None,
        })
    }
}

/// The stem, and the extension in lower case.
pub fn split_name(name: &str) -> (&str, String) {
    name.rsplit_once('.').map_or((name, String::new()), |(stem, extension)| (stem, extension.to_lowercase()))
}

pub fn is_leftover(name: &str) -> bool {
    name.ends_with('~') || LEFTOVERS.split(' ').any(|extension| extension == split_name(name).1)
}

pub fn is_source(name: &str) -> bool {
    let extension = split_name(name).1;
    languages::of_extension(&extension).is_some() || languages::is_header_extension(&extension)
}

/// A `.txt` is never graded unasked, but the teacher may see it and give it its place.
pub fn is_readable(name: &str) -> bool {
    is_source(name) || split_name(name).1 == "txt" || name.ends_with(ONLINE_TEXT)
}

impl Found {
    pub fn new(path: Vec<String>, contents: Result<PathBuf, String>) -> Found {
        let mut found = Found { path, contents, aside: None };
        let is_note = NOTES.contains(&&*split_name(found.own_name()).0.to_lowercase());
        if is_leftover(found.name()) {
            found.aside = Some(Aside::Leftover);
        } else if is_note && !is_source(found.name()) {
            found.aside = Some(Aside::Note);
        } else if found.is_pasted() && found.read().is_ok_and(|text| text.trim().is_empty()) {
            found.aside = Some(Aside::Settled);
        }
        if found.contents.is_ok() && !is_readable(found.name()) {
            found.contents = Err(not_a_source());
        }
        found
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Its name without what Moodle puts in front.
    pub fn own_name(&self) -> &str {
        moodle_parts(self.name()).map_or(self.name(), |(_, name)| name)
    }

    /// As the student would call it.
    pub fn shown_name(&self) -> &str {
        if self.is_pasted() { "testo online" } else { self.own_name() }
    }

    pub fn shown_path(&self) -> String {
        self.path.join("/")
    }

    pub fn is_header(&self) -> bool {
        languages::is_header_extension(&split_name(self.name()).1)
    }

    pub fn is_pasted(&self) -> bool {
        self.own_name() == ONLINE_TEXT
    }

    pub fn read(&self) -> Result<String, String> {
        let bytes =
            files::read(self.contents.as_ref()?, MAX_SOURCE_BYTES).map_err(|cause| io_cause(&cause))?;
        let text = decode(&bytes).map_err(|kind| kind.to_string())?;
        Ok(if self.is_pasted() { html::text(&text) } else { text })
    }

    /// By its extension, or else by the look of its `text`.
    pub fn language(&self, text: &str) -> Option<&'static dyn Language> {
        if is_source(self.name()) {
            languages::of_extension(&split_name(self.name()).1)
        } else {
            languages::recognised(text)
        }
    }

    /// The letter in front keeps a spreadsheet from taking it for a number.
    pub fn fingerprint(&self) -> String {
        format!("f{}", &digest([self.read().unwrap_or_default()])[..FINGERPRINT_DIGITS])
    }

    pub fn unassigned(&self, reason: impl Into<String>) -> Unassigned {
        let listing = |text: String| Listing::new(self.shown_name(), self.language(&text), &text);
        Unassigned {
            file: self.shown_path(),
            reason: reason.into(),
            fingerprint: self.fingerprint(),
            listing: self.read().ok().map(listing),
            owner: None,
            origin: Default::default(),
        }
    }
}

pub fn not_a_source() -> String {
    format!("non è un file {}", languages::listed_extensions())
}
