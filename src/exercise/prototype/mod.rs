//! What a function exercise asks for: a C or C++ prototype with the declarations that it needs, or a `def`.

mod declarations;
mod function;
mod scalar;
mod tokens;
mod types;

pub use scalar::Scalar;
use serde::{Deserialize, Serialize};
pub use types::{Extent, Field, Size, Struct, Type};

use super::Data;
use crate::diagnostic::{Diagnostic, Result, error};

/// Far more than a sheet can show.
const MAX_SOURCE_BYTES: usize = 8000;

#[derive(Clone, Debug, PartialEq)]
pub struct Prototype {
    /// The function's own line as the teacher wrote it, without a semicolon.
    pub source: String,
    pub dialect: Dialect,
    /// What comes before it.
    pub declarations: Vec<Declaration>,
    pub name: String,
    pub result: Option<Type>,
    pub parameters: Vec<Parameter>,
    /// As the teacher gave them.
    pub lengths: Lengths,
    /// It starts with `funzione`. It means what a `def` does, and its values are shown as gioco writes them.
    pub is_in_gioco: bool,
}

/// Python and gioco submissions suit them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    C,
    /// It has a reference, a `string` or a `vector`.
    Cpp,
    Python,
}

/// A `struct`, a `typedef` or a `#define`.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub text: String,
    /// The tags, types and macros that it defines.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    pub passing: Passing,
    pub is_const: bool,
    /// Whether its final contents are part of the answer.
    pub is_changeable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Plain,
    /// `int *p`, which often points at one number.
    Starred,
    /// `int &x` is a pointer to exactly one number, and any other reference is its own type.
    Reference,
    /// `Nodo **`.
    Address,
}

/// What `lunghezza:` says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lengths {
    /// The parameter that holds the length of a returned array.
    #[serde(rename = "risultato")]
    pub of_result: Option<String>,
    /// Each field that is an array, with the fields whose product is its length: `righe * colonne`.
    #[serde(rename = "campi")]
    pub of_fields: Vec<(String, String)>,
}

impl Prototype {
    pub fn parse(source: &str, lengths: &Lengths) -> Result<Prototype> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(error!("un prototipo può avere al più {MAX_SOURCE_BYTES} caratteri"));
        }
        let prototype = match source.trim().split_once(' ') {
            Some(("def", header)) => function::python(header, lengths)?,
            Some(("funzione", header)) => {
                Prototype { is_in_gioco: true, ..function::python(header, lengths)? }
            }
            _ => function::native(source, lengths)?,
        };
        if prototype.result.is_none() && prototype.changeable().next().is_none() {
            return Err(error!(
                "`{}` non dà un risultato e non può cambiare nessun vettore: non c'è niente da controllare",
                prototype.name
            )
            .help(
                "se deve stampare qualcosa, fanne un esercizio senza `prototipo`, con un programma intero",
            ));
        }
        Ok(prototype)
    }

    /// The arguments whose final contents are part of the answer, with their places.
    pub fn changeable(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_changeable)
    }

    /// Whether an answer is all in the arguments: a `def` has changed one, and has given back `None`.
    pub fn works_in_place(&self, result: &Data, arrays: &[Data]) -> bool {
        self.dialect == Dialect::Python
            && *result == Data::Nil
            && arrays.iter().any(|array| *array != Data::Junk)
    }

    /// All of it, as a sheet shows it.
    pub fn shown(&self) -> String {
        if self.is_in_gioco {
            return self.source.replacen("def", "funzione", 1);
        }
        let declarations: String =
            self.declarations.iter().map(|declaration| declaration.text.clone() + "\n").collect();
        let (gap, ending) = (
            if declarations.is_empty() { "" } else { "\n" },
            if self.dialect == Dialect::Python { ":" } else { ";" },
        );
        format!("{declarations}{gap}{}{ending}", self.source)
    }

    /// Whether the result or a parameter has, anywhere in it, a type that passes the test.
    pub fn has(&self, test: impl Fn(&Type) -> bool) -> bool {
        self.parameters
            .iter()
            .map(|parameter| &parameter.kind)
            .chain(&self.result)
            .any(|kind| kind.has(&test))
    }
}

fn unsupported(what: &str) -> Diagnostic {
    error!("in un prototipo non si può usare {what}").help(
        "vanno bene numeri, `bool` e `char`, vettori e matrici, le `struct` dichiarate prima della funzione e le liste \
         concatenate; in C++ anche `string`, `vector` e i riferimenti",
    )
}

fn malformed() -> Diagnostic {
    error!("questo non è il prototipo di una funzione C")
        .help("per esempio `\"int Somma(const int V[], int n)\"` o, per Python, `\"def somma(v)\"`")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::foreign::c::{Spelling, declaration};

    /// Each parameter and then the result as C would declare it, with `!` if it can change.
    fn read(source: &str, lengths: &Lengths) -> Vec<String> {
        let prototype = Prototype::parse(source, lengths).unwrap();
        let declared =
            |kind: &Type, name: &str| declaration(kind, name, Spelling::Usual, &|place| format!("#{place}"));
        let parameters = prototype.parameters.iter().map(|parameter| {
            declared(&parameter.kind, &parameter.name) + if parameter.is_changeable { "!" } else { "" }
        });
        parameters.chain(prototype.result.iter().map(|result| declared(result, "f"))).collect()
    }

    #[test]
    fn types_are_read_in_any_spelling() {
        let lengths = Lengths { of_result: Some("nj".into()), ..Lengths::default() };
        assert_eq!(
            read(
                "extern long int*Ric(int const V[], long unsigned int n, float M[][n], long *nj);",
                &lengths
            ),
            ["int *V", "unsigned long n", "float (*M)[#1]!", "long *nj!", "long *f"]
        );
    }

    #[test]
    fn declarations_give_structs_lists_and_sizes() {
        let source = "#define MAX 10 // righe\ntypedef struct nodo Nodo;\nstruct nodo { int dato; Nodo *dopo; };\n\
                      typedef struct nodo *Lista; /* la testa */ typedef struct { double x, y; char nome[MAX]; } Punto;\n\
                      Lista f(Lista l, Lista *testa, Punto p, const Punto *q, int m[][MAX])";
        assert_eq!(
            read(source, &Lengths::default()),
            ["Nodo *l", "Nodo *testa!", "Punto p", "Punto *q", "int (*m)[10]!", "Nodo *f"]
        );
        let prototype = Prototype::parse(source, &Lengths::default()).unwrap();
        let names: Vec<String> =
            prototype.declarations.iter().map(|declared| declared.names.join(" ")).collect();
        assert_eq!(names, ["MAX", "Nodo", "nodo", "Lista", "Punto"]);
    }

    #[test]
    fn references_strings_and_vectors_make_it_cpp() {
        let source = "std::vector<string> f(int &n, const string &s, vector<vector<int>> &m, string t)";
        assert_eq!(
            read(source, &Lengths::default()),
            [
                "int *n!",
                "std::string s",
                "std::vector<std::vector<int>> m!",
                "std::string t",
                "std::vector<std::string> f"
            ]
        );
        assert_eq!(Prototype::parse(source, &Lengths::default()).unwrap().dialect, Dialect::Cpp);
    }

    #[test]
    fn a_def_has_only_names() {
        let prototype =
            Prototype::parse("def conta(voti: dict[str, int], soglia=6) -> int:", &Lengths::default())
                .unwrap();
        let names: Vec<&str> = prototype.parameters.iter().map(|parameter| &*parameter.name).collect();
        assert_eq!(
            (prototype.dialect, names, prototype.result),
            (Dialect::Python, vec!["voti", "soglia"], Some(Type::Any))
        );
    }

    #[test]
    fn what_is_outside_the_set_is_refused_by_name() {
        for (source, named) in [
            ("int f(struct Punto p)", "`struct Punto`"),
            ("long double f(int x)", "`long double`"),
            ("int f(char **v)", "`v`"),
            ("int f(void *p)", "`void`"),
            ("int f(int (*g)(int))", "puntatore a funzione"),
            ("int f(int n, ...)", "`...`"),
            ("int f(int M[][N])", "`N`"),
            ("int f(int)", "`int`"),
            ("int *f(int n)", "quanti elementi"),
            ("void f(int n)", "niente da controllare"),
            ("int f(int n", "non è il prototipo"),
            ("struct a { int x; struct a *s, *d; }; int f(struct a *p)", "`collaudo`"),
            ("struct a { struct b *x; }; struct b { struct a *x; }; int f(struct a p)", "`collaudo`"),
            ("struct m { int n; double *dati; }; int f(struct m p)", "`dati`"),
            ("#define N (2 * 3)\nint f(int n)", "`N`"),
            ("def f(*tutti)", "`*`"),
            ("def f(a, a)", "due parametri"),
        ] {
            let problem = Prototype::parse(source, &Lengths::default()).unwrap_err();
            assert!(
                format!("{} {:?}", problem.message, problem.help).contains(named),
                "{source}: {}",
                problem.message
            );
        }
    }
}
