//! A Python file's outline, from tree-sitter's tree and Python's rules of scope.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::grade::outline::tree::{self, children, descendants, is_keyword, line, named_children, text_of};
use crate::grade::outline::{Outline, Part, PartKind, UseKind};

const COMPREHENSIONS: [&str; 4] =
    ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];
const IMPORTS: [&str; 3] = ["import_statement", "import_from_statement", "future_import_statement"];
/// The methods that change a list, a set or a dictionary.
const MUTATORS: [&str; 12] = [
    "append",
    "extend",
    "insert",
    "remove",
    "pop",
    "clear",
    "sort",
    "reverse",
    "add",
    "discard",
    "update",
    "setdefault",
];

/// A function's own names. An inner function has the name by which the outline knows it.
type Scope = HashMap<String, Option<String>>;

pub fn of(text: &str) -> Outline {
    let Some(tree) = tree::parse(&tree_sitter_python::LANGUAGE.into(), text) else {
        return Outline::too_complex();
    };
    let mut walker = Walker { text, scopes: Vec::new(), outline: Outline::default() };
    tree::with_room(|| {
        named_children(tree.root_node()).into_iter().for_each(|statement| walker.top_level(statement))
    });
    mark_constants(&mut walker.outline);
    walker.outline
}

/// Python has no constants but by custom: a name in capitals that is given one value, and keeps it.
fn mark_constants(outline: &mut Outline) {
    let mut changes: HashMap<String, usize> = HashMap::new();
    for used in outline.uses().filter(|used| used.kind == UseKind::Change) {
        *changes.entry(used.name.clone()).or_default() += 1;
    }
    let is_constant = |name: &String| !name.contains(char::is_lowercase) && changes.get(name) == Some(&1);
    for part in outline.parts.iter_mut().filter(|part| part.kind == PartKind::Variable) {
        if part.names.iter().all(is_constant) && !part.has(UseKind::Input) {
            part.kind = PartKind::Constant;
        }
    }
}

struct Walker<'a> {
    text: &'a str,
    scopes: Vec<Scope>,
    outline: Outline,
}

impl<'a> Walker<'a> {
    fn text(&self, node: Node) -> &'a str {
        text_of(node, self.text)
    }

    fn top_level(&mut self, statement: Node) {
        let mut part = Part::new(PartKind::Statement, Vec::new(), line(statement));
        let definition = statement.child_by_field_name("definition").unwrap_or(statement);
        if IMPORTS.contains(&statement.kind()) {
            self.import(statement, &mut part);
            return self.outline.parts.push(part);
        } else if let Some((name, function)) = named_function(definition) {
            (part.kind, part.names) = (PartKind::Function, vec![self.text(name).into()]);
            self.decorators(statement, &mut part);
            self.function(function, &mut part);
        } else {
            let variables = bindings(statement).into_iter().filter(|binding| !binding.is_function);
            part.names = variables.map(|binding| self.text(binding.name).into()).collect();
            part.kind = match definition.kind() {
                "class_definition" => PartKind::Constant,
                _ if part.names.is_empty() => PartKind::Statement,
                _ => PartKind::Variable,
            };
            self.walk(statement, &mut part);
            // A loop's variable takes many values, and an empty list is there to be filled.
            if statement.kind() == "for_statement" || is_given_empty_container(statement) {
                for name in part.names.clone() {
                    part.note(UseKind::Change, &name, part.line);
                }
            }
        }
        part.range = Some(statement.byte_range());
        self.outline.parts.push(part);
    }

    fn decorators(&mut self, statement: Node, part: &mut Part) {
        let decorators = children(statement).into_iter().filter(|child| child.kind() == "decorator");
        decorators.for_each(|decorator| self.walk(decorator, part));
    }

    fn import(&mut self, statement: Node, part: &mut Part) {
        let modules = statement
            .child_by_field_name("module_name")
            .map_or_else(|| named_children(statement), |from| vec![from]);
        for module in modules {
            let module = module.child_by_field_name("name").unwrap_or(module);
            self.outline.imports.push(self.text(module).into());
        }
        // What comes from the student's own module is linked as a member of it.
        for word in descendants(statement).filter(|node| node.kind() == "identifier") {
            part.note(UseKind::Member, self.text(word), line(word));
        }
        part.note(UseKind::Foreign, "import", line(statement));
    }

    /// A `def` or a `lambda`.
    fn function(&mut self, function: Node, part: &mut Part) {
        let keyword = if function.kind() == "lambda" { "lambda" } else { "def" };
        part.note(UseKind::Foreign, keyword, line(function));
        let mut scope = Scope::new();
        for parameter in function.child_by_field_name("parameters").map(named_children).unwrap_or_default() {
            if let Some(default) = parameter.child_by_field_name("value") {
                self.walk(default, part);
            }
            let name = descendants(parameter).find(|node| node.kind() == "identifier");
            scope.extend(name.map(|name| (self.text(name).into(), None)));
        }
        let Some(body) = function.child_by_field_name("body") else { return };
        for Binding { name, is_function } in bindings(body) {
            let inner_name = is_function.then(|| format!("{}#{}", self.text(name), function.start_byte()));
            scope.insert(self.text(name).into(), inner_name);
        }
        for (statement, name) in declared_outside(body) {
            scope.remove(self.text(name));
            if statement.kind() == "global_statement" {
                self.note_global(name);
            }
        }
        self.scopes.push(scope);
        self.walk(body, part);
        self.scopes.pop();
    }

    /// A `global` statement makes a variable even if the top level never mentions it.
    fn note_global(&mut self, name: Node) {
        self.outline.parts.push(Part::new(PartKind::Variable, vec![self.text(name).into()], line(name)));
    }

    /// `None` for a local variable.
    fn outer_name(&self, name: Node) -> Option<String> {
        let name = self.text(name);
        self.scopes.iter().rev().find_map(|scope| scope.get(name)).cloned().unwrap_or(Some(name.into()))
    }

    fn note_name(&self, kind: UseKind, name: Node, part: &mut Part) {
        let Some(outer_name) = self.outer_name(name) else { return };
        let kind = match (&*outer_name, kind) {
            ("input", UseKind::Call { .. }) | ("__name__", _) => UseKind::Input,
            ("print", _) => UseKind::Output,
            _ => kind,
        };
        part.note(kind, &outer_name, line(name));
    }

    fn walk(&mut self, node: Node, part: &mut Part) {
        if let Some((name, function)) = named_function(node) {
            return self.inner_function(PartKind::Function, self.outer_name(name), function, part);
        }
        let field = |name: &str| node.child_by_field_name(name);
        match node.kind() {
            "identifier" => return self.note_name(UseKind::Read, node, part),
            "lambda" => return self.function(node, part),
            "class_definition" => return self.class(node, part),
            "call" => return self.call(node, part),
            "attribute" => {
                field("object").into_iter().for_each(|object| self.walk(object, part));
                let Some(member) = field("attribute").map(|member| self.text(member)) else { return };
                return part.note(
                    if member == "stdin" { UseKind::Input } else { UseKind::Member },
                    member,
                    line(node),
                );
            }
            "keyword_argument" => return field("value").into_iter().for_each(|value| self.walk(value, part)),
            kind if IMPORTS.contains(&kind) => return self.import(node, part),
            kind if COMPREHENSIONS.contains(&kind) => return self.comprehension(node, part),
            "for_statement" | "for_in_clause" => part.note(UseKind::Loop, "for", line(node)),
            "while_statement" => part.note(UseKind::Loop, "while", line(node)),
            "slice" => part.note(UseKind::Foreign, "slicing", line(node)),
            _ if is_keyword(node) => part.note(UseKind::Foreign, node.kind(), line(node)),
            _ => {}
        }
        for name in assigned(node).map(changed_names).unwrap_or_default() {
            self.note_name(UseKind::Change, name, part);
        }
        children(node).into_iter().for_each(|child| self.walk(child, part));
    }

    fn inner_function(&mut self, kind: PartKind, name: Option<String>, function: Node, outer: &mut Part) {
        let mut inner = Part::new(kind, Vec::from_iter(name), line(function));
        self.function(function, &mut inner);
        // It exists only if the statement round it runs, and a class's methods go where it goes.
        if !outer.is_function() {
            let link = if kind == PartKind::Method { UseKind::Member } else { UseKind::Read };
            inner.names.iter().for_each(|name| outer.note(link, name, inner.line));
            outer.names.extend(inner.names.iter().filter(|_| kind == PartKind::Function).cloned());
        }
        self.outline.parts.push(inner);
    }

    fn class(&mut self, class: Node, part: &mut Part) {
        part.note(UseKind::Foreign, "class", line(class));
        class.child_by_field_name("superclasses").into_iter().for_each(|bases| self.walk(bases, part));
        for member in class.child_by_field_name("body").map(named_children).unwrap_or_default() {
            match named_function(member.child_by_field_name("definition").unwrap_or(member)) {
                Some((name, method)) => {
                    self.decorators(member, part);
                    self.inner_function(PartKind::Method, Some(self.text(name).into()), method, part);
                }
                None => self.walk(member, part),
            }
        }
    }

    fn call(&mut self, call: Node, part: &mut Part) {
        let (Some(callee), Some(arguments)) =
            (call.child_by_field_name("function"), call.child_by_field_name("arguments"))
        else {
            return;
        };
        if callee.kind() == "identifier" {
            self.note_name(UseKind::Call { arguments: named_children(arguments).len() }, callee, part);
        } else {
            self.walk(callee, part);
        }
        if callee.child_by_field_name("attribute").is_some_and(|method| MUTATORS.contains(&self.text(method)))
        {
            changed_names(callee).into_iter().for_each(|name| self.note_name(UseKind::Change, name, part));
        }
        self.walk(arguments, part);
    }

    fn comprehension(&mut self, comprehension: Node, part: &mut Part) {
        let targets = children(comprehension).into_iter().filter(|child| child.kind() == "for_in_clause");
        let names = targets.filter_map(assigned).flat_map(bound_names);
        self.scopes.push(names.map(|name| (self.text(name).into(), None)).collect());
        children(comprehension).into_iter().for_each(|child| self.walk(child, part));
        self.scopes.pop();
    }
}

/// The name and the function of a `def`, or of `name = lambda …`.
fn named_function(node: Node) -> Option<(Node, Node)> {
    match node.kind() {
        "function_definition" => Some((node.child_by_field_name("name")?, node)),
        "expression_statement" => named_function(node.named_child(0)?),
        "assignment" => {
            let (name, value) = (node.child_by_field_name("left")?, node.child_by_field_name("right")?);
            (name.kind() == "identifier" && value.kind() == "lambda").then_some((name, value))
        }
        _ => None,
    }
}

fn is_given_empty_container(statement: Node) -> bool {
    let value = statement.named_child(0).and_then(|assignment| assignment.child_by_field_name("right"));
    value.is_some_and(|value| matches!(value.kind(), "list" | "dictionary") && value.named_child_count() == 0)
}

/// What stands where this node stores a value.
fn assigned(node: Node) -> Option<Node> {
    match node.kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => {
            node.child_by_field_name("left")
        }
        "named_expression" | "class_definition" => node.child_by_field_name("name"),
        // A lone name in a `case` captures the value.
        "case_pattern" => {
            node.named_child(0).filter(|name| name.kind() == "dotted_name" && name.named_child_count() == 1)
        }
        "as_pattern" => node.child_by_field_name("alias"),
        _ => None,
    }
}

/// `a` and `b` in `a, (b, v[i])`.
fn bound_names(target: Node) -> Vec<Node> {
    match target.kind() {
        "identifier" => vec![target],
        "subscript" | "attribute" => Vec::new(),
        _ => named_children(target).into_iter().flat_map(bound_names).collect(),
    }
}

/// `a`, `b` and `v` in `a, (b, v[i])`.
fn changed_names(target: Node) -> Vec<Node> {
    match target.kind() {
        "identifier" => vec![target],
        "subscript" | "attribute" => target.named_child(0).map(changed_names).unwrap_or_default(),
        _ => named_children(target).into_iter().flat_map(changed_names).collect(),
    }
}

struct Binding<'tree> {
    name: Node<'tree>,
    is_function: bool,
}

/// The nodes that belong to the scope in which `start` stands.
fn same_scope(start: Node) -> impl Iterator<Item = Node> {
    let mut waiting = vec![start];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        let opens_scope = matches!(node.kind(), "function_definition" | "lambda" | "class_definition")
            || COMPREHENSIONS.contains(&node.kind());
        if !opens_scope {
            waiting.extend(named_children(node).into_iter().rev());
        }
        Some(node)
    })
}

/// The names that get a value in the scope in which `start` stands.
fn bindings(start: Node) -> Vec<Binding> {
    let (mut bindings, mut seen) = (Vec::new(), HashSet::new());
    for node in same_scope(start) {
        let function = named_function(node).map(|(name, _)| name);
        let names =
            function.map_or_else(|| assigned(node).map(bound_names).unwrap_or_default(), |name| vec![name]);
        let fresh = names.into_iter().filter(|name| seen.insert(name.id()));
        bindings.extend(fresh.map(|name| Binding { name, is_function: function.is_some() }));
    }
    bindings
}

/// Each `global` or `nonlocal` statement, with each of its names.
fn declared_outside(body: Node) -> Vec<(Node, Node)> {
    let statements =
        same_scope(body).filter(|node| matches!(node.kind(), "global_statement" | "nonlocal_statement"));
    statements
        .flat_map(|statement| named_children(statement).into_iter().map(move |name| (statement, name)))
        .collect()
}
