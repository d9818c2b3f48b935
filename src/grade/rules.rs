//! `vieta`, `richiede` and `regola`: what an exercise asks of the code itself.

use super::languages::{File, Leak, Source};
use super::listing::{Token, TokenKind};
use super::outline::{Graph, Part, PartKind, PartSet, Use, UseKind};
use super::verdict::Halt;
use crate::diagnostic::text::shortened;
use crate::exercise::Task;
use crate::exercise::code_rule::RuleKind;

/// The message about a leak quotes so many characters of the input.
const LONGEST_INPUT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub message: String,
    pub place: Option<Place>,
    /// Without a cost, it makes the submission `vietato`.
    pub cost: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The main file is 0, and its companions follow.
    pub file: usize,
    pub line: usize,
}

/// The code that an exercise is about.
struct Code<'a> {
    graph: &'a Graph<'a>,
    parts: PartSet,
    /// The functions through which the exercise uses it. `None` for a whole program.
    entries: Option<&'a [String]>,
}

/// The breaches that can be told without running the submission.
pub fn breaches_in(source: &Source, task: &Task) -> Result<Vec<Breach>, Halt> {
    let withheld = source.language.withheld_names().iter().copied();
    let withheld = withheld.filter(|name| !task.allowed.iter().any(|allowed| allowed == name));
    let forbidden: Vec<&str> = task.forbidden.iter().map(String::as_str).chain(withheld).collect();
    let lacking = lack_of_required(source, task);
    if lacking.is_none() && forbidden.is_empty() && task.rules.is_empty() {
        return Ok(Vec::new());
    }
    if source.files.iter().any(|file| file.outline.is_too_complex) {
        return Err(Halt::fault("Il programma è troppo intricato per controllare se rispetta le regole."));
    }
    if let Some(lack) = lacking {
        return Ok(vec![lack]);
    }
    Ok(breaches(&source.graph(), task, source.entries(task).as_deref(), &forbidden))
}

/// The first use of a forbidden name, and then the first breach of each rule.
fn breaches(graph: &Graph, task: &Task, entries: Option<&[String]>, forbidden: &[&str]) -> Vec<Breach> {
    let parts = entries.map_or_else(|| graph.all(), |entries| graph.needed_for(entries));
    let code = Code { graph, parts, entries };

    let mut breaches = Vec::new();
    if let Some((place, name)) = code.forbidden_use(forbidden) {
        let message = format!("In questo esercizio non si può usare `{name}`.");
        breaches.push(Breach { message, place: Some(place), cost: None });
    }
    for rule in &task.rules {
        let found = match rule.kind {
            RuleKind::NoGlobals => code.global().map(|(place, name)| (place, format!("`{name}` è globale"))),
            RuleKind::NoLoops => {
                code.first_loop().map(|(place, word)| (place, format!("qui c'è un ciclo `{word}`")))
            }
            RuleKind::Recursive => {
                code.lack_of_recursion().map(|place| (place, "nessuna funzione richiama sé stessa".into()))
            }
            // Only running it can tell.
            RuleKind::NoLeaks => None,
        };
        if let Some((place, fact)) = found {
            breaches.push(Breach {
                message: format!("{}, ma {fact}.", rule.kind.demand()),
                place: Some(place),
                cost: rule.cost,
            });
        }
    }
    breaches
}

/// The first `richiede` none of whose words is in the code. Comments and texts do not count.
fn lack_of_required(source: &Source, task: &Task) -> Option<Breach> {
    let has = |word: &String| {
        let is_a_sign = !word.contains(unicode_ident::is_xid_continue);
        let is_it = |text: &str, token: &Token| {
            let written = &text[token.range.clone()];
            match token.kind {
                TokenKind::Keyword => written.eq_ignore_ascii_case(word),
                TokenKind::Name => written == word,
                TokenKind::Symbol => written.trim_end_matches('=') == word,
                // The outline has the names of a text's interpolations, but not their signs.
                TokenKind::Text => {
                    is_a_sign && written.split_once('{').is_some_and(|(_, rest)| rest.contains(word.as_str()))
                }
                TokenKind::Number | TokenKind::Comment => false,
            }
        };
        let is_in =
            |file: &File| source.language.tokens(&file.text).iter().any(|token| is_it(&file.text, token));
        source.mentions(word) || source.files.iter().any(is_in)
    };
    let words = task.required.iter().find(|words| !words.iter().any(has))?;
    Some(Breach { message: format!("{}.", Task::demand(words)), place: None, cost: None })
}

pub fn breach_by_leak(task: &Task, Leak { input, blocks }: &Leak) -> Option<Breach> {
    let rule = task.rules.iter().find(|rule| rule.kind == RuleKind::NoLeaks)?;
    let lost = if *blocks == 1 {
        "resta un blocco mai liberato".into()
    } else {
        format!("restano {blocks} blocchi mai liberati")
    };
    let input = shortened(&task.show_input(input).replace('\n', " ⏎ ").replace('`', "'"), LONGEST_INPUT);
    let message = format!("{}, ma {lost}, per esempio con `{input}`.", rule.kind.demand());
    Some(Breach { message, place: None, cost: rule.cost })
}

impl<'a> Code<'a> {
    fn place(&self, part: usize, line: usize) -> Place {
        Place { file: self.graph.files[part], line }
    }

    /// Every use, with the part in which it stands.
    fn uses(&self) -> impl Iterator<Item = (usize, &'a Use)> {
        self.parts.iter().flat_map(|&part| self.graph.parts[part].uses.iter().map(move |used| (part, used)))
    }

    fn first_use(&self, test: impl Fn(usize, &Use) -> bool) -> Option<(Place, &'a str)> {
        let found = self.uses().filter(|&(part, used)| test(part, used));
        found.map(|(part, used)| (self.place(part, used.line), used.name.as_str())).min()
    }

    /// The student's own functions and variables may have any name.
    fn forbidden_use(&self, forbidden: &[&str]) -> Option<(Place, &'a str)> {
        let is_own = |part: usize, used: &Use| {
            // After `sorted = sorted`, a call is still the library's.
            let is_call = matches!(used.kind, UseKind::Call { .. });
            self.graph
                .targets(part, used)
                .any(|target| !is_call || self.graph.parts[target].kind != PartKind::Variable)
        };
        self.first_use(|part, used| forbidden.contains(&used.name.as_str()) && !is_own(part, used))
    }

    fn first_loop(&self) -> Option<(Place, &'a str)> {
        self.first_use(|_, used| used.kind == UseKind::Loop)
    }

    fn global(&self) -> Option<(Place, &'a str)> {
        self.declared_global().or_else(|| self.variable_in_function())
    }

    /// A global that only another exercise's function uses is held against that exercise.
    fn declared_global(&self) -> Option<(Place, &'a str)> {
        let graph = self.graph;
        let functions = graph.such_that(Part::is_function);
        let elsewhere = graph.reached(functions.difference(&self.parts).copied(), &PartSet::new());
        let globals = graph.such_that(|part| part.kind == PartKind::Global);
        let first =
            globals.into_iter().find(|part| self.parts.contains(part) || !elsewhere.contains(part))?;
        Some((self.place(first, graph.parts[first].line), &graph.parts[first].names[0]))
    }

    /// A script's top-level variable is global once a function uses it.
    fn variable_in_function(&self) -> Option<(Place, &'a str)> {
        let graph = self.graph;
        self.first_use(|part, used| {
            let is_variable = |target: usize| graph.parts[target].kind == PartKind::Variable;
            graph.parts[part].is_function()
                && used.kind != UseKind::Member
                && graph.targets(part, used).any(is_variable)
        })
    }

    /// Where the code starts, if nothing that runs from there is recursive.
    fn lack_of_recursion(&self) -> Option<Place> {
        let graph = self.graph;
        let main = ["main".to_owned()];
        let entries: Vec<usize> =
            self.entries.unwrap_or(&main).iter().flat_map(|name| graph.defining(name)).collect();
        let is_run = |&part: &usize| self.entries.is_none() && !graph.parts[part].is_function();
        let starts = entries.iter().copied().chain(self.parts.iter().copied().filter(is_run));
        let first = entries
            .first()
            .map_or(Place { file: 0, line: 1 }, |&part| self.place(part, graph.parts[part].line));
        (!graph.has_recursion(&graph.reached(starts, &PartSet::new()))).then_some(first)
    }
}
