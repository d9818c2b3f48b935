//! The folder of a class's results: the machine's verdicts, the teacher's decisions, and the reports
//! that follow from the two.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::corrections::{self, Corrections, Edit, Lost, Marks, Strictness};
use super::results::{self, Results, Unreadable};
use super::submissions::Unassigned;
use super::worksheet::{Filled, Worksheet, Written};
use super::{Class, report};
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::register;
use crate::system::files;
use crate::system::folder::Folder;

/// Ten times what a thousand students leave.
const MAX_RESULTS_BYTES: usize = 1024 * MIB;

/// Without a folder it starts empty, and keeps nothing.
#[derive(Default)]
pub struct Gradebook {
    folder: Option<Folder>,
    pub(super) results: Results,
    /// What was wrong with the stored results, if they had to be given up.
    pub(super) damage: Option<Diagnostic>,
    /// The reports no longer say what the results and the decisions do.
    is_outdated: bool,
}

pub fn holds_marks(folder: &Path) -> bool {
    [results::FILE_NAME, report::SUMMARY].iter().any(|name| folder.join(name).exists())
}

impl Gradebook {
    /// Opens a folder to grade into. Damaged results count as none.
    pub(super) fn start(path: &Path) -> Result<Gradebook> {
        let folder = Folder::open(path)?;
        if path.join(register::FILE_NAME).exists() {
            let problem =
                format!("in `{}` ci sono i fogli degli studenti, che verrebbero sostituiti", path.display());
            return Err(Diagnostic::usage(problem)
                .help("per `--cartella` scegli una cartella diversa da quella delle varianti"));
        }
        let file = path.join(results::FILE_NAME);
        let mut book = Gradebook { folder: Some(folder), ..Gradebook::default() };
        match files::read_if_present(&file, MAX_RESULTS_BYTES)?.map(|bytes| Results::parse(&bytes)) {
            None => {}
            Some(Ok(results)) => book.results = results,
            Some(Err(Unreadable::Damaged(why))) => {
                book.damage = Some(Diagnostic::usage(format!("`{}` è rovinato: {why}", file.display())));
            }
            Some(Err(Unreadable::Newer(version))) => {
                let problem = format!(
                    "`{}` ha la versione {version} del formato, che questo gioco non conosce ancora",
                    file.display()
                );
                return Err(Diagnostic::usage(problem).help("aggiorna gioco"));
            }
        }
        Ok(book)
    }

    /// Opens a folder to review, which must hold sound results.
    pub fn open(path: &Path) -> Result<Gradebook> {
        let command = format!("`gioco correggi FILE CONSEGNE --cartella {}`", path.display());
        let empty = || {
            let problem =
                Diagnostic::usage(format!("in `{}` non ci sono risultati da rivedere", path.display()));
            problem.help(format!("li scrive {command}"))
        };
        if !path.is_dir() || path.join(register::FILE_NAME).exists() {
            return Err(empty());
        }
        let mut book = Gradebook::start(path)?;
        match book.damage.take() {
            Some(damage) => Err(damage
                .help(format!("rifallo con {command}: le tue decisioni sono in correzioni.csv, e restano"))),
            None if book.results.class.rubrics.is_empty() => Err(empty()),
            None => Ok(book),
        }
    }

    pub(super) fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    /// Where stored paths start from.
    pub(super) fn base(&self) -> &Path {
        self.folder.as_ref().map_or(Path::new("."), Folder::path)
    }

    /// A path as the results store it.
    pub(super) fn stored_path(&self, path: &Path) -> String {
        let absolute = |path: &Path| {
            dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.into())
        };
        let relative = pathdiff::diff_paths(absolute(path), absolute(self.base())).unwrap_or(absolute(path));
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// A stored path as a reader can follow it.
    pub(super) fn real_path(&self, stored: &str) -> PathBuf {
        let path = self.base().join(stored);
        let real = dunce::canonicalize(&path).unwrap_or(path);
        let here = dunce::canonicalize(".").ok();
        match here.and_then(|here| real.strip_prefix(here).ok()) {
            Some(short) if !short.as_os_str().is_empty() => short.into(),
            _ => real,
        }
    }

    /// The teacher's decisions as the file has them now.
    pub fn corrections(&self) -> Result<Corrections> {
        self.folder.as_ref().map_or(Ok(Corrections::default()), |folder| Corrections::read(folder.path()))
    }

    /// Reads the decisions afresh.
    pub fn marks(&mut self) -> Result<Marks> {
        self.marks_with(Strictness::Lenient)
    }

    pub(super) fn marks_with(&mut self, strictness: Strictness) -> Result<Marks> {
        let before = self.results.ledger.clone();
        let marks = corrections::apply(
            &self.corrections()?,
            &self.results.class,
            &mut self.results.ledger,
            strictness,
        )?;
        self.is_outdated |=
            self.results.ledger != before || self.results.published != results::published(&marks.class);
        Ok(marks)
    }

    /// Before new verdicts come in: a row that was typed since the last run is about the work of that run.
    /// Whatever is wrong with the file is found when the rows are applied to the new verdicts.
    pub(super) fn tie_new_decisions(&mut self) {
        let _ = self.marks();
    }

    /// Writes the edits to the disk, all or none, and gives those that undo them.
    pub fn decide(&mut self, edits: &[Edit]) -> Result<Vec<Edit>> {
        let class = self.marks()?.class;
        let mut corrections = self.corrections()?;
        corrections.edit(&class, edits)?;
        let mut ledger = self.results.ledger.clone();
        let inverse = ledger.record(&class, edits);
        // The file must never be left in a state that the next run would refuse.
        corrections::apply(&corrections, &self.results.class, &mut ledger, Strictness::Lenient)?;
        corrections.save()?;
        (self.results.ledger, self.is_outdated) = (ledger, true);
        Ok(inverse)
    }

    /// The files that the teacher has placed or left out on the review page.
    pub fn settled_files(&self) -> &[Unassigned] {
        self.results.ledger.files()
    }

    /// Stops offering to restore the decisions that have gone from the file.
    pub fn forget(&mut self, lost: &[Lost]) {
        self.results.ledger.forget(lost);
        self.is_outdated = true;
    }

    /// From now on the marks also go to this worksheet of Moodle's.
    pub fn adopt_worksheet(&mut self, path: &Path) -> Result<()> {
        Worksheet::read(path)?;
        let path = self.stored_path(path);
        if self.results.worksheet.as_ref().is_none_or(|written| written.path != path) {
            self.results.worksheet = Some(Written::new(path));
            self.is_outdated = true;
        }
        Ok(())
    }

    /// Brings the reports and the worksheet up to date, and says what could not be.
    pub fn refresh(&mut self, class: &Class) -> Vec<Diagnostic> {
        let mut problems = match self.fill_worksheet(class, &HashSet::new()) {
            Ok(Some(filled)) => filled.mismatches(),
            Ok(None) => Vec::new(),
            Err(problem) => vec![problem],
        };
        problems.extend(self.write_reports_if_outdated(class).err());
        problems
    }

    /// Only the marks of `insisted` replace one that gioco did not write. A worksheet that has been
    /// removed is missed once, and then forgotten.
    pub(super) fn fill_worksheet(
        &mut self,
        class: &Class,
        insisted: &HashSet<&str>,
    ) -> Result<Option<Filled>> {
        let Some(before) = self.results.worksheet.clone() else { return Ok(None) };
        let path = self.real_path(&before.path);
        if !path.exists() {
            (self.results.worksheet, self.is_outdated) = (None, true);
            let problem = Diagnostic::usage(format!("il foglio di Moodle `{}` non c'è più", path.display()));
            return Err(problem.help("se ti serve ancora, indicalo con `--foglio-moodle`"));
        }
        let (filled, written) = Worksheet::read(&path)?.fill(class, &before, insisted)?;
        self.is_outdated |= written != before;
        self.results.worksheet = Some(written);
        Ok(Some(filled))
    }

    pub(super) fn write_reports_if_outdated(&mut self, class: &Class) -> Result<()> {
        if self.is_outdated { self.write_reports(class) } else { Ok(()) }
    }

    pub(super) fn write_reports(&mut self, class: &Class) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        self.results.published = results::published(class);
        let mut change = report::files(class, folder);
        change.files.push((results::FILE_NAME.into(), self.results.to_json().into_bytes()));
        corrections::offer(folder.path(), class, &mut change);
        folder.apply(&change)?;
        self.is_outdated = false;
        Ok(())
    }
}
