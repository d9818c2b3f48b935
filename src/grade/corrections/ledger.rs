//! What the results remember of the decisions: which work each was about, and which were made on the
//! review page. The decisions themselves are only ever taken from the teacher's file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::application::Decided;
use super::{Decision, Edit, Entry, Subject};
use crate::diagnostic::italian::folded;
use crate::grade::{Class, Unassigned};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    #[serde(rename = "decisioni")]
    seen: Vec<Seen>,
    /// The student and exercise of each row that has ever applied, and so is no typing mistake.
    #[serde(rename = "righe")]
    rows: BTreeSet<(String, String)>,
    /// The files that were placed or left out on the page, which the class no longer lists.
    #[serde(rename = "file")]
    files: Vec<Unassigned>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Seen {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    decision: Decision,
    /// The digest of the work that the teacher had before them.
    #[serde(rename = "consegna")]
    work: Option<String>,
    #[serde(rename = "dalla_pagina")]
    is_from_page: bool,
    /// The decision that it took the place of on the page.
    #[serde(rename = "prima")]
    replaced: Option<Decision>,
}

/// A decision made on the page that has gone from the file, as it does when a spreadsheet saves a copy
/// that it opened earlier.
#[derive(Clone, Debug)]
pub struct Lost {
    pub subject: Subject,
    pub decision: Decision,
    /// What the file has instead.
    pub present: Option<Decision>,
}

impl Lost {
    pub fn restoration(&self) -> Edit {
        Edit::Mark {
            subject: self.subject.clone(),
            before: self.present.clone(),
            after: Some(self.decision.clone()),
        }
    }

    /// `Rossi, somma: 3,5`.
    pub fn described(&self, class: &Class) -> String {
        let name =
            class.student(&self.subject.student).map_or(&*self.subject.student, |graded| graded.name());
        let item = self.subject.item.as_ref().map(|item| format!(", {item}")).unwrap_or_default();
        format!("{name}{item}: {}", self.decision.ruling.shown())
    }
}

impl Subject {
    /// The digest of what has been handed in for it.
    pub fn work(&self, class: &Class) -> Option<String> {
        match self.item {
            Some(_) => self.verdict(class)?.tie.submission.clone(),
            None => class.student(&self.student)?.work_digest(),
        }
    }

    pub fn is_in(&self, class: &Class) -> bool {
        self.verdict(class).is_some() || (self.item.is_none() && class.student(&self.student).is_some())
    }
}

impl Seen {
    fn new(subject: &Subject, decision: &Decision, class: &Class) -> Seen {
        let (subject, decision) = (subject.clone(), decision.clone());
        Seen { work: subject.work(class), subject, decision, is_from_page: false, replaced: None }
    }
}

impl Ledger {
    pub(super) fn has_applied(&self, entry: &Entry) -> bool {
        self.rows.contains(&(folded(&entry.student), folded(&entry.exercise)))
    }

    pub(super) fn note_applied(&mut self, entry: &Entry) {
        self.rows.insert((folded(&entry.student), folded(&entry.exercise)));
    }

    /// Takes every row for sound. It is for results that are being made again, a part at a time.
    pub fn trust(&mut self, corrections: &super::Corrections) {
        corrections.entries.iter().for_each(|entry| self.note_applied(entry));
    }

    /// Ties each decision that is new to the work that the class has now.
    pub(super) fn observe(&mut self, class: &Class, decided: &[Decided]) -> Vec<Lost> {
        let mut lost = Vec::new();
        self.seen.retain(|seen| {
            let present = decided
                .iter()
                .rfind(|decided| decided.subject == seen.subject)
                .map(|decided| &decided.decision);
            if !seen.subject.is_in(class) || present == Some(&seen.decision) {
                return true;
            }
            let is_lost = seen.is_from_page && (present.is_none() || present == seen.replaced.as_ref());
            if is_lost {
                lost.push(Lost {
                    subject: seen.subject.clone(),
                    decision: seen.decision.clone(),
                    present: present.cloned(),
                });
            }
            is_lost
        });
        for Decided { subject, decision, .. } in decided.iter().rev() {
            if self.seen.iter().all(|seen| seen.subject != *subject) {
                self.seen.push(Seen::new(subject, decision, class));
            }
        }
        lost
    }

    /// Whether the work has changed since the teacher decided.
    pub(super) fn is_outdated(&self, class: &Class, subject: &Subject, decision: &Decision) -> bool {
        let mut seen = self.seen.iter().filter(|seen| seen.subject == *subject && seen.decision == *decision);
        seen.any(|seen| seen.work != subject.work(class))
    }

    /// For edits made on the page, where the teacher sees the work as it is now.
    pub fn record(&mut self, class: &Class, edits: &[Edit]) {
        for edit in edits {
            match edit {
                Edit::Mark { subject, before, after } => {
                    self.seen.retain(|seen| seen.subject != *subject);
                    let seen = |decision| Seen {
                        is_from_page: true,
                        replaced: before.clone(),
                        ..Seen::new(subject, decision, class)
                    };
                    self.seen.extend(after.as_ref().map(seen));
                }
                Edit::File { file, after, .. } => {
                    self.files.retain(|known| !known.is_same_as(file));
                    self.files.extend(after.as_ref().map(|_| (**file).clone()));
                }
            }
        }
    }

    pub fn files(&self) -> &[Unassigned] {
        &self.files
    }

    pub fn forget(&mut self, lost: &[Lost]) {
        self.seen.retain(|seen| lost.iter().all(|lost| lost.subject != seen.subject));
    }
}
