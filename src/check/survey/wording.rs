//! The words that an author has chosen, which tell what a calculation is meant to be.

use super::Survey;
use super::flow::declaration;
use crate::diagnostic::text::folded;
use crate::syntax::ast::*;

/// The stems of what beginners call a variable that adds up.
pub const TOTALS: &[&str] = &["somma", "tot", "contator", "contegg", "prodotto", "fattoriale"];
/// The stems of what they call the least value so far, and the greatest.
pub const LEAST: &[&str] = &["minim", "minor"];
pub const GREATEST: &[&str] = &["massim", "max", "maggior"];

pub fn names_an_extreme(name: &str) -> bool {
    [LEAST, GREATEST, &["record"]].iter().any(|stems| has_stem(name, stems))
}

/// Whether a variable so called goes up by one.
pub fn names_a_count(name: &str) -> bool {
    let is_a_count =
        |word: &str| ["conta", "contatore", "conteggio", "quanti", "quante", "tentativi"].contains(&word);
    name.split('_').any(is_a_count)
}

/// Whether it goes up by any amount.
pub fn names_a_total(name: &str) -> bool {
    has_stem(name, TOTALS) && !names_a_count(name)
}

/// Whether they are variables such as `voto1` and `voto2`, which are so many values of one kind.
pub fn are_numbered<'a>(terms: impl IntoIterator<Item = &'a Expr>) -> bool {
    let stem = |term: &'a Expr| term.name()?.text.strip_suffix(char::is_numeric);
    let stems: Vec<Option<&str>> = terms.into_iter().map(stem).collect();
    stems.iter().all(|stem| stem.is_some() && *stem == stems[0])
}

/// Whether some word of `text` starts with one of the stems, whatever its capitals and accents.
pub fn has_stem(text: &str, stems: &[&str]) -> bool {
    let has_a_stem = |word: &str| stems.iter().any(|stem| word.starts_with(stem));
    folded(text).split(|c: char| !c.is_alphabetic()).any(has_a_stem)
}

impl Survey<'_> {
    /// Whether the expression is introduced by a word with one of these stems: earlier in its statement, as
    /// in `sia media = …` and `stampa("Media:", …)`, or in the name of the function that returns it.
    pub fn is_described_as(&self, place: usize, stems: &[&str]) -> bool {
        let Some(statement) = self.enclosing_statement(place) else { return false };
        if let Some(StatementKind::Return(_)) = self.statement(statement)
            && let Some(owner) = self.owner(place)
            && let Some(StatementKind::Function { name, .. }) = self.statement(owner)
        {
            return has_stem(&name.text, stems);
        }
        let (start, end) = (self.span(statement).before(), self.span(place).before());
        start <= end && has_stem(&self.quoted(start.to(end)), stems)
    }

    /// Whether it is printed right after the word `media`.
    pub fn is_labelled_a_mean(&self, place: usize) -> bool {
        let Some(statement) = self.enclosing_statement(place) else { return false };
        let before = folded(self.text(self.span(statement).before().to(self.span(place).before())));
        let label = before.trim_end_matches(|c: char| !c.is_alphanumeric());
        label.contains('"') && ["media", "media e", "media vale"].iter().any(|words| label.ends_with(words))
    }

    /// Whether it is the value of a variable that is called a mean, or is printed right after that word.
    pub fn is_a_mean(&self, place: usize) -> bool {
        let Some((name, _)) = self.outer_statement(place).and_then(declaration) else { return false };
        let Some(reads) = self.named(name).filter(|&id| self.is_followed(id)).map(|id| &self.reads[id])
        else {
            return false;
        };
        let is_an_index =
            |&read: &usize| matches!(self.outer_kind(read), Some(ExprKind::Index(..) | ExprKind::Slice(..)));
        let is_shown = |read: &&usize| {
            matches!(self.outer_kind(**read), Some(ExprKind::Call(..) | ExprKind::Template(_)))
        };
        !reads.iter().any(is_an_index)
            && (&*name.text == "media"
                || reads.iter().filter(is_shown).any(|&read| self.is_labelled_a_mean(read)))
    }
}
