//! The teacher's own code: the values that it is given, and the driver that goes round a submission.

use super::{Language, Source, of_extension};
use crate::exercise::own_file::OwnFile;
use crate::exercise::{Data, Task};
use crate::grade::listing::TokenKind;
use crate::grade::outline::PartKind;
use crate::grade::verdict::Halt;

/// A teacher's file, with the definitions of its variant's values.
pub struct Completed {
    pub text: String,
    /// By how much its lines have moved.
    pub added_lines: usize,
}

/// The error says why the file and the variant do not go together.
pub fn completed(language: &dyn Language, file: &OwnFile, task: &Task) -> Result<Completed, String> {
    let (text, outline) = (&file.text, language.outline(&file.text));
    let tokens = language.tokens(text);
    let word = |place: usize| tokens.get(place).map_or("", |token| text[token.range.clone()].trim());
    // A value of its own would give every variant the same answers, with nothing to show for it.
    let is_fixed = |name: &str| {
        let is_literal = |place: usize| {
            tokens.get(place).is_some_and(|token| matches!(token.kind, TokenKind::Number | TokenKind::Text))
        };
        let is_given = |place: usize| {
            (word(place + 1) == "=" && is_literal(place + 2)) || word(place.wrapping_sub(1)) == "#define"
        };
        (0..tokens.len()).any(|place| word(place) == name && is_given(place))
            || outline.parts.iter().any(|part| part.defines(name) && part.kind == PartKind::Constant)
    };
    if let Some((name, _)) = task.constants.iter().find(|(name, _)| is_fixed(name)) {
        return Err(format!(
            "`{}` dà un suo valore a `{name}`, che è un `varia`: togli quella definizione, o cambia uno dei due nomi",
            file.name
        ));
    }
    let is_wanted =
        |name: &str| outline.mentions(name) && !outline.parts.iter().any(|part| part.defines(name));
    let wanted: Vec<(String, Data)> =
        task.constants.iter().filter(|(name, _)| is_wanted(name)).cloned().collect();
    Ok(if wanted.is_empty() {
        Completed { text: text.clone(), added_lines: 0 }
    } else {
        language.with_constants(text, &wanted)
    })
}

/// The `collaudo` for a submission in `language`, if the exercise has any.
pub fn driver(language: &dyn Language, task: &Task) -> Result<Option<OwnFile>, Halt> {
    if task.drivers.is_empty() {
        return Ok(None);
    }
    let written_in = |name: &str| {
        task.drivers.iter().find(|file| of_extension(&file.extension()).is_some_and(|own| own.name() == name))
    };
    let Some(file) = written_in(language.name()).or_else(|| written_in(language.also_reads()?)) else {
        return Err(Halt::fault(format!(
            "L'esercizio non ha un `collaudo` per le consegne in {}.",
            language.name()
        )));
    };
    let text = completed(language, file, task).map_err(|why| Halt::fault(format!("{why}.")))?.text;
    Ok(Some(OwnFile { name: file.name.clone(), text }))
}

impl Source {
    /// The names through which the exercise uses this code. `None` if it is run as a program.
    pub fn entries(&self, task: &Task) -> Option<Vec<String>> {
        if let Some(prototype) = &task.prototype {
            return Some(vec![prototype.name.clone()]);
        }
        let OwnFile { text, .. } = driver(self.language, task).ok()??;
        let outline = self.language.outline(&text);
        let is_its_own = |name: &str| {
            outline.parts.iter().any(|part| part.kind != PartKind::Constant && part.defines(name))
        };
        let names = self.language.tokens(&text).into_iter().filter(|token| token.kind == TokenKind::Name);
        let names =
            names.map(|token| &text[token.range]).chain(outline.uses().map(|used| used.name.as_str()));
        Some(names.filter(|name| !is_its_own(name)).map(String::from).collect())
    }
}
