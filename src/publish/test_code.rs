//! The code with which CodeRunner calls a student's function, and what it must print.
//!
//! CodeRunner only compares text. So a real that is near enough is printed as the expected one,
//! and a cell that may hold anything is not printed at all.

use crate::exercise::foreign::c::{self, Spelling};
use crate::exercise::foreign::python;
use crate::exercise::prototype::{Dialect, Prototype, Scalar, Struct, Type};
use crate::exercise::{Answer, Case, Data, Task};

const RESULT: &str = "risultato_";
/// The variable that holds an argument has this before the parameter's name.
const ARGUMENT: &str = "dato_";
/// Whether two of Python's values are the same, but for the last digits of a real, or a tuple for a list.
const PYTHON_SAME: &str = "def uguali_(a, b, t):
    if isinstance(a, list): return isinstance(b, (list, tuple)) and len(a) == len(b) and all(uguali_(x, y, t) for x, y in zip(a, b))
    if isinstance(a, dict): return isinstance(b, dict) and a.keys() == b.keys() and all(uguali_(a[k], b[k], t) for k in a)
    if isinstance(a, float): return isinstance(b, (int, float)) and abs(a - b) <= t(a)
    return a == b";

#[derive(Default)]
pub struct Test {
    pub code: String,
    pub expected: String,
}

struct Writer<'a> {
    task: &'a Task,
    /// The language of the answer.
    dialect: Dialect,
    test: Test,
}

pub fn test(task: &Task, case: &Case, dialect: Dialect) -> Test {
    let (prototype, result, arrays) = match (&task.prototype, &case.expected) {
        (Some(prototype), Answer::Call { result, arrays }) => (prototype, result, arrays),
        (_, expected) => return Test { code: String::new(), expected: task.show_answer(expected) + "\n" },
    };
    let mut writer = Writer { task, dialect, test: Test::default() };
    if prototype.dialect == Dialect::Python {
        writer.line("", PYTHON_SAME);
    }
    // Under its own name an argument could hide `str` or `printf`, or the function itself.
    let names: Vec<String> =
        prototype.parameters.iter().map(|parameter| format!("{ARGUMENT}{}_", parameter.name)).collect();
    writer.call(prototype, &names, case.input.arguments());
    let works_in_place = prototype.works_in_place(result, arrays);
    if let Some(kind) = prototype.result.as_ref().filter(|_| !works_in_place) {
        writer.show("risultato", RESULT, result, kind);
    }
    for ((place, parameter), array) in
        prototype.changeable().zip(arrays).filter(|(_, array)| !matches!(array, Data::Junk | Data::Nil))
    {
        writer.show(&parameter.name, &names[place], array, &parameter.kind);
    }
    writer.test
}

impl Writer<'_> {
    /// Adds the line for the language of the answer. An empty one means that this language needs none.
    fn line(&mut self, c: &str, python: &str) {
        let line = if self.dialect == Dialect::Python { python } else { c };
        if !line.is_empty() {
            self.test.code.extend([line, "\n"]);
        }
    }

    fn call(&mut self, prototype: &Prototype, names: &[String], arguments: &[Data]) {
        if self.dialect == Dialect::Python {
            for (name, literal) in names.iter().zip(python::arguments(prototype, arguments)) {
                self.line("", &format!("{name} = {literal}"));
            }
            return self.line("", &format!("{RESULT} = {}({})", prototype.name, names.join(", ")));
        }
        let mut passed = Vec::new();
        for ((parameter, name), argument) in prototype.parameters.iter().zip(names).zip(arguments) {
            let (definition, expression) = c::argument(parameter, name, argument, self.dialect);
            self.line(definition.trim_end(), "");
            passed.push(expression);
        }
        let result = prototype
            .result
            .as_ref()
            .map(|kind| c::result_declaration(kind, RESULT, Spelling::Usual) + " = ");
        self.line(&format!("{}{}({});", result.unwrap_or_default(), prototype.name, passed.join(", ")), "");
    }

    /// Prints `label: …` and the value at `place`, on one line.
    fn show(&mut self, label: &str, place: &str, expected: &Data, kind: &Type) {
        self.line(&format!(r#"printf("{label}:");"#), &format!(r#"print("{label}:", end="")"#));
        self.test.expected += &format!("{label}:");
        self.value(place, expected, kind);
        self.line(r#"printf("\n");"#, "print()");
        self.test.expected.push('\n');
    }

    /// `c` is a whole statement, and `python` what is to be printed.
    fn word(&mut self, c: &str, python: &str, shown: &str) {
        self.line(c, &format!(r#"print("", {python}, end="")"#));
        self.test.expected += &format!(" {shown}");
    }

    /// The test ends, with a word of why, unless the condition holds.
    fn require(&mut self, c: &str, python: &str, why: &str) {
        let c = if c.is_empty() {
            String::new()
        } else {
            format!(r#"if (!({c})) {{ puts(" {why}"); exit(0); }}"#)
        };
        let python = if python.is_empty() { String::new() } else { format!(r#"assert {python}, "{why}""#) };
        self.line(&c, &python);
    }

    fn value(&mut self, place: &str, expected: &Data, kind: &Type) {
        if kind.is_nullable() && !matches!(expected, Data::Nil) && *expected != Data::List(Vec::new()) {
            // C passes an argument's pointer by value, so the function cannot have made it NULL.
            let is_an_argument = place.starts_with(ARGUMENT) && !place.contains(['.', '>']);
            self.require(if is_an_argument { "" } else { place }, &format!("{place} is not None"), "NULL");
        }
        match (kind, expected) {
            (_, Data::Junk) => {}
            (Type::Any, _) => self.any(place, expected),
            (_, Data::Nil) => self.word(
                &format!(r#"printf({place} ? " non NULL" : " NULL");"#),
                &format!(r#""NULL" if {place} is None else {place}"#),
                "NULL",
            ),
            (Type::Scalar(scalar), _) => self.scalar(place, expected, *scalar),
            (_, Data::Text(text)) => self.text(place, text, kind),
            (Type::Struct(shape), _) => self.fields(place, ".", expected, shape),
            (Type::Pointer { to, .. }, Data::Dictionary(_)) if let Type::Struct(shape) = &**to => {
                self.fields(place, "->", expected, shape)
            }
            (Type::Linked(shape), _) if self.dialect != Dialect::Python => {
                self.nodes(place, expected.items(), shape)
            }
            _ => self.elements(place, expected.items(), kind),
        }
    }

    /// A value of a `def`, which only Python has. A wrong one is printed with a `?` after it.
    fn any(&mut self, place: &str, expected: &Data) {
        let literal = python::literal(expected);
        let tolerance = match self.task.tolerance {
            Some(tolerance) => format!("{tolerance:e}"),
            None => "1e-9 * max(1, abs(x))".into(),
        };
        let shown = literal.replace(char::is_control, "?");
        let if_right = python::literal(&Data::Text(shown.clone()));
        let if_wrong = format!(r#"[{place}].__repr__()[1:-1] + " ?""#);
        let is_right = format!("uguali_({literal}, {place}, lambda x: {tolerance})");
        self.word("", &format!("{if_right} if {is_right} else {if_wrong}"), &shown);
    }

    fn elements(&mut self, place: &str, items: &[Data], kind: &Type) {
        let size = if matches!(kind, Type::Vector(_)) {
            format!("{place}.size() == {}", items.len())
        } else {
            String::new()
        };
        self.require(&size, &format!("len({place} or []) == {}", items.len()), "lunghezza sbagliata");
        if items.is_empty() {
            self.line(&format!("(void){place};"), "");
        }
        let element = match kind {
            Type::Linked(shape) => shape.node_type(),
            _ => kind.element().expect("only these hold lists").clone(),
        };
        for (index, item) in items.iter().enumerate() {
            self.value(&format!("{place}[{index}]"), item, &element);
        }
    }

    fn fields(&mut self, place: &str, access: &str, expected: &Data, shape: &Struct) {
        for field in &shape.fields {
            let name = &field.name;
            let own = if self.dialect == Dialect::Python {
                format!("{place}[\"{name}\"]")
            } else {
                format!("{place}{access}{name}")
            };
            self.value(&own, expected.field(name), &field.kind);
        }
    }

    fn nodes(&mut self, place: &str, nodes: &[Data], shape: &Struct) {
        let (link, cursor) =
            (shape.link.as_deref().unwrap_or_default(), format!("nodo{}_", self.test.code.len()));
        self.line(&format!("const {} *{cursor} = {place};", shape.name), "");
        for node in nodes {
            self.require(&cursor, "", "lista troppo corta");
            match shape.only_field() {
                Some(field) => self.value(&format!("{cursor}->{}", field.name), node, &field.kind),
                None => self.fields(&cursor, "->", node, shape),
            }
            self.line(&format!("{cursor} = {cursor}->{link};"), "");
        }
        self.require(&format!("!{cursor}"), "", "lista troppo lunga");
    }

    /// The text is compared by the code, since it may hold blanks or controls that CodeRunner would lose.
    fn text(&mut self, place: &str, text: &str, kind: &Type) {
        let shown = text.replace(|c: char| c.is_ascii_control(), "?");
        let [expected_c, shown_c] = [text, &shown].map(c::string);
        let [expected, shown_python] = [text, &shown].map(|text| python::literal(&Data::Text(text.into())));
        let characters = if *kind == Type::String { format!("{place}.c_str()") } else { place.into() };
        self.line("", &format!(r#"testo_ = "".join(c or "\0" for c in {place}).split("\0")[0]"#));
        self.word(
            &format!(r#"if (strcmp({characters}, {expected_c}) == 0) printf(" [%s]", {shown_c}); else printf(" <%s>", {characters});"#),
            &format!(r#""[%s]" % {shown_python} if testo_ == {expected} else "<%s>" % testo_"#),
            &format!("[{shown}]"),
        );
    }

    fn scalar(&mut self, place: &str, expected: &Data, scalar: Scalar) {
        match expected {
            Data::Bool(value) => self.word(
                &format!(r#"printf(" %d", (int){place});"#),
                &format!("int({place})"),
                &u8::from(*value).to_string(),
            ),
            Data::Int(int) => {
                let is_signed = matches!(scalar, Scalar::Integer { signed: true, .. });
                let (format, cast) =
                    if is_signed { ("lld", "long long") } else { ("llu", "unsigned long long") };
                let python = format!("{int} if {place} == {int} else repr({place})");
                self.word(&format!(r#"printf(" %{format}", ({cast}){place});"#), &python, &int.to_string());
            }
            Data::Text(character) => {
                self.word(
                    &format!(r#"printf(" %d", {place});"#),
                    &format!("ord({place})"),
                    &character.bytes().sum::<u8>().to_string(),
                );
            }
            _ => {
                let near = format!("({place} - {expected}) <= {:e}", self.task.tolerance_for(expected));
                let c = format!(r#"if (fabs{near}) printf(" {expected}"); else printf(" %.17g", {place});"#);
                self.word(
                    &c,
                    &format!(r#""{expected}" if abs{near} else repr({place})"#),
                    &expected.to_string(),
                );
            }
        }
    }
}
