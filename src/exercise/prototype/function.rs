//! The function's own line.

use super::declarations::{Base, Declarator, Resolver, Scope, declarator, no_size, row};
use super::tokens::Tokens;
use super::{
    Dialect, Extent, Lengths, Parameter, Passing, Prototype, Scalar, Size, Type, malformed, unsupported,
};
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::{Result, error};

/// Reads a prototype in C or C++, with the declarations before it.
pub fn native(source: &str, lengths: &Lengths) -> Result<Prototype> {
    let tokens = &mut Tokens::of(source);
    let scope = Scope::read(tokens)?;
    let start = tokens.offset();
    tokens.skip("extern");
    let written = scope.written(tokens, 0)?;
    let head = declarator(tokens, written)?;
    let is_void = head.written.base == Base::Void && head.written.stars == 0;
    if !tokens.skip("(") || !head.sizes.is_empty() {
        return Err(malformed());
    }
    if (tokens.peek(0), tokens.peek(1)) == ("void", ")") {
        tokens.take();
    }
    let (mut resolver, mut parameters) = (Resolver::new(&scope, lengths), Vec::new());
    while !tokens.skip(")") {
        if !parameters.is_empty() && !tokens.skip(",") {
            return Err(malformed());
        }
        let written = scope.written(tokens, 0)?;
        let declared = declarator(tokens, written)?;
        require_new(declared.name, &parameters)?;
        parameters.push(parameter(&declared, &mut resolver, &scope, &parameters)?);
    }
    let own_line = tokens.since(start).trim().into();
    while tokens.skip(";") {}
    if !tokens.peek(0).is_empty() {
        return Err(malformed());
    }
    let result = result(&head, is_void, &mut resolver, lengths.of_result.as_deref(), &parameters)?;
    // A function that gives a node back may have freed the first one that it was given.
    if !matches!(result, Some(Type::Linked(_))) {
        for list in parameters.iter_mut().filter(|parameter| matches!(parameter.kind, Type::Linked(_))) {
            list.is_changeable |= !list.is_const;
        }
    }
    resolver.require_lengths_used()?;
    let (name, declarations) = (head.name.into(), scope.declarations.clone());
    let mut prototype = Prototype {
        source: own_line,
        dialect: Dialect::C,
        declarations,
        name,
        result,
        parameters,
        lengths: lengths.clone(),
        is_in_gioco: false,
    };
    let has_reference = prototype.parameters.iter().any(|parameter| parameter.passing == Passing::Reference);
    if has_reference || prototype.has(|kind| matches!(kind, Type::String | Type::Vector(_))) {
        prototype.dialect = Dialect::Cpp;
    }
    Ok(prototype)
}

fn require_new(name: &str, earlier: &[Parameter]) -> Result<()> {
    if earlier.iter().any(|other| other.name == name) {
        Err(error!("nel prototipo ci sono due parametri `{name}`"))
    } else {
        Ok(())
    }
}

fn parameter(
    declared: &Declarator,
    resolver: &mut Resolver,
    scope: &Scope,
    earlier: &[Parameter],
) -> Result<Parameter> {
    let (name, (element, stars)) = (declared.name, resolver.resolve(&declared.written)?);
    let size = |token: &str| {
        let place = earlier.iter().position(|other| other.name == token && other.kind.is_integer());
        place.map(Size::Parameter).or(scope.constant(token)).ok_or_else(|| no_size(token))
    };
    let pointer = |to: Type, length: Option<&str>| -> Result<Type> {
        Ok(Type::Pointer {
            to: to.into(),
            extent: length.map(size).transpose()?.map_or(Extent::Whole, Extent::Declared),
        })
    };
    let (kind, passing) = match (stars, &declared.sizes[..]) {
        (0, []) if declared.is_reference && element.cell().is_some() => {
            (pointer(element, None)?, Passing::Reference)
        }
        (0, []) if declared.is_reference => (element, Passing::Reference),
        _ if declared.is_reference => {
            return Err(unsupported(&format!("un riferimento a un puntatore, come `{name}`")));
        }
        (0, []) => (element, Passing::Plain),
        (1, []) if matches!(element, Type::Linked(_)) => (element, Passing::Address),
        (1, []) => (pointer(element, None)?, Passing::Starred),
        (0, &[length]) => (pointer(element, length)?, Passing::Plain),
        (0, &[rows, Some(columns)]) => (pointer(row(element, size(columns)?)?, rows)?, Passing::Plain),
        (0, [_, None]) => {
            return Err(error!("nel prototipo manca il numero di colonne di `{name}`")
                .help(format!("per esempio `{name}[][n]`")));
        }
        (0, _) => return Err(unsupported(&format!("un vettore con più di due dimensioni, come `{name}`"))),
        _ => return Err(unsupported(&format!("un puntatore a puntatori, come `{name}`"))),
    };
    let is_const = declared.written.is_const;
    // `const int &n` is only a number.
    if let (Type::Pointer { to, .. }, Passing::Reference, true) = (&kind, passing, is_const) {
        return Ok(Parameter {
            name: name.into(),
            kind: (**to).clone(),
            passing,
            is_const,
            is_changeable: false,
        });
    }
    let is_changeable = !is_const && (kind.is_nullable() || passing != Passing::Plain);
    Ok(Parameter { name: name.into(), kind, passing, is_const, is_changeable })
}

fn result(
    head: &Declarator,
    is_void: bool,
    resolver: &mut Resolver,
    length: Option<&str>,
    parameters: &[Parameter],
) -> Result<Option<Type>> {
    let needless = || error!("`lunghezza:` serve solo se la funzione restituisce un puntatore");
    if is_void {
        return if length.is_some() { Err(needless()) } else { Ok(None) };
    }
    let (element, stars) = resolver.resolve(&head.written)?;
    let extent = match (stars, length) {
        (0, None) => return Ok(Some(element)),
        (0, Some(_)) => return Err(needless()),
        (1, None) if matches!(element, Type::Scalar(Scalar::Char) | Type::Struct(_)) => Extent::Whole,
        (1, None) => {
            return Err(error!("`{}` restituisce un puntatore, ma non si sa a quanti elementi", head.name)
                .help(
                    "aggiungi dopo il prototipo `, lunghezza: \"n\"`, con il nome del parametro che lo dice. \
                 Per Python basta `prototipo \"def nome(v)\"`",
                ));
        }
        (1, Some(name)) => Extent::Parameter(count_called(name, parameters)?),
        _ => return Err(unsupported("un puntatore a puntatori come risultato")),
    };
    Ok(Some(Type::Pointer { to: element.into(), extent }))
}

fn count_called(name: &str, parameters: &[Parameter]) -> Result<usize> {
    let is_count =
        |kind: &Type| kind.is_integer() || matches!(kind, Type::Pointer { to, .. } if to.is_integer());
    parameters.iter().position(|parameter| parameter.name == name && is_count(&parameter.kind)).ok_or_else(
        || {
            let guess = did_you_mean(name, parameters.iter().map(|parameter| &*parameter.name));
            error!("nel prototipo non c'è un parametro intero `{name}`").maybe_help(guess)
        },
    )
}

/// What follows `def`. Annotations and defaults are shown, and mean nothing more, but for `-> None`.
pub fn python(header: &str, lengths: &Lengths) -> Result<Prototype> {
    let malformed =
        || error!("questo non è l'inizio di una funzione Python").help("per esempio `\"def somma(v)\"`");
    if lengths.of_result.is_some() || !lengths.of_fields.is_empty() {
        return Err(error!("con un prototipo Python `lunghezza:` non serve"));
    }
    let header = header.trim().trim_end_matches(':').trim_end();
    let tokens = &mut Tokens::of(header);
    let name = tokens.word().filter(|_| tokens.skip("(")).ok_or_else(malformed)?;
    let mut parameters = Vec::new();
    while !tokens.skip(")") {
        if tokens.peek(0) == "*" {
            return Err(error!("in un prototipo Python ogni parametro ha un nome solo, senza `*`"));
        }
        let name = tokens.word().ok_or_else(malformed)?;
        require_new(name, &parameters)?;
        parameters.push(Parameter {
            name: name.into(),
            kind: Type::Any,
            passing: Passing::Plain,
            is_const: false,
            is_changeable: true,
        });
        skip_annotation(tokens).ok_or_else(malformed)?;
    }
    let result = match (tokens.peek(0), tokens.peek(1), tokens.peek(2)) {
        ("-", ">", "None") if tokens.peek(3).is_empty() => None,
        ("", ..) | ("-", ">", _) => Some(Type::Any),
        _ => return Err(malformed()),
    };
    let source = format!("def {header}");
    Ok(Prototype {
        source,
        dialect: Dialect::Python,
        declarations: Vec::new(),
        name: name.into(),
        result,
        parameters,
        lengths: Lengths::default(),
        is_in_gioco: false,
    })
}

/// Up to the next parameter, or the closing bracket. `None` if there is neither.
fn skip_annotation(tokens: &mut Tokens) -> Option<()> {
    let mut depth = 0_usize;
    if ![":", "=", ",", ")"].contains(&tokens.peek(0)) {
        return None;
    }
    while depth > 0 || !(tokens.peek(0) == ")" || tokens.skip(",")) {
        match tokens.take() {
            "" => return None,
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    Some(())
}
