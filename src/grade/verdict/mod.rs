//! What grading says of one student's exercise.

mod decision;
mod evidence;
mod failure;
mod partial;
mod status;
mod tie;

pub use decision::{Decision, Ruling, Shift};
pub use evidence::{Counterexample, Difference, MendedLine, Printout, WrongAnswer};
pub use failure::{Failure, Halt};
pub use partial::{partial_points, reckoning};
use serde::{Deserialize, Serialize};
pub use status::Status;
pub use tie::Tie;

use super::digest::digest;
use super::listing::Listing;
use super::rubric::Item;
use crate::diagnostic::text::shortened;
use crate::exercise::Task;

/// A variant may draw a long list, of which the reports show only the start.
const MAX_VARIANT_CHARS: usize = 300;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// The name of the exercise, or of a criterion.
    #[serde(rename = "esercizio")]
    pub exercise: String,
    #[serde(rename = "titolo")]
    pub title: String,
    /// The name in the exercise's prototype.
    #[serde(rename = "funzione")]
    pub function: Option<String>,
    #[serde(rename = "facoltativo")]
    pub is_optional: bool,
    /// The values that were drawn for this student.
    #[serde(rename = "variante")]
    pub variant: String,
    #[serde(rename = "esito")]
    pub status: Status,
    /// `None` until the teacher decides.
    #[serde(rename = "punti")]
    pub points: Option<f64>,
    /// What it would get if the teacher's decision went its way.
    #[serde(rename = "proposta")]
    pub proposal: Option<f64>,
    #[serde(rename = "punti_max")]
    pub max_points: f64,
    #[serde(rename = "superati")]
    pub passed: usize,
    #[serde(rename = "casi")]
    pub cases: usize,
    /// How the cases have become partial points, in words.
    #[serde(rename = "conto", default)]
    pub reckoning: Option<String>,
    /// The message of the `errore_tipico` that the submission behaves like.
    #[serde(rename = "diagnosi")]
    pub diagnosis: Option<String>,
    #[serde(rename = "spiegazione")]
    pub explanation: Option<String>,
    /// The number and text of the line at fault.
    #[serde(rename = "riga")]
    pub line: Option<(usize, String)>,
    #[serde(rename = "dettagli")]
    pub details: Option<String>,
    #[serde(rename = "controesempio")]
    pub counterexample: Option<Counterexample>,
    #[serde(rename = "stampato")]
    pub printout: Option<Printout>,
    #[serde(rename = "riparazione")]
    pub repair: Vec<MendedLine>,
    /// Each rule that was broken at a cost, in words.
    #[serde(rename = "penalita")]
    pub penalties: Vec<String>,
    /// Why the teacher should look at it.
    #[serde(rename = "dubbio")]
    pub doubt: Option<String>,
    /// The same for submissions that fail on the same cases, or answer in the same doubtful words.
    #[serde(rename = "comportamento")]
    pub behaviour: String,
    /// What it answers on the smallest cases that it fails.
    #[serde(rename = "risposte_sbagliate")]
    pub wrong_answers: Vec<WrongAnswer>,
    /// Another student's variant, whose answers it gives.
    #[serde(rename = "altra_variante")]
    pub solved_variant: Option<String>,
    /// The main file first.
    #[serde(rename = "codice")]
    pub listings: Vec<Listing>,
    #[serde(rename = "dipende_da")]
    pub tie: Tie,

    // The rest is the teacher's, and is never stored with the machine's verdicts.
    #[serde(skip)]
    pub is_criterion: bool,
    #[serde(skip)]
    pub decision: Option<Decision>,
    /// The points that the decision has taken the place of.
    #[serde(skip)]
    pub replaced_points: Option<f64>,
    /// What has changed since the decision.
    #[serde(skip)]
    pub shift: Option<Shift>,
}

impl Verdict {
    pub fn new(task: &Task, status: Status) -> Verdict {
        Verdict {
            function: task.prototype.as_ref().map(|prototype| prototype.name.clone()),
            variant: variant_of(task),
            ..Verdict::of_item(&Item::of_task(task), status)
        }
    }

    pub(super) fn of_item(item: &Item, status: Status) -> Verdict {
        let points = match status {
            Status::Right => Some(item.points),
            Status::Format | Status::Fault | Status::Manual => None,
            Status::Wrong
            | Status::Missing
            | Status::Forbidden
            | Status::Crashed
            | Status::Time
            | Status::Memory
            | Status::Output
            | Status::Uncompiled => Some(0.0),
        };
        Verdict {
            exercise: item.name.clone(),
            title: item.title.clone(),
            is_optional: item.is_optional,
            max_points: item.points,
            status,
            points,
            ..Verdict::default()
        }
    }

    /// A criterion for the work that has these verdicts and this digest. No work earns nothing.
    pub(super) fn of_criterion(item: &Item, work: &[&Verdict], digest: Option<String>) -> Verdict {
        let has_work =
            work.iter().any(|verdict| verdict.status != Status::Missing || verdict.doubt.is_some());
        let mut verdict = Verdict::of_item(item, if has_work { Status::Manual } else { Status::Missing });
        verdict.explanation = has_work.then(|| "È un criterio che valuta il docente.".into());
        for listing in work.iter().flat_map(|verdict| &verdict.listings) {
            if !verdict.listings.contains(listing) {
                verdict.listings.push(listing.clone());
            }
        }
        Verdict { is_criterion: true, tie: Tie { submission: digest, ..Tie::default() }, ..verdict }
    }

    pub fn file(&self) -> Option<&str> {
        self.listings.first().filter(|_| !self.is_criterion).map(|listing| listing.name.as_str())
    }

    /// Whether the student has handed in a file for it, or several.
    pub fn has_work(&self) -> bool {
        self.tie.submission.is_some() || self.status == Status::Fault
    }

    /// A program that stopped gave no answer, which is not the same as an empty one.
    pub fn has_answer(&self) -> bool {
        let is_judged = matches!(self.status, Status::Wrong | Status::Format) && self.function.is_none();
        is_judged || self.counterexample.as_ref().is_some_and(|example| !example.obtained.is_empty())
    }

    pub fn is_absent(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.ruling == Ruling::Absent)
    }

    /// The machine's own points, whether or not the teacher has put others in their place.
    pub fn machine_points(&self) -> Option<f64> {
        if self.decision.is_some() { self.replaced_points } else { self.points }
    }

    /// What the machine gives or proposes.
    pub fn earned(&self) -> Option<f64> {
        self.machine_points().or(self.proposal)
    }

    /// It changes with the machine's outcome, points or proposal, and in a doubt with what the doubt is about.
    pub fn finding(&self) -> String {
        let doubt = if self.machine_points().is_none() { &self.behaviour } else { "" };
        digest([self.status.code(), &format!("{:?} {:?}", self.machine_points(), self.proposal), doubt])
    }

    /// Puts the teacher's decision in place of the points, and remembers the machine's.
    pub(super) fn overrule(&mut self, decision: &Decision, shift: Option<Shift>) {
        self.replaced_points = self.machine_points();
        (self.points, self.shift) = match decision.ruling {
            Ruling::Points(points) => (Some(points), shift),
            Ruling::Absent => (None, None),
        };
        self.decision = Some(decision.clone());
    }

    pub fn has_full_points(&self) -> bool {
        self.points.is_some_and(|points| points >= self.max_points)
    }

    /// Whether its points come only from a count of cases, which does not tell a small slip from a grave one.
    pub fn may_deserve_more(&self) -> bool {
        let has_run = matches!(self.status, Status::Wrong | Status::Crashed) || self.status.is_a_limit();
        has_run && !self.has_full_points() && self.decision.is_none() && self.awaits().is_none()
    }

    /// What the machine found, for a reader.
    pub fn machine_label(&self) -> &'static str {
        let is_only_penalised = self.status == Status::Right && !self.penalties.is_empty();
        if is_only_penalised { "risposte giuste, ma non rispetta una regola" } else { self.status.label() }
    }

    /// The outcome for the student, in which the teacher has the last word.
    pub fn label(&self) -> &'static str {
        match &self.decision {
            None => self.machine_label(),
            Some(_) if self.is_absent() => "assente",
            Some(_) if self.has_full_points() && !self.is_criterion && self.shift.is_none() => "corretto",
            Some(_) => "valutato dal docente",
        }
    }

    /// Whether what the machine found can be shown beside the teacher's points without contradicting them.
    pub fn findings_stand(&self) -> bool {
        let is_overruled = self.has_full_points()
            || self.is_absent()
            || matches!(self.status, Status::Right | Status::Missing | Status::Fault | Status::Manual);
        let is_confirmed = self.points.is_some() && self.points == self.replaced_points;
        self.decision.is_none() || is_confirmed || !is_overruled
    }

    /// The reckoning, as long as the points are those that it leads to.
    pub fn standing_reckoning(&self) -> Option<&String> {
        self.reckoning.as_ref().filter(|_| self.points.is_some() && self.decision.is_none())
    }

    /// The same verdict without a mark, and with these points for the teacher to confirm.
    pub fn proposing(self, points: f64) -> Verdict {
        Verdict { points: None, proposal: Some(points), ..self }
    }

    /// Why it awaits the teacher, if it does.
    pub fn awaits(&self) -> Option<&str> {
        if self.decision.is_some() {
            return self.shift.map(|shift| match shift {
                Shift::File => "Il file è cambiato dopo che hai dato i punti.",
                Shift::Worth => "Il valore dell'esercizio è cambiato dopo che hai dato i punti.",
                Shift::Finding => "La correzione automatica è cambiata dopo che hai dato i punti.",
            });
        }
        let is_open = self.points.is_none() || self.status == Status::Uncompiled;
        self.doubt.as_deref().or(self.explanation.as_deref().filter(|_| is_open))
    }
}

/// A task's drawn values, short enough to show.
pub fn variant_of(task: &Task) -> String {
    shortened(&task.described_values(), MAX_VARIANT_CHARS)
}

/// Rounds to hundredths. Adding zero turns a `-0`, which is the sum of no points, into 0.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
