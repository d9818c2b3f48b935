//! The kinds of verdict.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Status {
    Right,
    Wrong,
    #[default]
    Missing,
    Forbidden,
    Crashed,
    Time,
    Memory,
    Output,
    Uncompiled,
    Format,
    Fault,
    /// A criterion, or an exercise that has no solution.
    Manual,
}

/// Each with the `esito` of the JSON and CSV files, and its words for a reader.
const STATUSES: [(Status, &str, &str); 12] = [
    (Status::Right, "corretto", "corretto"),
    (Status::Wrong, "sbagliato", "risposta sbagliata"),
    (Status::Missing, "mancante", "non consegnato"),
    (Status::Forbidden, "vietato", "non rispetta una regola"),
    (Status::Crashed, "errore", "si ferma per un errore"),
    (Status::Time, "tempo", "non finisce in tempo"),
    (Status::Memory, "memoria", "usa troppa memoria"),
    (Status::Output, "troppo_output", "stampa troppo"),
    (Status::Uncompiled, "non_compila", "non compila"),
    (Status::Format, "formato", "formato diverso"),
    (Status::Fault, "guasto", "non è stato possibile correggerlo"),
    (Status::Manual, "manuale", "lo corregge il docente"),
];

impl Status {
    pub fn code(self) -> &'static str {
        self.entry().1
    }

    pub fn label(self) -> &'static str {
        self.entry().2
    }

    fn entry(self) -> (Status, &'static str, &'static str) {
        STATUSES.into_iter().find(|(status, ..)| *status == self).expect("every status is listed")
    }
}

impl From<Status> for &str {
    fn from(status: Status) -> &'static str {
        status.code()
    }
}

impl TryFrom<String> for Status {
    type Error = String;

    fn try_from(code: String) -> Result<Status, String> {
        STATUSES.into_iter().find(|(_, known, _)| *known == code).map(|(status, ..)| status).ok_or(code)
    }
}
