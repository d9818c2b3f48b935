//! The `struct`, `typedef` and `#define` before a prototype, and the types that are written with them.

use std::collections::HashMap;
use std::sync::Arc;

use super::tokens::{Tokens, is_word};
use super::{Declaration, Extent, Field, Lengths, Scalar, Size, Struct, Type, malformed, unsupported};
use crate::diagnostic::{Diagnostic, Result, error};

const SCALAR_WORDS: [&str; 11] =
    ["int", "long", "short", "signed", "unsigned", "char", "float", "double", "bool", "_Bool", "void"];
const MAX_NESTING: usize = 8;
/// Of the structs in one type, each counted as often as it appears.
const MAX_STRUCTS: usize = 200;
const MAX_SIZE: usize = 1_000_000;

/// A type as it is written, before its structs are looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub base: Base,
    pub is_const: bool,
    pub stars: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Base {
    Void,
    Scalar(Scalar),
    /// By its tag or, if it has none, by its place among the structs.
    Struct(String),
    String,
    Vector(Box<Written>),
}

/// A type, a name, and the text in each pair of brackets.
#[derive(Clone, Debug)]
pub struct Declarator<'a> {
    pub written: Written,
    pub is_reference: bool,
    pub name: &'a str,
    pub sizes: Vec<Option<&'a str>>,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub declarations: Vec<Declaration>,
    sizes: HashMap<&'a str, usize>,
    aliases: Vec<(&'a str, Written)>,
    structs: HashMap<String, Vec<Declarator<'a>>>,
}

impl<'a> Scope<'a> {
    /// Takes every declaration, and stops at the function.
    pub fn read(tokens: &mut Tokens<'a>) -> Result<Scope<'a>> {
        let mut scope = Scope::default();
        loop {
            let start = tokens.offset();
            let has_body = tokens.peek(0) == "struct" && ["{", ";"].contains(&tokens.peek(2));
            let mut names = Vec::new();
            if tokens.skip("#") {
                scope.define(tokens, &mut names)?;
            } else if ["const", "constexpr"].contains(&tokens.peek(0)) && tokens.peek(3) == "=" {
                scope.define_constant(tokens, &mut names)?;
            } else if tokens.peek(0) == "typedef" || has_body {
                scope.declare(tokens, &mut names)?;
            } else {
                return Ok(scope);
            }
            scope.declarations.push(Declaration { text: tokens.since(start).trim().into(), names });
        }
    }

    fn define(&mut self, tokens: &mut Tokens<'a>, names: &mut Vec<String>) -> Result<()> {
        if !tokens.skip("define") {
            return Err(unsupported(&format!("`#{}`", tokens.peek(0))));
        }
        let name = tokens.word().ok_or_else(malformed)?;
        let Some(size) = written_size(tokens.take()).filter(|_| !tokens.is_on_same_line()) else {
            let problem = error!(
                "nel prototipo, `{name}` deve essere un numero da 1 a un milione, da solo sulla sua riga"
            );
            return Err(problem.help(format!("per esempio `#define {name} 100`")));
        };
        self.sizes.insert(name, size);
        names.push(name.into());
        Ok(())
    }

    /// C++'s `const int MAX = 10;`.
    fn define_constant(&mut self, tokens: &mut Tokens<'a>, names: &mut Vec<String>) -> Result<()> {
        let [_, _, name, _, value] = [(); 5].map(|()| tokens.take());
        self.sizes.insert(name, written_size(value).ok_or_else(|| no_size(value))?);
        names.push(name.into());
        require_semicolon(tokens)
    }

    fn declare(&mut self, tokens: &mut Tokens<'a>, names: &mut Vec<String>) -> Result<()> {
        let is_typedef = tokens.skip("typedef");
        let written = if tokens.peek(0) == "struct" && [tokens.peek(1), tokens.peek(2)].contains(&"{") {
            self.struct_with_body(tokens, names)?
        } else {
            self.written(tokens, 0)?
        };
        let mut has_alias = is_typedef;
        while has_alias {
            let alias = declarator(tokens, written.clone())?;
            if !alias.sizes.is_empty() || alias.is_reference {
                return Err(unsupported(&format!(
                    "un `typedef` di un vettore o di un riferimento, come `{}`",
                    alias.name
                )));
            }
            names.push(alias.name.into());
            self.aliases.push((alias.name, alias.written));
            has_alias = tokens.skip(",");
        }
        require_semicolon(tokens)
    }

    fn struct_with_body(&mut self, tokens: &mut Tokens<'a>, names: &mut Vec<String>) -> Result<Written> {
        tokens.take();
        let tag = tokens.word();
        names.extend(tag.map(String::from));
        let key = tag.map_or(self.structs.len().to_string(), String::from);
        // In C++ a field may already use the tag alone.
        self.structs.insert(key.clone(), Vec::new());
        tokens.take();
        let mut fields = Vec::new();
        while !tokens.skip("}") {
            let written = self.written(tokens, 0)?;
            fields.push(declarator(tokens, written.clone())?);
            while tokens.skip(",") {
                fields.push(declarator(tokens, written.clone())?);
            }
            require_semicolon(tokens)?;
        }
        self.structs.insert(key.clone(), fields);
        Ok(Written { base: Base::Struct(key), is_const: false, stars: 0 })
    }

    /// A type, up to its stars.
    pub fn written(&self, tokens: &mut Tokens<'a>, depth: usize) -> Result<Written> {
        let is_const = tokens.skip("const");
        let first = tokens.peek(0);
        let plain = |base| Written { base, is_const: false, stars: 0 };
        let mut written = match self.aliases.iter().find(|(name, _)| *name == first) {
            Some((_, aliased)) => {
                tokens.take();
                aliased.clone()
            }
            None if tokens.skip("struct") => plain(Base::Struct(tokens.word().ok_or_else(malformed)?.into())),
            None if self.structs.contains_key(first) && is_word(first) => {
                plain(Base::Struct(tokens.take().into()))
            }
            None if tokens.skip("string") => plain(Base::String),
            None if depth < MAX_NESTING && tokens.skip("vector") => {
                let element =
                    tokens.skip("<").then(|| self.written(tokens, depth + 1)).ok_or_else(malformed)??;
                tokens.skip(">").then(|| plain(Base::Vector(element.into()))).ok_or_else(malformed)?
            }
            None => scalar(tokens)?,
        };
        written.is_const |= is_const | tokens.skip("const");
        Ok(written)
    }

    /// A number, or a name from a `#define`.
    pub fn constant(&self, token: &str) -> Option<Size> {
        let fixed = written_size(token).map(Size::Fixed);
        fixed.or(self.sizes.get(token).copied().map(Size::Capacity))
    }

    fn struct_name(&self, key: &str) -> String {
        let is_it = |written: &Written| written.stars == 0 && written.base == Base::Struct(key.into());
        self.aliases
            .iter()
            .find(|(_, written)| is_it(written))
            .map_or(format!("struct {key}"), |(name, _)| name.to_string())
    }
}

fn written_size(token: &str) -> Option<usize> {
    token.parse().ok().filter(|size| (1..=MAX_SIZE).contains(size))
}

fn require_semicolon(tokens: &mut Tokens) -> Result<()> {
    let last = tokens.since(0).split_whitespace().last().unwrap_or_default();
    if tokens.skip(";") { Ok(()) } else { Err(error!("nel prototipo manca un `;` dopo `{last}`")) }
}

fn scalar(tokens: &mut Tokens) -> Result<Written> {
    let (mut words, mut is_const) = (Vec::new(), false);
    while SCALAR_WORDS.contains(&tokens.peek(0)) {
        words.push(tokens.take());
        is_const |= tokens.skip("const");
    }
    if words.is_empty() {
        let first = tokens.peek(0);
        words.push(
            tokens.word().ok_or_else(|| if first == "." { unsupported("`...`") } else { malformed() })?,
        );
        if Scalar::from_words(&words).is_none() && [",", ")", "(", ""].contains(&tokens.peek(0)) {
            return Err(incomplete(first));
        }
    }
    let base =
        if words == ["void"] { Some(Base::Void) } else { Scalar::from_words(&words).map(Base::Scalar) };
    let base = base.ok_or_else(|| unsupported(&format!("il tipo `{}`", words.join(" "))))?;
    Ok(Written { base, is_const, stars: 0 })
}

fn incomplete(written: &str) -> Diagnostic {
    error!("nel prototipo, `{written}` deve avere sia il tipo sia il nome").help("per esempio `int n`")
}

/// What follows a type: its stars, its name and its brackets.
pub fn declarator<'a>(tokens: &mut Tokens<'a>, mut written: Written) -> Result<Declarator<'a>> {
    while tokens.skip("*") {
        written.stars += 1;
        while tokens.skip("const") || tokens.skip("restrict") {}
    }
    let is_reference = tokens.skip("&");
    let Some(name) = tokens.word() else {
        let typed = tokens.since(0).rsplit(['(', ',', ';', '{']).next().unwrap_or_default().trim();
        return Err(if tokens.peek(0) == "(" {
            unsupported("un puntatore a funzione")
        } else {
            incomplete(typed)
        });
    };
    let mut sizes = Vec::new();
    while tokens.skip("[") {
        sizes.push((tokens.peek(0) != "]").then(|| tokens.take()));
        if !tokens.skip("]") {
            return Err(unsupported(&format!("un calcolo come dimensione di `{name}`")));
        }
    }
    Ok(Declarator { written, is_reference, name, sizes })
}

/// Looks up the structs of written types.
pub struct Resolver<'s, 'a> {
    scope: &'s Scope<'a>,
    lengths: &'s Lengths,
    /// The structs that are being looked up, the outermost first.
    open: Vec<String>,
    count: usize,
    /// The fields of which `lunghezza:` has spoken to some purpose.
    measured: Vec<&'a str>,
}

impl<'s, 'a> Resolver<'s, 'a> {
    pub fn new(scope: &'s Scope<'a>, lengths: &'s Lengths) -> Self {
        Resolver { scope, lengths, open: Vec::new(), count: 0, measured: Vec::new() }
    }

    /// The type under the stars, and how many of them are left. A list's first star is part of it.
    pub fn resolve(&mut self, written: &Written) -> Result<(Type, usize)> {
        let kind = match &written.base {
            Base::Void => return Err(unsupported("il tipo `void`")),
            Base::Scalar(scalar) => Type::Scalar(*scalar),
            Base::String => Type::String,
            Base::Vector(element) => match self.resolve(element)? {
                (element, 0) => Type::Vector(element.into()),
                _ => return Err(unsupported("un `vector` di puntatori")),
            },
            Base::Struct(key) => match (self.shape(key)?, written.stars) {
                (shape, stars @ 1..) if shape.link.is_some() => return Ok((Type::Linked(shape), stars - 1)),
                (shape, _) if shape.link.is_some() => {
                    return Err(unsupported(&format!("un `{}` senza il puntatore", shape.name)));
                }
                (shape, _) => Type::Struct(shape),
            },
        };
        Ok((kind, written.stars))
    }

    fn shape(&mut self, key: &str) -> Result<Arc<Struct>> {
        let name = self.scope.struct_name(key);
        let undeclared = || {
            unsupported(&format!("il tipo `{name}`"))
                .help("dichiara la `struct` prima della funzione, nello stesso testo")
        };
        let all = self.scope.structs.get(key).ok_or_else(undeclared)?;
        let is_link = |field: &&Declarator| {
            field.written.base == Base::Struct(key.into())
                && field.written.stars == 1
                && field.sizes.is_empty()
        };
        let (links, own): (Vec<&Declarator>, Vec<&Declarator>) = all.iter().partition(is_link);
        self.count += 1;
        if links.len() > 1 || self.open.iter().any(|open| open == key) {
            return Err(error!("`{name}` porta a sé stessa in un modo che non è una lista semplice")
                .help("per un albero o una lista doppia scrivi tu il programma che chiama le funzioni, con `collaudo`"));
        } else if self.open.len() == MAX_NESTING || self.count > MAX_STRUCTS {
            return Err(error!("nel prototipo ci sono troppe `struct` una dentro l'altra"));
        } else if own.is_empty() {
            return Err(error!("nel prototipo, `{name}` non ha nessun dato"));
        }
        self.open.push(key.into());
        let fields = own.iter().map(|field| self.field(field, all)).collect::<Result<_>>()?;
        self.open.pop();
        Ok(Arc::new(Struct { name, fields, link: links.first().map(|link| link.name.into()) }))
    }

    fn field(&mut self, field: &Declarator<'a>, siblings: &[Declarator]) -> Result<Field> {
        let (name, (element, stars)) = (field.name, self.resolve(&field.written)?);
        let extent = self.extent(name, siblings)?;
        let size = |token: &Option<&str>| {
            token.and_then(|token| self.scope.constant(token)).ok_or_else(|| no_size(token.unwrap_or("[]")))
        };
        let kind = match (stars, &field.sizes[..]) {
            _ if field.is_reference => {
                return Err(unsupported(&format!("un riferimento come campo, come `{name}`")));
            }
            (0, []) if extent == Extent::Whole => element,
            (0, []) => return Err(error!("`lunghezza:` parla di `{name}`, che non è un vettore")),
            (0, [length]) => Type::Array { of: element.into(), size: size(length)?, extent },
            (0, [rows, columns]) => {
                Type::Array { of: row(element, size(columns)?)?.into(), size: size(rows)?, extent }
            }
            (1, [])
                if extent == Extent::Whole
                    && !matches!(element, Type::Scalar(Scalar::Char) | Type::Struct(_)) =>
            {
                return Err(error!("il campo `{name}` è un puntatore, ma non si sa a quanti elementi")
                    .help(format!("aggiungi dopo il prototipo `, lunghezza: {{\"{name}\": \"n\"}}`, con il campo che lo dice")));
            }
            (1, []) => Type::Pointer { to: element.into(), extent },
            _ => return Err(unsupported(&format!("un campo come `{name}`"))),
        };
        Ok(Field { name: name.into(), kind })
    }

    fn extent(&mut self, name: &'a str, siblings: &[Declarator]) -> Result<Extent> {
        let Some((_, product)) = self.lengths.of_fields.iter().find(|(field, _)| field == name) else {
            return Ok(Extent::Whole);
        };
        self.measured.push(name);
        let is_count = |field: &Declarator| {
            matches!(field.written, Written { base: Base::Scalar(Scalar::Integer { .. }), stars: 0, .. })
                && field.sizes.is_empty()
        };
        let factor = |factor: &str| {
            let field = siblings.iter().find(|field| field.name == factor.trim() && is_count(field));
            field
                .map(|field| field.name.into())
                .ok_or_else(|| error!("accanto a `{name}` non c'è un campo intero `{}`", factor.trim()))
        };
        product.split('*').map(factor).collect::<Result<_>>().map(Extent::Fields)
    }

    pub fn require_lengths_used(&self) -> Result<()> {
        match self.lengths.of_fields.iter().find(|(field, _)| !self.measured.contains(&field.as_str())) {
            Some((field, _)) => Err(error!(
                "`lunghezza:` parla di `{field}`, ma la funzione non usa un campo che si chiama così"
            )),
            None => Ok(()),
        }
    }
}

/// The type of a row of a matrix.
pub fn row(element: Type, size: Size) -> Result<Type> {
    if element.cell().is_none() {
        return Err(unsupported("una matrice che non sia di numeri o di caratteri"));
    }
    Ok(Type::Array { of: element.into(), size, extent: Extent::Whole })
}

pub fn no_size(token: &str) -> Diagnostic {
    error!("nel prototipo `{token}` non può fare da dimensione")
        .help("usa un numero, un nome dato con `#define`, o un parametro intero che viene prima")
}
