//! Finds the local variables that start without a value, and adds after each a call that fills it.
//!
//! The compiler can fill them all with one pattern. With the calls, one build can be run with any
//! byte in any one of them, which is what tells which variable an answer depends on.

use std::fmt::Write;

use tree_sitter::Node;

use super::Tongue;
use super::declarations::{Declared, declared};
use crate::grade::languages::{Source, Unset};
use crate::grade::outline::tree::{children, descendants, fields, line, text_of};

const ALLOCATORS: [&str; 3] = ["malloc", "realloc", "new"];

#[derive(Default)]
pub struct Probes {
    /// A place here is the number by which support.c knows it.
    pub unset: Vec<Unset>,
    /// What to add to the main file, and at which byte.
    insertions: Vec<(usize, String)>,
}

impl Probes {
    /// With `entries`, only in the code that they need.
    pub fn of(tongue: &Tongue, source: &Source, entries: Option<&[String]>) -> Probes {
        let mut probes = Probes::default();
        if ALLOCATORS.iter().any(|name| source.mentions(name)) {
            probes.unset.push(Unset::Heap);
        }
        let text = &source.main().text;
        let Some(tree) = tongue.parse(text) else { return probes };
        let leftovers = entries.map(|entries| source.graph().leftovers(entries)).unwrap_or_default();
        let functions = descendants(tree.root_node()).filter(|node| node.kind() == "function_definition");
        let mut walked_to = 0;
        for function in
            functions.filter(|node| !leftovers.iter().any(|range| range.contains(&node.start_byte())))
        {
            if function.start_byte() >= walked_to {
                walked_to = function.end_byte();
                probes.add_function(tongue, function, text);
            }
        }
        probes
    }

    fn add_function(&mut self, tongue: &Tongue, function: Node, text: &str) {
        for holder in descendants(function) {
            let is_block = matches!(holder.kind(), "compound_statement" | "case_statement");
            for declaration in children(holder).into_iter().filter(|child| child.kind() == "declaration") {
                if !declaration.has_error() && (is_block || holder.kind() == "for_statement") {
                    self.add_declaration(tongue, declaration, is_block, text);
                }
            }
        }
    }

    fn add_declaration(&mut self, tongue: &Tongue, declaration: Node, is_statement: bool, text: &str) {
        let Some(base) = declaration.child_by_field_name("type") else { return };
        let has_storage = children(declaration).iter().any(|child| child.kind() == "storage_class_specifier");
        let is_primitive = matches!(base.kind(), "primitive_type" | "sized_type_specifier");
        // The library's classes all have constructors.
        let is_class = tongue.is_cpp
            && (text_of(base, text) == "string"
                || !matches!(base.kind(), "type_identifier" | "struct_specifier"));
        let declarators = fields(declaration, "declarator");
        // A later initialiser may read the variable, so the call goes among the declarators.
        let goes_after =
            is_statement && declarators.iter().all(|declarator| declarator.kind() != "init_declarator");
        for declarator in declarators.into_iter().filter(|declarator| declarator.kind() != "init_declarator")
        {
            let Some(Declared { name, is_function: false, is_pointer }) = declared(declarator) else {
                continue;
            };
            if has_storage || (is_class && !is_primitive && !is_pointer) {
                continue;
            }
            let (number, name) = (self.unset.len(), text_of(name, text));
            // Only the compiler knows whether a type has a constructor, whose work must be kept.
            let size = if tongue.is_cpp && !is_primitive && !is_pointer {
                format!("__is_trivial({}) * sizeof {name}", text_of(base, text).replace('\n', " "))
            } else {
                format!("sizeof {name}")
            };
            let call = format!("gioco_fill({number}, &{name}, {size})");
            self.insertions.push(if goes_after {
                (declaration.end_byte(), format!(" {call};"))
            } else {
                (declarator.end_byte(), format!(", *gioco_probe{number} = {call}"))
            });
            let is_text = text_of(base, text) == "char" && declarator.kind() == "array_declarator";
            self.unset.push(Unset::Variable { name: name.into(), line: line(declarator), is_text });
        }
    }

    /// The main file with the calls, each thing still on its line.
    pub fn added_to(&self, text: &str) -> String {
        let mut insertions = Vec::from_iter(&self.insertions);
        insertions.sort_by_key(|(place, _)| *place);
        let (mut probed, mut end) = (String::new(), 0);
        for (place, call) in insertions {
            let _ = write!(probed, "{}{call}", &text[end..*place]);
            end = *place;
        }
        probed + &text[end..]
    }
}
