//! A C or C++ file's outline, from tree-sitter's tree and the scopes of its declarations.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::Tongue;
use super::declarations::{CONTAINERS, Declared, TYPE_DEFINITIONS, declared};
use crate::grade::outline::tree::{
    self, children, descendants, fields, is_keyword, line, named_children, text_of,
};
use crate::grade::outline::{Outline, Part, PartKind, UseKind};

const SCOPES: [&str; 8] = [
    "compound_statement",
    "for_statement",
    "for_range_loop",
    "if_statement",
    "while_statement",
    "switch_statement",
    "lambda_expression",
    "catch_clause",
];
const DECLARATIONS: [&str; 4] =
    ["declaration", "parameter_declaration", "optional_parameter_declaration", "for_range_loop"];

pub fn of(tongue: &Tongue, text: &str) -> Outline {
    let Some(tree) = tongue.parse(text) else { return Outline::too_complex() };
    let mut walker = Walker::new(tongue, text);
    tree::with_room(|| walker.top_level(tree.root_node()));
    mark_moved_pointers(&mut walker.outline);
    walker.outline
}

/// `const char *p` is a constant for as long as nothing assigns it.
fn mark_moved_pointers(outline: &mut Outline) {
    let changes = outline.uses().filter(|used| used.kind == UseKind::Change);
    let changed: HashSet<String> = changes.map(|used| used.name.clone()).collect();
    for part in outline.parts.iter_mut().filter(|part| part.kind == PartKind::Constant) {
        if part.names.iter().any(|name| changed.contains(name)) {
            part.kind = PartKind::Global;
        }
    }
}

struct Walker<'a> {
    tongue: &'a Tongue,
    text: &'a str,
    /// The local names, the innermost last.
    scopes: Vec<HashSet<&'a str>>,
    /// The labels of the current function so far: a `goto` to one of them is a loop.
    labels: HashSet<&'a str>,
    /// The methods of every class so far, which a method may call by their bare names.
    methods: HashSet<&'a str>,
    outline: Outline,
}

impl<'a> Walker<'a> {
    fn new(tongue: &'a Tongue, text: &'a str) -> Walker<'a> {
        Walker {
            tongue,
            text,
            scopes: Vec::new(),
            labels: HashSet::new(),
            methods: HashSet::new(),
            outline: Outline::default(),
        }
    }

    fn text(&self, node: Node) -> &'a str {
        text_of(node, self.text)
    }

    /// The children that the preprocessor keeps: of an `#if 0`, only the `#else`.
    fn live_children<'tree>(&self, node: Node<'tree>) -> Vec<Node<'tree>> {
        let condition = node.child_by_field_name("condition");
        if node.kind() == "preproc_if" && condition.is_some_and(|condition| self.text(condition) == "0") {
            return fields(node, "alternative");
        }
        children(node)
    }

    fn top_level(&mut self, node: Node) {
        match node.kind() {
            kind if CONTAINERS.contains(&kind) => {
                let items = self.live_children(node).into_iter().filter(|child| child.is_named());
                items.for_each(|item| self.top_level(item));
            }
            "comment" => {}
            "function_definition" => self.function(node, PartKind::Function),
            "declaration" => self.file_scope_declaration(node),
            _ => {
                let is_definition =
                    node.kind() == "type_definition" || TYPE_DEFINITIONS.contains(&node.kind());
                let kind = if is_definition { PartKind::Constant } else { PartKind::Statement };
                let names = fields(node, "declarator").into_iter().filter_map(declared);
                let mut part =
                    Part::new(kind, names.map(|name| self.text(name.name).into()).collect(), line(node));
                self.walk(node, &mut part);
                self.outline.parts.push(part);
            }
        }
    }

    fn file_scope_declaration(&mut self, declaration: Node) {
        let text = self.text;
        let has_word =
            |node: Node, word: &str| children(node).iter().any(|&child| text_of(child, text) == word);
        let is_const = has_word(declaration, "const") || has_word(declaration, "constexpr");
        let is_elsewhere = has_word(declaration, "extern");
        let mut shared = Part::new(PartKind::Constant, Vec::new(), line(declaration));
        fields(declaration, "type").into_iter().for_each(|base| self.walk(base, &mut shared));
        for declarator in fields(declaration, "declarator") {
            let Some(Declared { name, is_function: false, .. }) = declared(declarator) else { continue };
            if is_elsewhere {
                continue;
            }
            let is_fixed_pointer = descendants(declarator)
                .any(|node| node.kind() == "pointer_declarator" && has_word(node, "const"));
            let kind = if is_const || is_fixed_pointer { PartKind::Constant } else { PartKind::Global };
            let mut part = Part::new(kind, vec![self.text(name).into()], line(name));
            part.uses = shared.uses.clone();
            self.scopes.push(HashSet::from([self.text(name)]));
            self.walk(declarator, &mut part);
            self.scopes.pop();
            self.outline.parts.push(part);
        }
        self.outline.parts.push(shared);
    }

    fn function(&mut self, function: Node, kind: PartKind) {
        let Some(declarator) = function.child_by_field_name("declarator") else { return };
        let Some(Declared { name, .. }) = declared(declarator) else { return };
        let (kind, name) = match name.child_by_field_name("name") {
            Some(last) if name.kind() == "qualified_identifier" => (PartKind::Method, last),
            _ => (kind, name),
        };
        let mut part = Part::new(kind, vec![self.text(name).into()], line(function));
        part.range = Some(function.byte_range());
        let parameters = descendants(declarator).find(|node| node.kind() == "parameter_list");
        part.arity = parameters.filter(|_| self.tongue.is_cpp).map(|list| self.arity(list));

        self.scopes.push(HashSet::new());
        self.labels.clear();
        let others = children(function).into_iter().filter(|child| *child != declarator);
        parameters.into_iter().chain(others).for_each(|child| self.walk(child, &mut part));
        self.scopes.pop();
        self.outline.parts.push(part);
    }

    fn arity(&self, list: Node) -> RangeInclusive<usize> {
        let parameters: Vec<Node> =
            named_children(list).into_iter().filter(|&node| self.text(node) != "void").collect();
        let required = parameters.iter().filter(|node| node.kind() == "parameter_declaration").count();
        required..=parameters.len()
    }

    fn type_definition(&mut self, definition: Node, body: Node, part: &mut Part) {
        let name = definition.child_by_field_name("name").map(|name| self.text(name).to_owned());
        let enumerators = named_children(body).into_iter().filter(|member| member.kind() == "enumerator");
        let enumerators = enumerators.filter_map(|member| member.child_by_field_name("name"));
        let names: Vec<String> =
            name.into_iter().chain(enumerators.map(|name| self.text(name).into())).collect();
        let mut own = Part::new(PartKind::Constant, names.clone(), line(definition));
        own.note(UseKind::Foreign, definition.kind().trim_end_matches("_specifier"), line(definition));

        let members = named_children(body).into_iter().flat_map(|member| fields(member, "declarator"));
        let (methods, data): (Vec<_>, Vec<_>) =
            members.filter_map(declared).partition(|member| member.is_function);
        for method in methods {
            // Whoever uses the type may run any of its methods, such as a constructor.
            own.note(UseKind::Member, self.text(method.name), line(method.name));
            self.methods.insert(self.text(method.name));
        }
        self.scopes.push(data.iter().map(|member| self.text(member.name)).collect());
        for member in named_children(body) {
            if member.kind() == "function_definition" {
                self.function(member, PartKind::Method);
            } else {
                self.walk(member, &mut own);
            }
        }
        self.scopes.pop();
        part.uses.extend(own.uses.iter().cloned());
        self.outline.parts.push(own);
    }

    /// A macro's body is parsed as if it were a function's.
    fn macro_definition(&mut self, definition: Node) {
        let Some(name) = definition.child_by_field_name("name") else { return };
        let mut part = Part::new(PartKind::Constant, vec![self.text(name).into()], line(definition));
        let parameters = definition.child_by_field_name("parameters").map(named_children);
        part.arity = parameters.as_ref().map(|_| 0..=usize::MAX);
        let body = definition.child_by_field_name("value").map_or("", |value| self.text(value));
        let wrapped = format!("void m() {{ {}\n;}}", body.replace("\\\n", " "));
        if let Some(tree) = self.tongue.parse(&wrapped) {
            let mut inner = Walker::new(self.tongue, &wrapped);
            inner
                .scopes
                .push(parameters.into_iter().flatten().map(|parameter| self.text(parameter)).collect());
            let after_heading =
                descendants(tree.root_node()).find(|node| node.start_byte() >= "void m() ".len());
            after_heading.into_iter().for_each(|body| inner.walk(body, &mut part));
            part.uses.iter_mut().for_each(|used| used.line = part.line);
        }
        self.outline.parts.push(part);
    }

    fn note_name(&self, kind: UseKind, name: Node, part: &mut Part) {
        let text = self.text(name);
        if !self.scopes.iter().any(|scope| scope.contains(text)) {
            let is_sibling = part.kind == PartKind::Method && self.methods.contains(text);
            part.note(if is_sibling { UseKind::Member } else { kind }, text, line(name));
        }
    }

    fn walk(&mut self, node: Node, part: &mut Part) {
        let field = |name: &str| node.child_by_field_name(name);
        let at = line(node);
        match node.kind() {
            "identifier" | "type_identifier" => return self.note_name(UseKind::Read, node, part),
            "primitive_type" | "null" => return part.note(UseKind::Foreign, self.text(node), at),
            "preproc_def" | "preproc_function_def" => return self.macro_definition(node),
            "preproc_include" => return self.include(node),
            "qualified_identifier" => return self.qualified(node, part),
            "call_expression" => return self.call(node, part),
            "for_statement" | "for_range_loop" => part.note(UseKind::Loop, "for", at),
            "assignment_expression" | "update_expression" => {
                if let Some(name) =
                    field("left").or(field("argument")).filter(|target| target.kind() == "identifier")
                {
                    self.note_name(UseKind::Change, name, part);
                }
            }
            "while_statement" => part.note(UseKind::Loop, "while", at),
            "do_statement" if field("condition").is_some_and(|test| !is_never_true(self.text(test))) => {
                part.note(UseKind::Loop, "do", at);
            }
            "labeled_statement" => self.labels.extend(field("label").map(|label| text_of(label, self.text))),
            "goto_statement"
                if field("label").is_some_and(|label| self.labels.contains(self.text(label))) =>
            {
                part.note(UseKind::Loop, "goto", at);
            }
            kind if TYPE_DEFINITIONS.contains(&kind)
                && let Some(body) = field("body") =>
            {
                return self.type_definition(node, body, part);
            }
            _ if is_keyword(node) => part.note(UseKind::Foreign, node.kind(), at),
            _ => {}
        }
        let opens_scope = SCOPES.contains(&node.kind());
        self.scopes.extend(opens_scope.then(HashSet::new));
        let prototypes = self.declare(node);
        for child in self.live_children(node).into_iter().filter(|child| !prototypes.contains(child)) {
            self.walk(child, part);
        }
        if opens_scope {
            self.scopes.pop();
        }
    }

    /// Makes local the variables that `node` declares. Gives the declarators of functions, which
    /// are neither variables nor uses.
    fn declare<'tree>(&mut self, node: Node<'tree>) -> Vec<Node<'tree>> {
        let mut prototypes = Vec::new();
        if !DECLARATIONS.contains(&node.kind()) {
            return prototypes;
        }
        // `vector<int> v(n)` looks like a prototype.
        let can_be_object =
            self.tongue.is_cpp && fields(node, "type").iter().any(|base| base.kind() != "primitive_type");
        for declarator in fields(node, "declarator") {
            match declared(declarator) {
                Some(Declared { is_function: true, .. }) if !can_be_object => prototypes.push(declarator),
                Some(Declared { name, .. }) => {
                    let name = self.text(name);
                    if let Some(scope) = self.scopes.last_mut() {
                        scope.insert(name);
                    }
                }
                None => {}
            }
        }
        prototypes
    }

    fn include(&mut self, directive: Node) {
        let path = directive.child_by_field_name("path").map(|path| self.text(path));
        self.outline.imports.extend(path.map(|path| path.trim_matches(['"', '<', '>']).into()));
    }

    /// Nothing in `std` is the student's own.
    fn qualified(&mut self, qualified: Node, part: &mut Part) {
        let is_standard =
            qualified.child_by_field_name("scope").is_some_and(|scope| self.text(scope) == "std");
        let known = part.uses.len();
        fields(qualified, "name").into_iter().for_each(|name| self.walk(name, part));
        if is_standard && let Some(name) = part.uses.get_mut(known) {
            name.kind = UseKind::Foreign;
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
        if let Some(method) = callee.child_by_field_name("field") {
            part.note(UseKind::Member, self.text(method), line(method));
        }
        self.walk(arguments, part);
    }
}

/// `do … while (0)` is no loop: it is how a macro makes one statement of several.
fn is_never_true(condition: &str) -> bool {
    matches!(condition.trim_matches(['(', ')']).trim(), "0" | "false")
}
