//! What a decision is about, and how that stood when the teacher decided.

use serde::{Deserialize, Serialize};

use crate::grade::Class;
use crate::grade::verdict::{Ruling, Verdict};
use crate::publish::number;

/// What a decision is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// The id.
    #[serde(rename = "studente")]
    pub student: String,
    /// An exercise or a criterion. An absence has none.
    #[serde(rename = "esercizio")]
    pub item: Option<String>,
}

/// What the teacher had before them when they decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    #[serde(rename = "consegna")]
    pub(super) work_digest: Option<String>,
    #[serde(rename = "punti_max")]
    pub(super) max_points: Option<f64>,
    /// A digest of what the machine had found.
    #[serde(rename = "esito", default, skip_serializing_if = "Option::is_none")]
    pub(super) finding: Option<String>,
}

impl Subject {
    pub fn verdict<'a>(&self, class: &'a Class) -> Option<&'a Verdict> {
        class.student(&self.student)?.verdict(self.item.as_ref()?)
    }

    /// Refuses more points than the exercise is worth.
    pub(super) fn check(&self, ruling: Ruling, class: &Class) -> Result<(), String> {
        match (ruling, self.verdict(class)) {
            (Ruling::Points(points), Some(Verdict { exercise, max_points, .. })) if points > *max_points => {
                Err(format!("`{exercise}` vale al massimo {}, non {}", number(*max_points), ruling.written()))
            }
            _ => Ok(()),
        }
    }

    /// What a decision taken now would rest on.
    pub fn basis(&self, class: &Class) -> Basis {
        let verdict = self.verdict(class);
        let work_digest = match verdict {
            Some(verdict) => verdict.tie.submission.clone(),
            None => class.student(&self.student).and_then(|graded| graded.work_digest()),
        };
        Basis {
            work_digest,
            max_points: verdict.map(|verdict| verdict.max_points),
            finding: verdict.map(Verdict::finding),
        }
    }

    pub fn is_in(&self, class: &Class) -> bool {
        self.verdict(class).is_some() || (self.item.is_none() && class.student(&self.student).is_some())
    }
}
