//! What a name is, and what a call takes.

use super::cursor::{OpenCall, is_in_exercise};
use super::{Document, Place, Role, Symbol};
use crate::builtins;
use crate::diagnostic::text::shortened;
use crate::resolve::signature::{Signature, Style};
use crate::syntax::{Documentation, documentation, keywords};

/// A variable's heading is the line that declares it, cut to this length.
const HEADING_CHARS: usize = 100;

/// The heading and the example are code, and the text is prose.
pub struct Help {
    pub heading: String,
    pub example: Option<String>,
    pub text: String,
}

pub struct CallHelp<'a> {
    pub signature: &'a Signature,
    /// The position of the parameter whose argument is being written.
    pub parameter: Option<usize>,
    pub text: String,
}

impl Document {
    pub fn help(&self, offset: usize) -> Option<Help> {
        if let Some(symbol) = self.symbol_at(offset) {
            let Documentation { text, example } = comment(symbol);
            return Some(Help { heading: heading(symbol), example, text });
        }
        let word = self.word_at(offset)?;
        let (before, word) = (&self.file().text[..word.start], &self.file().text[word]);
        let is_clause = keywords::is_among(word, &keywords::CLAUSES)
            && before.trim_end_matches([' ', '\t']).ends_with('\n')
            && is_in_exercise(before);
        if before.ends_with('.') {
            return None;
        }
        if let Some(builtin) = builtins::find(word).filter(|_| !is_clause) {
            let example =
                format!("{}\n# → {}", builtin.example.code, builtin.example.output.replace('\n', "\n#   "));
            return Some(Help {
                heading: builtin.signature.to_string(),
                example: Some(example),
                text: builtin.help.into(),
            });
        }
        let keyword = keywords::find(if is_clause { "esercizio" } else { word })?;
        Some(Help {
            heading: word.to_lowercase(),
            example: Some(keyword.example.into()),
            text: keyword.help.into(),
        })
    }

    pub fn call_help(&self, call: &OpenCall, offset: usize) -> Option<CallHelp<'_>> {
        let (signature, text) = match self.look_up(call.callee, offset) {
            Some(symbol) => (symbol.signature.as_ref()?, comment(symbol).text),
            None => builtins::find(call.callee).map(|builtin| (&builtin.signature, builtin.help.into()))?,
        };
        let parameter = match call.name {
            Some(name) => signature.parameters.iter().position(|parameter| parameter.name == name),
            None if signature.style == Style::Variadic => None,
            None => Some(call.position).filter(|&position| position < signature.parameters.len()),
        };
        Some(CallHelp { signature, parameter, text })
    }
}

fn heading(symbol: &Symbol) -> String {
    let name = &symbol.name;
    match (symbol.role, &symbol.signature, &symbol.place) {
        (Role::Structure, Some(signature), _) => format!("struttura {signature}"),
        (_, Some(signature), _) => format!("funzione {signature}"),
        (Role::Parameter, ..) => format!("{name}  # un parametro"),
        (Role::Field, ..) => format!("{name}  # un campo"),
        (.., Some(Place { file, name, .. })) => {
            shortened(file.text[file.line_range(file.range(*name).start)].trim(), HEADING_CHARS)
        }
        _ => name.clone(),
    }
}

fn comment(symbol: &Symbol) -> Documentation {
    let place = symbol.place.as_ref().filter(|_| !matches!(symbol.role, Role::Parameter | Role::Field));
    place.map(|place| documentation(&place.file, place.name)).unwrap_or_default()
}
