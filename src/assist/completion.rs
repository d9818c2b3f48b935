//! The words that could finish the one being written.

use std::collections::BTreeMap;

use super::{Document, Role, Symbol, cursor};
use crate::builtins;
use crate::resolve::signature::{Signature, Style};
use crate::syntax::keywords;

pub struct Completion<'a> {
    pub word: &'a str,
    pub role: Role,
    pub signature: Option<&'a Signature>,
    pub help: Option<&'a str>,
}

impl Document {
    /// The words that fit, in alphabetical order. `before` is the text up to the cursor, which may be newer
    /// than the document's.
    pub fn completions(&self, before: &str, offset: usize) -> Vec<Completion<'_>> {
        let path = cursor::last_path(before);
        let is_a_new_name = keywords::is_among(
            cursor::last_word(before[..before.len() - path.len()].trim_end_matches(' ')),
            &["sia", "costante", "struttura"],
        );
        if is_a_new_name || !cursor::is_code(before) || path.starts_with(|c: char| c.is_ascii_digit()) {
            return Vec::new();
        }
        let (candidates, start): (Vec<Completion>, _) = match path.rsplit_once('.') {
            Some((owner, start)) => {
                (self.members_of(owner, offset).into_iter().map(of_symbol).collect(), start)
            }
            None => (self.visible(offset).map(of_symbol).chain(predefined(before)).collect(), path),
        };
        // The first of each name hides the others.
        let mut words = BTreeMap::new();
        for candidate in candidates.into_iter().filter(|candidate| candidate.word.starts_with(start)) {
            words.entry(candidate.word).or_insert(candidate);
        }
        words.into_values().collect()
    }
}

fn of_symbol(symbol: &Symbol) -> Completion<'_> {
    Completion { word: &symbol.name, role: symbol.role, signature: symbol.signature.as_ref(), help: None }
}

fn predefined<'a>(before: &str) -> impl Iterator<Item = Completion<'a>> + use<'a> {
    let clauses = if cursor::is_in_exercise(before) { &keywords::CLAUSES[..] } else { &[] };
    let keywords = clauses.iter().copied().chain(keywords::all());
    let keywords = keywords.map(|word| Completion { word, role: Role::Keyword, signature: None, help: None });
    keywords.chain(builtins::ALL.iter().map(|builtin| Completion {
        word: &builtin.signature.name,
        role: if builtin.signature.style == Style::Constant { Role::Constant } else { Role::Function },
        signature: Some(&builtin.signature),
        help: Some(builtin.help),
    }))
}
