//! Indices and slices of lists and texts. The same brackets on a dictionary lead to `keys`.

use std::ops::Range;

use super::dictionary::Lookup;
use super::{Value, Vm};
use crate::compile::op::Op;
use crate::diagnostic::italian::counted;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, Result, failure};
use crate::source::Span;

/// The end of the loop round an instruction is searched for among this many.
const INSTRUCTIONS_SEARCHED: usize = 100;

impl Vm {
    pub(super) fn get_index(&mut self, container: Value, index: Value) -> Result<Value> {
        let site = self.site();
        match container {
            Value::List(list) => Ok(self.heap[list][self.place_in(container, index, site.left, site.right)?]),
            Value::Dictionary(dictionary) => match self.look_up(dictionary, index)? {
                Lookup::Found(place) => Ok(self.heap[dictionary].value_at(place)),
                Lookup::Missing { .. } => Err(self.missing_key(dictionary, index, site.left)),
            },
            _ if container.is_text() => {
                let place = self.place_in(container, index, site.left, site.right)?;
                self.char_at(container, place)
            }
            _ => Err(self.not_indexable(container)),
        }
    }

    /// `place` must be within the text.
    pub fn char_at(&mut self, text: Value, place: usize) -> Result<Value> {
        let offset = self.heap.char_offset(text, place).unwrap_or_default();
        let character = self.text(text)[offset..].chars().next().unwrap_or_default();
        self.new_char(character)
    }

    pub(super) fn set_index(&mut self, container: Value, index: Value, value: Value) -> Result<()> {
        match container {
            Value::List(list) => {
                let site = self.site();
                let is_just_past_the_end = index == Value::from(self.heap[list].len());
                let place = self.place_in(container, index, site.left, site.right).map_err(|problem| {
                    problem.maybe_help(is_just_past_the_end.then(|| self.append_advice()))
                })?;
                self.heap[list][place] = value;
                Ok(())
            }
            Value::Dictionary(dictionary) => self.insert(dictionary, index, value),
            _ if container.is_text() => Err(self.immutable_text()),
            _ => Err(self.not_indexable(container)),
        }
    }

    fn append_advice(&self) -> String {
        format!("si conta da 0; per allungare la lista scrivi `aggiungi({}, valore)`", self.left_source())
    }

    fn immutable_text(&self) -> Diagnostic {
        let text = self.left_source();
        let pieces = match self.program.sources.slice(self.site().right) {
            "0" => format!("\"x\" + {text}[1:]"),
            place => format!("{text}[:{0}] + \"x\" + {text}[{0} + 1:]", shortened(place, 30)),
        };
        failure!(NOT_ASSIGNABLE, "un testo non si può modificare").help(format!(
            "costruiscine uno nuovo, con il tuo carattere al posto di `x`: `{text} = {pieces}`"
        ))
    }

    fn not_indexable(&self, value: Value) -> Diagnostic {
        let problem = self.refusal(
            "le quadre si usano su una lista, un testo o un dizionario",
            self.site().left,
            value,
        );
        match value {
            Value::Record(_) => {
                problem.help(format!("un campo si raggiunge con il punto: `{}.nome`", self.left_source()))
            }
            Value::Int(_) | Value::Big(_) => {
                problem.help("per le cifre di un numero trasformalo prima con `testo(n)`")
            }
            _ => problem,
        }
    }

    /// An index of a list or text, checked. The spans are where the two were written.
    pub fn place_in(
        &self,
        container: Value,
        index: Value,
        container_span: Span,
        index_span: Span,
    ) -> Result<usize> {
        let length = self.heap.length(container).unwrap_or_default();
        let problem = match index {
            Value::Int(place) if (0..length as i64).contains(&place) => return Ok(place as usize),
            Value::Int(_) | Value::Big(_) => self.out_of_range(container, container_span, index),
            _ => self.not_an_index(index, index_span),
        };
        Err(problem.maybe_help(self.element_as_index(container, index, index_span)))
    }

    fn out_of_range(&self, container: Value, container_span: Span, index: Value) -> Diagnostic {
        let length = self.heap.length(container).unwrap_or_default();
        let (subject, size) = self.sized(container, container_span);
        let problem = match length {
            0 => failure!(
                MISSING_INDEX,
                "{subject} non ha {}, quindi nessun indice va bene",
                if container.is_text() { "caratteri" } else { "elementi" }
            ),
            1 => failure!(MISSING_INDEX, "{subject} ha {size}: l'unico indice è 0"),
            _ => failure!(MISSING_INDEX, "{subject} ha {size}: gli indici vanno da 0 a {}", length - 1),
        };
        let name = self.written(container_span, container).unwrap_or("v");
        let help = match index {
            _ if length == 0 => format!("controlla prima che `lunghezza({name}) > 0`"),
            Value::Int(..0) => {
                format!("non ci sono indici negativi: l'ultimo è `{name}[lunghezza({name}) - 1]`")
            }
            Value::Int(place) if place == length as i64 => {
                format!("si conta da 0: il primo indice è 0, e l'ultimo `lunghezza({name}) - 1`")
            }
            _ => format!("controlla prima che l'indice sia minore di `lunghezza({name})`"),
        };
        problem.label(format!("qui l'indice è {}", self.brief(index, 30))).help(help)
    }

    /// The advice for `v[x]` right inside `per ogni x in v`.
    fn element_as_index(&self, container: Value, index: Value, span: Span) -> Option<String> {
        let name = self.written(span, index)?;
        let function = self.program.function_at(self.pc.checked_sub(1)?);
        let ahead = self.program.code[self.pc as usize..].iter().take(INSTRUCTIONS_SEARCHED);
        let mut loops = ahead.filter_map(|op| match *op {
            Op::EachNext { container, dst, target } if (function.entry..self.pc).contains(&target) => {
                Some((container, dst))
            }
            _ => None,
        });
        let Op::GetIndex { index: used, .. } = self.program.code[self.pc as usize - 1] else { return None };
        loops
            .any(|(visited, element)| element == used && self.get(visited) == container)
            .then(|| format!("`per ogni` dà già gli elementi, non le posizioni: scrivi solo `{name}`"))
    }

    fn not_an_index(&self, index: Value, span: Span) -> Diagnostic {
        let problem = self.refusal("un indice deve essere un intero", span, index);
        match index {
            Value::Real(_) => problem.help("`/` dà sempre un reale: per la divisione intera usa `div`"),
            _ => problem,
        }
    }

    /// How to call a list or text, and its size in words.
    fn sized(&self, container: Value, span: Span) -> (String, String) {
        let length = self.heap.length(container).unwrap_or_default();
        match container {
            Value::List(_) => {
                (self.subject(span, container, "la lista"), counted(length, "elemento", "elementi"))
            }
            _ => (self.subject(span, container, "il testo"), counted(length, "carattere", "caratteri")),
        }
    }

    pub(super) fn get_slice(&mut self, [container, from, to]: [Value; 3]) -> Result<Value> {
        let range = self.slice_range(container, from, to)?;
        if let Value::List(list) = container {
            self.reserve_values(range.len())?;
            return self.new_list(self.heap[list][range].to_vec());
        }
        let [start, end] =
            [range.start, range.end].map(|place| self.heap.char_offset(container, place).unwrap_or_default());
        self.reserve(end - start)?;
        self.new_text(self.text(container)[start..end].to_owned())
    }

    pub(super) fn set_slice(&mut self, [container, from, to]: [Value; 3], value: Value) -> Result<()> {
        let range = self.slice_range(container, from, to)?;
        match (container, value) {
            (Value::List(list), Value::List(replacement)) => {
                self.reserve_values(self.heap[replacement].len())?;
                self.make_room(list, self.heap[replacement].len().saturating_sub(range.len()))?;
                self.charge(self.heap[list].len() / 16)?;
                let replacement = self.heap[replacement].to_vec();
                self.heap[list].splice(range, replacement);
                Ok(())
            }
            (Value::List(_), _) => Err(failure!(
                WRONG_TYPE,
                "una parte di una lista si sostituisce con un'altra lista, non con {}",
                self.describe(value)
            )),
            _ => Err(self.immutable_text()),
        }
    }

    fn slice_range(&self, container: Value, from: Value, to: Value) -> Result<Range<usize>> {
        let span = self.site().left;
        let Some(length) = self.heap.sequence_length(container) else {
            return Err(self.refusal(
                "si può prendere una parte solo di una lista o di un testo",
                span,
                container,
            ));
        };
        let bound = |bound: Value, omitted: usize| match bound {
            Value::Unset => Ok(omitted),
            Value::Int(place) if (0..=length as i64).contains(&place) => Ok(place as usize),
            Value::Int(_) | Value::Big(_) => {
                let (subject, size) = self.sized(container, span);
                let problem = failure!(
                    MISSING_INDEX,
                    "{subject} ha {size}: gli estremi di una sua parte vanno da 0 a {length}"
                );
                Err(problem
                    .label(format!("qui un estremo è {}", self.brief(bound, 30)))
                    .help("l'estremo finale è escluso, e si può omettere: `v[1:]` arriva fino in fondo"))
            }
            _ => Err(self.not_an_index(bound, Span::default())),
        };
        let (start, end) = (bound(from, 0)?, bound(to, length)?);
        if start > end {
            return Err(failure!(MISSING_INDEX, "questa parte comincia a {start} e finisce prima, a {end}")
                .help("per l'ordine inverso usa `inverti`"));
        }
        Ok(start..end)
    }
}
