//! What a run has done, for the teacher who started it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;

use super::results::{Arrival, Published};
use super::rubric::{Exercise, Rubric};
use super::verdict::{Shift, Verdict};
use super::{Class, Gradebook, Graded, Marks, insights};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::{listed, listed_names};
use crate::publish::number;

/// A notice that is about more students names only so many, to stay short.
const MAX_LISTED_STUDENTS: usize = 10;

pub struct Summary {
    /// The students and exercises that this run was about.
    pub part: Class,
    /// How many submissions were run, and how many had a verdict that still held.
    pub examined: usize,
    pub reused: usize,
    pub moved: Vec<Moved>,
    /// How many students have results from each other set of submissions.
    pub kept: BTreeMap<PathBuf, usize>,
    /// How many marks the worksheet has been given.
    pub in_worksheet: Option<usize>,
    pub warnings: Vec<Diagnostic>,
    /// Why the worksheet that was asked for could not be written, when all the rest was.
    pub failure: Option<Diagnostic>,
}

/// A student whose marks are not what the reports last said.
pub struct Moved {
    pub name: String,
    /// `None` for one who has just joined the class, or left it.
    pub before: Option<Published>,
    pub after: Option<Published>,
}

pub(super) fn moved(
    before: &IndexMap<String, Published>,
    after: &IndexMap<String, Published>,
    class: &Class,
) -> Vec<Moved> {
    let ids = after.keys().chain(before.keys().filter(|id| !after.contains_key(*id)));
    let moved = |id: &String| Moved {
        name: class.name_of(id).into(),
        before: before.get(id).cloned(),
        after: after.get(id).cloned(),
    };
    ids.filter(|id| !before.is_empty() && before.get(*id) != after.get(*id)).map(moved).collect()
}

/// What the run was about. A run for the whole class shows all of the folder.
pub(super) fn part(class: &Class, arrival: &Arrival) -> Class {
    let mut part = class.clone();
    if arrival.is_a_sitting() {
        return part;
    }
    part.students.retain_mut(|graded| {
        let Some(arrived) = arrival.student(&graded.student.id) else { return false };
        if !arrived.has_all_of(&arrival.rubric) {
            let items = items_graded(arrived, &arrival.rubric);
            graded.verdicts.retain(|verdict| items.contains(&verdict.exercise.as_str()));
        }
        true
    });
    let is_shown = |student: &String, exercise: &str| {
        part.students.iter().any(|graded| graded.student.id == *student && graded.verdict(exercise).is_some())
    };
    part.similar.retain(|pair| pair.students.iter().all(|student| is_shown(student, &pair.exercise)));
    Class { unassigned: arrival.unassigned.clone(), ..part }
}

/// The names of the exercises on which a student has a verdict, and of those exercises' criteria.
fn items_graded<'a>(graded: &Graded, rubric: &'a Rubric) -> Vec<&'a str> {
    let exercises = rubric.exercises.iter().filter(|exercise| graded.verdict(&exercise.item.name).is_some());
    exercises.flat_map(Exercise::items).map(|item| item.name.as_str()).collect()
}

pub(super) fn kept(book: &Gradebook, arrival: &Arrival) -> BTreeMap<PathBuf, usize> {
    let mut kept = BTreeMap::new();
    for graded in &book.results.class.students {
        let mut sources = graded
            .verdicts
            .iter()
            .filter(|verdict| verdict.has_work())
            .map(|verdict| &verdict.tie.source_path);
        if let Some(source) = sources.find(|source| **source != arrival.origin.submissions) {
            *kept.entry(book.real_path(source)).or_default() += 1;
        }
    }
    kept
}

pub(super) fn warnings(book: &Gradebook, arrival: &Arrival, marks: &Marks) -> Vec<Diagnostic> {
    let mut warnings: Vec<Diagnostic> = book.results.warnings.iter().map(Diagnostic::warning).collect();
    if let Some(damage) = &book.damage {
        warnings.push(Diagnostic::warning(&damage.message).help(
            "l'ho rifatto, e le tue decisioni sono rimaste. Se c'erano dei recuperi, correggili di nuovo",
        ));
    }
    warnings.extend(mixed(&book.results.class, arrival));
    warnings.extend(marks.notices());
    warnings.extend(shifted(&marks.class));
    if !marks.lost.is_empty() {
        let lost = listed(marks.lost.iter().map(|lost| lost.described(&marks.class)), "e");
        let warning =
            Diagnostic::warning("in correzioni.csv mancano delle decisioni prese con `gioco rivedi`");
        warnings.push(
            warning
                .note(lost)
                .help("forse ne hai salvato una copia più vecchia: in `gioco rivedi` puoi rimetterle"),
        );
    }
    warnings
}

fn shifted(class: &Class) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (graded, verdict) in class.verdicts() {
        let Some(shift) = verdict.shift else { continue };
        let (name, item) = (graded.name(), &verdict.exercise);
        let problem = match shift {
            Shift::File => {
                format!("il file di `{name}` per `{item}` è cambiato dopo che hai dato i punti")
            }
            Shift::Worth => format!("`{item}` ha cambiato valore dopo che hai dato i punti a `{name}`"),
            Shift::Finding => format!(
                "dopo che hai dato i punti a `{name}` per `{item}` la correzione automatica è cambiata{}",
                verdict
                    .earned()
                    .map(|points| format!(", e ora propone {}", number(points)))
                    .unwrap_or_default()
            ),
        };
        let help = format!(
            "per ora vale ancora {}: conferma o cambia i punti con `gioco rivedi`",
            verdict.shown_points()
        );
        warnings.push(Diagnostic::warning(problem).help(help));
    }
    warnings
}

/// A whole test that takes the place of only some of a student's exercises gives a mark that neither sitting did.
fn mixed(class: &Class, arrival: &Arrival) -> Option<Diagnostic> {
    let is_mixed = |graded: &&Graded| {
        let work = || graded.verdicts.iter().filter(|verdict| verdict.has_work());
        work().any(|verdict| arrival.is_from_elsewhere(verdict))
            && !work().all(|verdict| arrival.is_from_elsewhere(verdict))
    };
    let names: Vec<&str> = class.students.iter().filter(is_mixed).map(Graded::name).collect();
    if !arrival.is_a_sitting() || names.is_empty() {
        return None;
    }
    let problem = format!("il voto di {} unisce esercizi di consegne diverse", listed_names(&names));
    let help =
        "per ogni esercizio vale il file più recente; se uno non deve contare, dagli 0 con `gioco rivedi`";
    Some(Diagnostic::warning(problem).help(help))
}

/// Another sheet that takes the place of a student's work may be a make-up test, or a new test in the wrong folder.
pub(super) fn retaken(stored: &Class, arrival: &Arrival) -> Option<Diagnostic> {
    let retakes = |graded: &&Graded| {
        let is_another_test = |verdict: &Verdict| verdict.has_work() && arrival.is_from_elsewhere(verdict);
        graded.sheet != arrival.rubric.sheet
            && graded.verdicts.iter().any(is_another_test)
            && arrival.student(&graded.student.id).is_some_and(|new| arrival.has_news(graded, new))
    };
    let students: Vec<&Graded> = stored.students.iter().filter(retakes).collect();
    let earlier = &stored.rubric(students.first()?).title;
    let problem = format!(
        "nella cartella c'era già «{earlier}»: tratto questo compito come il suo recupero. Sostituisce il voto di {}, e gli altri tengono quello di prima",
        some_names(&students)
    );
    Some(Diagnostic::warning(problem).help(
        "se è un'altra verifica, correggila in una cartella nuova. Poi cancella `risultati.json` da questa, e correggi di nuovo la prima",
    ))
}

/// The first few, so that a notice about a whole class stays short.
fn some_names(students: &[&Graded]) -> String {
    let names = listed_names(students.iter().take(MAX_LISTED_STUDENTS).map(|graded| graded.name()));
    if students.len() > MAX_LISTED_STUDENTS { format!("{names} (tra gli altri)") } else { names }
}

/// Says so if `es1.c` is not the sheet's first exercise, or is another one than at the last run.
pub(super) fn renumbered(stored: &Class, rubric: &Rubric) -> Vec<Diagnostic> {
    let numbered = |(number, name): (usize, &String)| {
        format!("{number} è `{name}`{}", if rubric.exercise(name).is_none() { " (tolto)" } else { "" })
    };
    let order = listed((1..).zip(&rubric.numbering).map(numbered), "e");
    let has_moved = |earlier: &Rubric| {
        let mut both = earlier.numbering.iter().zip(&rubric.numbering);
        earlier.sheet == rubric.sheet
            && both.any(|(before, now)| before != now && rubric.numbering.contains(before))
    };
    if !rubric.numbering.iter().eq(rubric.exercises.iter().map(|exercise| &exercise.item.name)) {
        let warning =
            Diagnostic::warning(format!("nei nomi dei file leggo i numeri com'erano prima: {order}"));
        vec![warning.help("se gli studenti hanno visto il compito com'è adesso, aggiungi `--rinumera`")]
    } else if stored.rubrics.iter().any(has_moved) {
        vec![Diagnostic::warning(format!(
            "nei nomi dei file i numeri hanno cambiato significato: ora {order}"
        ))]
    } else {
        Vec::new()
    }
}

impl Marks {
    /// What the teacher should know of the marks, however they are being looked at.
    pub fn notices(&self) -> Vec<Diagnostic> {
        let mut notices = self.warnings.clone();
        let old = insights::graded_on_old_sheet(&self.class);
        if !old.is_empty() {
            let problem =
                format!("i risultati di {} vengono da un esercizio che poi hai cambiato", some_names(&old));
            notices.push(Diagnostic::warning(problem).help("correggi di nuovo anche quelle consegne"));
        }
        notices
    }
}
