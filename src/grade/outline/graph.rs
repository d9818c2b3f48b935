//! The parts of a submission's files, linked by the names that they use.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::{Outline, Part, PartKind, Use, UseKind};

/// Places in [`Graph::parts`], in the order of the source.
pub type PartSet = BTreeSet<usize>;

pub struct Graph<'a> {
    pub parts: Vec<&'a Part>,
    /// For each part, the place of its file. The main one is 0.
    pub files: Vec<usize>,
    definitions: HashMap<&'a str, Vec<usize>>,
    /// For each part, those that it uses.
    edges: Vec<PartSet>,
}

impl<'a> Graph<'a> {
    pub fn new(outlines: impl IntoIterator<Item = &'a Outline>) -> Graph<'a> {
        let mut graph =
            Graph { parts: Vec::new(), files: Vec::new(), definitions: HashMap::new(), edges: Vec::new() };
        for (file, outline) in outlines.into_iter().enumerate() {
            for part in &outline.parts {
                for name in &part.names {
                    graph.definitions.entry(name).or_default().push(graph.parts.len());
                }
                graph.parts.push(part);
                graph.files.push(file);
            }
        }
        for (user, part) in graph.parts.iter().enumerate() {
            let mut seen = HashSet::new();
            let distinct = part.uses.iter().filter(|used| seen.insert((&used.name, used.kind)));
            let targets = distinct.flat_map(|used| graph.targets(user, used)).collect();
            graph.edges.push(targets);
        }
        graph
    }

    /// The parts that `used`, which stands in the part `user`, may mean.
    pub fn targets(&self, user: usize, used: &Use) -> impl Iterator<Item = usize> {
        let is_overloaded = self.defining(&used.name).nth(1).is_some();
        let can_be_meant = move |&target: &usize| {
            let part = self.parts[target];
            match used.kind {
                UseKind::Member => part.kind == PartKind::Method || self.files[target] != self.files[user],
                _ if part.kind == PartKind::Method => false,
                // A default may stand in a prototype, so the arity counts only among overloads.
                UseKind::Call { arguments } => {
                    !is_overloaded || part.arity.as_ref().is_none_or(|arity| arity.contains(&arguments))
                }
                UseKind::Read | UseKind::Change => true,
                UseKind::Foreign | UseKind::Loop | UseKind::Input | UseKind::Output => false,
            }
        };
        self.defining(&used.name).filter(can_be_meant)
    }

    pub fn defining(&self, name: &str) -> impl Iterator<Item = usize> {
        self.definitions.get(name).into_iter().flatten().copied()
    }

    pub fn all(&self) -> PartSet {
        (0..self.parts.len()).collect()
    }

    /// `starts` and all that they use, directly or not, without entering `barred`.
    pub fn reached(&self, starts: impl IntoIterator<Item = usize>, barred: &PartSet) -> PartSet {
        closure(starts, |part| self.edges[part].difference(barred))
    }

    /// `ends` and all that uses them, directly or not.
    pub fn reaching(&self, ends: impl IntoIterator<Item = usize>) -> PartSet {
        let mut users = vec![Vec::new(); self.parts.len()];
        for (user, targets) in self.edges.iter().enumerate() {
            targets.iter().for_each(|&target| users[target].push(user));
        }
        closure(ends, |part| users[part].iter())
    }

    pub fn such_that(&self, test: impl Fn(&Part) -> bool) -> PartSet {
        (0..self.parts.len()).filter(|&part| test(self.parts[part])).collect()
    }

    /// What an exercise on these functions is about: they, what they use, and the statements that
    /// prepare their variables. Another exercise's function is left out, and so is a trial, which is
    /// top-level code that calls one of these or reads the input.
    pub fn needed_for(&self, functions: &[String]) -> PartSet {
        let entries: PartSet = functions.iter().flat_map(|function| self.defining(function)).collect();
        let trials = self.trials_of(&entries);
        let needed = self.reached(entries, &trials);

        let variables = needed.iter().copied().filter(|&part| self.parts[part].kind == PartKind::Variable);
        let touching = self.reaching(variables);
        let preparations: Vec<usize> = self
            .all()
            .difference(&trials)
            .copied()
            .filter(|&part| self.is_preparation(part, &touching))
            .collect();
        self.reached(needed.into_iter().chain(preparations), &trials)
    }

    /// The top-level code that leads to one of `entries`, or to a read of the input.
    fn trials_of(&self, entries: &PartSet) -> PartSet {
        let readers = self.such_that(|part| part.has(UseKind::Input));
        let mut trials = self.reaching(entries.union(&readers).copied());
        trials.retain(|&part| {
            matches!(self.parts[part].kind, PartKind::Statement | PartKind::Variable)
                && !entries.contains(&part)
        });
        trials
    }

    /// Whether the part must run before the functions do. `touching` are the parts that use their variables.
    fn is_preparation(&self, place: usize, touching: &PartSet) -> bool {
        let part = self.parts[place];
        let only_shows = part.has(UseKind::Output) && !part.has(UseKind::Change);
        if only_shows {
            return false;
        }
        // A setting is an `#include`, say, or a call that raises Python's limit on recursion.
        let is_setting = !part.has(UseKind::Loop)
            && self.edges[place].iter().all(|&target| self.parts[target].kind == PartKind::Constant);
        match part.kind {
            PartKind::Statement => is_setting || touching.contains(&place),
            PartKind::Variable => touching.contains(&place),
            PartKind::Function | PartKind::Method | PartKind::Global | PartKind::Constant => false,
        }
    }

    /// The bytes of the main file that an exercise on these functions does not need, in order.
    pub fn leftovers(&self, functions: &[String]) -> Vec<Range<usize>> {
        let needed = self.needed_for(functions);
        let is_leftover = |part: &usize| self.files[*part] == 0 && !needed.contains(part);
        let mut ranges: Vec<_> = (0..self.parts.len())
            .filter(is_leftover)
            .filter_map(|part| self.parts[part].range.clone())
            .collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }

    /// Whether one of `parts` is a function that calls itself, directly or through others.
    pub fn has_recursion(&self, parts: &PartSet) -> bool {
        // A class names its methods, and they may name it: that is no call.
        let is_callable = |part: &Part| part.is_function() || part.is_macro_with_arguments();
        let barred = self.such_that(|part| !is_callable(part));
        let calls_itself = |&part: &usize| {
            self.reached(self.edges[part].difference(&barred).copied(), &barred).contains(&part)
        };
        parts.iter().filter(|&&part| self.parts[part].is_function()).any(calls_itself)
    }
}

/// `starts`, and all the parts to which `next` leads from them in any number of steps.
fn closure<'a, Next: Iterator<Item = &'a usize>>(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> Next,
) -> PartSet {
    let mut reached = PartSet::new();
    let mut waiting = Vec::from_iter(starts);
    while let Some(part) = waiting.pop() {
        if reached.insert(part) {
            waiting.extend(next(part));
        }
    }
    reached
}
