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

/// The `esito` that stands for each status in the JSON and CSV files.
const CODES: [(Status, &str); 12] = [
    (Status::Right, "corretto"),
    (Status::Wrong, "sbagliato"),
    (Status::Missing, "mancante"),
    (Status::Forbidden, "vietato"),
    (Status::Crashed, "errore"),
    (Status::Time, "tempo"),
    (Status::Memory, "memoria"),
    (Status::Output, "troppo_output"),
    (Status::Uncompiled, "non_compila"),
    (Status::Format, "formato"),
    (Status::Fault, "guasto"),
    (Status::Manual, "manuale"),
];

impl Status {
    pub fn is_a_limit(self) -> bool {
        matches!(self, Status::Time | Status::Memory | Status::Output)
    }

    pub fn code(self) -> &'static str {
        let (_, code) =
            CODES.into_iter().find(|(status, _)| *status == self).expect("every status is listed");
        code
    }

    /// Its words for a reader.
    pub fn label(self) -> &'static str {
        match self {
            Status::Right => "corretto",
            Status::Wrong => "risposta sbagliata",
            Status::Missing => "non consegnato",
            Status::Forbidden => "non rispetta una regola",
            Status::Crashed => "si ferma per un errore",
            Status::Time => "non finisce in tempo",
            Status::Memory => "usa troppa memoria",
            Status::Output => "stampa troppo",
            Status::Uncompiled => "non compila",
            Status::Format => "formato diverso",
            Status::Fault => "non è stato possibile correggerlo",
            Status::Manual => "lo corregge il docente",
        }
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
        CODES.into_iter().find(|(_, known)| *known == code).map(|(status, _)| status).ok_or(code)
    }
}
