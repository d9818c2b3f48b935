//! Finding a dictionary's key, and explaining why it is not there.

use super::describe::BRIEF_CHARS;
use super::dictionary::{Dictionary, Lookup};
use super::heap::Handle;
use super::{Value, Vm, cost};
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, Result, failure};
use crate::source::Span;

/// A misspelt key is searched for among this many.
const KEYS_SEARCHED: usize = 1000;

impl Vm {
    pub fn look_up(&mut self, dictionary: Handle<Dictionary>, key: Value) -> Result<Lookup> {
        self.charge(self.heap.weight(key))?;
        self.heap.look_up(dictionary, key).ok_or_else(|| {
            let help =
                key.is_container().then(|| "puoi farne un testo, con `testo(x)`, e usare quello".into());
            failure!(
                WRONG_TYPE,
                "una chiave deve essere un numero, un testo o un booleano, non {}",
                self.describe(key)
            )
            .maybe_help(help.or(self.advice(Span::default(), key)))
        })
    }

    pub fn missing_key(&self, dictionary: Handle<Dictionary>, key: Value, span: Span) -> Diagnostic {
        let (container, shown) = (Value::Dictionary(dictionary), self.brief(key, BRIEF_CHARS));
        let similar = self.similar_key(dictionary, key, &shown);
        let name = self.written(span, container).unwrap_or("d");
        let written =
            self.written(self.site().right, key).filter(|_| span == self.site().left).unwrap_or(&shown);
        let help = match similar {
            Some(similar) => format!("c'è invece la chiave {similar}"),
            None if self.is_being_updated() => {
                format!(
                    "la prima volta la chiave non c'è ancora: scrivi `{name}[{written}] = ottieni({name}, {written}, 0) + …`"
                )
            }
            None if key.is_integer()
                && self.heap[dictionary].iter().next().is_some_and(|(first, _)| first.is_text()) =>
            {
                format!(
                    "un dizionario non ha posizioni: per visitarlo scrivi `per ogni chiave in {name}`, e dentro usa `{name}[chiave]`"
                )
            }
            None => format!(
                "controlla prima con `{written} in {name}`, oppure usa `ottieni({name}, {written}, 0)` per avere 0 se manca"
            ),
        };
        failure!(MISSING_KEY, "{} non ha la chiave {shown}", self.subject(span, container, "il dizionario"))
            .help(help)
    }

    /// A key that differs from the missing one only in its type, as `"1"` does from `1`, or else in its
    /// spelling. `shown` and the result are written as in a program.
    fn similar_key(&self, dictionary: Handle<Dictionary>, missing: Value, shown: &str) -> Option<String> {
        // The search is slow, and a `tenta` sees only the message.
        let searched = if self.is_in_attempt() { 0 } else { KEYS_SEARCHED };
        let keys: Vec<String> = self.heap[dictionary]
            .iter()
            .take(searched)
            .map(|(key, _)| self.brief(key, BRIEF_CHARS))
            .collect();
        self.owe(cost::suggesting(shown, keys.iter().map(String::as_str)));
        let bare = shown.trim_matches('"');
        if let Some(same_but_for_type) = keys.iter().find(|key| key.trim_matches('"') == bare) {
            return Some(same_but_for_type.clone());
        }
        let texts = keys.iter().filter_map(|key| key.strip_prefix('"')?.strip_suffix('"'));
        closest(bare, texts).filter(|_| missing.is_text()).map(|similar| format!("\"{similar}\""))
    }

    /// Whether the element being read is the left side of a `+=`.
    fn is_being_updated(&self) -> bool {
        self.source_after(self.site().span).trim_start().starts_with("+=")
    }
}
