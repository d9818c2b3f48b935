//! What the class as a whole shows, for the teacher: a doubtful solution, and work that may be copied.

use std::collections::BTreeSet;

use askama::Template;

use super::code::Code;
use super::{excerpt, names};
use crate::diagnostic::italian::counted;
use crate::grade::Class;
use crate::grade::insights::agreement::{Agreement, Stumble, agreements, stumbles};
use crate::grade::insights::similarity::Pair;
use crate::grade::insights::{Borrowed, borrowed};

/// Further pairs are only named, to keep the page small.
const MAX_SIDE_BY_SIDE: usize = 60;
/// A terminal lists so many pairs, and only counts the rest.
const MAX_LISTED_PAIRS: usize = 15;
/// An input or an answer takes about one line of a terminal.
const MAX_EXCERPT_CHARS: usize = 100;

#[derive(Template)]
#[template(path = "grade/remarks.html")]
pub struct Remarks<'a> {
    class: &'a Class,
    pub agreements: Vec<Agreement<'a>>,
    stumbles: Vec<Stumble<'a>>,
    borrowed: Vec<Borrowed<'a>>,
}

impl<'a> Remarks<'a> {
    pub fn on(class: &'a Class) -> Remarks<'a> {
        Remarks { class, agreements: agreements(class), stumbles: stumbles(class), borrowed: borrowed(class) }
    }

    pub fn count(&self) -> usize {
        self.agreements.len() + self.stumbles.len() + self.borrowed.len() + self.class.similar.len()
    }

    fn pair_title(&self, pair: &'a Pair) -> String {
        let [first, second] = pair.students.each_ref().map(|id| self.class.name_of(id));
        format!("{}: {first} e {second} ({}%)", pair.exercise, pair.percent)
    }

    fn side_by_side(&self, place: &usize, pair: &'a Pair) -> Vec<Code<'a>> {
        if *place >= MAX_SIDE_BY_SIDE {
            return Vec::new();
        }
        let side = |(id, lines): (&'a String, &BTreeSet<usize>)| {
            let listing = self.class.student(id)?.verdict(&pair.exercise)?.listings.first()?;
            Some(Code::new(listing, lines.clone()).titled(self.class.name_of(id)))
        };
        pair.students.iter().zip(&pair.lines).filter_map(side).collect()
    }

    /// For a terminal.
    pub(super) fn lines(&self) -> Vec<String> {
        let brief = |text: &str| excerpt(text, MAX_EXCERPT_CHARS);
        let mut lines = Vec::new();
        for Agreement { exercise, answer, students, right } in &self.agreements {
            lines.extend([
                format!(
                    "\nLa soluzione di `{exercise}` potrebbe essere sbagliata: {}.",
                    disagreement(students.len(), *right)
                ),
                format!("  Ingresso:      {}", brief(&answer.input)),
                format!("  La soluzione:  {}", brief(&answer.expected)),
                format!("  Gli studenti:  {}", brief(&answer.obtained)),
            ]);
        }
        for stumble in &self.stumbles {
            lines.push(format!(
                "\nControlla la soluzione di `{}`: {}.",
                stumble.exercise,
                difficulty(stumble)
            ));
        }
        if !self.borrowed.is_empty() {
            lines.push("\nRisolvono la variante di un altro (il voto non cambia):".into());
        }
        for Borrowed { graded, verdict, variant, holders } in &self.borrowed {
            // A run for one student does not show the others.
            let whose =
                if holders.is_empty() { String::new() } else { format!(", di {}", brief(&names(holders))) };
            lines.push(format!(
                "  {}, {}: quella con {}{whose}",
                graded.name(),
                verdict.exercise,
                brief(variant)
            ));
        }
        let pairs = &self.class.similar;
        if !pairs.is_empty() {
            lines.push("\nProgrammi molto simili (il voto non cambia):".into());
        }
        lines.extend(pairs.iter().take(MAX_LISTED_PAIRS).map(|pair| format!("  {}", self.pair_title(pair))));
        if pairs.len() > MAX_LISTED_PAIRS {
            lines.push(format!("  e ancora {}", counted(pairs.len() - MAX_LISTED_PAIRS, "coppia", "coppie")));
        }
        lines
    }
}

fn passing(right: usize) -> String {
    match right {
        0 => "nessuno supera tutti i casi".into(),
        1 => "uno solo supera tutti i casi".into(),
        _ => format!("solo {right} superano tutti i casi"),
    }
}

fn disagreement(agreeing: usize, right: usize) -> String {
    format!("{agreeing} studenti danno la stessa risposta diversa, e {}", passing(right))
}

fn difficulty(Stumble { wrong, right, .. }: &Stumble) -> String {
    format!("{wrong} studenti sbagliano solo una parte dei casi, e {}", passing(*right))
}
