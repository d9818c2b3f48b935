//! The `main` that calls a student's function. It is compiled once and reads its arguments, so that any
//! input can be tried on it. `wire.rs` is the other end of what it takes and gives.

use std::collections::HashSet;

use super::Tongue;
use super::prelude::with_c_linkage;
use crate::exercise::foreign::c::{self, Spelling};
use crate::exercise::prototype::{Dialect, Extent, Prototype, Size, Struct, Type};

pub const STEM: &str = "chiamata";
const SUPPORT: &str = "void gioco_begin(void), gioco_returned(void), gioco_end(void), *gioco_take(long *);\n\
    void gioco_take_into(void *, long), *gioco_room(long), gioco_lend(const void *, int), gioco_release(void *);\n\
    void gioco_watch(int);\n\
    long gioco_take_count(void);\n\
    void gioco_give(const void *, long), gioco_give_text(const char *, long), gioco_give_count(const void *, long);\n";
/// What a submission may do elsewhere is an error in the call, where it means another prototype.
const STRICT_C: &str = "#pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n\
    #pragma GCC diagnostic error \"-Wint-conversion\"\n\
    #ifdef __clang__\n\
    #pragma clang diagnostic ignored \"-Wincompatible-pointer-types-discards-qualifiers\"\n\
    #endif\n";
/// A list that goes on past so many nodes has a cycle.
pub const MAX_NODES: usize = 2_000_000;

/// What is known of the submission that the driver is for.
pub struct Callee<'a> {
    pub file: &'a str,
    /// The tags, types and macros that it defines itself. It is given the prototype's others.
    pub declared: HashSet<String>,
    /// In C++, whether it releases memory with `free` rather than `delete`.
    pub uses_free: bool,
}

/// Whose the nodes of a list are after the call, for counting leaks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nodes {
    /// The caller's.
    Kept,
    /// The function's if it frees or returns any of them, and otherwise it has made a copy.
    Lent,
    /// The function's, to free or to give back.
    Given,
}

struct Writer {
    spelling: Spelling,
    uses_new: bool,
    body: String,
    names: usize,
}

/// Why a function with this prototype cannot be written in the language.
pub fn obstacle(tongue: &Tongue, prototype: &Prototype) -> Option<String> {
    let has_variable_rows =
        prototype.has(|kind| matches!(kind, Type::Array { size: Size::Parameter(_), .. }));
    let source = &prototype.source;
    match prototype.dialect {
        Dialect::Python => {
            Some("L'esercizio chiede una funzione Python o gioco, e il file è in un altro linguaggio.".into())
        }
        Dialect::Cpp if !tongue.is_cpp => {
            Some(format!("Il prototipo `{source}` è in C++, ma il file è in C."))
        }
        _ if tongue.is_cpp && has_variable_rows => Some(format!(
            "Il prototipo `{source}` ha una matrice con righe di lunghezza variabile, che in C++ non si può scrivere."
        )),
        _ => None,
    }
}

pub fn source(tongue: &Tongue, prototype: &Prototype, callee: &Callee) -> String {
    let spelling = if tongue.is_cpp { Spelling::BareCpp } else { Spelling::BareC };
    let mut writer =
        Writer { spelling, uses_new: tongue.is_cpp && !callee.uses_free, body: String::new(), names: 0 };
    writer.call(prototype);
    let (strictness, support) = (if tongue.is_cpp { "" } else { STRICT_C }, with_c_linkage(tongue, SUPPORT));
    format!(
        "{}{}{strictness}{support}\
         int main(void) {{\ngioco_begin();\n{}gioco_end();\nreturn 0;\n}}\n",
        c::preamble(prototype, |name| callee.declared.contains(name)),
        without_main(callee.file),
        writer.body
    )
}

/// Includes a submission, whose own `main` is only a leftover.
pub fn without_main(file: &str) -> String {
    format!("#define main gioco_leftover_main\n#include \"{file}\"\n#undef main\n")
}

fn argument(place: usize) -> String {
    format!("gioco_{place}")
}

impl Writer {
    fn line(&mut self, line: String) {
        self.body.extend([&line, "\n"]);
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("gioco_n{}", self.names)
    }

    fn declared(&self, kind: &Type, name: &str) -> String {
        c::declaration(kind, name, self.spelling, &argument)
    }

    fn call(&mut self, prototype: &Prototype) {
        let (mut passed, mut counts) = (Vec::new(), Vec::new());
        for (place, parameter) in prototype.parameters.iter().enumerate() {
            let name = argument(place);
            self.line(format!("{};", self.declared(&parameter.kind, &name)));
            let nodes = match prototype.result {
                _ if parameter.is_changeable => Nodes::Given,
                Some(Type::Linked(_)) if !parameter.is_const => Nodes::Lent,
                _ => Nodes::Kept,
            };
            counts.push(self.take(&name, &parameter.kind, nodes));
            passed.push(c::passed(parameter, &name));
        }
        self.line("gioco_watch(1);".into());
        let call = format!("{}({});", prototype.name, passed.join(", "));
        match &prototype.result {
            Some(kind) => {
                self.line(format!("{} = {call}", c::result_declaration(kind, "gioco_result", self.spelling)))
            }
            None => self.line(call),
        }
        self.line("gioco_returned();".into());
        if let Some(kind) = &prototype.result {
            let count = match kind {
                Type::Pointer { extent: Extent::Parameter(place), .. } => Some(format!(
                    "{}{}",
                    if prototype.parameters[*place].kind.is_nullable() { "*" } else { "" },
                    argument(*place)
                )),
                _ => None,
            };
            self.give("gioco_result", kind, count);
        }
        for (place, parameter) in prototype.changeable() {
            self.give(&argument(place), &parameter.kind, counts[place].clone());
        }
    }

    /// Fills `place` from the input. For a pointer, gives what counts its elements.
    fn take(&mut self, place: &str, kind: &Type, nodes: Nodes) -> Option<String> {
        let (count, index) = (self.fresh(), self.fresh());
        match kind {
            _ if kind.cell().is_some() => self.line(format!("gioco_take_into(&{place}, sizeof {place});")),
            Type::Pointer { to, .. } if to.cell().is_some() => {
                self.line(format!("long {count}; {place} = (__typeof__({place}))gioco_take(&{count});"));
                // A row of no columns has no size.
                return Some(format!("(sizeof *{place} ? {count} / (long)sizeof *{place} : 0)"));
            }
            Type::Pointer { to: element, .. } | Type::Array { of: element, .. } => {
                self.line(format!("long {count} = gioco_take_count();"));
                if kind.is_nullable() {
                    self.line(format!("{place} = {count} < 0 ? 0 : {};", self.allocation(element, Some(&count))));
                }
                self.line(format!("for (long {index} = 0; {index} < {count}; {index}++) {{"));
                self.take(&format!("{place}[{index}]"), element, nodes);
                self.line("}".into());
                return Some(count);
            }
            Type::Struct(shape) => self.take_fields(&format!("{place}."), shape, nodes),
            Type::Linked(shape) => {
                let (link, node) = (shape.link.as_deref().unwrap_or_default(), Type::Struct(shape.clone()));
                self.line(format!("__typeof__({place}) *{index} = &{place};"));
                self.line(format!("for (long {count} = gioco_take_count(); {count} > 0; {count}--) {{"));
                self.line(format!("*{index} = {};", self.allocation(&node, None)));
                if nodes != Nodes::Kept {
                    self.line(format!("gioco_lend(*{index}, {});", u8::from(nodes == Nodes::Given)));
                }
                self.take_fields(&format!("(*{index})->"), shape, nodes);
                self.line(format!("{index} = &(*{index})->{link}; }} *{index} = 0;"));
            }
            Type::String => self.line(format!(
                "long {count}; char *{index} = (char *)gioco_take(&{count}); {place} = {index}; gioco_release({index});"
            )),
            Type::Vector(element) => {
                self.line(format!("for (long {count} = gioco_take_count(); {count} > 0; {count}--) {{ {};", self.declared(element, &index)));
                self.take(&index, element, nodes);
                self.line(format!("{place}.push_back({index}); }}"));
            }
            Type::Scalar(_) | Type::Any => unreachable!("a scalar is a cell, and a `def` has no driver"),
        }
        None
    }

    fn take_fields(&mut self, owner: &str, shape: &Struct, nodes: Nodes) {
        for field in &shape.fields {
            let place = format!("{owner}{}", field.name);
            let count = self.take(&place, &field.kind, nodes);
            // The student may well `delete[]` it.
            if self.uses_new
                && let (Type::Pointer { to, .. }, Some(count)) = (&field.kind, count)
                && matches!(**to, Type::Scalar(_))
            {
                let (copy, element) = (self.fresh(), self.declared(to, ""));
                self.line(format!("if ({place}) {{ {element} *{copy} = new {element}[{count}]; __builtin_memcpy({copy}, {place}, {count} * sizeof *{copy});"));
                self.line(format!("gioco_release((void *){place}); {place} = {copy}; }}"));
            }
        }
    }

    /// In the way in which the student will release it.
    fn allocation(&self, element: &Type, count: Option<&str>) -> String {
        let name = self.declared(element, "");
        match count {
            Some(count) if self.uses_new => format!("{count} == 1 ? new {name}() : new {name}[{count}]()"),
            None if self.uses_new => format!("new {name}()"),
            _ => format!("({name} *)gioco_room({} * (long)sizeof({name}))", count.unwrap_or("1")),
        }
    }

    /// Writes out `value`. `count` is of its elements, unless it is a text, one struct, or a whole array.
    fn give(&mut self, value: &str, kind: &Type, count: Option<String>) {
        let index = self.fresh();
        match (kind, count) {
            (Type::Scalar(_), _) => self.line(format!(
                "{{ {} = {value}; gioco_give(&{index}, sizeof {index}); }}",
                self.declared(kind, &index)
            )),
            (Type::String, _) => self.line(format!("gioco_give({value}.c_str(), (long){value}.size());")),
            (Type::Array { .. }, None) if kind.is_text() => {
                self.line(format!("gioco_give_text({value}, sizeof {value});"))
            }
            (Type::Pointer { .. }, None) if kind.is_text() => {
                self.line(format!("gioco_give_text({value}, -1);"))
            }
            (Type::Pointer { to: element, .. } | Type::Array { of: element, .. }, count) => {
                let whole = format!("(long)(sizeof {value} / sizeof *{value})");
                let count = match count {
                    Some(count) if kind.is_nullable() => count,
                    Some(count) => format!("({count} < {whole} ? {count} : {whole})"),
                    None if kind.is_nullable() => "1".into(),
                    None => whole,
                };
                if element.cell().is_some() {
                    return self.line(format!(
                        "gioco_give({value}, (long)((unsigned long)({count}) * sizeof *{value}));"
                    ));
                }
                self.line(format!("gioco_give_count({value}, {count});"));
                let is_there = if kind.is_nullable() { format!("{value} && ") } else { String::new() };
                self.line(format!(
                    "for (long {index} = 0; {is_there}{index} < (long)({count}); {index}++) {{"
                ));
                self.give(&format!("{value}[{index}]"), element, None);
                self.line("}".into());
            }
            (Type::Struct(shape), _) => self.give_fields(&format!("{value}."), shape),
            (Type::Linked(shape), _) => {
                let (link, steps) = (shape.link.as_deref().unwrap_or_default(), self.fresh());
                let walk = format!("for (const {} *{index} = {value}; {index}", shape.name);
                self.line(format!("long {steps} = 0; {walk} && {steps} <= {MAX_NODES}; {index} = {index}->{link}) {steps}++;"));
                self.line(format!("gioco_give_count(\"\", {steps});"));
                self.line(format!("{walk} && {steps} <= {MAX_NODES}; {index} = {index}->{link}) {{ gioco_give_count({index}, 1);"));
                self.give_fields(&format!("{index}->"), shape);
                self.line("}".into());
            }
            (Type::Vector(element), _) => {
                self.line(format!("gioco_give_count(\"\", (long){value}.size());"));
                self.line(format!("for (unsigned long {index} = 0; {index} < {value}.size(); {index}++) {{"));
                self.give(&format!("{value}[{index}]"), element, None);
                self.line("}".into());
            }
            (Type::Any, _) => unreachable!("a `def` has no driver"),
        }
    }

    fn give_fields(&mut self, owner: &str, shape: &Struct) {
        for field in &shape.fields {
            let count = match &field.kind {
                Type::Pointer { extent: Extent::Fields(factors), .. }
                | Type::Array { extent: Extent::Fields(factors), .. } => Some(
                    factors
                        .iter()
                        .map(|factor| format!("(long){owner}{factor}"))
                        .collect::<Vec<_>>()
                        .join(" * "),
                ),
                _ => None,
            };
            self.give(&format!("{owner}{}", field.name), &field.kind, count);
        }
    }
}
