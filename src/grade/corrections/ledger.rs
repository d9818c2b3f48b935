//! What the results remember of the decisions: which work each was about, and which were made on the
//! review page. The decisions themselves are only ever taken from the teacher's file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Basis, Corrections, Decided, Edit, Entry, Subject};
use crate::diagnostic::text::folded;
use crate::grade::verdict::{Decision, Ruling, Shift, Status};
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
    #[serde(flatten)]
    basis: Basis,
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
    present: Option<Decision>,
    basis: Basis,
}

impl Lost {
    pub fn restoration(&self) -> Edit {
        Edit::Mark {
            subject: self.subject.clone(),
            before: self.present.clone(),
            after: Some(self.decision.clone()),
            basis: Some(self.basis.clone()),
        }
    }

    /// `Rossi, somma: 3,5`.
    pub fn described(&self, class: &Class) -> String {
        let name = class.name_of(&self.subject.student);
        let item = self.subject.item.as_ref().map(|item| format!(", {item}")).unwrap_or_default();
        format!("{name}{item}: {}", self.decision.ruling.shown())
    }
}

impl Seen {
    fn new(subject: &Subject, decision: &Decision, class: &Class) -> Seen {
        let (subject, decision) = (subject.clone(), decision.clone());
        Seen { basis: subject.basis(class), subject, decision, is_from_page: false, replaced: None }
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
    pub fn trust(&mut self, corrections: &Corrections) {
        for entry in &corrections.entries {
            self.note_applied(entry);
        }
    }

    /// Ties each new decision to the work that the class has now, and gives those of the page that have
    /// gone from the file.
    pub(super) fn observe(&mut self, class: &Class, decided: &[Decided]) -> Vec<Lost> {
        let mut lost = Vec::new();
        self.seen.retain_mut(|seen| {
            let present = decided
                .iter()
                .rfind(|decided| decided.subject == seen.subject)
                .map(|decided| &decided.decision);
            if !seen.subject.is_in(class) || present == Some(&seen.decision) {
                return true;
            }
            // A spreadsheet that saves an older copy brings back the decision that the page had replaced.
            let is_reverted = seen.is_from_page && present == seen.replaced.as_ref();
            if let Some(retyped) = present.filter(|_| !is_reverted) {
                (seen.decision, seen.basis) = (retyped.clone(), seen.subject.basis(class));
                return true;
            }
            if seen.is_from_page {
                let Seen { subject, decision, basis, .. } = seen.clone();
                lost.push(Lost { subject, decision, basis, present: present.cloned() });
            }
            seen.is_from_page
        });
        for Decided { subject, decision, .. } in decided.iter().rev() {
            if self.seen.iter().all(|seen| seen.subject != *subject) {
                self.seen.push(Seen::new(subject, decision, class));
            }
        }
        lost
    }

    pub(super) fn shift(&self, class: &Class, subject: &Subject, decision: &Decision) -> Option<Shift> {
        let then =
            &self.seen.iter().find(|seen| seen.subject == *subject && seen.decision == *decision)?.basis;
        let now = subject.basis(class);
        if then.work_digest != now.work_digest {
            Some(Shift::File)
        } else if then.max_points != now.max_points {
            Some(Shift::Worth)
        } else {
            // A grading that has broken down says nothing new, and neither does one that gives the teacher's points.
            // A proposal confirms nothing.
            let verdict = subject.verdict(class).filter(|verdict| verdict.status != Status::Fault)?;
            let agrees = verdict.machine_points().map(Ruling::Points) == Some(decision.ruling);
            (then.finding.is_some() && then.finding != now.finding && !agrees).then_some(Shift::Finding)
        }
    }

    /// Takes note of edits made on the page, and gives those that would undo them.
    pub fn record(&mut self, class: &Class, edits: &[Edit]) -> Vec<Edit> {
        let mut inverse: Vec<Edit> = edits.iter().map(|edit| self.record_one(class, edit.clone())).collect();
        inverse.reverse();
        inverse
    }

    fn record_one(&mut self, class: &Class, edit: Edit) -> Edit {
        match edit {
            Edit::Mark { subject, before, after, basis } => {
                let earlier = self.seen.extract_if(.., |seen| seen.subject == subject).last();
                self.seen.extend(after.clone().map(|decision| Seen {
                    subject: subject.clone(),
                    decision,
                    basis: basis.unwrap_or_else(|| subject.basis(class)),
                    is_from_page: true,
                    replaced: before.clone(),
                }));
                Edit::Mark { subject, before: after, after: before, basis: earlier.map(|seen| seen.basis) }
            }
            Edit::File { file, before, after } => {
                self.files.retain(|known| !known.is_same_as(&file));
                self.files.extend(after.as_ref().map(|_| (*file).clone()));
                Edit::File { file, before: after, after: before }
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
