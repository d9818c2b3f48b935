//! The code with which CodeRunner calls a student's function, and what it must print.
//!
//! CodeRunner only compares text. So a real that is near enough is printed as the expected one,
//! and a cell that may hold anything is not printed at all.

use super::moodle::Language;
use crate::exercise::c_literal;
use crate::exercise::call::capacity;
use crate::exercise::prototype::{Parameter, Prototype, Returned, Scalar, Shape};
use crate::exercise::{Answer, Case, Data, Task};

const PYTHON_KEYWORDS: &str = "and as assert async await class def del elif except finally from global import in is lambda \
    nonlocal not or pass raise try with yield None True False print len abs repr str";

#[derive(Default)]
pub struct Test {
    pub code: String,
    pub expected: String,
}

struct Writer<'a> {
    task: &'a Task,
    language: Language,
    test: Test,
}

pub fn test(task: &Task, case: &Case, language: Language) -> Test {
    let (prototype, result, arrays) = match (&task.prototype, &case.expected) {
        (Some(prototype), Answer::Call { result, arrays }) => (prototype, result, arrays),
        (_, expected) => return Test { code: String::new(), expected: task.show_answer(expected) + "\n" },
    };
    let mut writer = Writer { task, language, test: Test::default() };
    let arguments: Vec<String> = prototype
        .parameters
        .iter()
        .zip(case.input.arguments())
        .map(|(parameter, value)| writer.argument(parameter, value))
        .collect();
    writer.call(prototype, &arguments, result);
    for ((place, parameter), array) in prototype.changeable().zip(arrays) {
        writer.show(&parameter.name, &arguments[place], array, parameter.element, parameter.is_text());
    }
    writer.test
}

pub fn python_header(prototype: &Prototype) -> String {
    format!(
        "def {}({}):",
        prototype.name,
        prototype
            .parameters
            .iter()
            .map(|parameter| python_name(&parameter.name))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn python_name(name: &str) -> String {
    if PYTHON_KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("{name}_") } else { name.into() }
}

fn python_literal(data: &Data) -> String {
    match data {
        Data::Nil => "None".into(),
        Data::Bool(value) => if *value { "True" } else { "False" }.into(),
        Data::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        Data::List(items) => format!("[{}]", items.iter().map(python_literal).collect::<Vec<_>>().join(", ")),
        number => number.to_string(),
    }
}

impl Writer<'_> {
    fn line(&mut self, c: &str, python: &str) {
        self.test.code.extend([if self.language == Language::C { c } else { python }, "\n"]);
    }

    /// Declares an array, and gives what to pass.
    fn argument(&mut self, parameter: &Parameter, value: &Data) -> String {
        let Parameter { name, element, shape, is_const } = parameter;
        let size = |data: &Data| capacity(data).max(1);
        let sizes = match (shape, self.language) {
            (Shape::Scalar, Language::C) => return c_literal::scalar(value, *element),
            (Shape::Scalar, Language::Python) => return python_literal(value),
            (Shape::Matrix { columns: crate::exercise::prototype::Size::Fixed(columns), .. }, _) => {
                format!("[{}][{columns}]", size(value))
            }
            (Shape::Matrix { .. }, _) => {
                format!("[{}][{}]", size(value), value.items().first().map_or(1, size))
            }
            _ => format!("[{}]", if parameter.is_text() { capacity(value) + 1 } else { size(value) }),
        };
        // Under its own name it could hide `str` or `printf`, or the function itself.
        let name = format!("dato_{name}_");
        let python = match value {
            Data::Text(text) if !is_const => {
                python_literal(&Data::List(text.chars().map(|c| Data::Text(c.into())).collect()))
            }
            _ => python_literal(value),
        };
        let qualifier = if *is_const { "const " } else { "" };
        self.line(
            &format!(
                "{qualifier}{} {name}{sizes} = {};",
                element.c_name(),
                c_literal::initialiser(value, *element)
            ),
            &format!("{name} = {python}"),
        );
        name
    }

    fn call(&mut self, prototype: &Prototype, arguments: &[String], expected: &Data) {
        let call = format!("{}({})", prototype.name, arguments.join(", "));
        let (element, declared) = match prototype.result {
            Returned::Nothing => return self.line(&format!("{call};"), &call),
            Returned::Scalar(element) => (element, format!("{} ", element.c_name())),
            Returned::Text => (Scalar::Char, "const char *".into()),
            Returned::Array { element, .. } => (element, format!("const {} *", element.c_name())),
        };
        self.line(&format!("{declared}risultato_ = {call};"), &format!("risultato_ = {call}"));
        if matches!(prototype.result, Returned::Scalar(_)) {
            return self.show("risultato", "risultato_", expected, element, false);
        }
        if *expected == Data::Nil {
            self.line(
                r#"puts(risultato_ ? "risultato: non NULL" : "risultato: NULL");"#,
                r#"print("risultato:", "NULL" if risultato_ is None else risultato_)"#,
            );
            return self.test.expected += "risultato: NULL\n";
        }
        if *expected != Data::List(Vec::new()) {
            self.line(
                r#"if (!risultato_) { puts("risultato: NULL"); exit(0); }"#,
                r#"assert risultato_ is not None, "il risultato è None""#,
            );
        } else {
            self.line("(void)risultato_;", "risultato_ = risultato_ or []");
        }
        self.show("risultato", "risultato_", expected, element, prototype.result == Returned::Text);
    }

    /// Prints `label: …` and the value at `place`, on one line.
    fn show(&mut self, label: &str, place: &str, expected: &Data, element: Scalar, is_string: bool) {
        self.line(&format!(r#"printf("{label}:");"#), &format!(r#"print("{label}:", end="")"#));
        self.test.expected += &format!("{label}:");
        match expected {
            // The text is compared by the code, since it may hold blanks or controls that CodeRunner would lose.
            Data::Text(text) if is_string => {
                let (c, python) = (c_literal::initialiser(expected, element), python_literal(expected));
                let shown: String =
                    text.chars().map(|c| if c.is_ascii_control() { '?' } else { c }).collect();
                let shown_literal = Data::Text(shown.clone());
                self.line(
                    &format!(r#"if (strcmp({place}, {c}) == 0) printf(" [%s]", {}); else printf(" <%s>", {place});"#, c_literal::initialiser(&shown_literal, element)),
                    &format!(r#"testo_ = "".join(c or "\0" for c in {place}).split("\0")[0]; print(" [%s]" % {} if testo_ == {python} else " <%s>" % testo_, end="")"#, python_literal(&shown_literal)),
                );
                self.test.expected += &format!(" [{shown}]");
            }
            _ => self.cells(place, expected, element),
        }
        self.line(r#"printf("\n");"#, "print()");
        self.test.expected.push('\n');
    }

    fn cells(&mut self, place: &str, expected: &Data, element: Scalar) {
        let (c, python, shown) = match expected {
            Data::Nil => return,
            Data::List(items) => {
                if self.language == Language::Python {
                    self.line(
                        "",
                        &format!(
                            r#"assert len({place}) == {}, "lunghezza sbagliata: %s" % ({place},)"#,
                            items.len()
                        ),
                    );
                }
                return items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| self.cells(&format!("{place}[{index}]"), item, element));
            }
            Data::Bool(value) => (
                format!(r#"printf(" %d", (int){place});"#),
                format!("int({place})"),
                u8::from(*value).to_string(),
            ),
            Data::Int(int) => {
                let (format, cast) = if matches!(element, Scalar::Integer { signed: true, .. }) {
                    ("lld", "long long")
                } else {
                    ("llu", "unsigned long long")
                };
                (
                    format!(r#"printf(" %{format}", ({cast}){place});"#),
                    format!("{int} if {place} == {int} else repr({place})"),
                    int.to_string(),
                )
            }
            Data::Text(character) => (
                format!(r#"printf(" %d", {place});"#),
                format!("ord({place})"),
                character.bytes().sum::<u8>().to_string(),
            ),
            Data::Float(_) | Data::Double(_) => {
                let near = format!("({place} - {expected}) <= {:.1e}", self.task.tolerance_for(expected));
                let c = format!(r#"if (fabs{near}) printf(" {expected}"); else printf(" %.17g", {place});"#);
                (c, format!(r#""{expected}" if abs{near} else repr({place})"#), expected.to_string())
            }
        };
        self.line(&c, &format!(r#"print("", {python}, end="")"#));
        self.test.expected += &format!(" {shown}");
    }
}
