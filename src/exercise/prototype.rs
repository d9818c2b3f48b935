//! The C prototypes that a function exercise may have.

use std::iter::Peekable;

use crate::diagnostic::italian::did_you_mean;
use crate::diagnostic::{Diagnostic, Result, error};

#[derive(Clone, Debug, PartialEq)]
pub struct Prototype {
    /// As the teacher wrote it, without a semicolon.
    pub source: String,
    pub name: String,
    pub result: Returned,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Returned {
    Nothing,
    Scalar(Scalar),
    /// `char *`: a text or `NULL`.
    Text,
    /// A pointer to as many elements as the parameter at `length` says after the call, or `NULL`.
    Array {
        element: Scalar,
        length: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub element: Scalar,
    pub shape: Shape,
    pub is_const: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Scalar,
    /// `V[]`, `V[n]` or `*V`.
    Array {
        length: Option<Size>,
    },
    /// `M[][n]` or `M[m][n]`.
    Matrix {
        rows: Option<Size>,
        columns: Size,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Fixed(usize),
    /// The value of the parameter at this place.
    Parameter(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// With the sizes of 64-bit Linux.
    Integer {
        name: &'static str,
        bits: u32,
        signed: bool,
    },
    Float,
    Double,
    Bool,
    Char,
}

const INTEGERS: [(&str, u32, bool); 19] = [
    ("signed char", 8, true),
    ("unsigned char", 8, false),
    ("short", 16, true),
    ("unsigned short", 16, false),
    ("int", 32, true),
    ("unsigned", 32, false),
    ("long", 64, true),
    ("unsigned long", 64, false),
    ("long long", 64, true),
    ("unsigned long long", 64, false),
    ("size_t", 64, false),
    ("int8_t", 8, true),
    ("uint8_t", 8, false),
    ("int16_t", 16, true),
    ("uint16_t", 16, false),
    ("int32_t", 32, true),
    ("uint32_t", 32, false),
    ("int64_t", 64, true),
    ("uint64_t", 64, false),
];

impl Scalar {
    pub fn c_name(self) -> &'static str {
        match self {
            Scalar::Integer { name, .. } => name,
            Scalar::Float => "float",
            Scalar::Double => "double",
            Scalar::Bool => "bool",
            Scalar::Char => "char",
        }
    }

    /// Takes the words of a type in any order, without `const`.
    fn from_words(words: &[&str]) -> Result<Scalar> {
        let has = |word| words.contains(&word);
        let is_redundant = |word: &&str| *word == "int" || *word == "signed" && !has("char");
        let mut essential: Vec<&str> = words.iter().copied().filter(|word| !is_redundant(word)).collect();
        essential.sort_by_key(|word| !word.ends_with("signed"));
        let name = if essential.is_empty() && !words.is_empty() { "int".into() } else { essential.join(" ") };
        let integer = INTEGERS.iter().find(|(known, ..)| *known == name);
        match (&*name, integer) {
            (_, Some(&(name, bits, signed))) => Ok(Scalar::Integer { name, bits, signed }),
            ("float", _) => Ok(Scalar::Float),
            ("double", _) => Ok(Scalar::Double),
            ("bool" | "_Bool", _) => Ok(Scalar::Bool),
            ("char", _) => Ok(Scalar::Char),
            _ => Err(unsupported(&format!("il tipo `{}`", words.join(" ")))),
        }
    }
}

impl Parameter {
    /// Whether its final contents are part of the answer.
    pub fn is_changeable(&self) -> bool {
        self.shape != Shape::Scalar && !self.is_const
    }

    pub fn is_text(&self) -> bool {
        self.element == Scalar::Char && matches!(self.shape, Shape::Array { .. })
    }
}

fn unsupported(what: &str) -> Diagnostic {
    error!("in un prototipo non si può usare {what}")
        .help("vanno bene i tipi interi, `float`, `double`, `bool` e `char`: da soli, come vettori (`V[]`, `*p`) o come matrici (`M[][n]`)")
}

type Tokens<'a> = Peekable<std::vec::IntoIter<&'a str>>;

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

fn tokens(source: &str) -> Tokens<'_> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens.into_iter().peekable()
}

/// A type, its stars and a name.
struct Declarator<'a> {
    words: Vec<&'a str>,
    is_const: bool,
    stars: usize,
    name: &'a str,
}

fn declarator<'a>(tokens: &mut Tokens<'a>) -> Result<Declarator<'a>> {
    let mut parts: Vec<&str> =
        std::iter::from_fn(|| tokens.next_if(|token| is_word(token) || *token == "*")).collect();
    let written = parts.join(" ");
    let is_name = |name: &&str| {
        is_word(name) && Scalar::from_words(&[name]).is_err() && !["void", "const"].contains(name)
    };
    let name = match (parts.pop().filter(is_name), tokens.peek()) {
        (None, Some(&".")) => return Err(unsupported("`...`")),
        (None, Some(&"(")) if !written.is_empty() => return Err(unsupported("un puntatore a funzione")),
        (Some(name), _) if !parts.is_empty() => name,
        _ if written.is_empty() => return Err(malformed()),
        _ => {
            return Err(error!("nel prototipo, `{written}` deve avere sia il tipo sia il nome")
                .help("per esempio `int n`"));
        }
    };
    let (words, pointer) = parts.split_at(parts.iter().position(|&part| part == "*").unwrap_or(parts.len()));
    let stars = pointer.iter().filter(|&&part| part == "*").count();
    Ok(Declarator {
        is_const: words.contains(&"const"),
        words: words.iter().copied().filter(|&word| word != "const").collect(),
        stars,
        name,
    })
}

fn malformed() -> Diagnostic {
    error!("questo non è il prototipo di una funzione C")
        .help("per esempio `\"int Somma(const int V[], int n)\"`")
}

impl Prototype {
    /// `length` names the parameter that holds the length of a returned array.
    pub fn parse(source: &str, length: Option<&str>) -> Result<Prototype> {
        let source = source.trim().trim_end_matches(';').trim_end();
        let mut tokens = tokens(source);
        let head = declarator(&mut tokens)?;
        tokens.next_if_eq(&"(").ok_or_else(malformed)?;
        let mut parameters = Vec::new();
        if tokens.clone().eq(["void", ")"]) {
            tokens.next();
        }
        while tokens.next_if_eq(&")").is_none() {
            if !parameters.is_empty() {
                tokens.next_if_eq(&",").ok_or_else(malformed)?;
            }
            parameters.push(parameter(&mut tokens, &parameters)?);
        }
        if tokens.next().is_some() {
            return Err(malformed());
        }
        let result = returned(&head, length, &parameters)?;
        if result == Returned::Nothing && !parameters.iter().any(Parameter::is_changeable) {
            return Err(error!(
                "`{}` non dà un risultato e non può cambiare nessun vettore: non c'è niente da controllare",
                head.name
            )
            .help(
                "se deve stampare qualcosa, fanne un esercizio senza `prototipo`, con un programma intero",
            ));
        }
        Ok(Prototype { source: source.into(), name: head.name.into(), result, parameters })
    }

    /// The arrays whose final contents are part of the answer, with their places.
    pub fn changeable(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_changeable())
    }
}

fn parameter(tokens: &mut Tokens, earlier: &[Parameter]) -> Result<Parameter> {
    let Declarator { words, is_const, stars, name } = declarator(tokens)?;
    if earlier.iter().any(|other| other.name == name) {
        return Err(error!("nel prototipo ci sono due parametri `{name}`"));
    }
    let mut sizes = Vec::new();
    while tokens.next_if_eq(&"[").is_some() {
        sizes.push(tokens.next_if(|&token| token != "]").map(|token| size(token, earlier)).transpose()?);
        tokens
            .next_if_eq(&"]")
            .ok_or_else(|| unsupported(&format!("un calcolo come dimensione di `{name}`")))?;
    }
    let shape = match (stars, &sizes[..]) {
        (0, []) => Shape::Scalar,
        (1, []) => Shape::Array { length: None },
        (0, &[length]) => Shape::Array { length },
        (0, &[rows, Some(columns)]) => Shape::Matrix { rows, columns },
        (0, [_, None]) => {
            return Err(error!("nel prototipo manca il numero di colonne di `{name}`")
                .help(format!("per esempio `{name}[][n]`")));
        }
        (0, _) => return Err(unsupported(&format!("un vettore con più di due dimensioni, come `{name}`"))),
        _ => return Err(unsupported(&format!("un puntatore a puntatori, come `{name}`"))),
    };
    Ok(Parameter { name: name.into(), element: Scalar::from_words(&words)?, shape, is_const })
}

fn size(token: &str, earlier: &[Parameter]) -> Result<Size> {
    let is_count = |other: &Parameter| {
        other.name == token && other.shape == Shape::Scalar && matches!(other.element, Scalar::Integer { .. })
    };
    let size = token
        .parse()
        .ok()
        .filter(|&size| size > 0)
        .map(Size::Fixed)
        .or(earlier.iter().position(is_count).map(Size::Parameter));
    size.ok_or_else(|| {
        error!("nel prototipo `{token}` non può fare da dimensione")
            .help("usa un numero, o un parametro intero che viene prima")
    })
}

fn returned(head: &Declarator, length: Option<&str>, parameters: &[Parameter]) -> Result<Returned> {
    let element = || Scalar::from_words(&head.words);
    match (head.stars, length) {
        (0, None) if head.words == ["void"] => Ok(Returned::Nothing),
        (0, None) => element().map(Returned::Scalar),
        (0, Some(_)) => Err(error!("`lunghezza:` serve solo se la funzione restituisce un puntatore")),
        (1, None) if element()? == Scalar::Char => Ok(Returned::Text),
        (1, None) => Err(error!("`{}` restituisce un puntatore, ma non si sa a quanti elementi", head.name)
            .help("aggiungi dopo il prototipo `, lunghezza: \"n\"`, con il nome del parametro che lo dice")),
        (1, Some(name)) => {
            let is_count = |parameter: &Parameter| {
                matches!(parameter.element, Scalar::Integer { .. })
                    && !matches!(parameter.shape, Shape::Matrix { .. })
            };
            let length =
                parameters.iter().position(|parameter| parameter.name == name && is_count(parameter));
            let guess = || did_you_mean(name, parameters.iter().map(|parameter| &*parameter.name));
            let length = length.ok_or_else(|| {
                error!("nel prototipo non c'è un parametro intero `{name}`").maybe_help(guess())
            })?;
            Ok(Returned::Array { element: element()?, length })
        }
        _ => Err(unsupported("un puntatore a puntatori come risultato")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_are_read_in_any_spelling() {
        let prototype = Prototype::parse(
            "long int*Ric(int const V[], long unsigned int n, float M[][n], long *nj);",
            Some("nj"),
        )
        .unwrap();
        let long = Scalar::Integer { name: "long", bits: 64, signed: true };
        assert_eq!(prototype.result, Returned::Array { element: long, length: 3 });
        let read: Vec<_> =
            prototype.parameters.iter().map(|p| (p.element.c_name(), p.shape, p.is_changeable())).collect();
        let array = Shape::Array { length: None };
        let matrix = Shape::Matrix { rows: None, columns: Size::Parameter(1) };
        assert_eq!(
            read,
            [
                ("int", array, false),
                ("unsigned long", Shape::Scalar, false),
                ("float", matrix, true),
                ("long", array, true)
            ]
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
        ] {
            let message = &Prototype::parse(source, None).unwrap_err().message;
            assert!(message.contains(named), "{source}: {message}");
        }
    }
}
