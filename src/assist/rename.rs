//! Giving a name another spelling throughout its file, or saying why that would change the program.

use std::ops::Range;

use super::{Document, Place, Role, Symbol};
use crate::builtins;
use crate::diagnostic::{Result, error};
use crate::interpreter::{Script, analyse};
use crate::runtime::Host;
use crate::source::Span;
use crate::syntax::edits::Edits;
use crate::syntax::keywords;

/// A name in the text, which this very file declares.
struct OwnName<'a> {
    word: Range<usize>,
    symbol: &'a Symbol,
    declaration: Span,
}

impl Document {
    /// The name at `offset`, if it is one that can be changed.
    pub fn renamable(&self, offset: usize) -> Result<Range<usize>> {
        Ok(self.own_name_at(offset)?.word)
    }

    /// The places, in order, at which to write `new_name`.
    pub fn rename(&self, offset: usize, new_name: &str, host: &mut dyn Host) -> Result<Vec<Range<usize>>> {
        let OwnName { symbol, declaration, .. } = self.own_name_at(offset)?;
        if keywords::is_reserved(new_name) {
            return Err(error!("`{new_name}` è una parola del linguaggio e non può fare da nome"));
        }
        if !keywords::is_name(new_name) {
            return Err(error!("un nome è fatto di lettere, cifre e `_`, e non comincia con una cifra"));
        }
        let mut places: Vec<Span> = self.index().uses_of(declaration).chain([declaration]).collect();
        if symbol.role == Role::Field {
            places.extend(self.uses_of_field(&symbol.name)?);
        }
        self.refuse_uses_in_broken_statements(&symbol.name, &places)?;
        if matches!(symbol.role, Role::Parameter | Role::Field) {
            self.refuse_uses_by_name(symbol)?;
        }
        places.sort();
        places.dedup();
        let places: Vec<_> = places.into_iter().map(|span| self.file().range(span)).collect();
        if !self.means_the_same(&places, new_name, host) {
            return Err(error!("qui `{new_name}` indica già un'altra cosa: scegli un altro nome"));
        }
        Ok(places)
    }

    fn own_name_at(&self, offset: usize) -> Result<OwnName<'_>> {
        let found = self.word_at(offset).zip(self.symbol_at(offset));
        let Some((word, symbol @ Symbol { place: Some(Place { name, .. }), .. })) = found else {
            return Err(error!("qui non c'è un nome creato dal programma"));
        };
        if !self.file().contains(*name) {
            return Err(error!("`{}` nasce in un altro file", symbol.name));
        }
        if self.file().slice(*name) != symbol.name {
            return Err(error!(
                "un modulo ha il nome del suo file: per dargliene un altro scrivi `come` dopo l'`importa`"
            ));
        }
        Ok(OwnName { word, symbol, declaration: *name })
    }

    /// A name after a dot is known to be this field only if nothing else is called so.
    fn uses_of_field(&self, name: &str) -> Result<impl Iterator<Item = Span>> {
        let modules = self.index().outline.iter().filter(|symbol| symbol.role == Role::Module);
        let namesakes =
            self.all_fields().chain(modules.flat_map(Symbol::members)).filter(|other| other.name == name);
        if namesakes.count() > 1 || builtins::new_program().fields.iter().any(|field| **field == *name) {
            return Err(error!(
                "anche un'altra struttura o un modulo ha un `{name}`, e non so quale sia ogni `.{name}`"
            ));
        }
        Ok(self.index().fields_used.iter().filter(move |used| *used.text == *name).map(|used| used.span))
    }

    /// A statement that does not parse may hold uses of the name beyond those `seen`.
    fn refuse_uses_in_broken_statements(&self, name: &str, seen: &[Span]) -> Result<()> {
        for &skipped in &self.analysis.skipped {
            let words = self.file().slice(skipped).split(|c| !unicode_ident::is_xid_continue(c));
            let written = words.filter(|word| *word == name).count();
            if written > seen.iter().filter(|span| span.touches(skipped)).count() {
                let line = self.file().line_number(skipped);
                return Err(error!("correggi prima l'errore alla riga {line}, dove compare `{name}`"));
            }
        }
        Ok(())
    }

    /// A parameter or a field can be named where only a run would match it with its declaration: in an
    /// imported file, or in a call of an unknown function.
    fn refuse_uses_by_name(&self, Symbol { name, role, .. }: &Symbol) -> Result<()> {
        let is_used_in = |text: &str| {
            text.contains(&format!("{name}:")) || (*role == Role::Field && text.contains(&format!(".{name}")))
        };
        let mut modules = self.analysis.imports.iter().flat_map(|import| &import.outcome);
        if let Some(module) = modules.find(|module| is_used_in(&module.file.text)) {
            return Err(error!(
                "anche `{}` potrebbe usare `{name}`, e lì non posso cambiarlo",
                module.file.name
            ));
        }
        if let Some(loose) = self.index().loose_argument_names.iter().find(|loose| *loose.text == **name) {
            let line = self.file().line_number(loose.span);
            return Err(error!("alla riga {line} non so a quale funzione vada `{name}:`"));
        }
        Ok(())
    }

    /// Analyses the renamed text, in which every name must stand for what it did.
    fn means_the_same(&self, places: &[Range<usize>], new_name: &str, host: &mut dyn Host) -> bool {
        let mut edits = Edits::default();
        places.iter().for_each(|place| edits.replace(place.clone(), new_name));
        let text = edits.apply(&self.file().text);
        analyse(Script { text, ..self.script.clone() }, host).is_ok_and(|renamed| {
            renamed.skipped.len() == self.analysis.skipped.len()
                && renamed.resolution.is_like(&self.analysis.resolution)
        })
    }
}
