//! Which rows of the worksheet are each student's, and what goes in them.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Row, Worksheet};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Result};
use crate::grade::submissions::names::{MoodleName, name_key};
use crate::grade::{Class, Graded};
use crate::system::files;

/// Moodle's name for the team of those who are in no group, in the teacher's language.
const DEFAULT_GROUPS: [&str; 2] = ["Gruppo di default", "Default group"];

/// The marks that gioco has put in a worksheet, so that it can take one back and leave the teacher's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Written {
    #[serde(rename = "file")]
    pub path: String,
    /// By participant, in hundredths.
    #[serde(rename = "scritti")]
    marks: BTreeMap<String, i64>,
}

/// What the teacher should know of a student's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Awaits,
    Partial,
    NoRow,
    OtherName,
    Shared,
    OtherMark,
    Replaced,
    Ungrouped,
}

#[derive(Default)]
pub struct Filled {
    /// How many rows have their mark.
    pub count: usize,
    remarks: BTreeMap<Remark, Vec<String>>,
}

impl Written {
    pub fn new(path: String) -> Written {
        Written { path, marks: BTreeMap::new() }
    }

    fn has(&self, row: &Row) -> bool {
        row.hundredths().is_some_and(|mark| self.marks.get(&row.participant) == Some(&mark))
    }
}

fn hundredths(mark: f64) -> i64 {
    (mark * 100.0).round() as i64
}

impl Row {
    fn hundredths(&self) -> Option<i64> {
        self.mark.replace(',', ".").parse().ok().map(hundredths)
    }

    fn cell(&self, mark: f64) -> String {
        if self.has_decimal_comma { format!("\"{mark:.2}\"").replace('.', ",") } else { format!("{mark:.2}") }
    }

    /// Older Moodles put the group's name in front of the student's.
    fn is_called(&self, moodle: &MoodleName) -> bool {
        let (own, given) = (name_key(&self.name), name_key(&moodle.name));
        if own.is_empty() { moodle.is_anonymous() } else { own.iter().all(|word| given.contains(word)) }
    }

    fn is_in_team(&self, team: &str) -> bool {
        let is_default = |name: &str| DEFAULT_GROUPS.contains(&name);
        !self.group.is_empty()
            && (name_key(&self.group) == name_key(team) || (is_default(&self.group) && is_default(team)))
    }
}

impl Worksheet {
    fn rows_where(&self, test: impl Fn(&Row) -> bool) -> Vec<usize> {
        (0..self.rows.len()).filter(|&index| test(&self.rows[index])).collect()
    }

    /// The indices of a student's row, or of all a team's.
    fn rows_of(&self, graded: &Graded) -> std::result::Result<Vec<usize>, Remark> {
        let name = graded.moodle.first().map_or(graded.name(), |moodle| &moodle.name);
        let team = self.rows_where(|row| row.is_in_team(name));
        if !team.is_empty() {
            return Ok(team);
        }
        let is_numbered =
            |row: &Row| graded.moodle.iter().any(|moodle| moodle.number.as_ref() == Some(&row.participant));
        let own = if graded.moodle.iter().any(|moodle| moodle.number.is_some()) {
            self.rows_where(|row| {
                is_numbered(row) && graded.moodle.iter().any(|moodle| row.is_called(moodle))
            })
        } else {
            self.rows_where(|row| name_key(&row.name) == name_key(name))
        };
        match own.len() {
            1 => Ok(own),
            0 if self.rows.iter().any(is_numbered) => Err(Remark::OtherName),
            _ => Err(Remark::NoRow),
        }
    }

    /// For each row, the students whose mark would go in it.
    fn claims<'a>(&self, class: &'a Class, filled: &mut Filled) -> Vec<Vec<&'a Graded>> {
        let mut claims: Vec<Vec<&Graded>> = vec![Vec::new(); self.rows.len()];
        let may_have_sat = |graded: &&Graded| graded.has_handed_in() || graded.may_have_lost_file();
        for graded in class.students.iter().filter(may_have_sat) {
            match self.rows_of(graded) {
                Ok(rows) => {
                    for index in rows {
                        claims[index].push(graded);
                    }
                }
                Err(remark) => filled.remark(remark, graded),
            }
        }
        claims
    }

    /// Writes the marks that are settled, and takes back those that no longer are. A mark that gioco did
    /// not write is replaced only for the students who are `insisted` on.
    pub fn fill(
        self,
        class: &Class,
        written: &Written,
        insisted: &HashSet<&str>,
    ) -> Result<(Filled, Written)> {
        let (mut filled, mut written) = (Filled::default(), written.clone());
        let claims = self.claims(class, &mut filled);
        let mut bytes = self.bytes.clone();
        // The rows are filled from the last, so that the ranges of the rows before stay true.
        for (row, claims) in self.rows.iter().zip(claims).rev() {
            let is_the_teachers = !row.mark.is_empty() && !written.has(row);
            let Some((graded, mark)) = filled.mark_for(class, row, &claims) else {
                if written.has(row) {
                    bytes.drain(row.range.clone());
                    written.marks.remove(&row.participant);
                }
                continue;
            };
            if is_the_teachers && row.hundredths() != Some(hundredths(mark)) {
                let may_replace = insisted.contains(&*graded.student.id);
                filled.remark(if may_replace { Remark::Replaced } else { Remark::OtherMark }, graded);
                if !may_replace {
                    continue;
                }
            }
            if DEFAULT_GROUPS.contains(&graded.name()) {
                filled.remark(Remark::Ungrouped, graded);
            }
            bytes.splice(row.range.clone(), row.cell(mark).bytes());
            written.marks.insert(row.participant.clone(), hundredths(mark));
            filled.count += 1;
        }
        if bytes != self.bytes {
            files::write_durably(&self.path, &bytes)?;
        }
        Ok((filled, written))
    }
}

impl Filled {
    /// The mark that goes in a row and whose it is, or else a remark on why there is none.
    fn mark_for<'a>(&mut self, class: &Class, row: &Row, claims: &[&'a Graded]) -> Option<(&'a Graded, f64)> {
        let &[graded] = claims else {
            for graded in claims {
                self.remark(Remark::Shared, graded);
            }
            return None;
        };
        let Some(mark) = class.mark_out_of(graded, row.maximum).filter(|_| !graded.may_have_lost_file())
        else {
            self.remark(Remark::Awaits, graded);
            return None;
        };
        if !class.is_whole(graded) {
            self.remark(Remark::Partial, graded);
            return None;
        }
        Some((graded, mark.min(row.maximum)))
    }

    fn remark(&mut self, remark: Remark, graded: &Graded) {
        let names = self.remarks.entry(remark).or_default();
        if let Err(place) = names.binary_search(&graded.name().into()) {
            names.insert(place, graded.name().into());
        }
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.remarks.iter().map(|(remark, names)| remark.warning(names)).collect()
    }

    /// The warnings that no decision would cure.
    pub fn mismatches(&self) -> Vec<Diagnostic> {
        let remarks =
            self.remarks.iter().filter(|(remark, _)| ![Remark::Awaits, Remark::Ungrouped].contains(remark));
        remarks.map(|(remark, names)| remark.warning(names)).collect()
    }
}

impl Remark {
    fn warning(self, names: &[String]) -> Diagnostic {
        let (verb, help) = match self {
            Remark::Awaits => ("non ho scritto", "c'è ancora qualcosa da vedere"),
            Remark::Partial => (
                "non ho scritto",
                "è stata corretta solo una parte del compito, e il voto non sarebbe quello vero",
            ),
            Remark::NoRow => {
                ("non ho scritto", "nel foglio manca la riga, o ce n'è più di una con quel nome")
            }
            Remark::OtherName => (
                "non ho scritto",
                "la riga con lo stesso numero ha un altro nome: controlla che il foglio e le consegne siano dello stesso compito",
            ),
            Remark::Shared => ("non ho scritto", "più consegne portano alla stessa riga"),
            Remark::OtherMark => (
                "ho lasciato com'era",
                "c'è un voto diverso, che non ho scritto io: per sostituirlo svuota la casella",
            ),
            Remark::Replaced => ("ho sostituito", "c'era già un voto, diverso da quello di adesso"),
            Remark::Ungrouped => (
                "ho dato a più studenti",
                "per Moodle chi non è in nessun gruppo fa parte di questo: controlla che abbiano lavorato insieme",
            ),
        };
        Diagnostic::warning(format!("nel foglio di Moodle {verb} il voto di {}", listed_names(names)))
            .help(help)
    }
}
