//! What a C or C++ file declares, and how it declares `main`.

use tree_sitter::Node;

use super::Tongue;
use crate::grade::outline::tree::{descendants, fields, named_children, text_of};

/// What holds top-level items and is none itself.
pub const CONTAINERS: [&str; 10] = [
    "translation_unit",
    "preproc_if",
    "preproc_ifdef",
    "preproc_else",
    "preproc_elif",
    "linkage_specification",
    "namespace_definition",
    "declaration_list",
    "template_declaration",
    "ERROR",
];
pub const TYPE_DEFINITIONS: [&str; 4] =
    ["struct_specifier", "class_specifier", "union_specifier", "enum_specifier"];

/// What a declarator declares.
pub struct Declared<'tree> {
    pub name: Node<'tree>,
    pub is_function: bool,
    pub is_pointer: bool,
}

pub fn declared(declarator: Node) -> Option<Declared> {
    let (mut node, mut is_function, mut is_pointer) = (declarator, false, false);
    while node.kind().ends_with("_declarator") {
        // The declarator that is nearest to the name says what it is.
        match node.kind() {
            "function_declarator" => is_function = true,
            "pointer_declarator" => (is_function, is_pointer) = (false, true),
            _ => {}
        }
        node = node.child_by_field_name("declarator").or_else(|| named_children(node).pop())?;
    }
    Some(Declared { name: node, is_function, is_pointer })
}

/// The type that `main` is declared to give, if it has one.
fn type_of_main<'tree>(root: Node<'tree>, text: &str) -> Option<Node<'tree>> {
    let is_main = |function: &Node| {
        let name = function.child_by_field_name("declarator").and_then(declared);
        function.kind() == "function_definition"
            && name.is_some_and(|main| text_of(main.name, text) == "main")
    };
    descendants(root).find(is_main)?.child_by_field_name("type")
}

/// The tags, types, macros and constants that a file defines.
pub fn declared_names(tongue: &Tongue, text: &str) -> Vec<String> {
    let Some(tree) = tongue.parse(text) else { return Vec::new() };
    let mut names = Vec::new();
    for node in descendants(tree.root_node()) {
        let is_at_top = || node.parent().is_some_and(|parent| CONTAINERS.contains(&parent.kind()));
        match node.kind() {
            "preproc_def" | "enumerator" | "alias_declaration" => names.extend(fields(node, "name")),
            kind if TYPE_DEFINITIONS.contains(&kind) && node.child_by_field_name("body").is_some() => {
                names.extend(fields(node, "name"))
            }
            "type_definition" | "declaration" if is_at_top() => {
                names.extend(
                    fields(node, "declarator").into_iter().filter_map(declared).map(|declared| declared.name),
                );
            }
            _ => {}
        }
    }
    names.into_iter().map(|name| text_of(name, text).into()).collect()
}

/// Whether `main` is written so that its exit status means something.
pub fn has_int_main(tongue: &Tongue, text: &str) -> bool {
    let tree = tongue.parse(text);
    tree.is_some_and(|tree| {
        type_of_main(tree.root_node(), text).is_some_and(|result| text_of(result, text) == "int")
    })
}

/// The text with `int main` for `void main`, which Visual C++ takes and no flag makes g++ take.
pub fn with_int_main(tongue: &Tongue, text: &str) -> String {
    let tree = tongue.parse(text);
    let result = tree.as_ref().and_then(|tree| type_of_main(tree.root_node(), text));
    let mut changed = text.to_owned();
    if let Some(result) = result.filter(|&result| text_of(result, text) == "void") {
        changed.replace_range(result.byte_range(), "int ");
    }
    changed
}
