//! Indices, slices, keys and fields.

use std::ops::Range;

use super::dictionary::{Dictionary, Lookup};
use super::heap::{Handle, Record};
use super::{Value, Vm, cost};
use crate::compile::op::Op;
use crate::diagnostic::italian::{counted, listed_names};
use crate::diagnostic::spelling::{closest, did_you_mean};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, Result, error};
use crate::resolve::method_advice;
use crate::source::Span;

/// A misspelt key is searched for among this many.
const KEYS_SEARCHED: usize = 1000;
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
                let place =
                    self.place_in(container, index, site.left, site.right).map_err(
                        |problem| match index {
                            Value::Int(next) if next == self.heap[list].len() as i64 => {
                                problem.help(format!(
                                    "si conta da 0; per allungare la lista scrivi `aggiungi({}, valore)`",
                                    self.left_source()
                                ))
                            }
                            _ => problem,
                        },
                    )?;
                self.heap[list][place] = value;
                Ok(())
            }
            Value::Dictionary(dictionary) => self.insert(dictionary, index, value),
            _ if container.is_text() => Err(self.immutable_text()),
            _ => Err(self.not_indexable(container)),
        }
    }

    fn immutable_text(&self) -> Diagnostic {
        let text = self.left_source();
        error!("un testo non si può modificare")
            .help(format!("costruiscine uno nuovo: `{text} = {text}[:i] + \"x\" + {text}[i + 1:]`"))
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
        match index {
            Value::Int(place) if (0..length as i64).contains(&place) => return Ok(place as usize),
            Value::Int(_) | Value::Big(_) => {}
            _ => {
                return Err(self
                    .not_an_index(index, index_span)
                    .maybe_help(self.element_as_index(container, index, index_span)));
            }
        }
        let (subject, size) = self.sized(container, container_span);
        let problem = match length {
            0 => error!(
                "{subject} non ha {}, quindi nessun indice va bene",
                if container.is_text() { "caratteri" } else { "elementi" }
            ),
            1 => error!("{subject} ha {size}: l'unico indice è 0"),
            _ => error!("{subject} ha {size}: gli indici vanno da 0 a {}", length - 1),
        };
        let name = self.written(container_span, container).unwrap_or("v");
        let help = match index {
            _ if length == 0 => Some(format!("controlla prima che `lunghezza({name}) > 0`")),
            Value::Int(..0) => {
                Some(format!("non ci sono indici negativi: l'ultimo è `{name}[lunghezza({name}) - 1]`"))
            }
            Value::Int(place) if place == length as i64 => {
                Some(format!("si conta da 0, quindi l'ultimo indice è `lunghezza({name}) - 1`"))
            }
            _ => Some(format!("controlla prima che l'indice sia minore di `lunghezza({name})`")),
        };
        let help = self.element_as_index(container, index, index_span).or(help);
        Err(problem.label(format!("qui l'indice è {}", self.brief(index, 30))).maybe_help(help))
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

    pub fn look_up(&mut self, dictionary: Handle<Dictionary>, key: Value) -> Result<Lookup> {
        self.charge(self.heap.weight(key))?;
        self.heap.look_up(dictionary, key).ok_or_else(|| {
            let help =
                key.is_container().then(|| "puoi farne un testo, con `testo(x)`, e usare quello".into());
            error!("una chiave deve essere un numero, un testo o un booleano, non {}", self.describe(key))
                .maybe_help(help.or(self.advice(Span::default(), key)))
        })
    }

    pub fn missing_key(&self, dictionary: Handle<Dictionary>, key: Value, span: Span) -> Diagnostic {
        let (container, shown) = (Value::Dictionary(dictionary), self.brief(key, 50));
        // The search is slow, and a `tenta` sees only the message.
        let searched = if self.is_in_attempt() { 0 } else { KEYS_SEARCHED };
        let keys: Vec<String> =
            self.heap[dictionary].iter().take(searched).map(|(key, _)| self.brief(key, 50)).collect();
        self.owe(cost::suggesting(&shown, keys.iter().map(String::as_str)));
        let same_but_for_type =
            keys.iter().map(String::as_str).find(|other| other.trim_matches('"') == shown.trim_matches('"'));
        let misspelt = || {
            closest(
                shown.trim_matches('"'),
                keys.iter().filter_map(|key| key.strip_prefix('"')?.strip_suffix('"')),
            )
            .filter(|_| key.is_text())
        };
        let name = self.written(span, container).unwrap_or("d");
        let written =
            self.written(self.site().right, key).filter(|_| span == self.site().left).unwrap_or(&shown);
        let help = match same_but_for_type
            .map(String::from)
            .or_else(|| misspelt().map(|similar| format!("\"{similar}\"")))
        {
            Some(similar) => format!("c'è invece la chiave {similar}"),
            None if self.is_being_updated() => {
                format!(
                    "la prima volta la chiave non c'è ancora: scrivi `{name}[{written}] = ottieni({name}, {written}, 0) + …`"
                )
            }
            None => format!(
                "controlla prima con `{written} in {name}`, oppure usa `ottieni({name}, {written}, 0)` per avere 0 se manca"
            ),
        };
        error!("{} non ha la chiave {shown}", self.subject(span, container, "il dizionario")).help(help)
    }

    /// Whether the element being read is the left side of a `+=`.
    fn is_being_updated(&self) -> bool {
        let span = self.site().span;
        self.program
            .sources
            .file(span)
            .is_some_and(|file| file.text[file.range(span).end..].trim_start().starts_with("+="))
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
            (Value::List(_), _) => Err(error!(
                "una parte di una lista si sostituisce con un'altra lista, non con {}",
                self.describe(value)
            )),
            _ => Err(self.immutable_text()),
        }
    }

    fn slice_range(&self, container: Value, from: Value, to: Value) -> Result<Range<usize>> {
        let span = self.site().left;
        let Some(length) = self.heap.length(container).filter(|_| !matches!(container, Value::Dictionary(_)))
        else {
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
                let problem =
                    error!("{subject} ha {size}: gli estremi di una sua parte vanno da 0 a {length}");
                Err(problem
                    .label(format!("qui un estremo è {}", self.brief(bound, 30)))
                    .help("l'estremo finale è escluso, e si può omettere: `v[1:]` arriva fino in fondo"))
            }
            _ => Err(self.not_an_index(bound, Span::default())),
        };
        let (start, end) = (bound(from, 0)?, bound(to, length)?);
        if start > end {
            return Err(error!("questa parte comincia a {start} e finisce prima, a {end}")
                .help("per l'ordine inverso usa `inverti`"));
        }
        Ok(start..end)
    }

    pub(super) fn get_field(&self, subject: Value, field: u32) -> Result<Value> {
        if let Value::Module(module) = subject
            && let Some(&slot) = self.program.modules[module].slots.get(&field)
        {
            return Ok(self.globals[slot as usize]);
        }
        let (record, place) = self.place_of_field(subject, field)?;
        Ok(self.heap[record].fields[place])
    }

    pub(super) fn set_field(&mut self, subject: Value, field: u32, value: Value) -> Result<()> {
        let (record, place) = self.place_of_field(subject, field)?;
        self.heap[record].fields[place] = value;
        Ok(())
    }

    fn place_of_field(&self, subject: Value, field: u32) -> Result<(Handle<Record>, usize)> {
        let Value::Record(record) = subject else { return Err(self.missing_field(subject, field)) };
        let place =
            self.program.shapes[self.heap[record].shape as usize].fields.iter().position(|&own| own == field);
        Ok((record, place.ok_or_else(|| self.missing_field(subject, field))?))
    }

    /// A record's or a module's fields and their values, in the order of their declaration.
    pub fn fields(&self, subject: Value) -> Vec<(&str, Value)> {
        match subject {
            Value::Record(record) => self
                .program
                .field_names(self.heap[record].shape)
                .zip(self.heap[record].fields.iter().copied())
                .collect(),
            Value::Module(module) => {
                let mut slots: Vec<_> =
                    self.program.modules[module].slots.iter().map(|(&field, &slot)| (slot, field)).collect();
                slots.sort_unstable();
                slots
                    .into_iter()
                    .map(|(slot, field)| (&*self.program.fields[field as usize], self.globals[slot as usize]))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn missing_field(&self, subject: Value, field: u32) -> Diagnostic {
        let (site, name) = (self.site(), &*self.program.fields[field as usize]);
        let is_function = self.builtins.iter().any(|builtin| builtin.signature.name == name)
            || self.program.functions.iter().any(|function| function.signature.name == name);
        let own_fields = self.fields(subject).into_iter().map(|(field, _)| field);
        let functions = self.builtins.len() + self.program.functions.len();
        self.owe(cost::suggesting(name, own_fields) + functions / 16);
        let method = || method_advice(&self.left_source(), name, is_function);
        match subject {
            Value::Record(record) => {
                let fields = || self.program.field_names(self.heap[record].shape);
                let all = || {
                    (fields().count() > 0)
                        .then(|| format!("i suoi campi sono {}", shortened(&listed_names(fields()), 200)))
                };
                let help =
                    did_you_mean(name, fields()).or_else(|| method().filter(|_| is_function)).or_else(all);
                error!("la struttura `{}` non ha un campo `{name}`", self.type_name(subject))
                    .at(site.right)
                    .maybe_help(help)
            }
            Value::Module(module) => {
                let module = &self.program.modules[module];
                if module.slots.contains_key(&field) {
                    return crate::resolve::read_only_module(name);
                }
                let fields = self.fields(subject).into_iter().map(|(field, _)| field);
                error!("nel modulo `{}` non c'è `{name}`", module.name)
                    .at(site.right)
                    .maybe_help(did_you_mean(name, fields))
            }
            _ => {
                let key = matches!(subject, Value::Dictionary(_))
                    .then(|| format!("in un dizionario si scrive `{}[\"{name}\"]`", self.left_source()));
                let problem =
                    self.refusal(&format!("`.{name}` cerca il campo di una struttura"), site.left, subject);
                problem.maybe_help(method().or(key).filter(|_| subject != Value::Nil))
            }
        }
    }
}
